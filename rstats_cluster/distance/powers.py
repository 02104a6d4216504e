"""R's ``x^y`` on lanes, mostly without the cost of `pow`.

R's bits are those of the C library's `pow`, which errs by at most 0.54 of a last place, and by
0.515 for results within 2^±128. So unless the true power is nearly halfway between two doubles,
`pow` returns the nearer. A more precise power, which is cheap on lanes, shows where that is so.
"""

from .._rbase.arithmetic.extended import split_sum
from .._runtime.kernel import inline
from .._runtime.lanes import Lanes, bits, fused, lane, lowest_bit, power, where
from .precise_powers import LARGEST_EXPONENT, precise_power

# Of the distance from a double to halfway.
_SAFE_SHARE, _SAFE_SHARE_IF_MODERATE = 0.9, 0.96


@inline
def r_power(base: Lanes, exponent: float) -> Lanes:
    """Raise numbers that are not negative to a positive power."""
    if exponent == 1:
        return base
    if exponent == 2:
        return base * base
    if exponent > LARGEST_EXPONENT:
        return power(base, exponent)
    high, low = precise_power(base, exponent)
    rounded, excess = split_sum(high, low)

    moderate = (rounded > 2.0**-128) & (rounded < 2.0**128)
    stretch = where(moderate, 1 / _SAFE_SHARE_IF_MODERATE, 1 / _SAFE_SHARE)
    precise = (base > 1e-270) & (base < 1e270) & (rounded > 1e-270)
    doubtful = bits(~(precise & (rounded + excess * stretch == rounded)) & (base > 0))
    rounded = where(base > 0, rounded, base)
    while doubtful:
        value = lane(base, lowest_bit(doubtful))
        doubtful &= ~bits(base == value)
        rounded = where(base == value, power(value, exponent), rounded)
    return rounded


@inline
def c_power(base: float, exponent: float) -> float:
    """C's `pow` of one number, which R's compiled code calls even for a square."""
    if exponent == 1:
        return base
    if exponent == 2 and 2.0**-64 < base < 2.0**64:
        square = base * base
        if square + fused(base, base, -square) / _SAFE_SHARE_IF_MODERATE == square:
            return square
    return power(base, exponent)
