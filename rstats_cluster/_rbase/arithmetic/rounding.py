"""R's `round` and `signif`, to the last bit."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

_LARGEST_EXPONENT = 308
_PIECE = 1 << 13  # values that stay in the processor's cache


def signif(values: ArrayLike, digits: int = 6) -> Any:
    """Round to significant digits. A scalar gives a float, and anything else an array.

    The bits are R's for magnitudes from 1e-306 up to 1e306.

    >>> signif(2.012461, 5)
    2.0125
    """
    result = np.array(values, dtype=np.float64)
    ordinary = np.isfinite(result) & (result != 0)
    result[ordinary] = [
        math.copysign(_to_significant(abs(x), max(digits, 1)), x) for x in result[ordinary].tolist()
    ]
    return result if result.ndim else float(result)


def r_round(values: ArrayLike, digits: int = 0) -> Any:
    """Round to decimal places. A scalar gives a float, and anything else an array.

    >>> r_round([0.15, 0.25, 0.35], 1)
    array([0.1, 0.2, 0.3])
    """
    result = np.array(values, dtype=np.float64, order="C")
    cells = result.reshape(-1)
    with np.errstate(all="ignore"):
        for start in range(0, cells.size, _PIECE):
            piece = cells[start : start + _PIECE]
            np.copysign(_to_decimals(np.abs(piece), digits), piece, out=piece, where=piece == piece)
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


def _to_decimals(sizes: np.ndarray, digits: int) -> np.ndarray:
    """Of the two candidates either side, take the nearer as doubles, and the even one in a tie."""
    if digits == 0:
        return np.rint(sizes)
    if digits < -_LARGEST_EXPONENT:
        return np.where(np.isinf(sizes), sizes, 0.0)
    scale = _power_of_ten(min(digits, _LARGEST_EXPONENT))
    rest = _power_of_ten(max(digits - _LARGEST_EXPONENT, 0))
    scaled = sizes * scale * rest
    whole = np.floor(scaled)
    below, above = whole / scale / rest, np.ceil(scaled) / scale / rest
    gap_below, gap_above = sizes - below, above - sizes
    is_odd = np.floor(whole / 2) != whole / 2
    goes_up = (gap_above < gap_below) | ((gap_above == gap_below) & is_odd)
    is_exact = digits + (np.frexp(sizes)[1] - 0.5) * math.log10(2) > 15
    return np.where(is_exact | (sizes == 0), sizes, np.where(goes_up, above, below))
