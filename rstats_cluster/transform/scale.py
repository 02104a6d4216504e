"""`scale`."""

import math
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any, TypeVar, overload

import numpy as np
import pandas as pd

from .._inputs.aliases import Data, PerColumn
from .._inputs.matching import values_by_name
from .._inputs.matrices import Matrix, as_numeric_matrix
from .._inputs.tables import as_pandas
from .._rbase import notebook
from .._rbase.arithmetic.column_totals import COUNT, column_totals, flat_cells, round_totals
from .._rbase.arithmetic.sums import column_means
from .._rbase.arrays import NamedVector, RArray
from .._rbase.column_values import ColumnValues
from .._rbase.conditions import warn
from .._rbase.missing import NAN
from .._rbase.names import held, name_at
from .._rbase.printing.print_r import to_text
from .._runtime.kernel import inline, kernel
from .._runtime.memory import allocate
from .._runtime.threads import run_slices

_Array = TypeVar("_Array", bound="ScaledMatrix")


class ScaledMatrix(RArray):
    """An array with the `attrs` that a DataFrame from `scale` has."""

    attrs: Mapping[str, Any] = MappingProxyType({})

    def to_text(self, digits: int = 7) -> str:
        if self.ndim != 2:
            return to_text(np.asarray(self), digits)
        frame = pd.DataFrame(np.asarray(self), copy=False)
        frame.attrs = self.attrs
        return to_text(frame, digits)

    def _short_html(self) -> str:
        return notebook.array_html(np.asarray(self)) + notebook.components_html(self.attrs)


@overload
def scale(
    x: np.ndarray | Sequence[Any], center: bool | PerColumn = True, scale: bool | PerColumn = True
) -> ScaledMatrix: ...
@overload
def scale(
    x: Data, center: bool | PerColumn = True, scale: bool | PerColumn = True
) -> pd.DataFrame | Any: ...
def scale(
    x: Data, center: bool | PerColumn = True, scale: bool | PerColumn = True
) -> ScaledMatrix | pd.DataFrame:
    """Centre and scale the columns of a matrix, skipping NAs.

    Parameters
    ----------
    x
        Numeric data. A vector is one column.
    center
        True to subtract each column's mean, False for nothing, or a number a column. Numbers
        that have names are matched to the columns by them.
    scale
        True to divide each centred column by √(Σx²/(n − 1)), False for nothing, or a number a
        column. A constant column becomes NaN.

    Returns
    -------
    A DataFrame if `x` is one or has names, else a 2-D array. Both hold the numbers used in
    ``.attrs["scaled:center"]`` and ``.attrs["scaled:scale"]``.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.scale([1, 2, 6])
               [,1]
    [1,] -0.7559289
    [2,] -0.3779645
    [3,]  1.1338934
    attr(,"scaled:center")
    [1] 3
    attr(,"scaled:scale")
    [1] 2.645751
    """
    x = as_pandas(x)
    data = as_numeric_matrix(x, refuse_text="'x' must be numeric or complex")
    scaled, centres, divisors = scale_columns(data, center, scale)
    used = {"scaled:center": centres, "scaled:scale": divisors}
    attrs = {
        name: ColumnValues(each, held(each, "names"), scaled.size)
        for name, each in used.items()
        if each is not False
    }
    return with_attrs(data.shaped_like(scaled, x), attrs, ScaledMatrix)


def with_attrs(
    values: np.ndarray | pd.DataFrame, attrs: dict[str, Any], array_class: type[_Array]
) -> _Array | pd.DataFrame:
    """A frame has room for `attrs`, and an array needs a class that has."""
    if isinstance(values, np.ndarray):
        return array_class(values, attrs=attrs)
    values.attrs |= attrs
    return values


def scale_columns(data: Matrix, center: Any, scale: Any) -> tuple[np.ndarray, Any, Any]:
    """Return the scaled values, and the centres and divisors used: False where there are none."""
    values = data.values if data.values.flags.forc else np.ascontiguousarray(data.values)
    p = values.shape[1]
    centres, divisors = _setting(center, "center", data), _setting(scale, "scale", data)

    if centres is True:
        means = column_means(values, na_rm=True)
        if divisors is True:
            _mend_constant_columns(values, means, data.column_names)
        centres = NamedVector(means, names=data.column_names)
    offsets = np.zeros(p) if centres is False else np.asarray(centres)
    if divisors is True:
        divisors = NamedVector(_root_mean_squares(values, offsets), names=data.column_names)
    scaled = _scaled(values, offsets, np.ones(p) if divisors is False else np.asarray(divisors))
    return scaled, centres, divisors


def _setting(value: Any, name: str, data: Matrix) -> Any:
    """Return True, False or one number a column."""
    if isinstance(value, bool | np.bool_):
        return bool(value)
    value, columns = values_by_name(value, data.column_names, name), data.values.shape[1]
    if np.asarray(value).dtype == bool:
        if np.size(value) != 1:
            raise ValueError(f"the condition has length > 1: '{name}' takes one True or False")
        return bool(np.asarray(value).item())
    phrase = f"length of '{name}' must equal the number of columns of 'x'"
    if value is None:
        raise TypeError(f"{phrase}: got None; False leaves the columns as they are")
    given = as_numeric_matrix(value, refuse_text=f"'{name}' must be logical or numeric")
    if given.values.size != columns:
        raise ValueError(f"{phrase}: got {given.values.size} for {columns} columns")
    names = given.row_names if len(given.values) == columns else given.column_names
    return NamedVector(given.values.flatten(), names=names)


def _mend_constant_columns(values: np.ndarray, means: np.ndarray, names: Any) -> None:
    """Correct means that rounding has moved, since R would scale that error up to about 1."""
    before = means.copy()
    if _take_constants(*flat_cells(values), len(values), means):
        mended = np.flatnonzero(means != before).tolist()
        listed = ", ".join(name_at(i, names) for i in mended if not math.isnan(means[i]))
        warn(
            f"R differs here: it scales the rounding error in the mean of constant column {listed};"
            " the result here is NaN, as for any constant column"
        )


@kernel
def _take_constants(
    cells: np.ndarray, row_step: int, column_step: int, rows: int, means: np.ndarray
) -> bool:
    """Make each constant column's value its mean. Return whether any mean changed."""
    changed = False
    for column in range(len(means)):
        constant = math.nan
        for row in range(rows):
            value = cells[row * row_step + column * column_step]
            if math.isnan(constant):
                constant = value
            elif value != constant and not math.isnan(value):
                constant = math.nan
                break
        if not math.isnan(constant) and constant != means[column]:
            means[column], changed = constant, True
    return changed


def _root_mean_squares(values: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    totals = column_totals(values, True, offsets)
    squares, _ = round_totals(totals, averaged=False)
    return np.sqrt(squares / np.maximum(totals[:, COUNT] - 1, 1))


def _scaled(values: np.ndarray, offsets: np.ndarray, divisors: np.ndarray) -> np.ndarray:
    cells, row_step, column_step = flat_cells(values)
    out = allocate(cells.shape, "the scaled data", "scale a few columns at a time")

    def fill(start: int, stop: int) -> None:
        _scale_cells(cells, column_step, offsets, divisors, start, stop, out)

    if len(out):
        run_slices(fill, len(out), 2 * len(out), "scale")
    return out.reshape(values.shape, order="F" if row_step == 1 else "C")


@kernel
def _scale_cells(
    cells: np.ndarray,
    column_step: int,
    offsets: np.ndarray,
    divisors: np.ndarray,
    start: int,
    stop: int,
    out: np.ndarray,
) -> None:
    column, used = start // column_step % len(offsets), start % column_step
    for i in range(start, stop):
        centred = cells[i] - offsets[column]
        out[i] = centred / divisors[column]
        if math.isnan(out[i]):
            centred = _missing_kind(cells[i], offsets[column]) if math.isnan(centred) else centred
            out[i] = _missing_kind(centred, divisors[column])
        used += 1
        if used == column_step:
            column, used = column + 1 if column + 1 < len(offsets) else 0, 0


@inline
def _missing_kind(left: float, right: float) -> float:
    """Return R's NA or NaN for an operation whose result is not a number."""
    return left if math.isnan(left) else right if math.isnan(right) else NAN
