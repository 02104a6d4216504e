"""Sums of products in R's 80 bits for many lanes at once, in half the steps of `extended.py`.

Those steps go to rare cases: a product all but at a tie, a number all but at a power of two, terms
of very different sizes. Here each case only lowers a lane's `margin`. A lane whose margin ends
above 0 has R's bits, and any other must be redone.
"""

from typing import Any

from llvmlite import ir
from numba.extending import intrinsic

from ..._runtime.kernel import inline
from ..._runtime.lanes import Lanes, fused, where
from .extended import EXPONENT_BITS, LAST_PLACE, ROUNDING_BIAS, Extended, split_sum

# The high and low parts, and the power of two that sets the last place.
Rounded = tuple[Lanes, Lanes, Lanes]

# A product's low part is off by less than 2⁻³⁸ of a last place.
_SHORT_OF_A_TIE = LAST_PLACE / 2 * (1 - 2.0**-30)
# A low part is less than this share of its high part.
_REACH_OF_LOW = 2.0**-49
# Numbers within this ratio have low parts that add exactly.
_WIDEST_RATIO = 2.0**-38


@intrinsic
def _binade(typing: Any, lanes: Any) -> Any:
    """``_binade(lanes)``: the largest power of two that is at most each magnitude."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        integers = ir.VectorType(ir.IntType(64), lanes.width)
        pattern = builder.and_(builder.bitcast(values[0], integers), integers(EXPONENT_BITS))
        return builder.bitcast(pattern, values[0].type)

    return lanes(lanes), emit


@inline
def sum_and_error(a: Lanes, b: Lanes) -> tuple[Lanes, Lanes]:
    """`split_sum` for numbers of any size."""
    total = a + b
    share = total - a
    return total, (a - (total - share)) + (b - share)


@inline
def _least(a: Lanes, b: Lanes) -> Lanes:
    return where(a < b, a, b)


@inline
def _round(high: Lanes, low: Lanes) -> tuple[Rounded, Lanes]:
    """Round to 64 bits. The margin is gone if `low` could take the sum across a power of two."""
    size = abs(high)
    power = _binade(size * (1 + _REACH_OF_LOW))
    rounded = fused(power, -ROUNDING_BIAS, fused(power, ROUNDING_BIAS, low))
    return (high, rounded, power), fused(size, 1 - _REACH_OF_LOW, -power)


@inline
def product(a: Extended, b_high: Lanes, b_low: Lanes) -> tuple[Rounded, Lanes]:
    high = a[0] * b_high
    low = fused(a[0], b_low, fused(a[1], b_high, fused(a[0], b_high, -high)))
    rounded, margin = _round(high, low)
    return rounded, _least(margin, fused(rounded[2], _SHORT_OF_A_TIE, -abs(low - rounded[1])))


@inline
def add_product(
    total: Rounded, margin: Lanes, a: Extended, b_high: Lanes, b_low: Lanes
) -> tuple[Rounded, Lanes]:
    term, of_product = product(a, b_high, b_low)
    high, error = sum_and_error(total[0], term[0])
    high, low = split_sum(high, (error + term[1]) + total[1])
    result, of_sum = _round(high, low)
    of_ratio = _least(
        fused(total[2], -_WIDEST_RATIO, term[2]), fused(term[2], -_WIDEST_RATIO, total[2])
    )
    return result, _least(_least(margin, of_ratio), _least(of_product, of_sum))
