"""R's ``x^y`` on lanes, mostly without the cost of `pow`.

R's bits are those of the C library's `pow`, which errs by at most 0.54 of a last place. So unless
the true power is within 0.05 of halfway between two doubles, `pow` returns the nearer. Multiples
of one half are cheap to compute to twice the precision, which shows where that is so.
"""

from .._runtime.kernel import inline
from .._runtime.lanes import Lanes, bits, fused, lane, lowest_bit, power, sqrt, where, with_lane

_LARGEST_EXPONENT = 32
_SAFE_SHARE = 0.9  # of the distance from a double to halfway


@inline
def r_power(base: Lanes, exponent: float) -> Lanes:
    """Raise numbers that are not negative to a positive power."""
    if exponent == 1:
        return base
    if exponent == 2:
        return base * base
    if exponent > _LARGEST_EXPONENT or 2 * exponent != int(2 * exponent):
        return power(base, exponent)

    factors = int(exponent)
    if factors == exponent:
        high, low, factors = base, base * 0.0, factors - 1
    else:
        high = sqrt(base)
        low = fused(0.0 - high, high, base) / (2.0 * high)
    for _ in range(factors):
        product = high * base
        high, low = product, fused(high, base, 0.0 - product) + low * base
    rounded = high + low
    excess = low - (rounded - high)

    # Near underflow, the low halves lose their digits.
    sure = (rounded + excess / _SAFE_SHARE == rounded) & (rounded > 1e-270) & (base > 1e-270)
    doubtful = bits(~sure & (base > 0))
    rounded = where(base > 0, rounded, base)
    while doubtful:
        place = lowest_bit(doubtful)
        doubtful &= doubtful - 1
        rounded = with_lane(rounded, place, power(lane(base, place), exponent))
    return rounded
