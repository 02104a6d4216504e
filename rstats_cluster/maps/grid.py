"""`somgrid` from R's package kohonen, and the distances between its units."""

import math
from typing import Any

import numpy as np
import pandas as pd

from .._rbase.arguments import as_count, as_flag, match_arg
from .._rbase.printing.print_r import to_text
from .._rbase.result import RList
from .._rbase.shapes import Count, Flags, Numbers, Text
from .._runtime.memory import require_memory

_TOPOLOGIES = ("rectangular", "hexagonal")
_NEIGHBOURHOODS = ("bubble", "gaussian")


class SomGrid(RList):
    """The layout of a map's units.

    Attributes
    ----------
    pts
        Each unit's x and y. Units are numbered along the rows, from the bottom left.
    xdim, ydim, topo, neighbourhood_fct, toroidal
        The arguments of `somgrid`.
    """

    r_class = ("somgrid",)
    r_storage = {"xdim": "double", "ydim": "double"}
    r_names = ("pts", "xdim", "ydim", "topo", "neighbourhood.fct", "toroidal")
    r_shapes = {
        "pts": Numbers("k", 2, full=True),
        "xdim": Count(),
        "ydim": Count(),
        "topo": Text(*_TOPOLOGIES),
        "neighbourhood.fct": Text(*_NEIGHBOURHOODS),
        "toroidal": Flags(),
    }

    pts: pd.DataFrame
    xdim: int
    ydim: int
    topo: str
    neighbourhood_fct: str
    toroidal: bool

    def to_text(self, digits: int = 7) -> str:
        components = to_text({**self, **self._parts_in_r()}, digits)
        return f'{components}\nattr(,"class")\n[1] "somgrid"'

    def _parts_in_r(self) -> dict[str, Any]:
        name = self.checked().neighbourhood_fct
        return {"neighbourhood.fct": pd.Categorical([name], _NEIGHBOURHOODS)}

    def _adopt_parts(self) -> None:
        if isinstance(factor := self.get("neighbourhood.fct"), pd.Categorical) and len(factor):
            self.neighbourhood_fct = factor[0]


def somgrid(
    xdim: int = 8,
    ydim: int = 6,
    topo: str = "rectangular",
    neighbourhood_fct: str = "bubble",
    toroidal: bool = False,
) -> SomGrid:
    """Lay out the units of a self-organising map.

    Parameters
    ----------
    xdim, ydim
        The count of units in a row, and of rows.
    topo
        "rectangular" (8 neighbours) or "hexagonal" (6), or a prefix.
    neighbourhood_fct
        "bubble" moves all units within the radius alike; "gaussian" fades with distance.
    toroidal
        Whether opposite edges meet.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.somgrid(2, 2, "hexagonal").pts["x"].tolist()
    [1.5, 2.5, 1.0, 2.0]
    """
    xdim, ydim = as_count(xdim, "invalid 'xdim'"), as_count(ydim, "invalid 'ydim'")
    topo = match_arg(topo, _TOPOLOGIES)
    require_memory(48 * xdim * ydim, f"a grid of {xdim:,} × {ydim:,}", "use a smaller one")
    points = np.indices((ydim, xdim)).reshape(2, -1)[::-1].T + 1
    if topo == "hexagonal":
        x, y = points.T
        points = np.column_stack([x + 0.5 * (y % 2), math.sqrt(3) / 2 * y])
    return SomGrid(
        pts=pd.DataFrame(points, columns=["x", "y"]),
        xdim=xdim,
        ydim=ydim,
        topo=topo,
        neighbourhood_fct=match_arg(neighbourhood_fct, _NEIGHBOURHOODS),
        toroidal=as_flag(toroidal, "toroidal"),
    )


def unit_distances(grid: SomGrid) -> np.ndarray:
    """Return the square matrix of distances on the grid."""
    x, y = np.asarray(grid.pts, float).T
    require_memory(56 * len(x) ** 2, f"the distances between {len(x):,} units", "use fewer units")
    across, up = np.abs(x[:, None] - x), np.abs(y[:, None] - y)
    if grid.toroidal:
        across, up = np.minimum(across, grid.xdim - across), np.minimum(up, y.max() - up)
    if grid.topo == "rectangular":
        return np.maximum(across, up)
    return np.sqrt(across * across + up * up)
