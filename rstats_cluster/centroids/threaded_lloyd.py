"""Lloyd's algorithm for large data, with the threads sharing each iteration of one start.

Iterations use running means. R's own means are worked out for the result, and for any iteration in
which the difference could change a label.
"""

from collections.abc import Callable

import numpy as np

from .._rbase.arithmetic.sums import r_sum
from .._runtime.progress import Progress
from .._runtime.threads import run_slices
from ..neighbors.origins import frame_for
from ..neighbors.screen import copy_points
from ..neighbors.tracking import (
    Batch,
    Membership,
    Targets,
    new_batch,
    new_labels,
    new_targets,
    reassign,
)
from ..rng.stream import spans
from .partition import CONVERGED, NOT_CONVERGED, KPartition, add_members, add_squares
from .running_means import Tally, follow, means_and_blur, new_tally
from .starts import Best, Outcomes, Starts, new_outcomes

# Fixed costs of a row and of an iteration, counted in steps of a plain distance.
_STEPS_TO_SCREEN, _STEPS_TO_ITERATE = 50, 750_000
_STEPS_TO_SHARE = 6_000_000  # an iteration between threads that could each run a start
# Late in a long run few points are due, so smaller data gain too.
_LONG_RUN, _STEPS_TO_ITERATE_LONG = 30, 400_000


def suits(rows: np.ndarray, starts: Starts, iter_max: int) -> bool:
    """Whether this beats giving each thread whole starts, in which every distance is measured."""
    (count, columns), (start_count, k) = rows.shape, starts.chosen.shape
    steps_a_row = k * (columns + 2)
    if start_count > 1:  # which already keep several threads busy
        return count * (steps_a_row - _STEPS_TO_SCREEN) > _STEPS_TO_SHARE
    return count * steps_a_row > (
        _STEPS_TO_ITERATE if iter_max < _LONG_RUN else _STEPS_TO_ITERATE_LONG
    )


def best_of(
    rows: np.ndarray, starts: Starts, iter_max: int, largest: float
) -> tuple[Best, Outcomes]:
    frame = frame_for(rows, starts.chosen.shape[1], largest)
    copies = copy_points(rows, frame)
    outcomes = new_outcomes(len(starts.chosen))
    leader: list[Best] = []
    with Progress("kmeans", len(starts.chosen)) as progress:
        for start, chosen in enumerate(starts.chosen):
            labels = new_labels(rows, frame, copies)
            run = _Run(labels, starts.candidates[chosen], largest)
            iteration = 1
            while iteration <= iter_max and run.iterate():
                progress.reach(start + iteration / iter_max)
                iteration += 1
            partition = _exact_means(rows, labels.own, len(chosen))
            _in_row_order(add_squares, rows, partition)
            outcomes.iterations[start] = iteration
            outcomes.endings[start] = CONVERGED if iteration <= iter_max else NOT_CONVERGED
            outcomes.empty[start] = 0 if partition.sizes.all() else partition.sizes.argmin() + 1
            leader = [min([*leader, Best(r_sum(partition.withinss), start, partition)])]
    return leader[0], outcomes


class _Run:
    """The iterations of one start."""

    def __init__(self, labels: Membership, centers: np.ndarray, largest: float) -> None:
        self._labels, self._largest = labels, largest
        self._targets = new_targets(centers, labels.frame)
        self._tallies: list[Tally] = []  # which together hold the running sums
        self._idle: list[tuple[Batch, Tally]] = []
        labels.own[: len(labels.rows)] = len(centers)

    def iterate(self) -> bool:
        """Assign every point to the latest means. True if any changed cluster."""
        rows, own = self._labels.rows, self._labels.own
        earlier = own.copy()
        if self._tallies:  # the first iteration has the start's centres
            self._aim(*means_and_blur(self._tallies, self._largest))
        if not self._sweep(self._targets, earlier):
            self._aim(_exact_means(rows, earlier, len(self._targets.centers)).centers, 0.0)
            self._sweep(self._targets, own.copy())
        return not np.array_equal(earlier[: len(rows)], own[: len(rows)])

    def _aim(self, centers: np.ndarray, blur: float) -> None:
        self._targets = new_targets(centers, self._labels.frame, blur, self._targets)

    def _sweep(self, targets: Targets, earlier: np.ndarray) -> bool:
        labels, rows, (k, columns) = self._labels, self._labels.rows, targets.centers.shape
        decided = []

        def sweep(start: int, stop: int) -> None:
            try:
                batch, tally = self._idle.pop()
            except IndexError:
                batch, tally = new_batch(columns), new_tally(k, columns)
                self._tallies.append(tally)
            decided.append(reassign(labels, targets, batch, start, stop))
            follow(rows, earlier, labels.own, tally, start, stop)
            self._idle.append((batch, tally))

        work = len(rows) * _sweep_work(k, columns)
        # Each thread sums into its own centres, which together must not outgrow the data.
        run_slices(sweep, len(labels.copies.panels), work, None, most_threads=len(rows) // k)
        return all(decided)


def _sweep_work(k: int, columns: int) -> float:
    """Rough nanoseconds for a row, given that most are not due."""
    return 0.4 + (k + 8) * (columns + 4) / 250


def _exact_means(rows: np.ndarray, own: np.ndarray, k: int) -> KPartition:
    sums, sizes = np.zeros((k, rows.shape[1])), np.zeros(k, np.int64)
    partition = KPartition(sums, sizes, np.zeros(k), own, own)
    _in_row_order(add_members, rows, partition)
    with np.errstate(invalid="ignore"):
        sums /= sizes[:, None]
    return partition


def _in_row_order(add: Callable[..., None], rows: np.ndarray, partition: KPartition) -> None:
    for start, stop in spans(len(rows), 1 + rows.shape[1] // 4):
        add(rows, partition, start, stop)
