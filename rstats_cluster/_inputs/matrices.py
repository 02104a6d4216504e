"""Turns data, however users hold it, into float64 values with R's names."""

import decimal
import math
import numbers
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from .._rbase.arrays import NamedVector
from .._rbase.condensed import to_square
from .._rbase.conditions import warn, with_cause
from .._rbase.dist_object import Dist, checked_size
from .._rbase.frames import axis_names, labelled_frame
from .._rbase.names import held, labels_of, name_at, names_at, numbered
from .dask_collections import refuse_dask
from .tables import as_table

_NUMERIC_KINDS = "biuf"
_FEW_CELLS = 10_000  # converting this many takes less time than asking pandas for their types


class Cell(NamedTuple):
    """A cell that a message points at."""

    place: str
    value: float

    @property
    def found(self) -> str:
        return "NA" if math.isnan(self.value) else str(self.value)

    def __str__(self) -> str:
        return f"{self.place} is {self.found}"


class Matrix(NamedTuple):
    """R's numeric matrix. `values` has any layout and may be the caller's memory: never write."""

    values: np.ndarray
    row_names: np.ndarray | None = None
    column_names: np.ndarray | None = None

    @property
    def has_names(self) -> bool:
        return self.row_names is not None or self.column_names is not None

    def transposed(self) -> "Matrix":
        return Matrix(self.values.T, self.column_names, self.row_names)

    def take_rows(self, positions: np.ndarray) -> "Matrix":
        """Copy some rows. As a frame, they keep the caller's index even where it is the default."""
        names = names_at(self.row_names, positions) if self.has_names else None
        return Matrix(self.values[positions], names, self.column_names)

    def to_frame(self) -> pd.DataFrame:
        """Wrap the values without copying. An axis without names gets a default index."""
        return labelled_frame(self.values, self.row_names, self.column_names)

    def to_result(self) -> Any:
        """Return a frame if either axis has names, and otherwise the array."""
        return self.to_frame() if self.has_names else self.values

    def shaped_like(self, values: np.ndarray, x: Any) -> Any:
        """Give our names to new values, which are a frame if the caller's `x` is one."""
        result = self._replace(values=values)
        return result.to_frame() if isinstance(x, pd.DataFrame) else result.to_result()

    def first(self, bad: np.ndarray) -> Cell | None:
        """Return the first cell, row by row, that is marked as `bad`."""
        if not bad.any():
            return None
        row, column = divmod(int(bad.argmax()), bad.shape[1])
        return Cell(self.place(row, column), float(self.values[row, column]))

    def place(self, row: int, column: int) -> str:
        """Name a 0-based cell for an error message."""
        return f"row {name_at(row, self.row_names)}, column {name_at(column, self.column_names)}"


def as_numeric_matrix(x: Any, *, refuse_text: str | None = None) -> Matrix:
    """Coerce as R's `as.matrix` and `as.double` do. A vector is one column.

    Text that is not a number becomes NA with a warning, unless `refuse_text` gives the phrase
    with which R's function rejects all text.
    """
    if type(x) is np.ndarray and x.ndim == 2 and x.dtype.kind in _NUMERIC_KINDS:
        return Matrix(x.astype(float, copy=False))
    x = as_table(x)
    if isinstance(x, pd.DataFrame):
        return Matrix(_frame_values(x, refuse_text), axis_names(x, 0), axis_names(x, 1))
    if isinstance(x, pd.Series | pd.Index | pd.api.extensions.ExtensionArray):
        return Matrix(_frame_values(pd.Series(x).to_frame(), refuse_text), row_names(x))
    if isinstance(x, Dist) and x.Size is not None:
        size = checked_size(x)
        labels = numbered(held(x, "Labels"), size)
        return Matrix(to_square(np.asarray(x, float), size), labels, labels)
    return Matrix(_array_values(x, refuse_text), row_names(x))


def row_names(x: Any) -> np.ndarray | None:
    """Return the names of a vector's values or a frame's rows, if it has any."""
    if isinstance(x, pd.Series | pd.DataFrame):
        return axis_names(x, 0)
    return held(x, "names") if isinstance(x, NamedVector) else None


def as_numeric_vector(x: Any, phrase: str) -> np.ndarray:
    """Return a numeric argument as a 1-D float64 array, by columns. Errors start with `phrase`."""
    if isinstance(x, Dist):
        return np.asarray(x, float)
    return as_numeric_matrix(x, refuse_text=phrase).values.ravel(order="F")


def _array_values(x: Any, refuse_text: str | None) -> np.ndarray:
    refuse_dask(x)
    try:
        if isinstance(x, list | tuple) and any(isinstance(row, np.ma.MaskedArray) for row in x):
            x = np.ma.stack(x)
        array = np.asarray(x)
    except ValueError as error:
        raise ValueError("the rows of the data differ in length") from error
    if array.ndim > 2:
        raise ValueError(f"data must be a vector or a matrix, not {array.ndim}-dimensional")
    if array.ndim == 0 and array.dtype == object and not isinstance(x, numbers.Number):
        cause = f"expected a vector, matrix or frame, not {type(x).__name__}"
        raise TypeError(with_cause(refuse_text, cause) if refuse_text else cause)
    if array.dtype.kind in "US" and not isinstance(x, np.ndarray):
        array = np.asarray(x, dtype=object)  # NumPy would turn a list's numbers into text too
    if np.ma.is_masked(x):
        numeric = array.dtype.kind in _NUMERIC_KINDS
        array = np.where(x.mask, np.nan, array.astype(float if numeric else object))
    if array.ndim < 2:
        array = array.reshape(-1, 1)
    if array.dtype.kind in _NUMERIC_KINDS:
        return array.astype(float, copy=False)
    return _frame_values(pd.DataFrame(array), refuse_text)


def _frame_values(frame: pd.DataFrame, refuse_text: str | None) -> np.ndarray:
    if refuse_text is None and math.prod(frame.shape) < _FEW_CELLS:
        values = frame.to_numpy()
        if values.dtype.kind in "iuf":
            return values.astype(float, copy=False)
    dtypes = frame.dtypes.tolist()
    if all(dtype.kind in _NUMERIC_KINDS for dtype in dtypes):
        if all(isinstance(dtype, np.dtype) for dtype in dtypes):
            return frame.to_numpy(float)
        return frame.to_numpy(float, na_value=np.nan)

    names = labels_of(frame.columns)
    columns = [column for _, column in frame.items()]
    kinds = [_kind(column, name_at(i, names)) for i, column in enumerate(columns)]
    if "text" in kinds and refuse_text:
        cause = f"column {name_at(kinds.index('text'), names)} is not"
        raise TypeError(with_cause(refuse_text, cause))
    values = np.empty(frame.shape)
    lost = []
    for i, (column, kind) in enumerate(zip(columns, kinds, strict=True)):
        # Beside text, R spells out logicals as "TRUE" and "FALSE", which are not numbers.
        if kind == "text" or (kind == "logical" and "text" in kinds):
            values[:, i], unreadable = parse_cells(column)
            lost += [name_at(i, names)] * bool(unreadable.any())
        else:
            present = column.notna().to_numpy()
            values[:, i] = np.nan
            values[present, i] = column[present].to_numpy(float)
    if lost:
        warn(f"NAs introduced by coercion: column {', '.join(lost)} is not numeric")
    return values


def _kind(column: pd.Series, name: str) -> str:
    """Say whether a column is "logical", "numeric" or "text" by what it holds."""
    types = (
        {type(cell) for cell in column.dropna()} if column.dtype == object else {column.dtype.type}
    )
    if all(issubclass(kind, bool | np.bool_) for kind in types):
        return "logical"
    if column.dtype.kind != "m" and all(
        issubclass(kind, numbers.Real | decimal.Decimal | np.bool_) for kind in types
    ):
        return "numeric"
    if any(issubclass(kind, complex | np.complexfloating | list | np.ndarray) for kind in types):
        raise TypeError(f"column {name} holds complex numbers or sequences, not real numbers")
    return "text"


def parse_cells(column: pd.Series) -> tuple[np.ndarray, np.ndarray]:
    """Read text as R does. Also mark the cells that become NA without saying so themselves."""
    present = column.notna().to_numpy()
    numbers, lost = np.full(len(column), np.nan), np.zeros(len(column), bool)
    numbers[present] = [_parse_number(str(cell)) for cell in column[present]]
    gaps = present & np.isnan(numbers)
    lost[gaps] = [str(cell).strip() not in ("", "NA", "NaN", "nan") for cell in column[gaps]]
    return numbers, lost


def _parse_number(text: str) -> float:
    text = text.strip().lower()
    if "_" in text or not text.isascii():  # Python would accept these; R does not
        return np.nan
    try:
        return float.fromhex(text) if "0x" in text else float(text.replace("d", "e"))
    except ValueError:
        return np.nan
