"""Powers on lanes as ``(high, low)`` pairs of doubles, good to 1/250 of the last place of `high`.

That holds for exponents up to `LARGEST_EXPONENT`, while base and power are within 10^±270.
"""

import math
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from .._rbase.arithmetic.extended import split_sum
from .._runtime.kernel import inline
from .._runtime.lanes import Lanes, binary_exponent, fused, sqrt, two_to_the, where

Pair = tuple[Lanes, Lanes]

LARGEST_EXPONENT = 32

_LOG_2 = math.log(2), 2.3190468138462996e-17
_WHOLE = 1.5 * 2.0**52  # adding this leaves a small number no fraction


def _coefficients(exact: Iterable[Fraction]) -> tuple[Pair, ...]:
    return tuple((float(each), float(each - Fraction(float(each)))) for each in exact)


_EXP_SERIES = _coefficients(Fraction(1, math.factorial(i)) for i in range(16))
_ATANH_SERIES = _coefficients(Fraction(2, 2 * i + 1) for i in range(13))


@inline
def precise_power(base: Lanes, exponent: float) -> Pair:
    """Raise positive numbers to a positive power."""
    factors = int(exponent)
    if factors == exponent:
        result, factors = (base, base * 0.0), factors - 1
    elif factors + 0.5 == exponent:
        root = sqrt(base)
        result = root, fused(-root, root, base) / (2.0 * root)
    else:
        return _exp(_scaled(_log(base), exponent))
    for _ in range(factors):
        result = _scaled(result, base)
    return result


@inline
def _scaled(a: Pair, factor: Lanes) -> Pair:
    product = a[0] * factor
    return product, fused(a[1], factor, fused(a[0], factor, -product))


@inline
def _product(a: Pair, b: Pair) -> Pair:
    high, low = _scaled(a, b[0])
    return high, fused(a[0], b[1], low)


@inline
def _sum(larger: Pair, smaller: Pair) -> Pair:
    high, error = split_sum(larger[0], smaller[0])
    return high, error + larger[1] + smaller[1]


@inline
def _series(coefficients: Any, leading: int, x: Pair) -> Pair:
    """Sum a power series, in which only the `leading` terms need twice the precision."""
    tail = fused(x[0], coefficients[-1][0], coefficients[-2][0])
    for i in range(len(coefficients) - 3, leading - 1, -1):
        tail = fused(x[0], tail, coefficients[i][0])
    total = _sum(coefficients[leading - 1], _scaled(x, tail))
    for i in range(leading - 2, -1, -1):
        total = _sum(coefficients[i], _product(total, x))
    return total


@inline
def _log(x: Lanes) -> Pair:
    """With x = 2ᵏ·m and m near 1, this is k·log 2 + 2·atanh((m − 1) / (m + 1))."""
    k = binary_exponent(x * math.sqrt(2))
    m = x * two_to_the(-k)
    divisor, divisor_error = split_sum(1.0, m)
    inverse = 1.0 / divisor
    high = (m - 1.0) * inverse
    ratio = high, (fused(-high, divisor, m - 1.0) - high * divisor_error) * inverse
    series = _series(_ATANH_SERIES, 2, _product(ratio, ratio))
    return _sum(_scaled(_LOG_2, k), _product(series, ratio))


@inline
def _exp(x: Pair) -> Pair:
    """With x = k·log 2 + r and r near 0, this is 2ᵏ·exp r. It is NaN near a double's limits."""
    k = (x[0] * (1 / _LOG_2[0]) + _WHOLE) - _WHOLE
    removed = _scaled(_LOG_2, k)
    high, low = _series(_EXP_SERIES, 4, split_sum(x[0] - removed[0], x[1] - removed[1]))
    scale = where(abs(k) < 1000, two_to_the(k), math.nan)
    return high * scale, low * scale
