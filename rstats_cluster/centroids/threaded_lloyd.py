"""Lloyd's algorithm for large data, with the threads sharing each iteration of one start."""

from collections.abc import Callable

import numpy as np

from .._rbase.sums import r_sum
from .._runtime.options import settings
from .._runtime.progress import Progress
from .._runtime.threads import SLICE_WORK, THREADED_WORK, run_slices
from . import screen
from .partition import (
    CONVERGED,
    NOT_CONVERGED,
    Partition,
    add_members,
    add_squares,
    assign,
    new_partition,
    new_points,
)
from .starts import Best, Outcomes, Starts, iteration_work, new_outcomes

# Reassigns the points, given whether this is the first pass, and marks the clusters that changed.
Assignment = Callable[[Partition, bool], np.ndarray]

# Narrower rows are summed faster than a thread can pick out its own.
_WIDE_ROW = 16


def suits(rows: np.ndarray, starts: Starts, largest: float) -> bool:
    """Whether this beats giving each thread whole starts."""
    start_count, k = starts.chosen.shape
    worthwhile = start_count < settings.threads or screen.suits(rows.shape[1], k, largest)
    return worthwhile and iteration_work(rows, k) > THREADED_WORK


def best_of(
    rows: np.ndarray, starts: Starts, iter_max: int, largest: float
) -> tuple[Best, Outcomes]:
    start_count, k = starts.chosen.shape
    screened = screen.suits(rows.shape[1], k, largest)
    reassign = _screened(rows, k, largest) if screened else _exhaustive(rows, k)
    outcomes = new_outcomes(start_count)
    leader: list[Best] = []
    with Progress("kmeans", start_count) as progress:
        for start, chosen in enumerate(starts.chosen):
            partition = new_partition(len(rows), rows.shape[1], k)
            partition.centers[:] = starts.candidates[chosen]
            iteration = 1
            while iteration <= iter_max:
                changed = reassign(partition, iteration == 1) | (iteration == 1)
                if not changed.any():
                    break
                _update_means(rows, partition, changed)
                progress.reach(start + iteration / iter_max)
                iteration += 1
            partition.withinss[:] = 0
            _by_cluster(add_squares, rows, partition, partition.every)
            outcomes.iterations[start] = iteration
            outcomes.endings[start] = CONVERGED if iteration <= iter_max else NOT_CONVERGED
            outcomes.empty[start] = 0 if partition.sizes.all() else partition.sizes.argmin() + 1
            leader = [min([*leader, Best(r_sum(partition.withinss), start, partition)])]
    return leader[0], outcomes


def _exhaustive(rows: np.ndarray, k: int) -> Assignment:
    points = new_points(rows)

    def reassign(partition: Partition, first_pass: bool) -> np.ndarray:
        moved = []
        run_slices(
            lambda start, stop: moved.append(assign(points, partition, start, stop)),
            len(points.panels),
            iteration_work(rows, k) / 4,
            None,
        )
        return np.full(k, any(moved))

    return reassign


def _screened(rows: np.ndarray, k: int, largest: float) -> Assignment:
    bounds = screen.new_screen(rows, k, largest)
    earlier = np.zeros((k, rows.shape[1]))

    def reassign(partition: Partition, first_pass: bool) -> np.ndarray:
        screen.set_centers(bounds, partition.centers, earlier)
        earlier[:] = partition.centers
        changed = np.zeros(k, bool)
        run_slices(
            lambda a, b: screen.assign(rows, partition, bounds, first_pass, changed, a, b),
            len(rows),
            iteration_work(rows, k) / 2,
            None,
        )
        return changed

    return reassign


def _update_means(rows: np.ndarray, partition: Partition, changed: np.ndarray) -> None:
    partition.centers[changed], partition.sizes[changed] = 0, 0
    _by_cluster(add_members, rows, partition, changed)
    with np.errstate(invalid="ignore"):
        partition.centers[changed] /= partition.sizes[changed, None]


def _by_cluster(
    add: Callable[..., None], rows: np.ndarray, partition: Partition, wanted: np.ndarray
) -> None:
    """Sum over the `wanted` clusters. Each sum keeps row order, so threads take whole clusters."""
    count, columns = rows.shape
    clusters = wanted.nonzero()[0]
    groups = min(settings.threads, len(clusters)) if columns >= _WIDE_ROW else 1
    step = 1 + 4 * SLICE_WORK // (columns + 2)

    def add_groups(first: int, last: int) -> None:
        mine = np.zeros_like(wanted)
        mine[clusters[len(clusters) * first // groups : len(clusters) * last // groups]] = True
        add(rows, partition, mine, start, min(start + step, count))

    for start in range(0, count, step):  # noqa: B007
        run_slices(add_groups, groups, rows.size / 4 if groups > 1 else 0, None)
