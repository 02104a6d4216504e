"""Lines up the columns of new rows with those that a model was fitted on."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from .._rbase.arrays import NamedVector
from .._rbase.dist_object import Dist
from .._rbase.names import index_of, labels_of
from .matching import sole_positions
from .matrices import Matrix, as_numeric_matrix
from .tables import as_pandas, as_table

_NOT_NUMERIC = "'newdata' must be numeric"


def read_new_rows(newdata: Any, fitted: Matrix) -> Matrix:
    """Return `newdata` in the columns of `fitted`: by name where both have names, else in order.

    A vector is one row, unless the fit has only one column.
    """
    if isinstance(newdata, Dist):
        raise TypeError("'newdata' must hold rows of data, not distances")
    columns = fitted.values.shape[1]
    table = _as_table(as_pandas(newdata), columns)
    if isinstance(table, pd.DataFrame):
        table = _by_name(table, fitted)
    new = as_numeric_matrix(table, refuse_text=_NOT_NUMERIC)
    if new.values.shape[1] != columns:
        raise ValueError(f"'newdata' has {new.values.shape[1]} columns, but the fit has {columns}")
    return new


def refuse_cells(new: Matrix, bad: np.ndarray) -> None:
    """Raise an error that names the first `bad` cell, if there is one."""
    if cell := new.first(bad):
        raise ValueError(f"NA/NaN/Inf in 'newdata': {cell}")


def _as_table(newdata: Any, columns: int) -> Any:
    if isinstance(newdata, Mapping):
        one_row = all(map(pd.api.types.is_scalar, newdata.values()))
        return pd.DataFrame([dict(newdata)]) if one_row else as_table(newdata)
    if isinstance(newdata, pd.DataFrame) or columns == 1:
        return newdata
    if isinstance(newdata, NamedVector):
        newdata = newdata.to_pandas()
    if isinstance(newdata, pd.Series):
        return newdata.to_frame().T
    values = as_numeric_matrix(newdata, refuse_text=_NOT_NUMERIC).values
    return values.T if values.shape[1] == 1 and np.ndim(newdata) == 1 else values


def _by_name(table: pd.DataFrame, fitted: Matrix) -> pd.DataFrame:
    given, wanted = table.columns.to_flat_index(), index_of(fitted.column_names)
    if wanted is None:
        positions = pd.RangeIndex(fitted.values.shape[1])
        shuffled = len(given) == len(positions) and set(given) == set(positions)
        return table.iloc[:, given.get_indexer(positions)] if shuffled else table
    wanted = wanted.to_flat_index()
    if given.equals(wanted):
        return table
    if not (found := wanted.isin(given)).all():
        if labels_of(table.columns) is None:
            return table
        listed = ", ".join(map(repr, wanted[~found].tolist()))
        raise ValueError(f"'newdata' lacks columns that the fit uses: {listed}")
    return table.iloc[:, sole_positions(given, wanted)]
