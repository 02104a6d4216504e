"""R's `round` and `signif`, to the last bit."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

_LARGEST_EXPONENT = 308


def signif(values: ArrayLike, digits: int = 6) -> Any:
    """Round to significant digits. A scalar gives a float, and anything else an array.

    The bits are R's for magnitudes from 1e-306 up to 1e306.

    >>> signif(2.012461, 5)
    2.0125
    """
    return _each_finite(_to_significant, values, max(digits, 1))


def r_round(values: ArrayLike, digits: int = 0) -> Any:
    """Round to decimal places. A scalar gives a float, and anything else an array.

    >>> r_round([0.15, 0.25, 0.35], 1)
    array([0.1, 0.2, 0.3])
    """
    return _each_finite(_to_decimals, values, digits)


def _each_finite(rule: Callable[[float, int], float], values: ArrayLike, digits: int) -> Any:
    result = np.array(values, dtype=np.float64)
    ordinary = np.isfinite(result) & (result != 0)
    result[ordinary] = [math.copysign(rule(abs(x), digits), x) for x in result[ordinary].tolist()]
    return result if result.ndim else float(result)


def _power_of_ten(exponent: int) -> float:
    """By repeated squaring, whose rounding errors past 1e22 show in R's results."""
    power, square = 1.0, 10.0
    for bit in reversed(f"{abs(exponent):b}"):
        if bit == "1":
            power *= square
        square *= square
    return power if exponent >= 0 else 1 / power


def _to_significant(magnitude: float, digits: int) -> float:
    if digits > 22:
        return magnitude
    decimals = digits - 1 - math.floor(math.log10(magnitude))
    if decimals <= 0:
        unit = _power_of_ten(-decimals)
        rounded = round(magnitude / unit) * unit
        return rounded if rounded < math.inf else math.floor(magnitude / unit) * unit
    scale = _power_of_ten(min(decimals, _LARGEST_EXPONENT))
    rest = _power_of_ten(max(decimals - _LARGEST_EXPONENT, 0))
    return round(magnitude * scale * rest) / scale / rest


def _to_decimals(magnitude: float, digits: int) -> float:
    """Of the two candidates either side, take the nearer as doubles, and the even one in a tie."""
    if digits == 0:
        return float(round(magnitude))
    if digits < -_LARGEST_EXPONENT:
        return 0.0
    if digits + (math.frexp(magnitude)[1] - 0.5) * math.log10(2) > 15:
        return magnitude
    scale = _power_of_ten(min(digits, _LARGEST_EXPONENT))
    rest = _power_of_ten(max(digits - _LARGEST_EXPONENT, 0))
    scaled = magnitude * scale * rest
    below, above = math.floor(scaled) / scale / rest, math.ceil(scaled) / scale / rest
    gap_below, gap_above = magnitude - below, above - magnitude
    if gap_below == gap_above:
        return above if math.floor(scaled) % 2 else below
    return below if gap_below < gap_above else above
