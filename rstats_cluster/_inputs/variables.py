"""Reads a table of mixed columns as numbers, remembering what kind of column each one was."""

import dataclasses
import decimal
import numbers
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from .._rbase.frames import axis_names
from .._rbase.names import name_at
from .dask_collections import refuse_dask
from .matrices import Matrix, as_numeric_matrix
from .tables import as_pandas, as_table

_NOT_A_TABLE = "x is not a dataframe or a numeric matrix."

# R's class for what pandas infers that a column holds.
_CLASSES = {
    "boolean": "logical",
    "string": "character",
    "bytes": "character",
    "complex": "complex",
    **dict.fromkeys(("integer", "floating", "mixed-integer-float", "decimal", "empty"), "numeric"),
    **dict.fromkeys(("date", "datetime", "datetime64", "period"), "Date"),
    **dict.fromkeys(("timedelta", "timedelta64", "time"), "difftime"),
}


@dataclasses.dataclass
class Variables:
    """A table as numbers of our own, which may be overwritten.

    `source` is the caller's table. `classes` holds R's class of each column. A column that has
    `levels` holds codes from 1.
    """

    source: pd.DataFrame | np.ndarray
    values: np.ndarray
    classes: list[str]
    levels: dict[int, pd.Index]
    row_names: np.ndarray | None
    column_names: np.ndarray | None

    def name(self, columns: Iterable[int]) -> str:
        """Name 0-based columns for a message."""
        names = [name_at(column, self.column_names) for column in columns]
        return f"column{'s' * (len(names) > 1)} {', '.join(names)}"

    @property
    def matrix(self) -> Matrix:
        return Matrix(self.values, self.row_names, self.column_names)


def read_variables(x: Any) -> Variables:
    """Read a data frame or a matrix."""
    x = as_table(x)
    if isinstance(x, pd.DataFrame):
        return _from_frame(x)
    refuse_dask(x)
    try:
        array = np.asanyarray(x)
    except ValueError as error:
        raise ValueError(f"{_NOT_A_TABLE} Its rows differ in length") from error
    if array.ndim != 2:
        raise TypeError(
            f"{_NOT_A_TABLE} Got {type(x).__name__} of shape {array.shape}; pass a table with one "
            "row for each object, even if it has only one column"
        )
    if array.dtype.kind == "b":
        raise TypeError(f"{_NOT_A_TABLE} Pass logical columns in a DataFrame")
    if array.dtype.kind in "iuf":
        values = np.array(as_numeric_matrix(array).values, order="F")
        return Variables(array, values, ["numeric"] * values.shape[1], {}, None, None)
    # As objects, or NumPy would turn the numbers in a list into text too.
    return _from_frame(pd.DataFrame(x if isinstance(x, np.ndarray) else np.array(x, object)))


def _from_frame(frame: pd.DataFrame) -> Variables:
    row_names, column_names = (axis_names(frame, i) if frame.shape[i] else None for i in (0, 1))
    if all(dtype.kind in "iuf" for dtype in frame.dtypes.array):
        values = np.array(frame.to_numpy(float, na_value=np.nan), order="F")
        return Variables(frame, values, ["numeric"] * frame.shape[1], {}, row_names, column_names)
    table = Variables(frame, np.empty(frame.shape, order="F"), [], {}, row_names, column_names)
    for position, (_, column) in enumerate(frame.items()):
        cells = as_pandas(column.array)
        r_class = class_of(cells)
        if r_class in ("complex", "mixed"):
            held = ", ".join(sorted({type(cell).__name__ for cell in column.dropna()}))
            raise TypeError(
                f"invalid type {r_class} for column numbers {position + 1}: "
                f"{table.name([position])} holds {held}; make it all real numbers or all text"
            )
        table.classes.append(r_class)
        if r_class in ("numeric", "logical"):
            table.values[:, position] = _as_floats(cells)
        else:
            codes, table.levels[position] = _codes(cells)
            table.values[:, position] = np.where(codes < 0, np.nan, codes + 1.0)
    return table


def class_of(cells: Any) -> str:
    """Return R's class for a column, or "mixed"."""
    if isinstance(cells, pd.Categorical):
        return "ordered" if cells.ordered else "factor"
    if cells.dtype.kind in "biuf":
        return "logical" if cells.dtype.kind == "b" else "numeric"
    if isinstance(cells.dtype, pd.StringDtype):
        return "character"
    present = np.asarray(cells.dropna())
    if r_class := _CLASSES.get(pd.api.types.infer_dtype(present)):
        return r_class
    real = numbers.Real | decimal.Decimal | np.bool_
    return "numeric" if all(isinstance(cell, real) for cell in present) else "mixed"


def _as_floats(cells: Any) -> np.ndarray:
    if isinstance(cells, pd.arrays.IntegerArray | pd.arrays.FloatingArray | pd.arrays.BooleanArray):
        return cells.to_numpy(float, na_value=np.nan)
    if isinstance(cells, pd.arrays.NumpyExtensionArray) and cells.dtype.kind != "O":
        return np.asarray(cells)
    return np.where(cells.isna(), np.nan, np.asarray(cells, object)).astype(float)


def _codes(cells: Any) -> tuple[np.ndarray, pd.Index]:
    """Number the levels from 0, with NA as −1. Text and dates are sorted."""
    if isinstance(cells, pd.Categorical):
        return cells.codes, cells.categories
    return pd.factorize(pd.Index(cells, tupleize_cols=False), sort=True)
