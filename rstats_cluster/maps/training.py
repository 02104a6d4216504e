"""Kohonen's online and batch training. The codes lie in panels, one unit a lane."""

import functools
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from .._runtime.kernel import inline, kernel, read_only, unsigned
from .._runtime.lanes import Lanes, bits, load, store, where
from .._runtime.memory import aligned_empty, allocate
from .._runtime.progress import Progress
from ..distance.metrics import Metric
from ..distance.pairwise import PANEL, pack
from ..neighbors.winners import step_work, winner_search
from ..rng.stream import global_stream, spans
from ..rng.twister import uniform


class Schedule(NamedTuple):
    epochs: int
    alpha: tuple[float, float]  # the first and last values
    radius: tuple[float, float]
    gaussian: bool


class Map(NamedTuple):
    codes: np.ndarray  # as panels
    gaps: np.ndarray  # the distances on the grid, each row padded with infinities to whole panels
    levels: np.ndarray  # their distinct values, so that `exp` is called once for each
    level_of: np.ndarray  # [winner, unit]
    fades: np.ndarray  # [level, (the radius at which it was last needed, its gaussian then)]
    sums: np.ndarray  # for batch training, like `codes`
    weights: np.ndarray
    scratch: np.ndarray
    errors: np.ndarray  # each epoch's sum of squared distances to the winners


def train(
    x: np.ndarray,
    codes: np.ndarray,
    gaps: np.ndarray,
    metric: Metric,
    schedule: Schedule,
    batch: bool,
) -> tuple[np.ndarray, np.ndarray]:
    """Return the trained codes and each epoch's mean change."""
    rows, som = read_only(x), _new_map(codes, gaps, schedule)
    learn, steps = _learner(winner_search(rows, metric), batch), schedule.epochs * len(rows)
    with global_stream as state, Progress("som", steps) as progress:
        for start, stop in spans(steps, step_work(som.codes)):
            learn(rows, som, schedule, state, start, stop)
            progress.reach(stop)
    trained = som.codes.transpose(0, 2, 1).reshape(-1, x.shape[1])[: len(codes)]
    if not np.isfinite(trained).all():
        raise ValueError(f"training diverged: 'alpha' is {schedule.alpha}; keep it from 0 to 1")
    return trained, np.sqrt(som.errors / x.shape[1]) / len(x)


def _new_map(codes: np.ndarray, gaps: np.ndarray, schedule: Schedule) -> Map:
    panels, units = pack(codes)[1], len(codes)
    padded = aligned_empty((units, len(panels) * PANEL))
    padded[:, :units], padded[:, units:] = gaps, np.inf
    faded = gaps if schedule.gaussian else gaps[:0]
    levels, level_of = np.unique(faded, return_inverse=True)
    errors = allocate((schedule.epochs,), f"{schedule.epochs:,} epochs", "lower 'rlen'")
    errors.fill(0)
    return Map(
        panels,
        padded,
        levels,
        level_of.reshape(faded.shape).astype(np.uint32),
        np.full((len(levels), 2), np.nan),
        np.zeros_like(panels),
        np.zeros(padded.shape[1]),
        np.zeros(padded.shape[1]),
        errors,
    )


@inline
def _along(ends: tuple[float, float], share: float) -> float:
    return ends[0] - (ends[0] - ends[1]) * share


@inline
def _fade(som: Map, winner: int, radius: float) -> None:
    """Put each unit's gaussian neighbourhood weight in the scratch."""
    for unit in range(len(som.gaps)):
        level = som.level_of[winner, unit]
        if som.fades[level, 0] != radius:
            gap = som.levels[level]
            som.fades[level, 0] = radius
            som.fades[level, 1] = np.exp(-(gap * gap) / (2 * radius * radius))
        som.scratch[unit] = som.fades[level, 1]


@inline
def _pulls(som: Map, winner: int, radius: float, gaussian: bool, panel: int) -> Lanes:
    """The neighbourhood weights of a panel's units."""
    gaps = load(som.gaps, winner * som.gaps.shape[1] + panel * PANEL, PANEL)
    if gaussian:
        return where(gaps < np.inf, load(som.scratch, panel * PANEL, PANEL), 0.0)
    return where(gaps <= radius, 1.0, 0.0)


@inline
def _add_error(som: Map, rows: np.ndarray, row: int, winner: int, epoch: int) -> None:
    total = used = 0.0
    for column in range(rows.shape[1]):
        code = som.codes[unsigned(winner // PANEL), column, unsigned(winner % PANEL)]
        difference = rows[row, column] - code
        if difference == difference:
            total, used = total + difference * difference, used + 1
    som.errors[epoch] += total if used == rows.shape[1] else total * rows.shape[1] / used


@inline
def _move_codes(som: Map, rows: np.ndarray, row: int, panel: int, rates: Lanes) -> None:
    for column in range(rows.shape[1]):
        value, position = rows[row, column], (panel * rows.shape[1] + column) * PANEL
        if value == value:
            codes = load(som.codes, position, PANEL)
            store(som.codes, position, codes + rates * (value - codes))


@inline
def _accumulate(som: Map, rows: np.ndarray, row: int, panel: int, pulls: Lanes) -> None:
    store(som.weights, panel * PANEL, load(som.weights, panel * PANEL, PANEL) + pulls)
    for column in range(rows.shape[1]):
        value, position = rows[row, column], (panel * rows.shape[1] + column) * PANEL
        if value == value:
            store(som.sums, position, load(som.sums, position, PANEL) + pulls * value)


@inline
def _take_means(som: Map) -> None:
    for unit in range(len(som.gaps)):
        panel, place = divmod(unit, PANEL)
        for column in range(som.codes.shape[1]):
            if som.weights[unit] > 0:
                som.codes[panel, column, place] = som.sums[panel, column, place] / som.weights[unit]
            som.sums[panel, column, place] = 0.0
        som.weights[unit] = 0.0


@functools.cache
def _learner(find_winner: Callable[..., Any], batch: bool) -> Callable[..., None]:
    @kernel
    def learn(
        rows: np.ndarray, som: Map, schedule: Schedule, state: np.ndarray, start: int, stop: int
    ) -> None:
        size, units = len(rows), len(som.gaps)
        for step in range(start, stop):
            epoch, row = divmod(step, size)
            if batch:
                radius = max(_along(schedule.radius, epoch / schedule.epochs), 1e-8)
            else:
                row, share = int(size * uniform(state)), step / (size * schedule.epochs)
                radius, alpha = _along(schedule.radius, share), _along(schedule.alpha, share)
                radius = 0.5 if radius < 1 else radius
            winner = find_winner(rows, row, som.codes, units, som.scratch, state)[0]
            _add_error(som, rows, row, winner, epoch)
            if schedule.gaussian:
                _fade(som, winner, radius)
            for panel in range(len(som.codes)):
                pulls = _pulls(som, winner, radius, schedule.gaussian, panel)
                if bits(pulls > 0):
                    if batch:
                        _accumulate(som, rows, row, panel, pulls)
                    else:
                        _move_codes(som, rows, row, panel, pulls * alpha)
            if batch and row == size - 1:
                _take_means(som)

    return learn
