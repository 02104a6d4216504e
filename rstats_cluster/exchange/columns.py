"""The values of one of R's vectors, without its attributes."""

from typing import Any

import numpy as np
import pandas as pd

from .._rbase.conditions import warn
from .times import is_time, times_from_r
from .values import RValue, as_floats

_NA_64 = np.iinfo(np.int64).min


def filled(x: RValue) -> np.ndarray:
    """Return a plain array, which takes floats to hold NA."""
    if np.ma.is_masked(x.values):
        return as_floats(x.values)
    return np.asarray(x.values, np.int64 if x.type == "integer" else None)


def needs_pandas(x: RValue) -> bool:
    """Whether NumPy has no type for the values."""
    return bool({"factor", "integer64"} & {*x.classes}) or is_time(x) or np.ma.is_masked(x.values)


def column(x: RValue) -> Any:
    """Return the values, in a type of pandas where NumPy has none."""
    if "factor" in x.classes:
        codes = np.ma.filled(x.values, 0) - 1
        levels = x.listed("levels") or []
        if None in levels:
            warn("NA is a level of a factor, which pandas does not allow; it becomes missing")
            del levels[place := levels.index(None)]
            codes = np.where(codes == place, -1, codes - (codes > place))
        return pd.Categorical.from_codes(codes, levels, "ordered" in x.classes)
    if is_time(x):
        return times_from_r(x)
    if "integer64" in x.classes and x.type == "double":  # the bit64 package's, in a double's bits
        return pd.arrays.IntegerArray(whole := x.values.view(np.int64), whole == _NA_64)
    if not np.ma.is_masked(x.values):
        return filled(x)
    if x.type == "logical":
        return pd.arrays.BooleanArray(x.values.data, x.values.mask)
    return pd.arrays.IntegerArray(x.values.data.astype(np.int64), x.values.mask)


def numbers_if_counting(labels: Any) -> Any:
    """Turn the labels "1"…"n" into numbers, as our own results have them."""
    numbers = pd.RangeIndex(1, len(labels) + 1)
    return numbers if list(labels) == list(map(str, numbers)) else labels
