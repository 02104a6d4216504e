"""`rows`, for R's ``x[i, ]``."""

from typing import Any

import numpy as np
import pandas as pd

from .._inputs.aliases import Data, Number, Vector
from .._inputs.matching import warn_if_reordered
from .._inputs.positions import as_row_labels, rows_labelled
from .._inputs.tables import as_pandas, as_table
from .._rbase.arguments import as_flag
from .._rbase.arrays import RArray
from .._rbase.dist_object import Dist
from .._rbase.factors import is_factor
from .._rbase.frames import r_dimnames
from .._rbase.names import index_of, is_default
from .._rbase.printing.cells import as_atomic
from .._rbase.printing.number_format import label_text


def rows(x: Data, i: Vector | Number | str, drop: bool = True) -> Any:
    """Pick rows as R's ``x[i, ]`` does, or a vector's elements as its ``x[i]`` does.

    Parameters
    ----------
    x
        A frame, matrix or vector. The rows keep their index or names.
    i
        Positions from 1; negative positions to leave out; logicals, which are recycled; or names.
        Text is a name, and so is a pandas Index or a result's labels, even if they are numbers.
    drop
        Whether one row of an array becomes a vector. A frame stays a frame.

    Raises
    ------
    ValueError
        For an NA, or a row that does not exist, where R would make up a row of NAs.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> flower = rs.data("flower")
    >>> medoids = rs.pam(rs.daisy(flower), 3).medoids
    >>> rs.rows(flower, medoids).equals(flower.iloc[medoids - 1])
    True
    >>> rs.rows([10, 20, 30], -1)
    array([20, 30])
    """
    drop, data = as_flag(drop, "drop"), as_table(x)
    if isinstance(data, Dist):
        raise ValueError("incorrect number of dimensions: a dist has no rows; use as_matrix()")
    if isinstance(data, RArray) and data.ndim == 2 and hasattr(data, "to_pandas"):
        data = data.to_pandas()
    if isinstance(data, pd.DataFrame | pd.Series):
        picked = data.take(_positions(i, data.index, r_dimnames(data)[0]))
        for name in "scaled:center", "scaled:scale":  # as in R
            picked.attrs.pop(name, None)
        return picked
    if not isinstance(data, pd.Index | pd.api.extensions.ExtensionArray):
        data = np.asanyarray(data)
    if not data.ndim:
        raise TypeError(f"object of type '{type(x).__name__}' is not subsettable: it has no rows")
    names = getattr(data, "names", None) if isinstance(data, RArray) else None
    index = pd.RangeIndex(len(data)) if names is None else index_of(names)
    picked = data[_positions(i, index, names)]
    return picked.ravel() if drop and picked.ndim == 2 and 1 in picked.shape else picked


def _positions(i: Any, index: pd.Index, names: np.ndarray | None) -> np.ndarray:
    """Read R's subscript as positions from 0."""
    i = [] if i is None else [i] if pd.api.types.is_scalar(i) else as_pandas(i)
    if not pd.api.types.is_list_like(i) or isinstance(i, dict | set | pd.DataFrame):
        raise TypeError(f"invalid subscript type '{type(i).__name__}': give a vector")
    if (labels := as_row_labels(i)) is not None and labels.inferred_type != "string":
        return rows_labelled(labels, index)
    if is_factor(i):  # R goes by the codes, and not the levels
        i = np.ma.masked_equal(pd.Categorical(i).codes.astype(int) + 1, 0)
    values, mode = as_atomic(i)
    values = values.ravel("F")
    if (missing := pd.isna(values)).any():
        raise ValueError(f"the subscript is NA at position {missing.argmax() + 1}")
    if not values.size:
        return np.empty(0, int)
    if mode == "logical":
        if len(values) > len(index):
            raise ValueError(
                f"(subscript) logical subscript too long: {len(values)} for {len(index)} rows"
            )
        warn_if_reordered(i, index, "i")
        return np.resize(values.astype(bool), len(index)).nonzero()[0]
    if mode == "character":
        unnamed = names is None and is_default(index)
        known = range(1, len(index) + 1) if unnamed else index if names is None else names
        return rows_labelled(pd.Index(map(label_text, values)), pd.Index(map(label_text, known)))
    return _by_number(np.trunc(values.astype(float)), len(index))


def _by_number(numbers: np.ndarray, count: int) -> np.ndarray:
    if numbers.min() < 0 < numbers.max():
        raise ValueError("only 0's may be mixed with negative subscripts: got both signs")
    if numbers.max() > count:
        raise ValueError(f"subscript out of bounds: no row {numbers.max():.0f} among {count}")
    positions = np.abs(numbers[(numbers != 0) & (numbers >= -count)]).astype(int) - 1
    return np.delete(np.arange(count), positions) if numbers.min() < 0 else positions
