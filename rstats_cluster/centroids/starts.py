"""Runs an algorithm from each of several starts, on several threads, and keeps the best."""

import functools
import threading
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from .._rbase.running_sum import extended_sum
from .._runtime.kernel import inline, kernel
from .._runtime.progress import Progress
from .._runtime.threads import SLICE_WORK, run_slices, run_watched
from . import hartigan_wong, lloyd, macqueen, transfers
from .partition import (
    EMPTY_CLUSTER,
    ITERATIONS,
    STOP,
    Partition,
    Points,
    new_partition,
    new_points,
    stopped,
)


class Algorithm(NamedTuple):
    refine: Callable[..., tuple[int, int]]  # returns the iterations, and how the run ended
    workspace: Callable[[int, int, int, int], Any]


HARTIGAN_WONG = Algorithm(hartigan_wong.refine, transfers.workspace)
LLOYD = Algorithm(lloyd.refine, lloyd.workspace)
MACQUEEN = Algorithm(macqueen.refine, macqueen.workspace)


class Starts(NamedTuple):
    """Start i has the centres ``candidates[chosen[i]]``."""

    candidates: np.ndarray
    chosen: np.ndarray


class Best(NamedTuple):
    """Ordered as R prefers them: by score, then by start."""

    score: float
    start: int
    partition: Partition


class Outcomes(NamedTuple):
    """What happened to each start."""

    iterations: np.ndarray
    endings: np.ndarray
    empty: np.ndarray  # the first cluster left empty, from 1, or 0


def new_outcomes(count: int) -> Outcomes:
    return Outcomes(*(np.zeros(count, np.int64) for _ in Outcomes._fields))


def iteration_work(x: np.ndarray, k: int) -> float:
    return len(x) * (10 + k * (0.3 + x.shape[1] / 20))


def best_of(
    x: np.ndarray, starts: Starts, algorithm: Algorithm, iter_max: int, log_rows: int = 0
) -> tuple[Best, Outcomes, list[Any]]:
    """Return the first best start, every start's outcome, and the workspaces if they log."""
    points = new_points(x)
    (count, columns), (start_count, k) = x.shape, starts.chosen.shape
    run, outcomes = _runner(algorithm.refine), new_outcomes(start_count)
    leader: list[Best] = []
    logged = {}
    lock = threading.Lock()

    def run_some(first: int, last: int) -> None:
        trial = new_partition(count, columns, k)
        kept = new_partition(count, columns, k) if last - first > 1 else trial
        work = algorithm.workspace(count, columns, k, log_rows)
        score, start = run(points, starts, first, last, iter_max, trial, kept, work, outcomes)
        with lock:
            leader[:] = [min([*leader, Best(score, start, kept)])]
            if log_rows:
                logged[first] = work

    total_work = 4 * iteration_work(x, k) * start_count
    if iteration_work(x, k) * iter_max < SLICE_WORK:
        run_slices(run_some, start_count, total_work, "kmeans")
    else:
        with Progress("kmeans", start_count) as progress:
            run_watched(
                lambda: run_slices(run_some, start_count, total_work, None),
                watch=lambda: progress.reach(points.signals[ITERATIONS] / iter_max),
                stop=lambda: points.signals.put(STOP, 1),
            )
    return leader[0], outcomes, [logged[first] for first in sorted(logged)]


@functools.cache
def _runner(refine: Callable[..., tuple[int, int]]) -> Callable[..., tuple[float, int]]:
    @kernel
    def run(
        points: Points,
        starts: Starts,
        first: int,
        last: int,
        iter_max: int,
        trial: Partition,
        kept: Partition,
        work: Any,
        outcomes: Outcomes,
    ) -> tuple[float, int]:
        least, best = np.inf, first
        for start in range(first, last):
            if stopped(points):
                break
            for cluster in range(len(trial.centers)):
                _copy(starts.candidates[starts.chosen[start, cluster]], trial.centers[cluster])
            iterations, ending = refine(points, trial, work, iter_max)
            points.signals[ITERATIONS] += max(0, iter_max + 1 - iterations)
            outcomes.iterations[start], outcomes.endings[start] = iterations, ending
            for cluster in range(len(trial.sizes), 0, -1):
                if trial.sizes[cluster - 1] == 0:
                    outcomes.empty[start] = cluster
            score = np.inf if ending == EMPTY_CLUSTER else extended_sum(trial.withinss)
            if score < least:
                least, best = score, start
                for cluster in range(len(trial.centers)):
                    _copy(trial.centers[cluster], kept.centers[cluster])
                _copy(trial.sizes, kept.sizes)
                _copy(trial.withinss, kept.withinss)
                _copy(trial.own, kept.own)
        return least, best

    return run


@inline
def _copy(source: np.ndarray, target: np.ndarray) -> None:
    for i in range(len(source)):
        target[i] = source[i]
