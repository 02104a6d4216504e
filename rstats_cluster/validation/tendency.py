"""factoextra's `get_clust_tendency`: the Hopkins statistic."""

import contextlib
import sys
from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np

from .. import plotting
from .._inputs.aliases import Data, Number
from .._inputs.matrices import as_numeric_matrix
from .._inputs.tables import as_table
from .._rbase.arguments import as_flag, as_number
from .._rbase.arithmetic.sums import r_sum, row_sums
from .._rbase.conditions import warn
from .._rbase.drawn import WithPlots
from .._rbase.printing.print_r import to_text
from .._rbase.shapes import Numbers
from .._runtime.options import settings
from ..distance.dist import dist
from ..rng.distributions import runif
from ..rng.sampling import sample_int
from ..rng.seeding import seeded_apart

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_BAD_N = "n must be a positive integer"
_EPSILON = sys.float_info.epsilon
_NOTABLE = 1e-7  # a difference that a printout would show
_BLOCK = 64
_WORTH_THREADS = 2000  # cells


class ClusterTendency(WithPlots):
    """`hopkins_stat`, and the axes of `fviz_dist` as `plot`, or None."""

    r_names = ("hopkins_stat", "plot")
    r_plots = ("plot",)
    r_shapes = {"hopkins_stat": Numbers()}

    hopkins_stat: float
    plot: "Axes | None"

    def to_text(self, digits: int = 7) -> str:
        absent = "NULL\n" * (self.get("plot") is None)
        return f"$hopkins_stat\n{to_text(self.hopkins_stat, digits)}\n\n$plot\n{absent}"


def get_clust_tendency(
    data: Data,
    n: Number,
    graph: bool = True,
    gradient: Mapping[str, str] | None = None,
    seed: Number | None = None,
) -> ClusterTendency:
    """Measure whether data have clusters: near 0.5 for uniform noise, and near 1 if they do.

    The statistic compares how far uniform points and sampled rows lie from their nearest rows, with
    distances raised to the count of columns.

    Parameters
    ----------
    data
        A matrix or data frame. Rows with NA are dropped.
    n
        How many points to draw, fewer than the rows.
    graph, gradient
        Whether to draw the distances with `fviz_dist`, and in which colours.
    seed
        If given, the call draws from its own stream, and leaves yours alone.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> round(rs.get_clust_tendency(rs.data("ruspini"), 30, graph=False, seed=1).hopkins_stat, 2)
    0.9
    """
    count, graph = as_number(n, _BAD_N), as_flag(graph, "graph")
    if count < 1 or not count.is_integer():
        raise ValueError(f"{_BAD_N}: got {n!r}")
    x, count = _complete_rows(data), int(count)
    if count >= len(x):
        raise ValueError(f"n must be no larger than num of samples: it must be below {len(x)}")
    with contextlib.nullcontext() if seed is None else seeded_apart(seed):
        uniform = np.column_stack([runif(count, column.min(), column.max()) for column in x.T])
        sampled = x[np.asarray(sample_int(len(x), count, replace=True)) - 1]

    to_uniform, to_sampled = _nearest_distances(x, uniform, sampled)
    statistic = _hopkins(to_uniform, to_sampled, x.shape[1])
    if 0 < to_sampled.min() ** 2 <= _EPSILON:
        warn("R differs: it skips neighbours nearer than 1.5e-8, whatever the scale of the data")
    elif (rounded := _distances_to_self(sampled)).any():
        in_r = _hopkins(to_uniform, np.where(rounded, rounded, to_sampled), x.shape[1])
        if abs(in_r - statistic) > _NOTABLE:
            warn(
                f"R differs: rounding makes {np.count_nonzero(rounded)} of the sampled rows their "
                f"own neighbours, so it gives {in_r:.7g}, if its BLAS rounds as NumPy's does"
            )
    plot = plotting.fviz_dist(dist(x), show_labels=False, gradient=gradient) if graph else None
    return ClusterTendency(hopkins_stat=statistic, plot=plot)


def _complete_rows(data: Data) -> np.ndarray:
    table = as_numeric_matrix(
        data := as_table(data), refuse_text="data must contain numeric values only"
    )
    if np.ndim(data) != 2 or not table.values.shape[1]:
        raise TypeError(f"data must be data.frame or matrix: its shape is {np.shape(data)}")
    if cell := table.first(np.abs(table.values) > 1e150):
        raise ValueError(f"distances would overflow: {cell}")
    return np.ascontiguousarray(table.values[~np.isnan(table.values).any(axis=1)])


def _nearest_distances(
    x: np.ndarray, uniform: np.ndarray, sampled: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """A sampled row skips itself and its copies, exact or but for rounding. With no other, 0."""
    from scipy.spatial import KDTree  # slow to import

    tree = KDTree(np.unique(x, axis=0))
    workers = settings.threads if sampled.size > _WORTH_THREADS else 1
    same = np.sqrt(_EPSILON) * min(1, np.ptp(x, axis=0).max())
    to_sampled, waiting, reach = np.zeros(len(sampled)), np.arange(len(sampled)), 2
    while len(waiting):
        found = tree.query(sampled[waiting], reach, workers=workers)[0]
        to_sampled[waiting] = found.min(axis=1, where=found > same, initial=np.inf)
        waiting, reach = waiting[found[:, -1] <= same], 4 * reach
    return tree.query(uniform, workers=workers)[0], np.nan_to_num(to_sampled, posinf=0)


def _hopkins(to_uniform: np.ndarray, to_sampled: np.ndarray, power: int) -> float:
    """Distances are measured against the largest, or many columns would overflow the powers."""
    if not (unit := max(to_uniform.max(), to_sampled.max())):
        return np.nan
    empty, crowded = (r_sum((each / unit) ** power) for each in (to_uniform, to_sampled))
    return empty / (empty + crowded)


def _distances_to_self(rows: np.ndarray) -> np.ndarray:
    """What R's |a|² + |b|² − 2ab leaves of a row's distance to itself, where R does not skip it."""
    blocks = np.array_split(rows, 1 + len(rows) // _BLOCK)
    # With a copy NumPy calls the general product, as R does.
    products = np.concatenate([(block @ block.copy().T).diagonal() for block in blocks])
    squares = 2 * (row_sums(rows * rows) - products)
    return np.sqrt(np.where(squares > _EPSILON, squares, 0))
