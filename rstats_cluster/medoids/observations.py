"""Reads the data that `pam` and `clara` are given."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from .._inputs.matrices import as_numeric_vector
from .._rbase.arguments import as_number
from .._rbase.conditions import with_cause
from ..distance.objects import read_table, standardised


class Observations:
    """A copy of the caller's table as `given`, and the `values` to measure, standardised or not."""

    def __init__(self, x: Any, stand: bool) -> None:
        self.given = read_table(x)
        self.values, self.names = self.given.values, self.given.row_names
        if not self.values.shape[1]:
            raise ValueError("x is not a numeric dataframe or matrix. It has no columns")
        self._dtype = dtype_in_r(x, self.values)
        self.standardised = standardised(self.given) if stand else None
        if stand:
            # A constant column is 0/0, or else its mean's rounding error over 0.
            scaled = np.asarray(self.standardised)
            self.values = np.where(np.isinf(scaled), np.nan, scaled)

    def rows(self, chosen: np.ndarray | None) -> Any:
        """Return some rows, or all, as they were given, with their names."""
        taken = self.given if chosen is None else self.given.take_rows(chosen)
        return taken._replace(values=taken.values.astype(self._dtype)).to_result()


def dtype_in_r(x: Any, values: np.ndarray) -> type:
    """Whole numbers stay whole, which shows when they are printed."""
    if isinstance(x, pd.DataFrame | Mapping):
        kinds = {pd.api.types.infer_dtype(column) for _, column in x.items()}
        whole = kinds <= {"integer", "boolean", "categorical", "string"}
        dtype: type = int if whole else float
    else:
        dtype = {"i": int, "u": int, "b": bool}.get(np.asarray(x).dtype.kind, float)
    # NA, and numbers too large for R's integers, need floats.
    return dtype if dtype is float or np.abs(values).max(initial=0) < 2**31 else float


def checked_k(k: Any, size: int, phrase: str) -> int:
    number = as_number(k, phrase)
    if not 1 <= number < size:
        raise ValueError(with_cause(phrase, f"got k = {number:g} for n = {size}"))
    return int(number)


def as_positions(value: Any, size: int, phrase: str) -> np.ndarray:
    """Turn positions from 1 into positions from 0. Errors start with `phrase`."""
    positions = np.trunc(as_numeric_vector(value, phrase))
    valid = (positions >= 1) & (positions <= size)
    if not valid.all():
        raise ValueError(f"{phrase}: {positions[valid.argmin()]:g} is not a position in 1…{size}")
    return positions.astype(int) - 1
