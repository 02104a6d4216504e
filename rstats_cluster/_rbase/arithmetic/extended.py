"""R's 80-bit arithmetic for kernels, on any CPU.

A number with a 64-bit significand is held exactly by two doubles, ``(high, low)``, where `low` is
at most half of the last place of `high`. Each operation finds the exact result by error-free
transformations (Dekker, Numerische Mathematik 18, 1971) and rounds it once, ties to even.

The exponent has only a double's range. Sums must not overflow, and the other operations need
non-zero operands and results between 2⁻⁹⁰⁰ and 2⁹⁰⁰, so callers scale by powers of two.
`add` and `multiply` have no branches, which lets loops over them use vector instructions.
"""

import math

import numpy as np

from ..._runtime.kernel import inline

Extended = tuple[float, float]

EXPONENT_BITS = 0x7FF << 52
LAST_PLACE = 2.0**-63
_SPLITTER = 2.0**27 + 1
# Adding this many last places to a small double leaves it no bits below the last place.
ROUNDING_BIAS = 1.5 * 2.0**52 * LAST_PLACE


@inline
def split_sum(coarse: float, fine: float) -> Extended:
    """Return a sum and its rounding error, if `coarse` has no bits below the last of `fine`."""
    total = coarse + fine
    return total, fine - (total - coarse)


@inline
def binade(high: float, low: float) -> float:
    """Return the largest power of two that is at most ``abs(high + low)``."""
    bits = np.float64(high).view(np.int64)
    towards_zero = (bits ^ np.float64(low).view(np.int64)) >> 63 if low != 0 else 0
    return np.int64((bits + towards_zero) & EXPONENT_BITS).view(np.float64)


@inline
def _round(high: float, low: float, tail: float) -> Extended:
    """Round ``high + low + tail``, whose `tail` is too small to do more than break a tie."""
    power = binade(high, low)
    bias = power * ROUNDING_BIAS
    rounded = (low + bias) - bias
    rest = low - rounded
    past_tie = (rest == math.copysign(power * (LAST_PLACE / 2), tail)) & (tail != 0)
    return high, low + rest if past_tie else rounded


@inline
def add(a: Extended, b: Extended) -> Extended:
    large, small = (a, b) if abs(a[0]) >= abs(b[0]) else (b, a)
    high, error = split_sum(large[0], small[0])
    error, first_tail = split_sum(error, small[1])
    error, second_tail = split_sum(large[1], error)
    high, low = split_sum(high, error)
    return _round(high, low, first_tail + second_tail)


@inline
def subtract(a: Extended, b: Extended) -> Extended:
    return add(a, (-b[0], -b[1]))


@inline
def difference(a: float, b: float) -> Extended:
    """Subtract doubles, in a third of the steps that `subtract` takes."""
    high, low = split_sum(a, -b) if abs(a) >= abs(b) else split_sum(-b, a)
    bias = binade(high, low) * ROUNDING_BIAS
    return high, (low + bias) - bias


@inline
def _halves(value: float) -> tuple[float, float]:
    """Split a double into two of 26 bits, whose products are exact."""
    stretched = value * _SPLITTER
    upper = stretched - (stretched - value)
    return upper, value - upper


@inline
def _split_product(a: float, b: float) -> tuple[float, float]:
    """Return a product and its rounding error."""
    (a_upper, a_lower), (b_upper, b_lower) = _halves(a), _halves(b)
    product = a * b
    middle = a_upper * b_lower + a_lower * b_upper
    return product, ((a_upper * b_upper - product) + middle) + a_lower * b_lower


@inline
def multiply(a: Extended, b: Extended) -> Extended:
    (a_upper, a_lower), (b_upper, b_lower) = _halves(a[0]), _halves(b[0])
    high, error = _split_product(a[0], b[0])
    # The partial products are grouped by size, so that each plain sum fits in 53 bits.
    error, tail = split_sum(a_upper * b[1] + a[1] * b_upper, error)
    tail += a_lower * b[1] + a[1] * (b_lower + b[1])
    high, low = split_sum(high, error)
    low, tail = split_sum(low, tail)
    return _round(high, low, tail)


@inline
def _count_places(high: float, low: float, parts: int) -> np.uint64:
    """Count the last places in a number, each cut into `parts`, modulo 2⁶⁴."""
    unit = binade(high, low) * LAST_PLACE / parts
    return (np.uint64(int(high / unit * 2.0**-11)) << np.uint64(11)) + np.uint64(int(low / unit))


@inline
def _nearest_tie(high: float, low: float) -> tuple[float, bool]:
    """Return the `low` of the nearest tie, and whether an estimate could be on its wrong side."""
    place = binade(high, low) * LAST_PLACE
    tie = (np.floor(low / place) + 0.5) * place
    return tie, abs(low - tie) < place * 2.0**-20


@inline
def divide(a: Extended, b: Extended) -> Extended:
    estimate = a[0] / b[0]
    product, error = _split_product(estimate, b[0])
    high, low = split_sum(estimate, ((a[0] - product) - error + a[1] - estimate * b[1]) / b[0])
    tie, doubtful = _nearest_tie(high, low)
    tail = 0.0
    if doubtful:
        # In whole units, a − tie·b is small and `a` is a multiple of 2⁶⁴: wrapping is exact.
        excess = _count_places(high, tie, 2) * _count_places(b[0], b[1], 1)
        low, tail = tie, -np.int64(excess) / b[0]
    return _round(high, low, tail)


@inline
def square_root(a: Extended) -> Extended:
    estimate = math.sqrt(a[0])
    square, error = _split_product(estimate, estimate)
    high, low = split_sum(estimate, ((a[0] - square) - error + a[1]) / (2 * estimate))
    tie, doubtful = _nearest_tie(high, low)
    tail = 0.0
    if doubtful:
        places = _count_places(high, tie, 2)
        low, tail = tie, -float(np.int64(places * places))  # a − tie², as in `divide`
    return _round(high, low, tail)


@inline
def to_float(a: Extended, exponent: int) -> float:
    """Round ``a · 2**exponent`` to a double, once, even if that is subnormal."""
    high, low = split_sum(a[0], a[1])
    if abs(exponent) < 1023:  # `ldexp` is a slow library call
        rounded = high * np.int64((exponent + 1023) << 52).view(np.float64)
    else:
        rounded = np.float64(math.ldexp(high, exponent))
    if abs(rounded) <= 2.0**-1022 and low != 0:
        rest = high - math.ldexp(rounded, -exponent)
        if rest == math.copysign(math.ldexp(1.0, -1075 - exponent), low):
            return math.ldexp(high + rest, exponent)
    return rounded
