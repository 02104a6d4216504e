"""Builds many trees of the same objects without returning to Python, as a bootstrap needs."""

import numpy as np

from ..._runtime.kernel import inline, kernel, read_only, signed
from ..._runtime.threads import run_slices
from ..linkages import LINKAGES, Parameters
from ..merges import Merges
from .first_partners import start_rows
from .merging import NO_BOARD, merger
from .partners import LOWEST_NAMES, LiveClusters, singletons
from .union import updater

_FORMULAS = tuple(dict.fromkeys(LINKAGES.values()))
_ward, _single, _complete, _average, _mcquitty, _median, _centroid = _FORMULAS


@inline
def _chosen(x: float, y: float, d: float, a: float, b: float, q: float, p: Parameters) -> float:
    """The formula at position p[0]: in small trees, a branch costs less than compiling each."""
    if p[0] == 0:
        return _ward(x, y, d, a, b, q, p)
    if p[0] == 1:
        return _single(x, y, d, a, b, q, p)
    if p[0] == 2:
        return _complete(x, y, d, a, b, q, p)
    if p[0] == 3:
        return _average(x, y, d, a, b, q, p)
    if p[0] == 4:
        return _mcquitty(x, y, d, a, b, q, p)
    if p[0] == 5:
        return _median(x, y, d, a, b, q, p)
    return _centroid(x, y, d, a, b, q, p)


_merge = merger(updater(_chosen, LOWEST_NAMES.review_partners), LOWEST_NAMES, False)


def is_reducible(method: str) -> bool:
    """Whether no merge can bring a cluster nearer to another than both its parts were."""
    return method not in ("median", "centroid")


def merge_each(
    distances: np.ndarray, count: int, method: str, with_gaps: bool = False
) -> tuple[np.ndarray, np.ndarray]:
    """Return the `Merges.pairs` for each row of condensed distances between `count` objects.

    Also return each tree's gap, or infinity unless `with_gaps`: the least by which a merging pair
    was nearer than either was to a third cluster, divided by the pair's size. Under a reducible
    linkage, errors far below that change no cluster. It is NaN where distances are NA or huge,
    and there is then no tree.
    """
    source, squared = read_only(distances), method == "ward.D2"
    formula = (float(_FORMULAS.index(LINKAGES[method])),)
    pairs, gaps = np.empty((len(source), count - 1, 2), np.int64), np.empty(len(source))

    def build(start: int, stop: int) -> None:
        clusters = singletons(np.empty(source.shape[1]), np.ones(count), formula)
        own, heights = slice(start, stop), np.empty(count - 1)
        _build(clusters, NO_BOARD, source[own], squared, with_gaps, heights, pairs[own], gaps[own])

    run_slices(build, len(source), len(source) * count * (100 + 3 * count), None)
    return pairs, gaps


@kernel
def _build(
    clusters: LiveClusters,
    board: np.ndarray,
    source: np.ndarray,
    squared: bool,
    with_gaps: bool,
    heights: np.ndarray,
    pairs: np.ndarray,
    gaps: np.ndarray,
) -> None:
    steps = len(heights)
    for tree in range(len(source)):
        gaps[tree] = np.nan
        if _restart(clusters, source[tree], squared):
            _merge(clusters, board, Merges(pairs[tree], heights), signed(0), steps, np.inf)
            gaps[tree] = np.inf
            if with_gaps:
                _restart(clusters, source[tree], squared)
                gaps[tree] = _narrowest_gap(clusters, pairs[tree])


@inline
def _restart(clusters: LiveClusters, distances: np.ndarray, squared: bool) -> bool:
    for name in range(clusters.name_count):
        clusters.sizes[name], clusters.penalty[name] = 1.0, 0.0
    clusters.latest[0] = 0
    return start_rows(clusters, distances, 1.0, squared, signed(0), clusters.name_count)


@inline
def _narrowest_gap(clusters: LiveClusters, pairs: np.ndarray) -> float:
    """Take the same steps again, one distance at a time."""
    count, distances, sizes = clusters.name_count, clusters.distances, clusters.sizes
    narrowest = np.inf
    for step in range(len(pairs)):
        a, b = pairs[step, 0], pairs[step, 1]
        height, nearest = distances[clusters.origins[a] + b], np.inf
        for other in range(count):
            if sizes[other] and other != a and other != b:
                to_a = clusters.origins[min(a, other)] + max(a, other)
                x, y = distances[to_a], distances[clusters.origins[min(b, other)] + max(b, other)]
                nearest = min(nearest, x, y)
                distances[to_a] = _chosen(
                    x, y, height, sizes[a], sizes[b], sizes[other], clusters.parameters
                )
        sizes[a], sizes[b] = sizes[a] + sizes[b], 0.0
        narrowest = min(narrowest, (nearest - height) / sizes[a])
    return narrowest
