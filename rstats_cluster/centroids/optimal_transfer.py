"""The optimal-transfer stage of Hartigan and Wong's algorithm: own cluster against all others.

A whole panel of points is measured against the centres at once, and a move remeasures only the
two centres that it shifts. A point is looked at alone only if it may move or change its second
cluster, and it tries the clusters in R's order only if no eligible one is clearly the cheapest.
"""

import numpy as np

from .._runtime.kernel import inline, kernel, signed, unsigned
from .._runtime.lane_sets import after
from .._runtime.lanes import Lanes, bits, broadcast, load, lowest_bit, store, where
from ..distance.pairwise import PANEL
from ..neighbors.estimates import SLACK, TINY
from ..neighbors.euclidean import present
from .partition import KPartition, Points, panel_to_center, stopped
from .transfers import Transfers, transfer

# For each point of a panel: what it saves by leaving, the cheapest cluster to join, the cost of
# that, and a lower bound for the cost of any other.
Offers = tuple[Lanes, Lanes, Lanes, Lanes]

_UNCLEAR = -1


@kernel
def optimal_transfer_stage(
    points: Points, partition: KPartition, work: Transfers, quiet: int
) -> int:
    """Sweep once, or until n steps pass without a move. `quiet` counts the steps since the last."""
    count = len(points.rows)
    last_move = -quiet  # steps count from 1
    for panel in range(len(points.panels)):
        if panel * PANEL >= last_move + count or stopped(points):
            break
        own = load(partition.own, panel * PANEL, PANEL)
        second = load(partition.second, panel * PANEL, PANEL)
        unknown = broadcast(np.inf, PANEL)
        offers = unknown, unknown, unknown, unknown
        for cluster in range(len(work.table)):
            offers = _measure(points, partition, work, panel, cluster, own, offers)

        waiting = present(points.rows, panel)
        restless = _restless(work, offers, second) & waiting
        while restless:
            lane = lowest_bit(restless)
            waiting &= after(lane)
            restless &= waiting
            row = panel * PANEL + lane
            old = partition.own[unsigned(row)]
            if row >= last_move + count or partition.sizes[old] == 1:
                continue
            best = signed(work.cheapest[lane])
            if best == _UNCLEAR or not _eligible(partition, work, row, best):
                best = _try_in_order(partition, work, row, lane)
            cost = work.table[unsigned(best), lane] * work.joining[unsigned(best)]
            if not cost < work.table[old, lane] * work.leaving[old]:
                partition.second[unsigned(row)] = best
                continue
            transfer(points.rows, row, partition, work, best)
            last_move = row + 1
            for cluster in (signed(old), best):
                work.changed_at[cluster], work.live_until[cluster] = last_move, last_move + count
                offers = _measure(points, partition, work, panel, cluster, own, offers)
            restless = _restless(work, offers, second) & waiting
    return min(count, count - last_move)


@inline
def _measure(
    points: Points,
    partition: KPartition,
    work: Transfers,
    panel: int,
    cluster: int,
    own: Lanes,
    offers: Offers,
) -> Offers:
    """Take in a cluster's distances, for the first time or after it has changed."""
    distance = panel_to_center(points, panel, partition.centers, cluster)
    store(work.table, cluster * PANEL, distance)
    saving, cheapest, least, others = offers
    cost = where(own == cluster, np.inf, distance * work.joining[cluster])
    least = where(cheapest == cluster, np.inf, least)
    wins = cost < least
    loser = where(wins, least, cost)
    return (
        where(own == cluster, distance * work.leaving[cluster], saving),
        where(wins, cluster, cheapest),
        where(wins, cost, least),
        where(loser < others, loser, others),
    )


@inline
def _restless(work: Transfers, offers: Offers, second: Lanes) -> int:
    """Note each clearly cheapest cluster. Return the points that may move or change second."""
    saving, cheapest, least, others = offers
    cheapest = where(least * SLACK + TINY < others, cheapest, _UNCLEAR)
    store(work.cheapest, 0, cheapest)
    return bits((cheapest != second) | (least < saving))


@inline
def _eligible(partition: KPartition, work: Transfers, row: int, cluster: int) -> bool:
    own = partition.own[unsigned(row)]
    return row + 1 < max(work.live_until[own], work.live_until[unsigned(cluster)])


@inline
def _try_in_order(partition: KPartition, work: Transfers, row: int, lane: int) -> int:
    own, second = signed(partition.own[row]), signed(partition.second[row])
    best, cost = second, work.table[second, lane] * work.joining[second]
    for cluster in range(len(work.table)):
        if _eligible(partition, work, row, cluster) and cluster != own and cluster != second:
            distance, joining = work.table[cluster, lane], work.joining[cluster]
            if distance < cost / joining:
                best, cost = cluster, distance * joining
    return best
