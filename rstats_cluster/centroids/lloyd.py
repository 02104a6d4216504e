"""Lloyd's algorithm: assign every point, then recompute every mean, until nothing changes."""

from .._runtime.kernel import kernel
from .partition import (
    CONVERGED,
    ITERATIONS,
    NOT_CONVERGED,
    KPartition,
    Points,
    assign,
    average,
    stopped,
)


def workspace(count: int, columns: int, k: int, log_rows: int) -> tuple[()]:
    return ()


@kernel
def refine(
    points: Points, partition: KPartition, work: tuple[()], iter_max: int
) -> tuple[int, int]:
    iteration = 1
    while iteration <= iter_max and not stopped(points):
        if not assign(points, partition, 0, len(points.panels)) and iteration > 1:
            break
        average(points.rows, partition)
        points.signals[ITERATIONS] += 1
        iteration += 1
    return iteration, CONVERGED if iteration <= iter_max else NOT_CONVERGED
