"""factoextra's `fviz_dist`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from ..._inputs.distances import as_condensed
from ..._rbase.arguments import as_flag
from ..._rbase.condensed import to_square
from ..._rbase.conditions import warn
from ..._rbase.dist_object import Dist
from ..._rbase.names import numbered
from ..._rbase.printing.number_format import label_text
from ..._runtime.memory import require_memory
from ...hierarchy.hclust import hclust
from .. import draw
from ..graphics import Colours

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from .look import DataAxes

_GRADIENT = {"low": "red", "mid": "white", "high": "blue"}
_SHADES = 256


def fviz_dist(
    dist_obj: Dist,
    order: bool = True,
    show_labels: bool = True,
    lab_size: float | None = None,
    gradient: Mapping[str, Colours] | None = None,
    *,
    ax: Axes | None = None,
) -> DataAxes:
    """Draw a matrix of distances in false colour, so that clusters show as blocks.

    Parameters
    ----------
    dist_obj
        A dist.
    order
        Whether to put the objects in the order of their "ward.D2" tree.
    show_labels, lab_size
        Whether to name the objects, and the names' largest size in points.
    gradient
        The "low", "high" and optionally "mid" colours; by default red, blue and white. The mid
        colour stands for the mean of the matrix.

    Returns
    -------
    The axes of the cells. Their `data` has a row for each cell, with the names as categories.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> ax = rs.fviz_dist(rs.dist([0, 1, 5]), order=False)
    >>> ax.data["value"].tolist()[:3]
    [0.0, 1.0, 5.0]
    """
    if not isinstance(dist_obj, Dist):
        raise TypeError(f"An object of class dist is required. Got {type(dist_obj).__name__}")
    distances, size, labels = as_condensed(dist_obj)
    if size < 2:
        raise ValueError(f"must have n >= 2 objects to draw: there are {size}")
    show_labels = as_flag(show_labels, "show_labels")
    cex = 0.9 if lab_size is None else draw.as_scale(lab_size, "lab_size") / draw.font_size()
    given = _GRADIENT if gradient is None else draw.settings(gradient, "gradient", _GRADIENT)
    ends = _GRADIENT | {"mid": None} | given
    anchors = draw.colours([colour for colour in ends.values() if colour is not None])
    require_memory(24 * size * size, f"a picture of {size:,} objects", "draw a sample of them")
    rows = hclust(dist_obj, "ward.D2").order - 1 if as_flag(order, "order") else np.arange(size)
    cells = to_square(distances, size)[np.ix_(rows, rows)]
    names = [label_text(name) for name in numbered(labels, size)[rows]]
    data = _melted(cells, [f"{name}-" for name in names])
    if not (data["Var1"].iloc[:size].astype(str).str.lower()).is_monotonic_increasing:
        warn("R differs: its picture sorts the objects by their names, and so loses their order")

    shades = draw.lab_ramp(anchors, _shares(cells, diverging=len(anchors) == 3))
    side = draw.Side(labels=names if show_labels else None, cex=cex)
    drawn = draw.heat_grid(ax, cells, side, side, draw.Par({}), shades, key_title="value").cells
    vars(drawn)["data"] = data
    return drawn  # type: ignore[return-value]


def _melted(cells: np.ndarray, names: list[str]) -> pd.DataFrame:
    once = pd.Categorical(names, list(dict.fromkeys(names)))
    first, second = (
        pd.Categorical.from_codes(spread(once.codes, len(once)), dtype=once.dtype)
        for spread in (np.tile, np.repeat)
    )
    return pd.DataFrame({"Var1": first, "Var2": second, "value": cells.ravel()}, copy=False)


def _shares(cells: np.ndarray, diverging: bool) -> np.ndarray:
    """Place the range of the cells on the gradient. Both sides of the mean share one scale."""
    finite = np.isfinite(cells)
    low, high = cells.min(where=finite, initial=0), cells.max(where=finite, initial=0)
    if not diverging or low == high:
        return np.linspace(0, 1, _SHADES)
    offsets = np.linspace(low, high, _SHADES) - cells.mean(where=finite)
    return 0.5 + offsets / (2 * np.abs(offsets).max())
