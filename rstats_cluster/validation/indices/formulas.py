"""Indices that several functions report."""

import numpy as np

from ..._rbase.missing import NAN


def ratio(top: float, bottom: float) -> float:
    """Divide as R does, where a zero divisor gives Inf or NaN."""
    if bottom != 0:
        return quotient if (quotient := float(top) / float(bottom)) == quotient else NAN
    return float(np.copysign(np.inf, top)) if abs(top) > 0 else NAN


def calinski_harabasz(between: float, within: float, count: int, k: int) -> float:
    """Compare sums of squares, each by its degrees of freedom (Caliński and Harabasz, 1974)."""
    return ratio(between * (count - k), within * (k - 1))


def dunn(separations: np.ndarray, diameters: np.ndarray) -> float:
    """Divide the least distance between clusters by the greatest within one (Dunn, 1974)."""
    return ratio(separations.min(initial=np.inf), np.fmax.reduce(diameters, initial=-np.inf))


def corrected_rand(cells: np.ndarray, first_sizes: np.ndarray, second_sizes: np.ndarray) -> float:
    """Hubert and Arabie (1985), from the cells and margins of two partitions' table."""
    in_both, in_first, in_second = _pairs(cells.ravel()), _pairs(first_sizes), _pairs(second_sizes)
    by_chance = ratio(in_first * in_second, _pairs(first_sizes.sum(keepdims=True)))
    return ratio(in_both - by_chance, (in_first + in_second) / 2 - by_chance)


def _pairs(sizes: np.ndarray) -> float:
    return float(sizes @ (sizes - 1) // 2)
