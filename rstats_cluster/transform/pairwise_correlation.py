"""Covariance and correlation over the rows that each pair shares, kept wholly in 80 bits."""

import math
from typing import Any

import numpy as np

from .._rbase.arithmetic.extended import (
    Extended,
    add,
    divide,
    multiply,
    square_root,
    subtract,
    to_float,
)
from .._rbase.arithmetic.moments import (
    Centre,
    add_products,
    largest_size,
    new_scratch,
    scaled_quotient,
    scaling_exponent,
)
from .._rbase.arithmetic.running_sum import ZERO, add_elements
from .._rbase.missing import NAN
from .._runtime.kernel import inline, kernel
from .pair_tiles import NO_SPREAD, WIDTH, clipped, interleaved, suits_tiles, tile_runner

_FEWEST_FOR_TILES = 6
# Where each of a tile's extended numbers starts in its scratch array.
_X, _Y, _XY, _XX, _YY, _COUNT, _END = range(0, 14 * WIDTH, 2 * WIDTH)


def correlate_pairwise(x: np.ndarray, y: np.ndarray, out: np.ndarray) -> None:
    """May scale the columns in place, by powers of two, which leaves correlations as they are."""
    n, symmetric = x.shape[1], x is y
    if suits_tiles(y, _FEWEST_FOR_TILES) and _rescale(x) and (symmetric or _rescale(y)):
        _by_tile((x, interleaved(y)), lambda: np.empty(_END), symmetric, 5 * n + 100, out)
    else:
        _by_pair((x, y), lambda: (np.empty((2, n)), new_scratch()), symmetric, 15 * n, out)


def covary_pairwise(x: np.ndarray, y: np.ndarray, out: np.ndarray) -> None:
    n = x.shape[1]
    _covary((x, y), lambda: (np.empty((2, n)), new_scratch()), x is y, 8 * n, out)


@kernel
def _rescale(columns: np.ndarray) -> bool:
    """Scale each column to suit all its pairs. Return False at one whose range is too wide."""
    for values in columns:
        smallest, largest = math.inf, 0.0
        for value in values:
            if 0 < abs(value) < math.inf:
                smallest, largest = min(smallest, abs(value)), max(largest, abs(value))
        if largest > smallest * 2.0**700:
            return False
        factor = math.ldexp(1.0, scaling_exponent(largest))
        for row in range(len(values)):
            values[row] *= factor
    return True


@inline
def _correlation(count: float, xy: Extended, xx: Extended, yy: Extended) -> float:
    if count < 2:
        return math.nan
    if xx[0] == 0 or yy[0] == 0:
        return NO_SPREAD
    freedom = count - 1, 0.0
    spreads = multiply(square_root(divide(xx, freedom)), square_root(divide(yy, freedom)))
    high, low = divide(divide(xy, freedom), spreads)
    return clipped(high + low)


@inline
def gather_shared(x: np.ndarray, y: np.ndarray, shared: np.ndarray) -> int:
    """Copy the rows where neither column is NA to the two rows of `shared`, and count them."""
    count = 0
    for row in range(len(x)):
        shared[0, count], shared[1, count] = x[row], y[row]
        count += not (math.isnan(shared[0, count]) | math.isnan(shared[1, count]))
    return count


@kernel
def _one_pass_centre(values: np.ndarray) -> Centre:
    largest = largest_size(values)
    exponent = scaling_exponent(largest) if math.isfinite(largest) else 0
    total = add_elements(ZERO, values, len(values))
    high, low = scaled_quotient(total, float(len(values)), exponent)
    return high, low, math.ldexp(1.0, exponent)


@inline
def _fill_pair(data: Any, scratch: Any, i: int, j: int, out: np.ndarray) -> None:
    shared, terms = scratch
    count = gather_shared(data[0][i], data[1][j], shared)
    x, y = shared[0, :count], shared[1, :count]
    x_centre, y_centre = _one_pass_centre(x), _one_pass_centre(y)
    xy = add_products(ZERO, x, y, x_centre, y_centre, terms)
    xx = add_products(ZERO, x, x, x_centre, x_centre, terms)
    yy = add_products(ZERO, y, y, y_centre, y_centre, terms)
    out[0] = _correlation(float(count), xy[:2], xx[:2], yy[:2])


@inline
def _fill_covariance(data: Any, scratch: Any, i: int, j: int, out: np.ndarray) -> None:
    shared, terms = scratch
    count = gather_shared(data[0][i], data[1][j], shared)
    x, y = shared[0, :count], shared[1, :count]
    x_centre, y_centre = _one_pass_centre(x), _one_pass_centre(y)
    high, low, _ = add_products(ZERO, x, y, x_centre, y_centre, terms)
    if count < 2 or not math.isfinite(high):
        out[0] = math.nan if count < 2 else NAN
    else:
        exponent = math.frexp(x_centre[2])[1] + math.frexp(y_centre[2])[1] - 2
        out[0] = to_float(divide((high, low), (count - 1.0, 0.0)), -exponent)


@inline
def _read(sums: np.ndarray, at: int) -> Extended:
    return sums[at], sums[at + WIDTH]


@inline
def _increase(sums: np.ndarray, at: int, term: Extended) -> None:
    sums[at], sums[at + WIDTH] = add(_read(sums, at), term)


@inline
def _fill_tile(data: Any, sums: np.ndarray, i: int, first: int, out: np.ndarray) -> None:
    """A pair adds zeros for a row that it does not share."""
    x, y = data[0][i], data[1][first // WIDTH]
    for at in range(_END):
        sums[at] = 0
    for row in range(len(x)):
        value = x[row]
        if not math.isnan(value):
            for j in range(WIDTH):
                other = y[row, j]
                shared = not math.isnan(other)
                sums[_COUNT + j] += shared
                _increase(sums, _X + j, (value if shared else 0.0, 0.0))
                _increase(sums, _Y + j, (other if shared else 0.0, 0.0))
    for j in range(WIDTH):
        for at in _X + j, _Y + j:
            sums[at], sums[at + WIDTH] = divide(_read(sums, at), (sums[_COUNT + j], 0.0))
    for row in range(len(x)):
        value = x[row]
        if not math.isnan(value):
            for j in range(WIDTH):
                other = y[row, j]
                dx = subtract((value, 0.0), _read(sums, _X + j))
                dy = subtract((other, 0.0), _read(sums, _Y + j))
                if math.isnan(other):
                    dx = dy = 0.0, 0.0
                _increase(sums, _XY + j, multiply(dx, dy))
                _increase(sums, _XX + j, multiply(dx, dx))
                _increase(sums, _YY + j, multiply(dy, dy))
    for j in range(len(out)):
        xy, xx, yy = _read(sums, _XY + j), _read(sums, _XX + j), _read(sums, _YY + j)
        out[j] = _correlation(sums[_COUNT + j], xy, xx, yy)


_by_pair = tile_runner(_fill_pair, 1)
_covary = tile_runner(_fill_covariance, 1)
_by_tile = tile_runner(_fill_tile, WIDTH)
