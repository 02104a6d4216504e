"""The partitions that EM starts from: cuts of one tree, or quantiles of one variable."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from .._rbase.arithmetic.quantiles import quantiles
from .._runtime.memory import require_memory
from ..distance.dist import dist
from ..hierarchy.cutting.cutree import cutree
from ..hierarchy.hclust import hclust
from ..transform.principal_axes import singular_axes
from ..transform.scale import scale
from .householder import MOST_COLUMNS, householder_axes
from .linear_algebra import EPSILON
from .merging import merge_all, singletons

Partitions = dict[int, np.ndarray]  # 0-based labels for each count of groups

# Factors that change how every score rounds, and nothing else.
_NUDGES = (1 + 1e-13, 1 - 3e-13)


def starting_partitions(
    x: np.ndarray, counts: Sequence[int], merges: np.ndarray | None, stop: np.ndarray
) -> Iterator[Partitions]:
    """Yield the start and then, on tied data, starts that other rounding could have given.

    `merges` is the caller's own tree. Setting `stop` abandons the work.
    """
    if max(counts) == 1:
        yield {1: np.zeros(len(x), int)}
    elif merges is not None:
        yield {count: _cut(merges, count) for count in counts}
    elif x.shape[1] == 1:
        yield {count: _between_quantiles(x[:, 0], count) for count in counts}
    else:
        scores = _scaled_components(x)
        yield _tree_cuts(scores, counts, stop, by_ward=len(x) <= x.shape[1])
        if _is_coarse(x):
            for nudge in _NUDGES:
                yield _tree_cuts(scores * nudge, counts, stop, by_ward=len(x) <= x.shape[1])


def _is_coarse(x: np.ndarray) -> bool:
    """Whether two pairs of neighbours may well differ by the same vector, and so tie.

    Rows scattered over a grid of c cells hold about n³/c such coincidences.
    """
    levels = 1 + np.count_nonzero(np.diff(np.sort(x, axis=0), axis=0), axis=0)
    return bool(levels.max() < len(x) and np.log(levels).sum() < math.log(100 * len(x) ** 3))


def _tree_cuts(
    scores: np.ndarray, counts: Sequence[int], stop: np.ndarray, *, by_ward: bool
) -> Partitions:
    if by_ward:
        tree = hclust(dist(scores), "ward.D2")
        return {count: np.asarray(cutree(tree, count)) - 1 for count in counts}
    merges = merge_order(scores, stop)
    return {count: _cut(merges, count) for count in counts}


def _scaled_components(x: np.ndarray) -> np.ndarray:
    """Principal components over the roots of their singular values (Scrucca and Raftery 2015)."""
    standard = np.asarray(scale(x[:, np.ptp(x, axis=0) > 0]))
    is_narrow = standard.shape[1] <= min(len(standard), MOST_COLUMNS)
    singular, axes = (householder_axes if is_narrow else singular_axes)(standard)
    kept = singular > 0
    return standard @ axes[:, kept] * (1 / np.sqrt(singular[kept]))


def merge_order(x: np.ndarray, stop: np.ndarray) -> np.ndarray:
    """Return the model-based tree, as the first rows of the two groups that each step merges."""
    require_memory(
        8 * x.size * x.shape[1],
        f"the starting tree of {len(x):,} rows",
        "pass initialization={'subset': ...} with fewer rows, or use fewer columns",
    )
    merges = np.zeros((len(x) - 1, 2), np.int64)
    merge_all(singletons(x, max(_mean_square(x), EPSILON)), merges, stop)
    return merges


def _mean_square(x: np.ndarray) -> float:
    """Return the mean squared deviation from the column means, to R's last bit."""
    from scipy.linalg.blas import ddot  # slow to import

    x, root = x / math.sqrt(x.size), 1 / math.sqrt(len(x))
    centred = x - (x * root).cumsum(axis=0)[-1] * root
    return float(np.cumsum([ddot(column, column) for column in centred.T])[-1])


def _cut(merges: np.ndarray, count: int) -> np.ndarray:
    roots = np.arange(len(merges) + 1)
    kept, absorbed = merges[: len(roots) - count].T
    roots[absorbed] = kept
    while not np.array_equal(roots, higher := roots[roots]):
        roots = higher
    return np.unique(roots, return_inverse=True)[1]


def _between_quantiles(values: np.ndarray, count: int) -> np.ndarray:
    """Cut at equally spaced quantiles, on a finer grid if ties make some of them coincide."""
    ascending, points = np.sort(values), count + 1
    while len(bounds := np.unique(quantiles(ascending, np.linspace(0, 1, points)))) <= count:
        points += 1
    narrowest = np.argsort(np.diff(bounds), kind="stable")[: len(bounds) - count - 1]
    return np.searchsorted(np.delete(bounds, narrowest)[1:-1], values, side="right")
