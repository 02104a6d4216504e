"""R's default `summary`, of a numeric vector."""

import math
from typing import Any, ClassVar

import numpy as np
import pandas as pd

from .arguments import as_count
from .arrays import NamedVector
from .cells import as_atomic
from .coercion import as_numeric_vector
from .layout import vector_text
from .number_format import format_number, format_numbers
from .quantiles import quantiles
from .rounding import r_round, signif
from .sums import column_means, r_mean

_STATISTICS = ("Min.", "1st Qu.", "Median", "Mean", "3rd Qu.", "Max.")
_NA_COUNT = "NA's"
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
        values, counts = rounded[self.names != _NA_COUNT], rounded[self.names == _NA_COUNT]
        texts = format_numbers(values, digits)
        if counts.size:
            texts.append(format_number(counts[0], 15))
        else:
            texts = ["" if gap else text for text, gap in zip(texts, np.isnan(values), strict=True)]
        return vector_text(texts, self.names, quote=False)


def summarise_numbers(x: Any, digits: int | None = None) -> NumericSummary:
    """R's default summary of a numeric vector."""
    values, whole = _numbers(x)
    present = values[~np.isnan(values)]
    # R refines the mean of doubles with a second pass, but not that of integers.
    mean = column_means(present[:, None])[0] if whole else r_mean(present)
    present.sort()
    low, lower, median, upper, high = quantiles(present, np.arange(5) / 4)
    statistics = np.array([low, lower, median, mean, upper, high])
    if digits is not None:
        statistics = signif(statistics, as_count(digits, "invalid 'digits' argument"))
    if missing := len(values) - len(present):
        names = np.array([*_STATISTICS, _NA_COUNT], object)
        return NumericSummary(np.append(statistics, missing), names=names)
    return NumericSummary(statistics, names=np.array(_STATISTICS, object))


def _numbers(x: Any) -> tuple[np.ndarray, bool]:
    """Return a numeric vector as floats, and whether R would hold it as integers."""
    phrase = "no applicable method for 'summary'"
    vector = [x] if isinstance(x, int | float | np.number) else x
    kinds = list | tuple | range | np.ndarray | pd.Series | pd.Index
    if not isinstance(vector, kinds | pd.api.extensions.ExtensionArray):
        raise TypeError(f"{phrase}: got {type(x).__name__}; try a numeric vector or a dist")
    array, mode = as_atomic(vector)
    if array.ndim != 1:
        raise TypeError(f"{phrase}: got {array.ndim} dimensions; summarise one column at a time")
    if mode not in ("integer", "numeric") and array.size:
        raise TypeError(f"{phrase}: the vector holds {mode} values, not numbers")
    return as_numeric_vector(vector, phrase), mode == "integer"


def _without_dust(values: np.ndarray, digits: int) -> np.ndarray:
    """Round to the decimal place where the largest finite value has `digits` digits."""
    largest = np.abs(values[np.isfinite(values)]).max(initial=0)
    if not largest:
        return values
    return r_round(values, max(0, math.floor(digits - math.log10(largest) + 0.5)))
