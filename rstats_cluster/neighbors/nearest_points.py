"""Nearest-neighbour searches."""

from typing import Any

import numpy as np

from .._rbase.condensed import row_origin
from .._runtime.kernel import inline, kernel, read_only, unsigned
from .._runtime.lane_sets import each_lane, only
from .._runtime.lanes import Lanes, lane
from .._runtime.memory import allocate
from ..distance.pairwise import PANEL
from ..rng.stream import spans
from .kd_tree import DONE, build, neighbour_search

# Squares that differ by more than this factor have different square roots.
_SAME_ROOT = 1 + 2.0**-50
_PER_NEIGHBOUR = 2000  # rough nanoseconds in the heaps of a panel


def _empty_heaps(size: int, k: int) -> np.ndarray:
    heaps = allocate((size, k), f"{k:,} neighbours of {size:,} rows", "lower 'k'")
    heaps.fill(np.inf)
    return heaps


@inline
def _replace_farthest(heaps: np.ndarray, row: int, value: float) -> None:
    """Each row of `heaps` is a binary heap with its largest value first."""
    parent, k = 0, heaps.shape[1]
    while 2 * parent + 1 < k:
        child = 2 * parent + 1
        child += heaps[row, unsigned(min(child + 1, k - 1))] > heaps[row, unsigned(child)]
        if heaps[row, unsigned(child)] <= value:
            break
        heaps[row, unsigned(parent)] = heaps[row, unsigned(child)]
        parent = child
    heaps[row, unsigned(parent)] = value


def among_points(x: np.ndarray, k: int) -> np.ndarray:
    """Return the distances from each row to its k nearest others: the farthest, then the rest."""
    tree, heaps = build(x), _empty_heaps(len(x), k)
    _fill_heaps(tree, tree, np.inf, (tree.order, heaps), _PER_NEIGHBOUR * k, "kNNdist")
    return np.sqrt(heaps, out=heaps)


@neighbour_search
@inline
def _fill_heaps(notes: Any, position: int, leaf: int, found: int, squares: Lanes) -> float:
    order, heaps = notes
    row = unsigned(order[position])
    if leaf == position // PANEL:
        found &= ~only(position % PANEL)
    for other in each_lane(found):
        if lane(squares, other) < heaps[row, 0]:
            _replace_farthest(heaps, row, lane(squares, other))
    # Only a nearer point matters, so many copies of one point end its search.
    return np.nextafter(heaps[row, 0], 0.0) if heaps[row, 0] else DONE


def among_objects(distances: np.ndarray, size: int, k: int) -> np.ndarray:
    """Like `among_points`, from condensed distances."""
    heaps, limits = _empty_heaps(size, k), np.full(size, np.inf)
    for start, stop in spans(size, size * (1 + min(k, 50))):
        _search_pairs(read_only(distances), heaps, limits, start, stop)
    return heaps


@kernel
def _search_pairs(
    distances: np.ndarray, heaps: np.ndarray, limits: np.ndarray, start: int, stop: int
) -> None:
    for row in range(start, stop):
        origin = row_origin(len(heaps), row)
        for other in range(row + 1, len(heaps)):
            distance = distances[unsigned(origin + other)]
            for end in (unsigned(row), unsigned(other)):
                if distance < limits[end]:
                    _replace_farthest(heaps, end, distance)
                    limits[end] = heaps[end, 0]


def nearest_within(x: np.ndarray, queries: np.ndarray, eps: float) -> np.ndarray:
    """Return the lowest of the rows of `x` nearest to each query, or -1 if that is beyond `eps`."""
    rows = np.full(len(queries), -1)
    if len(x) and len(queries):
        tree, asking = build(x), build(queries)
        notes = tree.order, asking.order, eps * eps, np.full(len(queries), np.inf), rows
        _keep_nearest(tree, asking, eps * eps, notes, 0, "predict")
    return rows


@neighbour_search
@inline
def _keep_nearest(notes: Any, position: int, leaf: int, found: int, squares: Lanes) -> float:
    order, queries, limit, least, rows = notes
    query = queries[position]
    for other in each_lane(found):
        square, row = lane(squares, other), order[leaf * PANEL + other]
        if rows[query] < 0 or (np.sqrt(square), row) < (np.sqrt(least[position]), rows[query]):
            least[position], rows[query] = square, row
    return min(limit, least[position] * _SAME_ROOT)
