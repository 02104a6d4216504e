"""The class of R's default `summary`, and its printout."""

import math
from typing import ClassVar

import numpy as np

from .arithmetic.rounding import r_round
from .arrays import NamedVector
from .printing.layout import vector_text
from .printing.number_format import format_number, format_numbers

NA_COUNT = "NA's"
_PRINTED_DIGITS = 4
# A value prints as 0 once it is this many digits beyond those shown of the largest.
_GUARD_DIGITS = 4


class NumericSummary(NamedVector):
    """The extremes, quartiles and mean of some numbers, then the count of NAs if there are any."""

    r_class: ClassVar[tuple[str, ...]] = ("summaryDefault", "table")

    def to_text(self, digits: int = 7) -> str:
        if self.names is None or self.dtype.kind != "f":
            return super().to_text(digits)
        digits = _PRINTED_DIGITS if digits == 7 else digits  # R shows fewer than its usual 7
        # In R the count of NAs, too, can be the largest value, beside which others are dust.
        rounded = _without_dust(np.asarray(self, float), digits + _GUARD_DIGITS)
        values, counts = rounded[self.names != NA_COUNT], rounded[self.names == NA_COUNT]
        texts = format_numbers(values, digits)
        if counts.size:
            texts.append(format_number(counts[0], 15))
        else:
            texts = ["" if gap else text for text, gap in zip(texts, np.isnan(values), strict=True)]
        return vector_text(texts, self.names, quote=False)


def _without_dust(values: np.ndarray, digits: int) -> np.ndarray:
    """Round to the decimal place where the largest finite value has `digits` digits."""
    largest = np.abs(values[np.isfinite(values)]).max(initial=0)
    if not largest:
        return values
    return r_round(values, max(0, math.floor(digits - math.log10(largest) + 0.5)))
