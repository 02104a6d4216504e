"""Covariance and correlation over the rows that each pair shares, kept wholly in 80 bits."""

import math
from typing import Any

import numpy as np

from ..._rbase.arithmetic.extended import Extended, to_float
from ..._rbase.arithmetic.moments import (
    ORIGIN,
    Centre,
    Scratch,
    add_products,
    first_moments,
    largest_size,
    new_scratch,
    over,
    root,
    scaled_quotient,
    scaling_exponent,
    second_moments,
    times,
)
from ..._rbase.arithmetic.running_sum import ZERO, Total
from ..._rbase.missing import NAN
from ..._runtime.kernel import inline, kernel
from ..._runtime.threads import run_slices
from .deviation_tiles import deviation_runs, screened_runner, suits_tiles
from .pair_tiles import NO_SPREAD, clipped, pair_runner

# A column's summary is its centre, and then the two parts of its standard deviation.
_SPREAD = 3


def correlate_pairwise(x: np.ndarray, y: np.ndarray, out: np.ndarray) -> None:
    n, symmetric = x.shape[1], x is y
    x_summaries = _summaries(x)
    y_summaries = x_summaries if symmetric else _summaries(y)
    pairs = x, y, x_summaries, y_summaries
    whole = math.prod(np.isfinite(each[:, 0]).mean() for each in (x_summaries, y_summaries))
    if suits_tiles(y, fewest=8) and whole > 0.1:
        x_runs = deviation_runs(x, x_summaries)
        data = pairs, x_runs, x_runs if symmetric else deviation_runs(y, y_summaries)
        _by_tile(data, lambda: _room(n), symmetric, n * (4.3 - 4 * whole) + 30, out)
    else:
        _by_pair(pairs, lambda: _room(n), symmetric, 4 * n + 100, out)


def covary_pairwise(x: np.ndarray, y: np.ndarray, out: np.ndarray) -> None:
    n = x.shape[1]
    _covary((x, y), lambda: _room(n), x is y, 4 * n + 100, out)


def _room(rows: int) -> tuple[np.ndarray, Scratch]:
    return np.empty((2, rows)), new_scratch()


def _summaries(columns: np.ndarray) -> np.ndarray:
    """Summarise each column over all its rows, which serves any pair without NA."""
    summaries = np.empty((len(columns), _SPREAD + 2))

    def fill(start: int, stop: int) -> None:
        _summarise_each(columns[start:stop], new_scratch(), summaries[start:stop])

    run_slices(fill, len(columns), 3 * columns.size, "cor")
    return summaries


@kernel
def _summarise_each(columns: np.ndarray, scratch: Scratch, summaries: np.ndarray) -> None:
    for i in range(len(columns)):
        values, summary = columns[i], summaries[i]
        if math.isfinite(largest_size(values)):
            centre, _ = _centres(values, values, scratch)
            squares = add_products(ZERO, values, values, centre, centre, scratch)[:2]
            summary[0], summary[1], summary[2] = centre
            summary[_SPREAD], summary[_SPREAD + 1] = _spread(squares, len(values), scratch)
        else:
            summary[0], summary[1], summary[2] = math.nan, 0, 1


@inline
def gather_shared(x: np.ndarray, y: np.ndarray, shared: np.ndarray) -> int:
    """Copy the rows where neither column is NA to the two rows of `shared`, and count them."""
    count = np.uintp(0)
    for row in range(len(x)):
        a, b = x[row], y[row]
        shared[0, count], shared[1, count] = a, b
        count += np.uintp((a == a) & (b == b))
    return int(np.intp(count))


@inline
def _centre(values: np.ndarray, total: Total) -> Centre:
    largest = largest_size(values)
    exponent = scaling_exponent(largest) if math.isfinite(largest) else 0
    high, low = scaled_quotient(total, float(len(values)), exponent)
    return high, low, math.ldexp(1.0, exponent)


@kernel
def _centres(x: np.ndarray, y: np.ndarray, scratch: Scratch) -> tuple[Centre, Centre]:
    """Here R takes the means in one pass, and does not round them."""
    x_total, y_total = first_moments(x, y, ORIGIN, ORIGIN, scratch)
    return _centre(x, x_total), _centre(y, y_total)


@inline
def _spread(squares: Extended, count: int, scratch: Scratch) -> Extended:
    if squares[0] == 0:
        return 0.0, 0.0
    return root(over(squares, (count - 1.0, 0.0), scratch), scratch)


@inline
def _correlation(
    products: Extended, count: int, x_spread: Extended, y_spread: Extended, scratch: Scratch
) -> float:
    if x_spread[0] == 0 or y_spread[0] == 0:
        return NO_SPREAD
    covariance = over(products, (count - 1.0, 0.0), scratch)
    high, low = over(covariance, times(x_spread, y_spread, scratch), scratch)
    return clipped(high + low)


@inline
def _finish(pairs: Any, room: Any, i: int, j: int, products: Extended) -> float:
    x, y = pairs[2][i], pairs[3][j]
    spreads = (x[_SPREAD], x[_SPREAD + 1]), (y[_SPREAD], y[_SPREAD + 1])
    return _correlation(products, pairs[0].shape[1], spreads[0], spreads[1], room[1])


@kernel
def _correlate_pair(pairs: Any, room: Any, i: int, j: int) -> float:
    shared, scratch = room
    count = gather_shared(pairs[0][i], pairs[1][j], shared)
    if count < 2:
        return math.nan
    x, y = shared[0, :count], shared[1, :count]
    x_centre, y_centre = _centres(x, y, scratch)
    xy, xx, yy = second_moments(x, y, x_centre, y_centre, scratch)
    return _correlation(
        xy, count, _spread(xx, count, scratch), _spread(yy, count, scratch), scratch
    )


@inline
def _covary_pair(pairs: Any, room: Any, i: int, j: int) -> float:
    shared, scratch = room
    count = gather_shared(pairs[0][i], pairs[1][j], shared)
    x, y = shared[0, :count], shared[1, :count]
    x_centre, y_centre = _centres(x, y, scratch)
    high, low, _ = add_products(ZERO, x, y, x_centre, y_centre, scratch)
    if count < 2 or not math.isfinite(high):
        return math.nan if count < 2 else NAN
    exponent = math.frexp(x_centre[2])[1] + math.frexp(y_centre[2])[1] - 2
    return to_float(over((high, low), (count - 1.0, 0.0), scratch), -exponent)


_by_pair = pair_runner(_correlate_pair)
_by_tile = screened_runner(_finish, _correlate_pair)
_covary = pair_runner(_covary_pair)
