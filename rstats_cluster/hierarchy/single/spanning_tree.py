"""Single linkage from a minimum spanning tree, by Prim's algorithm.

It reads each distance once and needs no copy of them. At any height, each cluster is a stretch of
the order in which the points join the tree. So a point can be linked to the one that joined just
before it, at its own length, without remembering which point it was nearest to.
"""

from typing import NamedTuple

import numpy as np

from ..._rbase.condensed import row_origin
from ..._runtime.kernel import inline, kernel, read_only, unsigned
from ..._runtime.lanes import Lanes, bits, first_lanes, gather, load, store, where
from ..._runtime.progress import Progress
from ..._runtime.threads import SLICE_WORK
from ..merges import Merges
from ..minima import BLOCK, Running, conclude, consider, nothing_yet
from ..prefetching import prefetch_column

_NOT_FINITE = -1


class Outsiders(NamedTuple):
    """The points outside the tree, in order, and then a block of padding."""

    points: np.ndarray
    origins: np.ndarray  # of their rows
    lengths: np.ndarray  # to the nearest point in the tree


def spanning_edges(distances: np.ndarray, count: int) -> Merges | None:
    """Return the edges and their lengths, or None if some distance is not finite."""
    source, length = read_only(distances), count + BLOCK
    outsiders = Outsiders(np.zeros(length, np.int32), np.zeros(length, np.int64), np.zeros(length))
    edges = Merges(np.empty((count - 1, 2), np.int64), np.empty(count - 1))
    steps, below = max(1, SLICE_WORK // (5 * count)), 0
    with Progress("hclust", count**2) as progress:
        for start in range(0, count - 1, steps):
            progress.reach(count**2 - (count - start) ** 2)
            below = _grow(source, outsiders, edges, below, start, min(start + steps, count - 1))
            if below == _NOT_FINITE:
                return None
    return edges


@kernel
def _grow(
    distances: np.ndarray, outsiders: Outsiders, edges: Merges, below: int, start: int, stop: int
) -> int:
    """Add points to the tree. `below` counts the outsiders that come before its newest point."""
    points, origins, lengths = outsiders
    count = len(edges.heights) + 1
    if start == 0:
        for place in range(len(points)):
            points[place] = min(place + 1, count - 1)
            origins[place], lengths[place] = row_origin(count, points[place]), np.inf
    for step in range(start, stop):
        newest, left = edges.pairs[step - 1, 1] if step else 0, count - 1 - step
        running, finite = nothing_yet(), first_lanes(BLOCK, BLOCK)
        for first in range(0, below, BLOCK):
            prefetch_column(distances, newest, origins, first, below)
            block = gather(distances, newest, origins, first, BLOCK)
            finite &= abs(block) < np.inf
            running = _shorten(lengths, first, below, block, running)
        for first in range(below, left, BLOCK):
            block = gather(distances, row_origin(count, newest), points, first, BLOCK)
            finite &= abs(block) < np.inf
            running = _shorten(lengths, first, left, block, running)
        if bits(~finite):
            return _NOT_FINITE
        below, edges.heights[step], _ = conclude(running)
        edges.pairs[step, 0], edges.pairs[step, 1] = newest, points[below]
        _close_gap(points, below, left)
        _close_gap(origins, below, left)
        _close_gap(lengths, below, left)
    return below


@inline
def _shorten(lengths: np.ndarray, first: int, stop: int, block: Lanes, running: Running) -> Running:
    within, known = first_lanes(stop - first, BLOCK), load(lengths, first, BLOCK)
    shortest = where(within & (block < known), block, known)
    store(lengths, first, shortest)
    return consider(running, first, where(within, shortest, np.inf))


@inline
def _close_gap(values: np.ndarray, gap: int, stop: int) -> None:
    rest = values[gap:stop]
    for place in range(len(rest) - 1):
        rest[unsigned(place)] = rest[unsigned(place + 1)]
