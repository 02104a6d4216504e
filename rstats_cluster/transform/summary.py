"""R's `summary`. Each kind of result registers its own method."""

from typing import Any

import numpy as np
import pandas as pd

from .._inputs.matrices import as_numeric_vector
from .._rbase.arguments import as_count
from .._rbase.arithmetic.quantiles import quantiles
from .._rbase.arithmetic.rounding import signif
from .._rbase.arithmetic.sums import column_means, r_mean
from .._rbase.generics import generic
from .._rbase.numeric_summary import NA_COUNT, NumericSummary
from .._rbase.printing.cells import as_atomic

_STATISTICS = ("Min.", "1st Qu.", "Median", "Mean", "3rd Qu.", "Max.")


@generic
def summary(object: Any, digits: int | None = None) -> Any:
    """Summarise a result, a dist or a numeric vector.

    Parameters
    ----------
    object
        Numbers give their extremes, quartiles and mean, and a count of any NAs. A result gives
        the summary of its class.
    digits
        The significant digits to round numbers to. By default only the printout is rounded.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.summary(rs.dist([1, 2, 3, 4, 5]))
       Min. 1st Qu.  Median    Mean 3rd Qu.    Max.
       1.00    1.00    2.00    2.00    2.75    4.00
    """
    return summarise_numbers(object, digits)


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
        names = np.array([*_STATISTICS, NA_COUNT], object)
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
