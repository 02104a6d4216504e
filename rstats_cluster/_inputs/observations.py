"""Reads data as R's `data.matrix` does, for methods that count a factor as its codes."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from .._rbase.conditions import with_cause
from .._rbase.frames import axis_names
from .._rbase.names import name_at
from .matrices import Matrix, as_numeric_matrix, parse_cells
from .tables import as_pandas, as_table
from .variables import class_of, read_variables

NOT_DATA = "x is not a numeric dataframe or matrix."


class Coded(NamedTuple):
    """Numbers of our own, the `levels` of the columns that hold codes, and R's type for it all."""

    matrix: Matrix
    levels: dict[int, pd.Index]
    dtype: type


def read_coded(x: Any, phrase: str = NOT_DATA) -> Coded:
    """Read numbers, even if held as text. R would replace text by its sort rank; we refuse it."""
    x = as_table(x)
    if isinstance(x, pd.Series | pd.Categorical):
        x = pd.DataFrame(x).set_axis(pd.RangeIndex(1), axis=1)
    if not isinstance(x, pd.DataFrame):
        matrix = as_numeric_matrix(x, refuse_text=phrase)
        matrix = matrix._replace(values=matrix.values.copy())
        return Coded(matrix, {}, dtype_in_r(x, matrix.values))
    frame = _without_text(x, phrase)
    table = read_variables(frame)
    return Coded(table.matrix, table.levels, dtype_in_r(frame, table.values))


def refuse_infinite(data: Matrix) -> None:
    if cell := data.first(np.isinf(data.values)):
        raise ValueError(f"NA/NaN/Inf in foreign function call: {cell.place} is infinite")


def dtype_in_r(x: Any, values: np.ndarray) -> type:
    """Whole numbers stay whole, which shows when they are printed."""
    dtype: type
    if not isinstance(x, pd.DataFrame):
        dtype = {"i": int, "u": int, "b": bool}.get(np.asarray(x).dtype.kind, float)
    elif any(each.kind == "f" for each in x.dtypes.array):
        dtype = float
    else:
        kinds = {pd.api.types.infer_dtype(column) for _, column in x.items()}
        dtype = int if kinds <= {"integer", "boolean", "categorical"} else float
    # NA, and numbers too large for R's integers, need floats.
    return dtype if dtype is float or np.abs(values).max(initial=0) < 2**31 else float


def _without_text(frame: pd.DataFrame, phrase: str) -> pd.DataFrame:
    others = [i for i, dtype in enumerate(frame.dtypes.array) if dtype.kind not in "biuf"]
    frame = frame.copy(deep=False) if others else frame
    for position in others:
        column, name = frame.iloc[:, position], name_at(position, axis_names(frame, 1))
        r_class = class_of(as_pandas(column.array))
        if r_class in ("Date", "difftime"):
            cause = f"column {name} holds dates or times; convert it to numbers"
            raise TypeError(with_cause(phrase, cause))
        if r_class in ("character", "mixed"):
            frame.isetitem(position, _numbers_in(column, name, phrase))
    return frame


def _numbers_in(column: pd.Series, name: str, phrase: str) -> np.ndarray:
    numbers, lost = parse_cells(column)
    if lost.any():
        cause = (
            f"column {name} holds text, such as {column[lost].iloc[0]!r}. Drop it, or make it the "
            "index if it names the rows; for categories use daisy(), or astype('category') to "
            "count them as their codes"
        )
        raise TypeError(with_cause(phrase, cause))
    whole = column.astype(str).str.fullmatch(r"\s*[+-]?\d{1,15}\s*", na=False).all()
    return numbers.astype(np.int64) if whole else numbers
