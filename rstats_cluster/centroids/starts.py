"""Runs an algorithm from each of several starts, on several threads, and keeps the best."""

import functools
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from .._rbase.arithmetic.running_sum import extended_sum
from .._runtime.atomics import claim
from .._runtime.kernel import inline, kernel
from .._runtime.options import settings
from .._runtime.progress import Progress
from .._runtime.threads import SLICE_WORK, THREADED_WORK, helped_by, run_watched
from ..neighbors.estimates import SLACK, TINY
from . import hartigan_wong, lloyd, macqueen, transfers
from .partition import (
    EMPTY_CLUSTER,
    ITERATIONS,
    STARTS,
    STOP,
    KPartition,
    Points,
    new_partition,
    new_points,
    stopped,
    sum_squares_by_column,
    sum_squares_by_row,
)
from .scoring import borrow_withinss, copy, keep, rough_score

# However few the iterations, Hartigan-Wong's quick transfers can sweep the rows many times.
_SETTLING_SWEEPS = 25
# Rough nanoseconds of an iteration: for a row, for each centre that it meets, and for each column.
_PER_ROW, _PER_CENTER, _PER_CENTER_COLUMN = 10, 0.3, 0.05
_USUAL_ITERATIONS = 3


class Algorithm(NamedTuple):
    refine: Callable[..., tuple[int, int]]  # returns the iterations, and how the run ended
    sum_squares: Callable[[Points, KPartition], None]
    workspace: Callable[[int, int, int, int], Any]


HARTIGAN_WONG = Algorithm(hartigan_wong.refine, sum_squares_by_column, transfers.workspace)
LLOYD = Algorithm(lloyd.refine, sum_squares_by_row, lloyd.workspace)
MACQUEEN = Algorithm(macqueen.refine, sum_squares_by_row, macqueen.workspace)


class Starts(NamedTuple):
    """Start i has the centres ``candidates[chosen[i]]``."""

    candidates: np.ndarray
    chosen: np.ndarray


class Best(NamedTuple):
    """Ordered as R prefers them: by score, then by start."""

    score: float
    start: int
    partition: KPartition


class Outcomes(NamedTuple):
    """What happened to each start."""

    iterations: np.ndarray
    endings: np.ndarray
    empty: np.ndarray  # the first cluster left empty, from 1, or 0


def new_outcomes(count: int) -> Outcomes:
    return Outcomes(np.zeros(count, np.int64), np.zeros(count, np.int64), np.zeros(count, np.int64))


def best_of(
    x: np.ndarray, starts: Starts, algorithm: Algorithm, iter_max: int, log_rows: int = 0
) -> tuple[Best, Outcomes, Any]:
    """Return the first best start, every start's outcome, and a workspace with all that it logs."""
    points = new_points(x)
    (count, columns), (start_count, k) = x.shape, starts.chosen.shape
    run, outcomes = _runner(algorithm), new_outcomes(start_count)
    leaders = []

    def take_starts() -> None:
        trial = new_partition(count, columns, k)
        kept = new_partition(count, columns, k) if start_count > 1 else trial
        work = algorithm.workspace(count, columns, k, log_rows)
        score, start = run(points, starts, iter_max, trial, kept, work, outcomes)
        leaders.append((Best(score, start, kept), work))

    def share_starts() -> None:
        if log_rows or not helpers:
            return take_starts()
        with helped_by(take_starts, helpers, stop=lambda: None):
            return take_starts()

    work_a_row = _PER_ROW + k * (_PER_CENTER + _PER_CENTER_COLUMN * columns)
    work_an_iteration = start_count * count * work_a_row
    worth_waking = int(_USUAL_ITERATIONS * work_an_iteration / THREADED_WORK)
    helpers = min(settings.threads - 1, start_count - 1, worth_waking)
    if work_an_iteration * (iter_max + _SETTLING_SWEEPS) < 4 * SLICE_WORK:
        share_starts()
    else:
        with Progress("kmeans", start_count) as progress:
            run_watched(
                share_starts,
                watch=lambda: progress.reach(points.signals[ITERATIONS] / iter_max),
                stop=lambda: points.signals.put(STOP, 1),
            )
    best, work = min(leaders, key=lambda leader: leader[0][:2])
    return best, outcomes, work


@functools.cache
def _runner(algorithm: Algorithm) -> Callable[..., tuple[float, int]]:
    refine, sum_squares = algorithm.refine, algorithm.sum_squares

    @kernel
    def score(points: Points, partition: KPartition) -> float:
        sum_squares(points, partition)
        return extended_sum(partition.withinss)

    @kernel
    def run(
        points: Points,
        starts: Starts,
        iter_max: int,
        trial: KPartition,
        kept: KPartition,
        work: Any,
        outcomes: Outcomes,
    ) -> tuple[float, int]:
        """Run the starts that no other thread claims. Scores stay rough unless two are close."""
        start_count = len(starts.chosen)
        least, best, rough = np.inf, start_count, False
        for start in range(start_count):
            if stopped(points) or not claim(points.signals, STARTS, start + 1):
                continue
            for cluster in range(len(trial.centers)):
                copy(starts.candidates[starts.chosen[start, cluster]], trial.centers[cluster])
            iterations, ending = refine(points, trial, work, iter_max)
            points.signals[ITERATIONS] += max(0, iter_max + 1 - iterations)
            _record(outcomes, start, iterations, ending, trial.sizes)
            if ending == EMPTY_CLUSTER:
                continue
            total = rough_score(points.rows, trial) if start_count > 1 else 0.0
            if total * SLACK + TINY < least:
                rough = True
            elif total <= least * SLACK + TINY:
                least, rough = score(points, kept) if rough else least, False
                renumbered = borrow_withinss(len(points.rows), kept, trial)
                total = extended_sum(trial.withinss) if renumbered else score(points, trial)
            if total < least:
                least, best = total, start
                keep(trial, kept)
        return score(points, kept) if rough else least, best

    return run


@inline
def _record(
    outcomes: Outcomes, start: int, iterations: int, ending: int, sizes: np.ndarray
) -> None:
    outcomes.iterations[start], outcomes.endings[start] = iterations, ending
    for cluster in range(len(sizes), 0, -1):
        if sizes[cluster - 1] == 0:
            outcomes.empty[start] = cluster
