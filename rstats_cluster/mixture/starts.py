"""The partitions that EM starts from: cuts of one tree, or quantiles of one variable."""

from collections.abc import Sequence

import numpy as np

from .._rbase.arithmetic.quantiles import quantiles
from .._rbase.arithmetic.sums import total_sum_of_squares
from .._runtime.memory import require_memory
from ..distance.dist import dist
from ..hierarchy.cutting.cutree import cutree
from ..hierarchy.hclust import hclust
from ..transform.principal_axes import singular_axes
from ..transform.scale import scale
from .linear_algebra import EPSILON
from .merging import merge_all, singletons


def starting_partitions(
    x: np.ndarray, counts: Sequence[int], stop: np.ndarray
) -> dict[int, np.ndarray]:
    """Return 0-based labels for each count of groups. Setting `stop` abandons the work."""
    if max(counts) == 1:
        return {1: np.zeros(len(x), int)}
    if x.shape[1] == 1:
        return {count: _between_quantiles(x[:, 0], count) for count in counts}
    scores = _scaled_components(x)
    if len(x) <= x.shape[1]:
        tree = hclust(dist(scores), "ward.D2")
        return {count: np.asarray(cutree(tree, count)) - 1 for count in counts}
    merges = merge_order(scores, stop)
    return {count: _cut(merges, count) for count in counts}


def _scaled_components(x: np.ndarray) -> np.ndarray:
    """Principal components over the roots of their singular values (Scrucca and Raftery 2015)."""
    standard = np.asarray(scale(x[:, np.ptp(x, axis=0) > 0]))
    singular, axes = singular_axes(standard)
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
    merge_all(singletons(x, max(total_sum_of_squares(x) / x.size, EPSILON)), merges, stop)
    return merges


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
