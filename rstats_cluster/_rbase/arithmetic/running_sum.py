"""Left-to-right sums in R's 80-bit arithmetic, for kernels, at about a nanosecond a term.

While a sum stays between two powers of two, its last place is fixed. The high part is then a plain
sum, and the low part, biased to have that same last place, lets the hardware do the rounding.
Only a step across a power of two needs the general addition.
"""

import math
import sys
from collections.abc import Callable
from typing import Any

import numpy as np

from ..._runtime.kernel import inline, kernel
from .extended import ROUNDING_BIAS, Extended, add, binade, divide, split_sum, to_float

# An extended number and its factor, which is 1 unless a double might overflow.
Total = tuple[float, float, float]

ZERO = (0.0, 0.0, 1.0)

HUGE = 2.0**900  # beyond this, or below its inverse, a total needs scaling
HEADROOM = 2.0**128
_LARGEST = sys.float_info.max
# In a run this long, the low part cannot outgrow the margin kept from each power of two.
_LONGEST_RUN = 2**20
_MARGIN = 2.0**-30


@inline
def _add_term(total: Total, term: Extended) -> Total:
    high, low, factor = total
    if not (math.isfinite(high) and math.isfinite(term[0])):
        return high + term[0], 0.0, 1.0
    if max(abs(high) * factor, abs(term[0])) > HUGE:
        term = term[0] / HEADROOM, term[1] / HEADROOM
        high, low, factor = high * (factor / HEADROOM), low * (factor / HEADROOM), HEADROOM
    elif factor != 1:
        high, low, factor = high * factor, low * factor, 1.0
    high, low = add((high, low), term)
    return high, low, factor


def running_sum(term_at: Callable[[Any, int], Extended]) -> Callable[[Total, Any, int], Total]:
    """Build ``add_terms(total, source, count)``, which adds each ``term_at(source, i)`` in turn."""

    @inline
    def add_terms(total: Total, source: Any, count: int) -> Total:
        i = 0
        while i < count:
            high, low, factor = total
            power = binade(high, 0.0)
            middle, reach = math.copysign(1.5 * power, high), (0.5 - _MARGIN) * power
            if abs(high - middle) < reach and factor == 1:
                bias = power * ROUNDING_BIAS
                low += bias
                stop = min(count, i + _LONGEST_RUN)
                while i < stop:
                    term = term_at(source, i)
                    moved, error = split_sum(high, term[0])
                    if not abs(moved - middle) < reach:
                        break
                    if term[1] != 0:
                        error, lost = split_sum(error, term[1])
                        if lost != 0:
                            break
                    high, low, i = moved, low + error, i + 1
                high, low = split_sum(high, low - bias)
                total = high, low, factor
            if i < count:
                total = _add_term(total, term_at(source, i))
                i += 1
        return total

    return add_terms


@inline
def quotient(total: Total, divisor: float) -> tuple[Extended, int]:
    """Divide a total of any size by a count. Return a number near 1 and its binary exponent."""
    high, low, factor = total
    if divisor == 0 or not math.isfinite(high):
        return (high / divisor, 0.0), 0
    high, exponent = math.frexp(high)
    ratio = divide((high, math.ldexp(low, -exponent)), (divisor, 0.0))
    return ratio, exponent + (0 if factor == 1 else 128)


@inline
def rounded_quotient(total: Total, divisor: float) -> float:
    ratio, exponent = quotient(total, divisor)
    return to_float(ratio, exponent)


@kernel
def rounded_sum(total: Total) -> float:
    """Round as R's `sum` does, which overflows as soon as the largest double is passed."""
    high, low, factor = total
    high, low = split_sum(high, low) if low != 0 else (high, low)
    if abs(high) * factor == _LARGEST and low / high > 0:
        return high * math.inf
    return high * factor


@inline
def _element(values: np.ndarray, i: int) -> Extended:
    return values[np.uintp(i)], 0.0


add_elements = running_sum(_element)


@inline
def extended_sum(values: np.ndarray) -> float:
    """R's `sum` of a 1-D float64 array."""
    return rounded_sum(add_elements(ZERO, values, len(values)))
