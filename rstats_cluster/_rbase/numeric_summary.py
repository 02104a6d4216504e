"""The class of R's default `summary`, and its printout."""

import math
from typing import ClassVar

import numpy as np

from .arithmetic.rounding import r_round
from .arrays import NamedVector
from .printing.layout import vector_text
from .printing.number_format import format_number, format_numbers

NA_COUNT = "NA's"
PRINTED_DIGITS = 4
# A value prints as 0 once it is this many digits beyond those shown of the largest.
_GUARD_DIGITS = 4


class NumericSummary(NamedVector):
    """The extremes, quartiles and mean of some numbers, then the count of NAs if there are any."""

    r_class: ClassVar[tuple[str, ...]] = ("summaryDefault", "table")

    def to_text(self, digits: int = 7) -> str:
        if self.names is None or self.dtype.kind != "f":
            return super().to_text(digits)
        # R shows fewer than its usual 7 digits.
        texts = self.formatted(PRINTED_DIGITS if digits == 7 else digits)
        if NA_COUNT not in self.names:
            gaps = np.isnan(np.asarray(self))
            texts = ["" if gap else text for text, gap in zip(texts, gaps, strict=True)]
        return vector_text(texts, self.names, quote=False)

    def formatted(self, digits: int) -> list[str]:
        """Write the statistics in one format, and the count of NAs in its own."""
        # In R the count of NAs, too, can be the largest value, beside which others are dust.
        rounded = _without_dust(np.asarray(self, float), digits + _GUARD_DIGITS)
        values, counts = rounded[self.names != NA_COUNT], rounded[self.names == NA_COUNT]
        return format_numbers(values, digits) + [format_number(count, 15) for count in counts]


class TextSummary(NamedVector):
    """The summary of logicals, text or times, which is itself text."""

    r_class: ClassVar[tuple[str, ...]] = ("summaryDefault", "table")
    r_type = "character"

    def to_text(self, digits: int = 7) -> str:
        return vector_text(np.asarray(self), self.names, quote=False)


def _without_dust(values: np.ndarray, digits: int) -> np.ndarray:
    """Round to the decimal place where the largest finite value has `digits` digits."""
    largest = np.abs(values[np.isfinite(values)]).max(initial=0)
    if not largest:
        return values
    return r_round(values, max(0, math.floor(digits - math.log10(largest) + 0.5)))
