"""R's two-pass mean and centred products of long vectors, wholly in 80-bit arithmetic.

Each function has two forms with the same bits, chosen by its `scratch`. Without one, it works in
x86's registers. With one, terms are worked out a block at a time with vector instructions, and
then added in order.
"""

import math
from typing import Any

import numpy as np

from ..._runtime.kernel import inline, kernel, read_only
from . import x87
from .extended import Extended, add, difference, divide, multiply, square_root, subtract, to_float
from .running_sum import HEADROOM, HUGE, ZERO, Total, add_elements, quotient, running_sum

# A vector's mean, times the power of two that the vector is scaled by, and that power.
Centre = tuple[float, float, float]

Scratch = Any  # an array, or None; the compiler keeps only the branch that applies

ORIGIN = (0.0, 0.0, 1.0)

Moments = tuple[Extended, Extended, Extended]
NO_MOMENTS = (0.0, 0.0), (0.0, 0.0), (0.0, 0.0)

_BLOCK = 256
TERMS_PER_CALL = 2**22


def new_scratch() -> Scratch:
    """Return room for two blocks of terms, unless the CPU needs none. Each thread needs its own."""
    return None if x87.AVAILABLE else np.empty(4 * _BLOCK)


@inline
def times(a: Extended, b: Extended, scratch: Scratch) -> Extended:
    return x87.multiply(a, b) if scratch is None else multiply(a, b)


@inline
def over(a: Extended, b: Extended, scratch: Scratch) -> Extended:
    return x87.divide(a, b) if scratch is None else divide(a, b)


@inline
def root(a: Extended, scratch: Scratch) -> Extended:
    return x87.square_root(a) if scratch is None else square_root(a)


@inline
def _loaded(total: Total, scale: x87.Register) -> x87.Register:
    """A register has the range to do without scaling."""
    return x87.loaded((total[0], total[1])) * x87.widened(total[2]) / scale


@inline
def _stored(total: x87.Register, scale: x87.Register) -> Total:
    factor = 1.0 if abs(x87.narrowed(total * scale)) <= HUGE else HEADROOM
    high, low = x87.stored(total * scale / x87.widened(factor))
    return (high, low, factor) if math.isfinite(high) else (high, 0.0, 1.0)


@inline
def _mean_and_scale(centre: Centre) -> tuple[x87.Register, x87.Register]:
    scale = x87.widened(centre[2])
    return x87.loaded((centre[0], centre[1])) / scale, scale


@inline
def _stored_term(scratch: Any, i: int) -> Extended:
    return scratch[np.uintp(i)], scratch[np.uintp(_BLOCK + i)]


_add_stored = running_sum(_stored_term)


@inline
def deviation(value: float, centre: Centre) -> Extended:
    if centre[1] == 0:
        return difference(value * centre[2], centre[0])
    return subtract((value * centre[2], 0.0), (centre[0], centre[1]))


@kernel
def largest_size(values: np.ndarray) -> float:
    """Return the largest absolute value, or NaN if there is one."""
    largest = 0
    for i in range(len(values)):
        bits = int(np.float64(abs(values[i])).view(np.int64))  # integer maxima vectorise
        largest = max(largest, bits)
    return np.int64(largest).view(np.float64)


@kernel
def scaling_exponent(largest: float) -> int:
    """Return the power of two that gives a vector's products the most room in a double."""
    return min(400 - math.frexp(largest)[1], 1000)


@kernel
def _store_deviations(block: np.ndarray, centre: Centre, terms: np.ndarray) -> None:
    for i in range(len(block)):
        terms[i], terms[_BLOCK + i] = deviation(block[i], centre)


@kernel
def add_deviations(total: Total, x: np.ndarray, centre: Centre, scratch: Scratch) -> Total:
    if scratch is None:
        mean, scale = _mean_and_scale(centre)
        running = _loaded(total, scale)
        for value in x:
            running = running + (x87.widened(value) - mean)
        return _stored(running, scale)
    for start in range(0, len(x), _BLOCK):
        block = x[start : start + _BLOCK]
        _store_deviations(block, centre, scratch)
        total = _add_stored(total, scratch, len(block))
    return total


@kernel
def add_products(
    total: Total,
    x: np.ndarray,
    y: np.ndarray,
    x_centre: Centre,
    y_centre: Centre,
    scratch: Scratch,
) -> Total:
    if scratch is None:
        (x_mean, x_scale), (y_mean, y_scale) = _mean_and_scale(x_centre), _mean_and_scale(y_centre)
        running = _loaded(total, x_scale * y_scale)
        for i in range(len(x)):
            running = running + (x87.widened(x[i]) - x_mean) * (x87.widened(y[i]) - y_mean)
        return _stored(running, x_scale * y_scale)
    y_terms = scratch[2 * _BLOCK :]
    for start in range(0, len(x), _BLOCK):
        # In one loop, the steps would wait for each other and take twice as long.
        _store_deviations(x[start : start + _BLOCK], x_centre, scratch)
        _store_deviations(y[start : start + _BLOCK], y_centre, y_terms)
        count = min(_BLOCK, len(x) - start)
        for i in range(count):
            product = multiply(_stored_term(scratch, i), _stored_term(y_terms, i))
            scratch[i], scratch[_BLOCK + i] = product
        total = _add_stored(total, scratch, count)
    return total


@kernel
def second_moments(
    x: np.ndarray, y: np.ndarray, x_centre: Centre, y_centre: Centre, scratch: Scratch
) -> Moments:
    """Sum the products xy, xx and yy of the deviations. In registers, three take little longer."""
    return add_second_moments(NO_MOMENTS, x, y, x_centre, y_centre, scratch)


@inline
def add_second_moments(
    sums: Moments,
    x: np.ndarray,
    y: np.ndarray,
    x_centre: Centre,
    y_centre: Centre,
    scratch: Scratch,
) -> Moments:
    if scratch is None:
        (x_mean, x_scale), (y_mean, y_scale) = _mean_and_scale(x_centre), _mean_and_scale(y_centre)
        xy = x87.loaded(sums[0]) / (x_scale * y_scale)
        xx = x87.loaded(sums[1]) / (x_scale * x_scale)
        yy = x87.loaded(sums[2]) / (y_scale * y_scale)
        for i in range(len(x)):
            dx = x87.widened(x[i]) - x_mean
            xx = xx + dx * dx
            dy = x87.widened(y[i]) - y_mean
            xy, yy = xy + dx * dy, yy + dy * dy
        return (
            x87.stored(xy * x_scale * y_scale),
            x87.stored(xx * x_scale * x_scale),
            x87.stored(yy * y_scale * y_scale),
        )
    return (
        add_products((*sums[0], 1.0), x, y, x_centre, y_centre, scratch)[:2],
        add_products((*sums[1], 1.0), x, x, x_centre, x_centre, scratch)[:2],
        add_products((*sums[2], 1.0), y, y, y_centre, y_centre, scratch)[:2],
    )


@kernel
def first_moments(
    x: np.ndarray, y: np.ndarray, x_centre: Centre, y_centre: Centre, scratch: Scratch
) -> tuple[Total, Total]:
    """Sum the deviations of two vectors. In registers, two take no longer than one."""
    return add_first_moments((ZERO, ZERO), x, y, x_centre, y_centre, scratch)


@inline
def add_first_moments(
    sums: tuple[Total, Total],
    x: np.ndarray,
    y: np.ndarray,
    x_centre: Centre,
    y_centre: Centre,
    scratch: Scratch,
) -> tuple[Total, Total]:
    if scratch is None:
        (x_mean, x_scale), (y_mean, y_scale) = _mean_and_scale(x_centre), _mean_and_scale(y_centre)
        of_x, of_y = _loaded(sums[0], x_scale), _loaded(sums[1], y_scale)
        for i in range(len(x)):
            of_x, of_y = of_x + (x87.widened(x[i]) - x_mean), of_y + (x87.widened(y[i]) - y_mean)
        return _stored(of_x, x_scale), _stored(of_y, y_scale)
    if x_centre == ORIGIN and y_centre == ORIGIN:
        return add_elements(sums[0], x, len(x)), add_elements(sums[1], y, len(y))
    x_sum = add_deviations(sums[0], x, x_centre, scratch)
    return x_sum, add_deviations(sums[1], y, y_centre, scratch)


@inline
def scaled_quotient(total: Total, divisor: float, shift: int) -> Extended:
    """Return ``total / divisor · 2**shift``."""
    (high, low), exponent = quotient(total, divisor)
    return math.ldexp(high, exponent + shift), math.ldexp(low, exponent + shift)


@kernel
def first_mean(total: Total, divisor: float, largest: float) -> Centre:
    """Divide a sum, scaled so that the result keeps its bits and its deviations stay finite."""
    size = abs(total[0]) * total[2]
    shift = -128 if size > HUGE else 256 if largest < 2.0**700 and size < 2.0**-700 else 0
    high, low = scaled_quotient(total, divisor, shift)
    return high, low, math.ldexp(1.0, shift)


@kernel
def corrected_mean(centre: Centre, deviations: Total, count: float) -> float:
    mean = add((centre[0], centre[1]), scaled_quotient(deviations, count, 0))
    return to_float(mean, 1 - math.frexp(centre[2])[1])


@inline
def first_mean_of(values: np.ndarray, total: Total) -> Centre:
    """The sizes of the values matter only to a sum so small that it would be scaled up."""
    largest = largest_size(values) if abs(total[0]) < 2.0**-700 else 0.0
    return first_mean(total, float(len(values)), largest)


@kernel
def two_means(x: np.ndarray, y: np.ndarray, scratch: Scratch) -> tuple[float, float]:
    """Take R's two-pass means of two vectors at once."""
    x_total, y_total = first_moments(x, y, ORIGIN, ORIGIN, scratch)
    x_first, y_first = first_mean_of(x, x_total), first_mean_of(y, y_total)
    x_rest, y_rest = first_moments(x, y, x_first, y_first, scratch)
    count = float(len(x))
    return corrected_mean(x_first, x_rest, count), corrected_mean(y_first, y_rest, count)


def _pieces(x: np.ndarray) -> list[np.ndarray]:
    x = read_only(x)
    return [x[start : start + TERMS_PER_CALL] for start in range(0, len(x), TERMS_PER_CALL)]


def sum_of_deviations(x: np.ndarray, centre: Centre) -> Total:
    total, scratch = ZERO, new_scratch()
    for piece in _pieces(x):
        total = add_deviations(total, piece, centre, scratch)
    return total


def sum_of_products(x: np.ndarray, y: np.ndarray, x_centre: Centre, y_centre: Centre) -> Total:
    total, scratch = ZERO, new_scratch()
    for x_piece, y_piece in zip(_pieces(x), _pieces(y), strict=True):
        total = add_products(total, x_piece, y_piece, x_centre, y_centre, scratch)
    return total
