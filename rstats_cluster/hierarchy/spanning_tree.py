"""Single linkage from a minimum spanning tree, by Borůvka's algorithm.

Each round streams through the distances once, in storage order and without copying them, and
joins every component to its nearest other. Sorted by length, the edges are R's merges unless two
are equally long: R's order then depends on the history of its partners.
"""

import threading
from typing import NamedTuple

import numpy as np

from .._rbase.condensed import row_origin
from .._rbase.disjoint_sets import root_of
from .._runtime.kernel import inline, kernel, read_only
from .._runtime.lanes import bits, broadcast, lane, load, lowest_bit, smallest, store, where
from .._runtime.threads import run_slices
from .agglomeration import Merges

_WIDTH = 16


class Links(NamedTuple):
    """For each point, the nearest point found so far in another component."""

    lengths: np.ndarray
    ends: np.ndarray


def spanning_merges(distances: np.ndarray, count: int) -> Merges | None:
    """Return the merges of single linkage, or None if some heights are tied."""
    source = read_only(distances)
    component = np.arange(count, dtype=np.int32)
    edges = Merges(np.empty((count - 1, 2), np.int64), np.empty(count - 1))
    found = 0
    while found < count - 1:
        links = _nearest_outsiders(source, component)
        found = join(links, component, np.empty(count, np.int64), edges, found)
        heights = np.sort(edges.heights[:found])
        if (heights[1:] == heights[:-1]).any():
            return None
    return merges_along(edges.pairs[edges.heights.argsort()], heights)


def merges_along(edges: np.ndarray, heights: np.ndarray) -> Merges:
    """Turn edges, each between any members of the two clusters that it joins, into merges."""
    _name_by_lowest_member(edges, np.arange(len(edges) + 1, dtype=np.int32))
    return Merges(edges, heights)


def _nearest_outsiders(distances: np.ndarray, component: np.ndarray) -> Links:
    count = len(component)
    by_thread: dict[int, Links] = {}

    def scan(start: int, stop: int) -> None:
        thread = threading.get_ident()
        if thread not in by_thread:
            by_thread[thread] = Links(np.full(count, np.inf), np.zeros(count, np.int32))
        _scan_rows(distances, component, by_thread[thread], start, stop)

    run_slices(scan, count - 1, len(distances) / 8, "hclust")
    best, *others = by_thread.values()
    for links in others:
        nearer = links.lengths < best.lengths
        best.lengths[nearer], best.ends[nearer] = links.lengths[nearer], links.ends[nearer]
    return best


@kernel
def _scan_rows(
    distances: np.ndarray, component: np.ndarray, links: Links, start: int, stop: int
) -> None:
    """Offer each pair to its second point, and each row's best pair to the row's own point."""
    count = len(component)
    for row in range(start, stop):
        origin, home = row_origin(count, row), component[row]
        least, ends = broadcast(np.inf, _WIDTH), broadcast(0.0, _WIDTH)
        other = row + 1
        while other + _WIDTH <= count:
            lengths = load(distances, origin + other, _WIDTH)
            outside = load(component, other, _WIDTH) != home
            known = load(links.lengths, other, _WIDTH)
            nearer = outside & (lengths < known)
            if bits(nearer):
                store(links.lengths, other, where(nearer, lengths, known))
                store(links.ends, other, where(nearer, row, load(links.ends, other, _WIDTH)))
            nearer = outside & (lengths < least)
            least, ends = where(nearer, lengths, least), where(nearer, other, ends)
            other += _WIDTH
        length = smallest(least)
        place = lowest_bit(bits(least == length))
        _offer(links, row, int(lane(ends, place)) + place, length)
        for last in range(other, count):
            if component[last] != home:
                _offer(links, row, last, distances[origin + last])
                _offer(links, last, row, distances[origin + last])


@inline
def _offer(links: Links, point: int, end: int, length: float) -> None:
    if length < links.lengths[point]:
        links.lengths[point], links.ends[point] = length, end


@kernel
def join(links: Links, component: np.ndarray, best: np.ndarray, edges: Merges, found: int) -> int:
    """Add each component's shortest link, if finite, to the edges, and return their new count."""
    count = len(component)
    for point in range(count):
        best[point] = point if component[point] == point else -1
    for point in range(count):
        if links.lengths[point] < links.lengths[best[component[point]]]:
            best[component[point]] = point
    for point in best:
        if point >= 0 and links.lengths[point] < np.inf:
            low, high = _unite(component, point, links.ends[point])
            if low != high:
                edges.pairs[found, 0], edges.pairs[found, 1] = point, links.ends[point]
                edges.heights[found] = links.lengths[point]
                found += 1
    for point in range(count):
        component[point] = component[component[point]]
    return found


@kernel
def _name_by_lowest_member(pairs: np.ndarray, parent: np.ndarray) -> None:
    for step in range(len(pairs)):
        pairs[step, 0], pairs[step, 1] = _unite(parent, pairs[step, 0], pairs[step, 1])


@kernel
def _unite(parent: np.ndarray, first: int, second: int) -> tuple[int, int]:
    """Join two points' sets under the lower root, and return both roots in order."""
    first, second = root_of(parent, first), root_of(parent, second)
    low, high = min(first, second), max(first, second)
    parent[high] = low
    return low, high
