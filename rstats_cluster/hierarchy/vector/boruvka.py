"""The Euclidean minimum spanning tree, by Borůvka's algorithm on a tree of boxes.

A point's tag is its component. Its link to the nearest outsider stands until the two are joined,
and the link's length is then a lower bound, which spares most points another search.
"""

from typing import NamedTuple

import numpy as np

from ..._runtime.kernel import kernel
from ..._runtime.threads import SLICE_WORK, run_slices
from ...neighbors.box_search import NOBODY, nearest, new_trail, search_work
from ...neighbors.box_tree import GONE, BoxTree, Centres, box_tree, refresh_all
from ...neighbors.kd_order import kd_order
from ..merges import Merges, unite

_LONGEST_RUN = 256


class Links(NamedTuple):
    """For each point, the nearest point found so far in another component."""

    lengths: np.ndarray
    ends: np.ndarray


def boruvka_edges(x: np.ndarray) -> Merges:
    """Return the edges, in no order, and their lengths."""
    count = len(x)
    rows = kd_order(x)
    points = np.arange(count, dtype=np.int32)
    component = points.copy()
    centres = Centres(x[rows], np.zeros(x.shape), np.ones(count), points.astype(float))
    tree = box_tree(centres)
    links = Links(np.zeros(count), np.full(count, NOBODY, np.int32))
    edges = Merges(np.empty((count - 1, 2), np.int64), np.empty(count - 1))
    found = 0
    while True:
        offers = _shortest_links(tree, centres, component, links)
        found = _join(offers, component, np.empty(count, np.int64), edges, found)
        if found == count - 1:
            return Merges(rows[edges.pairs], np.sqrt(edges.heights))
        inside = (links.ends != NOBODY) & (component[links.ends] == component)
        # One point can stand for its duplicates, which no bound could tell apart.
        duplicate = inside & (links.lengths == 0) & (links.ends < points)
        links.ends[inside], links.lengths[duplicate] = NOBODY, np.inf
        centres.tags[:] = np.where(links.lengths == np.inf, GONE, component)
        refresh_all(tree, centres)


def _shortest_links(tree: BoxTree, centres: Centres, component: np.ndarray, links: Links) -> Links:
    """Return links that include the shortest of each component but the largest, which waits."""
    count = len(component)
    largest = np.bincount(component).argmax()
    ceilings = np.full(count, np.inf)
    np.minimum.at(ceilings, component, np.where(links.ends == NOBODY, np.inf, links.lengths))
    ceilings[largest] = 0
    # Points share what they find within fixed runs only, so that threads cannot affect ties.
    run = min(1 + int(SLICE_WORK / search_work(centres)), _LONGEST_RUN)

    def search(start: int, stop: int) -> None:
        _search_runs(tree, centres, component, ceilings, links, new_trail(tree), run, start, stop)

    run_slices(search, -(-count // run), count * search_work(centres), "hclust_vector: links")
    usable = (links.ends != NOBODY) & (component != largest)
    return Links(np.where(usable, links.lengths, np.inf), links.ends)


@kernel
def _search_runs(
    tree: BoxTree,
    centres: Centres,
    component: np.ndarray,
    ceilings: np.ndarray,
    links: Links,
    trail: np.ndarray,
    run: int,
    start: int,
    stop: int,
) -> None:
    home, ceiling = NOBODY, 0.0
    for point in range(start * run, min(stop * run, len(component))):
        if point % run == 0 or component[point] != home:
            home, ceiling = component[point], ceilings[component[point]]
        floor = links.lengths[point]
        if floor < ceiling:
            end, ceiling = nearest(tree, centres, point, float(home), floor, ceiling, trail)
            links.ends[point], links.lengths[point] = end, ceiling


@kernel
def _join(links: Links, component: np.ndarray, best: np.ndarray, edges: Merges, found: int) -> int:
    """Add each component's shortest link, if finite, to the edges, and return their new count."""
    count = len(component)
    for point in range(count):
        best[point] = point if component[point] == point else -1
    for point in range(count):
        if links.lengths[point] < links.lengths[best[component[point]]]:
            best[component[point]] = point
    for point in best:
        if point >= 0 and links.lengths[point] < np.inf:
            low, high = unite(component, point, links.ends[point])
            if low != high:
                edges.pairs[found, 0], edges.pairs[found, 1] = point, links.ends[point]
                edges.heights[found] = links.lengths[point]
                found += 1
    for point in range(count):
        component[point] = component[component[point]]
    return found
