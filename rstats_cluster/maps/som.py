"""`som` from R's package kohonen, for one layer of data."""

from typing import Any

import numpy as np

from .._inputs.aliases import Data, Numbers
from .._inputs.matching import columns_by_name
from .._inputs.matrices import Matrix, as_numeric_vector
from .._rbase.arguments import as_count, as_flag, match_arg
from .._rbase.arithmetic.quantiles import quantiles
from .._rbase.arrays import NamedVector
from ..neighbors.winners import map_rows
from ..rng.sampling import draw_rows, sample
from ..rng.stream import global_stream
from .grid import SomGrid, somgrid, unit_distances
from .layers import as_fraction, as_layer, require_unit_range, usable_rows
from .measures import MEASURES
from .result import Kohonen
from .training import Schedule, train


def som(
    X: Data,
    grid: SomGrid | None = None,
    rlen: int = 100,
    alpha: Numbers = (0.05, 0.01),
    radius: Numbers | None = None,
    *,
    maxNA_fraction: float = 0,
    keep_data: bool = True,
    dist_fcts: str | None = None,
    mode: str = "online",
    init: Data | None = None,
) -> Kohonen:
    """Train a self-organising map: a grid of codes in which neighbours resemble each other.

    Parameters
    ----------
    X
        A numeric matrix or data frame; a vector is one column.
    grid
        From `somgrid`. The default is 8 × 6 and rectangular.
    rlen
        The count of epochs. Each presents as many rows as there are.
    alpha
        The first and last learning rates of online training.
    radius
        The first and last radii of the neighbourhood; one number falls to 0. The default
        starts at the 2/3 quantile of the distances between units.
    maxNA_fraction
        Rows with a larger share of NAs are left out, and listed in the result's `na_rows`.
    keep_data
        Whether the result holds the rows, their units and their distances.
    dist_fcts
        "sumofsquares", "euclidean", "manhattan" or "tanimoto". The default is the first, or the
        last if there are more than five rows and each holds shares that sum to 1.
    mode
        "online" or "batch", or a prefix.
    init
        The starting codes, one row a unit. The default is a random sample of the rows.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.set_seed(1)
    >>> rs.som(rs.scale(rs.data("USArrests")), rs.somgrid(3, 2, "hex"), rlen=3).unit_classif[:8]
    array([3, 3, 6, 1, 6, 6, 5, 2])
    """
    grid = somgrid() if grid is None else grid
    if not isinstance(grid, SomGrid):
        raise TypeError(f"'grid' must come from somgrid(), not be a {type(grid).__name__}")
    epochs = as_count(rlen, "invalid 'rlen'", minimum=0)
    batch = match_arg(mode, ("online", "batch")) == "batch"
    rates, keep = _as_ends(alpha, "alpha"), as_flag(keep_data, "keep.data")
    fraction = as_fraction(maxNA_fraction)
    data, na_rows = _training_rows(X, fraction)
    grid = grid.checked()
    measure, units = _measure(dist_fcts, data), len(grid.pts)
    if init is None and units > len(data.values):
        raise ValueError(
            "cannot take a sample larger than the population when 'replace = FALSE': "
            f"{units} units from {len(data.values)} rows; use a smaller grid or give 'init'"
        )
    gaps = unit_distances(grid)
    radii = _radii(radius, gaps)
    gaussian = grid.neighbourhood_fct == "gaussian"
    schedule = Schedule(epochs, tuple(rates.tolist()), tuple(radii.tolist()), gaussian)

    with global_stream:
        start = _starting_codes(data, units, init)
        codes, changes = train(data.values, start, gaps, MEASURES[measure], schedule, batch)
        kept = {}
        if keep:
            chosen, distances = map_rows(data.values, codes, MEASURES[measure])
            kept = {"data": [data.to_result()], "unit_classif": chosen, "distances": distances}
    names = np.array([f"V{unit + 1}" for unit in range(units)], object)
    return Kohonen(
        **kept,
        grid=grid,
        codes=[Matrix(codes, names, data.column_names).to_frame()],
        changes=changes.reshape(-1, 1),
        alpha=rates,
        radius=radii,
        na_rows=na_rows,
        user_weights=1.0,
        distance_weights=1.0,
        whatmap=1,
        maxNA_fraction=fraction,
        dist_fcts=measure,
    )


def _training_rows(X: Any, fraction: float) -> tuple[Matrix, np.ndarray]:
    """Return a copy of the usable rows, and the numbers of the others."""
    data = as_layer(X, "X")
    values = data.values
    usable = usable_rows(values, fraction)
    if not usable.any():
        raise ValueError(
            f"no rows to train on: none of the {len(values)} in 'X' is complete enough for "
            f"maxNA_fraction={fraction:g}"
        )
    rows = (
        data._replace(values=values.copy()) if usable.all() else data.take_rows(usable.nonzero()[0])
    )
    return rows, np.flatnonzero(~usable) + 1


def _measure(name: Any, data: Matrix) -> str:
    if name is None:
        x = data.values
        shares = len(x) > 5 and x.min() >= 0 and x.max() <= 1
        return "tanimoto" if shares and (abs(x.sum(axis=1) - 1) < 1e-8).all() else "sumofsquares"
    if not isinstance(name, str) or name not in MEASURES:
        raise ValueError(
            f"Cannot find (custom) distance function: {name}; choose from {', '.join(MEASURES)}"
        )
    if name == "tanimoto":
        require_unit_range(data)
    return name


def _as_ends(value: Any, name: str) -> np.ndarray:
    ends = as_numeric_vector(value, f"'{name}' must be numeric").copy()
    if len(ends) != 2 or not np.isfinite(ends).all():
        raise ValueError(f"'{name}' must be two finite numbers, its first and last: got {value!r}")
    return ends


def _radii(radius: Any, gaps: np.ndarray) -> NamedVector:
    if radius is None:
        first = quantiles(np.sort(gaps, axis=None), 2 / 3).item()
        return NamedVector([first, 0.0], names=np.array(["66.66667%", ""], object))
    ends = [*np.ravel(radius).tolist(), 0] if np.size(radius) == 1 else radius
    return NamedVector(_as_ends(ends, "radius"))


def _starting_codes(data: Matrix, units: int, init: Any) -> np.ndarray:
    x = data.values
    if init is None:
        codes = x[draw_rows(len(x), units)[0]]
    else:
        layer = isinstance(init, list) and len(init) == 1 and np.ndim(init[0]) == 2
        init = columns_by_name(init[0] if layer else init, data.column_names, "init")
        codes = as_layer(init, "init").values.copy()
        if codes.shape != (units, x.shape[1]):
            what = "objects" if len(codes) != units else "variables"
            raise ValueError(
                f"Incorrect number of {what} in initalization matrices: 'init' is "
                f"{len(codes)} × {codes.shape[1]}, for {units} units and {x.shape[1]} columns"
            )
    # R fills a gap in unit i with any value of row i. Training soon forgets it.
    for unit in dict.fromkeys(np.nonzero(np.isnan(codes.T))[1]):
        row, missing = x[unit % len(x)], np.isnan(codes[unit])
        codes[unit, missing] = sample(row[~np.isnan(row)], missing.sum(), replace=True)
    return codes
