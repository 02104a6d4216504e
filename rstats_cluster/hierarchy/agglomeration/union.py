"""Computes the distances from a new cluster, the union of `a` and `b`, which takes a's name.

The distances to lower names lie down columns of the matrix, a cache line each, and fetching them
takes most of the time. Dead names are computed along with the living: testing would cost more.
"""

import functools
from collections.abc import Callable

import numpy as np

from ..._runtime.kernel import inline, signed
from ..._runtime.lanes import (
    Lanes,
    first_lanes,
    gather,
    lane,
    load,
    load_first,
    scatter,
    store_where,
    where,
)
from ..minima import BLOCK, Minimum, conclude, consider, nothing_yet
from ..prefetching import prefetch_column
from .partners import LiveClusters, forget_partner


@functools.cache
def updater(
    linkage: Callable[..., Lanes], review_partners: Callable[..., None]
) -> Callable[..., Minimum]:
    @inline
    def update(clusters: LiveClusters, a: int, b: int, share: int, shares: int) -> Minimum:
        """Do one share of the work, and return the union's nearest among its higher names."""
        distances, origins, sizes = clusters.distances, clusters.origins, clusters.sizes
        row_a, row_b, parameters = origins[a], origins[b], clusters.parameters
        height, size_a, size_b = distances[row_a + b], sizes[a], sizes[b]

        # Below a, both distances lie in the cluster's own row.
        first, stop = _part(signed(0), a, share, shares)
        while first < stop:
            prefetch_column(distances, a, origins, first, stop)
            prefetch_column(distances, b, origins, first, stop)
            to_a = gather(distances, a, origins, first, BLOCK)
            to_b = gather(distances, b, origins, first, BLOCK)
            size = load(sizes, first, BLOCK)
            to_union = linkage(to_a, to_b, height, size_a, size_b, size, parameters)
            live = first_lanes(stop - first, BLOCK) & (load(clusters.penalty, first, BLOCK) == 0)
            review_partners(clusters, first, live, a, b, to_a, to_b, to_union)
            if first + BLOCK <= stop:
                scatter(distances, a, origins, first, to_union)
            else:
                for name in range(first, stop):
                    distances[origins[name] + a] = lane(to_union, name - first)
            first += BLOCK

        # Between them, one lies in a's row.
        running = nothing_yet()
        first, stop = _part(a + 1, b, share, shares)
        while first < stop:
            prefetch_column(distances, b, origins, first, stop)
            to_a = load_first(distances, row_a + first, stop - first, BLOCK)
            to_b = gather(distances, b, origins, first, BLOCK)
            size = load(sizes, first, BLOCK)
            to_union = linkage(to_a, to_b, height, size_a, size_b, size, parameters)
            running = consider(running, first, _record(clusters, row_a, first, stop, to_union))
            forget_partner(clusters, first, first_lanes(stop - first, BLOCK), b)
            first += BLOCK

        # Above b, the other lies in b's row.
        first, stop = _part(b + 1, clusters.name_count, share, shares)
        while first < stop:
            to_a = load_first(distances, row_a + first, stop - first, BLOCK)
            to_b = load_first(distances, row_b + first, stop - first, BLOCK)
            size = load(sizes, first, BLOCK)
            to_union = linkage(to_a, to_b, height, size_a, size_b, size, parameters)
            running = consider(running, first, _record(clusters, row_a, first, stop, to_union))
            first += BLOCK
        return conclude(running)

    return update


@inline
def _part(start: int, stop: int, share: int, shares: int) -> tuple[int, int]:
    return start + (stop - start) * share // shares, start + (stop - start) * (share + 1) // shares


@inline
def _record(clusters: LiveClusters, row: int, first: int, stop: int, to_union: Lanes) -> Lanes:
    """Store a block of the union's row, and return it with all but the live names hidden."""
    within = first_lanes(stop - first, BLOCK)
    store_where(clusters.distances, row + first, within, to_union)
    return where(within, to_union + load(clusters.penalty, first, BLOCK), np.inf)


@inline
def absorb(clusters: LiveClusters, a: int, b: int) -> None:
    clusters.sizes[a] += clusters.sizes[b]
    clusters.penalty[b] = np.inf
