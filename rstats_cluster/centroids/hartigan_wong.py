"""Hartigan and Wong's algorithm (AS 136, Applied Statistics 28, 1979).

It alternates an optimal-transfer stage, in which each point considers every eligible cluster,
with a quick-transfer stage. Few points move or change their second cluster, so a whole panel is
measured against the centres at once, and only the points in doubt are looked at alone.
"""

import numpy as np

from .._runtime.kernel import inline, kernel, signed
from .._runtime.lanes import Lanes, bits, broadcast, load, lowest_bit, store, where
from ..distance.pairwise import PANEL
from .estimates import SLACK, TINY
from .partition import (
    CONVERGED,
    EMPTY_CLUSTER,
    ITERATIONS,
    NOT_CONVERGED,
    TOO_MANY_TRANSFERS,
    Partition,
    Points,
    assign,
    average,
    panel_to_center,
    present,
    stopped,
    sum_squares_by_column,
)
from .quick_transfer import quick_transfer_stage
from .transfers import OPTIMAL_STAGE, Transfers, log, set_factors, transfer


@kernel
def refine(points: Points, partition: Partition, work: Transfers, iter_max: int) -> tuple[int, int]:
    count, k = len(points.rows), len(partition.centers)
    assign(points, partition, 0, len(points.panels))
    average(points.rows, partition)
    for cluster in range(k):
        if partition.sizes[cluster] == 0:
            return 0, EMPTY_CLUSTER
        set_factors(partition, work, cluster)
        work.changed_at[cluster], work.live_until[cluster] = -1, count + 1

    iteration, outcome, quiet = 1, NOT_CONVERGED, signed(0)
    while iteration <= iter_max and not stopped(points):
        quiet = _optimal_transfer_stage(points, partition, work, quiet)
        log(work, OPTIMAL_STAGE, iteration, quiet)
        if quiet == count:
            outcome = CONVERGED
            break
        finished = quick_transfer_stage(points, partition, work)
        if not finished or k == 2:
            outcome = CONVERGED if finished else TOO_MANY_TRANSFERS
            break
        for cluster in range(k):
            work.live_until[cluster] -= count
            if work.changed_at[cluster] > count:
                work.live_until[cluster], quiet = count + 1, 0
            work.changed_at[cluster] = 0
        points.signals[ITERATIONS] += 1
        iteration += 1

    average(points.rows, partition)
    sum_squares_by_column(points, partition)
    return iteration, outcome


@inline
def _optimal_transfer_stage(
    points: Points, partition: Partition, work: Transfers, quiet: int
) -> int:
    """Sweep once, or until n steps pass without a move. `quiet` counts the steps since the last."""
    count = len(points.rows)
    last_move = -quiet  # steps count from 1
    for panel in range(len(points.panels)):
        if panel * PANEL >= last_move + count or stopped(points):
            break
        choices = (
            load(partition.own, panel * PANEL, PANEL),
            load(partition.second, panel * PANEL, PANEL),
        )
        unknown = broadcast(np.inf, PANEL)
        costs = unknown, unknown, unknown
        for cluster in range(len(work.table)):
            costs = _measure(points, partition, work, panel, cluster, choices, costs)

        waiting = present(points, panel)
        while _in_doubt(costs) & waiting:
            lane = lowest_bit(_in_doubt(costs) & waiting)
            waiting &= -2 << lane
            row = panel * PANEL + lane
            old = signed(partition.own[row])
            if row >= last_move + count or partition.sizes[old] == 1:
                continue
            best, cost = _best_destination(partition, work, row, lane)
            if cost < work.table[old, lane] * work.leaving[old]:
                transfer(points.rows, row, partition, work, best)
                last_move = row + 1
                for cluster in (old, best):
                    work.changed_at[cluster], work.live_until[cluster] = (
                        last_move,
                        last_move + count,
                    )
                    costs = _measure(points, partition, work, panel, cluster, choices, costs)
            else:
                partition.second[row] = best
    return min(count, count - last_move)


@inline
def _measure(
    points: Points,
    partition: Partition,
    work: Transfers,
    panel: int,
    cluster: int,
    choices: tuple[Lanes, Lanes],
    costs: tuple[Lanes, Lanes, Lanes],
) -> tuple[Lanes, Lanes, Lanes]:
    """Update each point's saving, the cost of its second cluster, and a bound for the others."""
    distance = panel_to_center(points, panel, partition.centers, cluster)
    store(work.table, cluster * PANEL, distance)
    is_own, is_second = choices[0] == cluster, choices[1] == cluster
    saving, second, rival = costs
    cost = distance * work.joining[cluster]
    return (
        where(is_own, distance * work.leaving[cluster], saving),
        where(is_second, cost, second),
        where(~is_own & ~is_second & (cost < rival), cost, rival),
    )


@inline
def _in_doubt(costs: tuple[Lanes, Lanes, Lanes]) -> int:
    saving, second, rival = costs
    return bits((second < saving) | (rival < second * SLACK + TINY))


@inline
def _best_destination(
    partition: Partition, work: Transfers, row: int, lane: int
) -> tuple[int, float]:
    own, second = signed(partition.own[row]), signed(partition.second[row])
    best, cost = second, work.table[second, lane] * work.joining[second]
    own_is_live = row + 1 < work.live_until[own]
    for cluster in range(len(work.table)):
        distance, joining = work.table[cluster, lane], work.joining[cluster]
        # The product spares most of the divisions, which round differently and so must decide.
        if (distance * joining < cost * SLACK + TINY) & (cluster != own) & (cluster != second):
            eligible = own_is_live or row + 1 < work.live_until[cluster]
            if eligible and distance < cost / joining:
                best, cost = cluster, distance * joining
    return best, cost
