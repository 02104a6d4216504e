"""R's two-pass mean and centred products of long vectors, wholly in 80-bit arithmetic.

Terms are worked out a block at a time, with vector instructions, and then added in order.
"""

import math
from typing import Any

import numpy as np

from ..._runtime.kernel import inline, kernel, read_only
from .extended import Extended, add, difference, multiply, subtract, to_float
from .running_sum import ZERO, Total, quotient, running_sum

# A vector's mean, times the power of two that the vector is scaled by, and that power.
Centre = tuple[float, float, float]

_BLOCK = 256
TERMS_PER_CALL = 2**22


def new_scratch() -> np.ndarray:
    """Return room for two blocks of terms. Each thread needs its own."""
    return np.empty(4 * _BLOCK)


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
def add_deviations(total: Total, x: np.ndarray, centre: Centre, scratch: np.ndarray) -> Total:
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
    scratch: np.ndarray,
) -> Total:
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


@inline
def scaled_quotient(total: Total, divisor: float, shift: int) -> Extended:
    """Return ``total / divisor · 2**shift``."""
    (high, low), exponent = quotient(total, divisor)
    return math.ldexp(high, exponent + shift), math.ldexp(low, exponent + shift)


@kernel
def first_mean(total: Total, divisor: float, largest: float) -> Centre:
    """Divide a sum, scaled so that the result keeps its bits and its deviations stay finite."""
    size = abs(total[0]) * total[2]
    shift = -128 if size > 2.0**900 else 256 if largest < 2.0**700 and size < 2.0**-700 else 0
    high, low = scaled_quotient(total, divisor, shift)
    return high, low, math.ldexp(1.0, shift)


@kernel
def corrected_mean(centre: Centre, deviations: Total, count: float) -> float:
    mean = add((centre[0], centre[1]), scaled_quotient(deviations, count, 0))
    return to_float(mean, 1 - math.frexp(centre[2])[1])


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
