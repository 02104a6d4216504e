"""R's `summary`. Each kind of result registers its own method."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from .._inputs.matrices import as_numeric_vector
from .._inputs.tables import as_pandas
from .._rbase.arguments import as_count
from .._rbase.arithmetic.quantiles import quantiles
from .._rbase.arithmetic.rounding import signif
from .._rbase.arrays import NamedVector, label_array
from .._rbase.factors import is_factor
from .._rbase.generics import summary_generic
from .._rbase.names import is_default
from .._rbase.numeric_summary import NA_COUNT, PRINTED_DIGITS, NumericSummary, TextSummary
from .._rbase.printing.cells import as_atomic
from .._rbase.printing.number_format import check_digits, label_text
from .._rbase.tables import Table
from .frame_summary import summary_table
from .totals import mean_of

_STATISTICS = ("Min.", "1st Qu.", "Median", "Mean", "3rd Qu.", "Max.")
_NO_METHOD = "no applicable method for 'summary'"
_VECTOR = (
    list | tuple | range | np.ndarray | pd.Series | pd.Index | pd.api.extensions.ExtensionArray
)
_SECONDS_IN = {"days": 86400, "hours": 3600, "mins": 60, "secs": 1}
_KEPT_DIGITS = 12  # of a column's statistics, before they are written


@summary_generic
def summary(object: Any, digits: int | None = None, *, maxsum: int | None = None) -> Any:
    """Summarise a result, a dist, a vector, or each column of a frame or matrix.

    Parameters
    ----------
    object
        Numbers give their extremes, quartiles and mean, and a count of any NAs. Factors and
        logicals give counts, a frame a `Table` of text, and a result the summary of its class.
    digits
        The significant digits to round numbers to. By default only the printout is rounded.
    maxsum
        The most levels of a factor to show: by default 7 in a frame, and otherwise 100.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.summary(rs.dist([1, 2, 3, 4, 5]))
       Min. 1st Qu.  Median    Mean 3rd Qu.    Max.
       1.00    1.00    2.00    2.00    2.75    4.00
    """
    x = [object] if pd.api.types.is_scalar(object) and object is not None else as_pandas(object)
    if isinstance(x, Table) or not isinstance(x, _VECTOR | pd.DataFrame):
        raise TypeError(f"{_NO_METHOD}: got {type(object).__name__}; try a vector or a frame")
    if np.ndim(x) > 2:
        raise TypeError(f"{_NO_METHOD}: got {np.ndim(x)} dimensions; the limit is 2")
    if maxsum is not None:
        maxsum = as_count(maxsum, "invalid 'maxsum' argument")
    if np.ndim(x) < 2:
        return _summarise_vector(x, digits, maxsum or 100)
    frame = pd.DataFrame(x)
    unnamed = [f"V{position}" for position in range(1, frame.shape[1] + 1)]
    names = unnamed if is_default(frame.columns) else list(map(label_text, frame.columns))
    columns = [_summarise_vector(column, _KEPT_DIGITS, maxsum or 7) for _, column in frame.items()]
    return summary_table(names, columns, PRINTED_DIGITS if digits is None else check_digits(digits))


def summarise_numbers(x: Any, digits: int | None = None) -> NumericSummary:
    """R's default summary of a numeric vector."""
    values, whole = as_numeric_vector(x, _NO_METHOD), as_atomic(x)[1] == "integer"
    present = values[~np.isnan(values)]
    mean = mean_of(present, whole)
    present.sort()
    low, lower, median, upper, high = quantiles(present, np.arange(5) / 4)
    statistics = np.array([low, lower, median, mean, upper, high])
    if digits is not None:
        statistics = signif(statistics, as_count(digits, "invalid 'digits' argument"))
    if missing := len(values) - len(present):
        names = np.array([*_STATISTICS, NA_COUNT], object)
        return NumericSummary(np.append(statistics, missing), names=names)
    return NumericSummary(statistics, names=np.array(_STATISTICS, object))


def _summarise_vector(x: Any, digits: int | None, maxsum: int) -> NamedVector:
    if is_factor(x := as_pandas(x)):
        return _summarise_factor(pd.Categorical(x), maxsum)
    values, mode = as_atomic(x)
    if mode in ("integer", "numeric") or (isinstance(x, list | tuple) and not x):
        return summarise_numbers(x, digits)
    if getattr(x, "dtype", values.dtype).kind == "M":
        return _summarise_times(pd.DatetimeIndex(x))
    if getattr(x, "dtype", values.dtype).kind == "m":
        return _summarise_durations(pd.TimedeltaIndex(x))
    if mode == "character":
        return _text_summary({"Length": len(values), "Class": mode, "Mode": mode})
    missing = pd.isna(values)
    true = np.count_nonzero(values[~missing])
    counts = {"FALSE": len(values) - missing.sum() - true, "TRUE": true, NA_COUNT: missing.sum()}
    return _text_summary({"Mode": mode} | {name: n for name, n in counts.items() if n})


def _summarise_factor(factor: pd.Categorical, maxsum: int) -> NamedVector:
    missing, *counts = np.bincount(
        factor.codes.astype(int) + 1, minlength=len(factor.categories) + 1
    )
    entries = list(zip(factor.categories, counts, strict=True))
    if len(entries) > (room := max(1, maxsum - bool(missing))):
        entries.sort(key=lambda entry: -entry[1])
        entries[room - 1 :] = [("(Other)", sum(count for _, count in entries[room - 1 :]))]
    entries += [(NA_COUNT, missing)] if missing else []
    names = label_array([name for name, _ in entries])
    return NamedVector(np.array([count for _, count in entries], int), names=names)


def _summarise_times(times: pd.DatetimeIndex) -> TextSummary:
    present = times.dropna().tz_localize(None)
    seconds = summarise_numbers((present - pd.Timestamp(0)).total_seconds())
    style = "%Y-%m-%d" if (present == present.normalize()).all() else "%Y-%m-%d %H:%M:%S"
    texts = pd.to_datetime(np.floor(np.asarray(seconds)), unit="s").strftime(style).fillna("NA")
    return _statistics_as_text(texts, times)


def _summarise_durations(durations: pd.TimedeltaIndex) -> TextSummary:
    """Count in the largest unit that the shortest reaches, as R's `difftime` does."""
    seconds = durations.dropna().total_seconds().to_numpy()
    shortest = np.abs(seconds).min(initial=np.inf)
    unit = next((unit for unit, length in _SECONDS_IN.items() if shortest >= length), "secs")
    numbers = summarise_numbers(seconds / _SECONDS_IN[unit]).formatted(PRINTED_DIGITS)
    return _statistics_as_text([f"{number} {unit}" for number in numbers], durations)


def _statistics_as_text(texts: Iterable[str], values: pd.Index) -> TextSummary:
    missing = {NA_COUNT: values.isna().sum()} if values.hasnans else {}
    return _text_summary(dict(zip(_STATISTICS, texts, strict=True)) | missing)


def _text_summary(entries: Mapping[str, object]) -> TextSummary:
    return TextSummary(label_array(map(str, entries.values())), names=label_array(entries))
