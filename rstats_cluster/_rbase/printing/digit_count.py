"""How many digits a set of numbers needs, found without formatting each one."""

import dataclasses
import math
from fractions import Fraction

import numpy as np

_FIRST_BATCH = 4


def decimal_shape(magnitude: float, digits: int) -> tuple[int, int]:
    """Round to `digits` significant digits; return the power of ten and the digits still needed."""
    if digits <= 15 and magnitude and _is_near_tie(magnitude, digits):
        return _shape_in_80_bits(magnitude, digits)
    mantissa, _, exponent = f"{magnitude:.{digits - 1}e}".partition("e")
    return int(exponent), max(1, len(mantissa.replace(".", "").rstrip("0")))


def _is_near_tie(magnitude: float, digits: int) -> bool:
    """Whether an error in the 16th digit could change which way the number rounds."""
    dropped = f"{magnitude:.17e}"[digits + 1 : 19]
    return abs(int(dropped) - 5 * 10 ** (len(dropped) - 1)) < 150


def _shape_in_80_bits(magnitude: float, digits: int) -> tuple[int, int]:
    """Near a tie R's answers are those of scaling by a power of ten in extended precision."""
    exponent = math.floor(math.log10(magnitude))
    shift = digits - 1 - exponent
    if abs(shift) <= 27:
        # Up to here the power has the precision of a double only.
        factor = Fraction(float(10 ** abs(shift))) ** (1 if shift >= 0 else -1)
    else:
        factor = 1 / _to_64_bits(Fraction(10) ** -shift)
    scaled = _to_64_bits(Fraction(magnitude) * factor)
    if scaled < 10 ** (digits - 1):
        scaled, exponent = _to_64_bits(scaled * 10), exponent - 1
    figures = str(round(scaled))
    return exponent + len(figures) - digits, len(figures.rstrip("0"))


def _to_64_bits(value: Fraction) -> Fraction:
    unit = Fraction(2) ** (value.numerator.bit_length() - value.denominator.bit_length() - 64)
    if value >= unit * 2**64:
        unit *= 2
    return round(value / unit) * unit


@dataclasses.dataclass
class DigitCount:
    """The most significant digits, and the most decimals, that any number so far has needed."""

    digits: int
    significant: int = 1
    decimals: int = 0

    def _include_each(self, magnitudes: set[float]) -> None:
        for magnitude in magnitudes:
            exponent, significant = decimal_shape(magnitude, self.digits)
            self.significant = max(self.significant, significant)
            self.decimals = max(self.decimals, significant - exponent - 1)

    def include(self, magnitudes: np.ndarray, smallest: float) -> None:
        """Count finite, positive numbers, examining only those that may need more digits."""
        batch = _FIRST_BATCH
        while magnitudes.size and not self._is_settled_from(smallest):
            self._include_each({smallest, *magnitudes[:batch].tolist()})
            if magnitudes.size <= batch or self._is_settled_from(smallest):
                return
            magnitudes = self._doubtful(magnitudes[batch:])
            batch *= 4

    def _is_settled_from(self, smallest: float) -> bool:
        """Whether no number of at least this size can raise either count."""
        lowest_exponent = self.digits - 1 - self.decimals
        return self.significant == self.digits and math.log10(smallest) > lowest_exponent

    def _doubtful(self, magnitudes: np.ndarray) -> np.ndarray:
        """Drop numbers that the counts so far certainly cover, the cheapest tests first."""
        with np.errstate(all="ignore"):
            bound = np.float64(10) ** (self.significant - self.decimals)
            if self.significant == self.digits:
                magnitudes = magnitudes[magnitudes <= bound / 10]
            covered = (magnitudes < bound) & self._ends_at(magnitudes, self.decimals)
            magnitudes = magnitudes[~covered]
            exponents = np.floor(np.log10(magnitudes) + 1e-12)
            decimals = np.minimum(self.decimals, self.significant - 1 - exponents)
            return magnitudes[~self._ends_at(magnitudes, decimals)]

    def _ends_at(self, magnitudes: np.ndarray, decimals: np.ndarray | int) -> np.ndarray:
        """Mark numbers that certainly have only zeros after `decimals`, once rounded."""
        scaled = magnitudes * np.float64(10) ** decimals
        # Under half a unit of the last digit, less the rounding errors of the line above.
        margin = 0.49 * 10.0**-self.digits - 4e-16
        return np.abs(scaled - np.rint(scaled)) < margin * scaled
