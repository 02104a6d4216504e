"""Sums the products of one column's deviations with those of a run of other columns."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ..._rbase.arithmetic.moments import Scratch, deviation
from ..._rbase.arithmetic.screened import add_product, product
from ..._runtime.kernel import inline, kernel
from ..._runtime.lanes import broadcast, lane, load
from ..._runtime.threads import run_slices
from .pair_tiles import tile_runner

_WIDTH = 16
_MOST_ROWS = 2**21  # more would keep Ctrl-C waiting
_SMALLEST_MARGIN = 2.0**-900  # smaller products lose bits to underflow


def suits_tiles(y: np.ndarray, fewest: int) -> bool:
    return len(y) >= fewest and y.shape[1] <= _MOST_ROWS


def deviation_runs(columns: np.ndarray, summaries: np.ndarray) -> np.ndarray:
    """Return, for each run of columns and each row, the high parts and then the low parts.

    A column's summary starts with its `Centre`.
    """
    runs = np.zeros((-(-len(columns) // _WIDTH), columns.shape[1], 2 * _WIDTH))

    def fill(start: int, stop: int) -> None:
        _fill_deviations(columns, summaries, start * _WIDTH, min(stop * _WIDTH, len(columns)), runs)

    run_slices(fill, len(runs), 4 * columns.size, "cor")
    return runs


@kernel
def _fill_deviations(
    columns: np.ndarray, summaries: np.ndarray, start: int, stop: int, runs: np.ndarray
) -> None:
    for first in range(start, stop, _WIDTH):
        run = runs[first // _WIDTH]
        for row in range(len(run)):
            for i in range(first, min(first + _WIDTH, stop)):
                parts = deviation(columns[i, row], centre_of(summaries[i]))
                run[row, i - first], run[row, _WIDTH + i - first] = parts


@inline
def centre_of(summary: np.ndarray) -> tuple[float, float, float]:
    return summary[0], summary[1], summary[2]


def screened_runner(
    finish: Callable[..., float], redo: Callable[..., float]
) -> Callable[..., None]:
    """Build a driver whose data are ``(pairs, x_runs, y_runs)``.

    A cell is ``finish(pairs, scratch, i, j, products)``, or ``redo(pairs, scratch, i, j)`` where
    the screen cannot vouch for the sum, as for a column with NA.
    """

    @inline
    def fill(data: Any, scratch: Scratch, i: int, first: int, out: np.ndarray) -> None:
        pairs, x_runs, y_runs = data
        x, place, y = x_runs[i // _WIDTH], i % _WIDTH, y_runs[first // _WIDTH]
        factor = x[0, place], x[0, _WIDTH + place]
        total, margin = product(factor, load(y, 0, _WIDTH), load(y, _WIDTH, _WIDTH))
        for row in range(1, len(y)):
            factor, at = (x[row, place], x[row, _WIDTH + place]), 2 * _WIDTH * row
            highs, lows = load(y, at, _WIDTH), load(y, at + _WIDTH, _WIDTH)
            total, margin = add_product(total, margin, factor, highs, lows)
        for j in range(len(out)):
            high, low = lane(total[0], j), lane(total[1], j)
            if lane(margin, j) > _SMALLEST_MARGIN and high == high:
                out[j] = finish(pairs, scratch, i, first + j, (high, low))
            else:
                out[j] = redo(pairs, scratch, i, first + j)

    return tile_runner(fill, _WIDTH)


def exact_runner(finish: Callable[..., float]) -> Callable[..., None]:
    """The same for deviations such as those of ranks, whose sums of products need no rounding."""

    @inline
    def fill(data: Any, scratch: Scratch, i: int, first: int, out: np.ndarray) -> None:
        pairs, x_runs, y_runs = data
        x, place, y = x_runs[i // _WIDTH], i % _WIDTH, y_runs[first // _WIDTH]
        total = broadcast(0.0, _WIDTH)
        for row in range(len(y)):
            total += x[row, place] * load(y, 2 * _WIDTH * row, _WIDTH)
        for j in range(len(out)):
            out[j] = finish(pairs, scratch, i, first + j, (lane(total, j), 0.0))

    return tile_runner(fill, _WIDTH)
