"""Finds each row's best-matching unit, breaking ties with R's random draws."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np

from .._runtime.kernel import inline, kernel, read_only
from .._runtime.lane_sets import after, before
from .._runtime.lanes import Lanes, bits, load, lowest_bit, store
from .._runtime.progress import Progress
from ..distance.metrics import Metric
from ..distance.pairwise import PANEL, has_gaps, pack, panel_distances
from ..rng.stream import global_stream, spans
from ..rng.twister import uniform

_TIE = 1e-8


def step_work(panels: np.ndarray) -> int:
    """Rough nanoseconds to match one row and move the codes."""
    return 100 + panels.size // 2 + 200 * len(panels)


def winner_search(rows: np.ndarray, metric: Metric) -> Callable[..., Any]:
    """Build ``winner(rows, row, panels, units, scratch, state)``, giving a unit and a distance."""
    return _winner_search(panel_distances(metric, has_gaps(rows, metric)))


@functools.cache
def _winner_search(distances_to_panel: Callable[..., Lanes]) -> Callable[..., Any]:
    @inline
    def winner(
        rows: np.ndarray,
        row: int,
        panels: np.ndarray,
        units: int,
        scratch: np.ndarray,
        state: np.ndarray,
    ) -> tuple[int, float]:
        for panel in range(len(panels)):
            store(scratch, panel * PANEL, distances_to_panel(rows, row, panels, panel, scratch))
        chosen, best, tied = 0, scratch[0], 1
        for first in range(0, units, PANEL):
            distances = load(scratch, first, PANEL)
            left = before(min(PANEL, units - first))
            if not first:
                left &= after(chosen)
            contenders = left & bits(distances <= best * (1 + _TIE))
            while contenders:
                place = lowest_bit(contenders)
                if scratch[first + place] < best * (1 - _TIE):
                    chosen, tied = first + place, 1
                else:
                    tied += 1
                    if tied * uniform(state) < 1:
                        chosen = first + place
                best = scratch[first + place]
                contenders = left & after(place) & bits(distances <= best * (1 + _TIE))
        return chosen, best

    return winner


def map_rows(x: np.ndarray, codes: np.ndarray, metric: Metric) -> tuple[np.ndarray, np.ndarray]:
    """Return each row's unit, from 1, and its distance from it."""
    rows, panels = read_only(x), pack(codes)[1]
    chosen, distances = np.empty(len(rows), np.int64), np.empty(len(rows))
    assign, scratch = _assigner(winner_search(rows, metric)), np.empty(len(panels) * PANEL)
    with global_stream as state, Progress("som: mapping", len(rows)) as progress:
        for start, stop in spans(len(rows), step_work(panels)):
            assign(rows, panels, len(codes), scratch, state, chosen, distances, start, stop)
            progress.reach(stop)
    return chosen + 1, distances


@functools.cache
def _assigner(winner: Callable[..., Any]) -> Callable[..., None]:
    @kernel
    def assign(
        rows: np.ndarray,
        panels: np.ndarray,
        units: int,
        scratch: np.ndarray,
        state: np.ndarray,
        chosen: np.ndarray,
        distances: np.ndarray,
        start: int,
        stop: int,
    ) -> None:
        for row in range(start, stop):
            chosen[row], distances[row] = winner(rows, row, panels, units, scratch, state)

    return assign
