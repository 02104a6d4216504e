"""Merges the two nearest clusters under `hclust`'s tie rule, asking a pool for new distances.

Under "within" linkage, a growing cluster can be every other's partner and recede from them all at
each step. To keep their searches short, each row has a lower bound for each *span* of its names.
"""

from collections.abc import Callable
from typing import Protocol

import numpy as np

from ..._runtime.kernel import inline, kernel, signed
from ..._runtime.lanes import first_lanes, load, prefetch
from ..._runtime.progress import Progress
from ..agglomeration.partners import LOWEST_NAMES, LiveClusters, set_partner
from ..merges import Merges
from ..minima import BLOCK, UNKNOWN, first_minimum

_next_to_merge, _review_partners, _ = LOWEST_NAMES

_SPAN = 64
AHEAD = 16  # how many clusters ahead to prefetch


class Pool(Protocol):
    """What a linkage remembers of the distances between each two clusters."""

    def join(self, a: int, b: int, others: np.ndarray, to_union: np.ndarray) -> None:
        """Pool `b` into `a`, before their sizes change, and fill in the distances to `others`."""


PoolMaker = Callable[[LiveClusters], Pool]


@inline
def pair_position(origins: np.ndarray, one: int, other: int) -> int:
    return origins[min(one, other)] + max(one, other)


def merge_pooled(clusters: LiveClusters, new_pool: PoolMaker) -> Merges:
    """Build the tree from singletons that know their partners, at finite distances."""
    count = clusters.name_count
    pool = new_pool(clusters)
    merges = Merges(np.empty((count - 1, 2), np.int64), np.empty(count - 1))
    live, to_union = np.empty(count, np.int64), np.empty(count)
    by_name = np.zeros(count + BLOCK)
    floors = np.full((count, -(-count // _SPAN)), -np.inf)
    zeros = np.zeros(floors.shape[1] + BLOCK)
    with Progress("hclust", count) as progress:
        for step in range(count - 1):
            progress.reach(step)
            a, b, merges.heights[step] = _choose(clusters, live)
            merges.pairs[step] = a, b
            others = live[: count - step - 2]
            pool.join(a, b, others, to_union)
            _record(clusters, floors, zeros, a, b, others, to_union, by_name)
    return merges


@kernel
def _choose(clusters: LiveClusters, others: np.ndarray) -> tuple[int, int, float]:
    """Return the next two names to merge and their distance, and list the other live names."""
    a = _next_to_merge(clusters)
    b = clusters.partner[a]
    found = 0
    for name in range(len(others)):
        others[found] = name
        found += (clusters.penalty[name] == 0) & (name != a) & (name != b)
    return a, b, clusters.nearest[a]


@kernel
def _record(
    clusters: LiveClusters,
    floors: np.ndarray,
    zeros: np.ndarray,
    a: int,
    b: int,
    others: np.ndarray,
    to_union: np.ndarray,
    by_name: np.ndarray,
) -> None:
    distances, origins = clusters.distances, clusters.origins
    clusters.sizes[a] += clusters.sizes[b]
    clusters.penalty[b] = np.inf
    for i in range(len(others)):
        name, coming = others[i], others[min(i + AHEAD, len(others) - 1)]
        prefetch(distances, pair_position(origins, coming, a))
        row, column = min(name, a), max(name, a)
        distances[origins[row] + column] = to_union[i]
        floors[row, column // _SPAN] = min(floors[row, column // _SPAN], to_union[i])
        by_name[name] = to_union[i]
    for first in range(0, a, BLOCK):
        live = first_lanes(a - first, BLOCK) & (load(clusters.penalty, first, BLOCK) == 0)
        # The old distances matter only to a cluster whose search is still put off.
        _review_partners(clusters, first, live, a, b, np.inf, np.inf, load(by_name, first, BLOCK))
    for name in others:
        if clusters.partner[name] == UNKNOWN or clusters.partner[name] == b:
            _search(clusters, floors[name], zeros, name)
    _search(clusters, floors[a], zeros, a)


@kernel
def _search(clusters: LiveClusters, floors: np.ndarray, zeros: np.ndarray, name: int) -> None:
    """Find a partner in the first span with the lowest floor, once that floor proves exact."""
    distances, origin, count = clusters.distances, clusters.origins[name], clusters.name_count
    while True:
        span, floor, _ = first_minimum(
            floors, signed(0), zeros, (name + 1) // _SPAN, len(floors), -np.inf
        )
        if span == UNKNOWN:  # no higher name lives, nor ever will
            set_partner(clusters, name, (name, np.inf, np.inf))
            return
        start, stop = max(span * _SPAN, name + 1), min((span + 1) * _SPAN, count)
        partner, least, _ = first_minimum(distances, origin, clusters.penalty, start, stop, floor)
        floors[span] = least
        if least == floor:
            set_partner(clusters, name, (partner, least, least))
            return
