"""`sum`, `mean`, and the sums and means of rows and columns."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from .._inputs.aliases import Data, Number
from .._inputs.matrices import Matrix, as_numeric_matrix, as_numeric_vector
from .._inputs.tables import as_table
from .._rbase.arguments import LARGEST_INTEGER, as_flag, as_number
from .._rbase.arithmetic.selection import middle_values
from .._rbase.arithmetic.sums import column_means, column_sums, r_mean, r_sum, row_means, row_sums
from .._rbase.arrays import NamedVector
from .._rbase.dist_object import Dist
from .._rbase.printing.cells import as_atomic

_FLOAT = np.dtype(float)
_NOT_NUMERIC = "'x' must be numeric or complex"


def sum(*values: Data | Number | None, na_rm: bool = False) -> float:
    """Add up vectors, matrices or frames in order, with R's extra precision.

    NumPy adds in pairs and in double precision, which often gives another last bit. Integers and
    logicals give an int while R's integers can hold it. `na_rm` leaves out NAs.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.sum([0.1] * 10), rs.sum([True, None, True], na_rm=True)
    (1.0, 2)
    """
    total, all_whole = 0.0, True
    for x in values:
        if x is not None:
            numbers, whole = flat_numbers(x, "invalid 'type' (character) of argument")
            if na_rm is not False and as_flag(na_rm, "na_rm"):
                numbers = numbers[~np.isnan(numbers)]
            total += r_sum(numbers)
            all_whole &= whole
    return int(total) if all_whole and abs(total) <= LARGEST_INTEGER else total


def mean(x: Data | Number, trim: float = 0, na_rm: bool = False) -> float:
    """Average a vector, or all the cells of a matrix, with R's extra precision and second pass.

    Parameters
    ----------
    trim
        The share of the values to leave out at each end. From 0.5 on, that gives the median.
    na_rm
        Whether to leave out NAs.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.mean([1, 2, 3, 10]), rs.mean([1, 2, 3, 10], trim=0.25)
    (4.0, 2.5)
    """
    numbers, whole = flat_numbers(x, "argument is not numeric or logical")
    if na_rm is not False and as_flag(na_rm, "na_rm"):
        numbers = numbers[~np.isnan(numbers)]
    trim = as_number(trim, "'trim' must be numeric of length one")
    if math.isnan(trim):
        raise ValueError("'trim' must be numeric of length one: got NA")
    if trim > 0 and len(numbers):
        if np.isnan(numbers).any():
            return math.nan
        dropped = int(len(numbers) * trim) if trim < 0.5 else (len(numbers) - 1) // 2
        numbers = middle_values(numbers, dropped)
    return mean_of(numbers, whole)


def mean_of(numbers: np.ndarray, whole: bool) -> float:
    """R refines the mean of doubles with a second pass, but not that of integers."""
    return float(column_means(numbers[:, None])[0]) if whole else r_mean(numbers)


def flat_numbers(x: Any, phrase: str) -> tuple[np.ndarray, bool]:
    """Return all the values as floats, by columns, and whether R would hold them as integers."""
    if type(x) is np.ndarray and x.dtype is _FLOAT:
        return x if x.ndim == 1 else x.ravel("F"), False
    dtype = getattr(x, "dtype", None)
    if isinstance(dtype, np.dtype) and dtype.kind in "biuf" and not np.ma.isMaskedArray(x):
        return np.asarray(x, float).ravel("F"), dtype.kind != "f"
    x = [x] if pd.api.types.is_scalar(x) else as_table(x)
    numbers = as_numeric_vector(x, phrase)
    columns = [column for _, column in x.items()] if isinstance(x, pd.DataFrame) else [x]
    return numbers, all(as_atomic(column)[1] in ("integer", "logical") for column in columns)


def colSums(x: Data, na_rm: bool = False) -> NamedVector:
    """Add up each column, with R's extra precision. `na_rm` leaves out NAs.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.colSums(rs.data("faithful"))
    eruptions   waiting
      948.677 19284.000
    """
    data = _matrix(x)
    return _each(column_sums, data, na_rm, data.column_names)


def colMeans(x: Data, na_rm: bool = False) -> NamedVector:
    """Average each column, in one pass as R does. `na_rm` leaves out NAs.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.colMeans(rs.data("faithful"))
    eruptions   waiting
     3.487783 70.897059
    """
    data = _matrix(x)
    return _each(column_means, data, na_rm, data.column_names)


def rowSums(x: Data, na_rm: bool = False) -> NamedVector:
    """Add up each row, with R's extra precision. `na_rm` leaves out NAs.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.rowSums([[1, 2], [3, None]], na_rm=True)
    [1] 3 3
    """
    data = _matrix(x)
    return _each(row_sums, data, na_rm, data.row_names)


def rowMeans(x: Data, na_rm: bool = False) -> NamedVector:
    """Average each row, in one pass as R does. `na_rm` leaves out NAs.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.rowMeans([[1, 2], [3, None]])
    [1] 1.5  NA
    """
    data = _matrix(x)
    return _each(row_means, data, na_rm, data.row_names)


def _matrix(x: Any) -> Matrix:
    x = x if type(x) is np.ndarray else as_table(x)
    data = None if isinstance(x, Dist) else as_numeric_matrix(x, refuse_text=_NOT_NUMERIC)
    if data is None or np.ndim(x) < 2:
        raise ValueError(
            "'x' must be an array of at least two dimensions: got a vector; use sum() or mean()"
        )
    return data


def _each(
    total: Callable[[np.ndarray, bool], np.ndarray], data: Matrix, na_rm: bool, names: Any
) -> NamedVector:
    results = total(data.values, as_flag(na_rm, "na_rm")).view(NamedVector)
    if names is not None:
        results.names = names
    return results
