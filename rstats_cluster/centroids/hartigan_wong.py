"""Hartigan and Wong's algorithm (AS 136, Applied Statistics 28, 1979).

It alternates an optimal-transfer stage, in which each point considers every eligible cluster,
with a quick-transfer stage, in which it considers only its second.
"""

from .._runtime.kernel import kernel, signed
from .optimal_transfer import optimal_transfer_stage
from .partition import (
    CONVERGED,
    EMPTY_CLUSTER,
    ITERATIONS,
    NOT_CONVERGED,
    TOO_MANY_TRANSFERS,
    KPartition,
    Points,
    assign,
    average,
    stopped,
)
from .quick_transfer import quick_transfer_stage
from .transfers import OPTIMAL_STAGE, Transfers, log, set_factors


@kernel
def refine(
    points: Points, partition: KPartition, work: Transfers, iter_max: int
) -> tuple[int, int]:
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
        quiet = optimal_transfer_stage(points, partition, work, quiet)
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
    return iteration, outcome
