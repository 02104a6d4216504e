"""R's `mahalanobis`."""

from typing import Any

import numpy as np
import pandas as pd

from .._inputs.aliases import Data, Number, PerColumn
from .._inputs.matching import columns_as_rows, positions_by_name, values_by_name
from .._inputs.matrices import Matrix, as_numeric_matrix, as_numeric_vector
from .._inputs.tables import as_table
from .._rbase.arguments import as_flag
from .._rbase.arrays import NamedVector
from .covariance import inverse_of
from .quadratic_forms import quadratic_forms


def mahalanobis(
    x: Data, center: PerColumn, cov: Data | Number, inverted: bool = False
) -> NamedVector:
    """Compute the **squared** Mahalanobis distance of each row from one centre.

    Parameters
    ----------
    x
        A matrix or data frame; a vector is one row. A row with NA gives NA.
    center
        A number for each column, one number for all, or False for the origin. As in R, it and
        `cov` are matched to the columns by position.
    cov
        The covariance matrix.
    inverted
        Whether `cov` is already the inverse.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.mahalanobis([[2, 0], [2, 3]], [0, 0], [[4, 0], [0, 1]])
    [1]  1 10
    """
    x = as_table(x)
    data = as_numeric_matrix(x, refuse_text="'x' must be numeric")
    if data.values.shape[1] == 1 and data.column_names is None and np.ndim(x) < 2:
        data = Matrix(data.values.T, None, data.row_names)
    columns = data.values.shape[1]
    center = values_by_name(center, data.column_names, "center")
    centre = as_numeric_vector(center, "'center' must be numeric")
    if len(centre) not in (1, columns):
        raise ValueError(f"'center' has {len(centre)} values for the {columns} columns of 'x'")
    weights = _weights(cov, data, as_flag(inverted, "inverted"))

    return NamedVector(quadratic_forms(data.values, centre, weights), names=data.row_names)


def _lined_up(cov: Any, data: Matrix, inverted: bool) -> Any:
    """Put both axes in the order of the data's columns, if they have names."""
    cov = columns_as_rows(as_table(cov), "cov")
    if not isinstance(cov, pd.DataFrame) or len(cov) != cov.shape[1]:
        return cov
    # A part of an inverse is not the inverse of that part.
    if inverted and len(cov) != data.values.shape[1]:
        return cov
    positions = positions_by_name(cov.columns, data.column_names, "cov")
    return cov if positions is None else cov.iloc[positions, positions]


def _weights(cov: Any, data: Matrix, inverted: bool) -> np.ndarray:
    cov = _lined_up(cov, data, inverted)
    given = as_numeric_matrix(cov, refuse_text="'cov' must be numeric")
    values, columns = np.ascontiguousarray(given.values), data.values.shape[1]
    if values.shape != (columns, columns):
        raise ValueError(
            f"non-conformable arguments: 'cov' is {len(values)} × {values.shape[1]}, "
            f"and 'x' has {columns} columns"
        )
    if cell := given.first(~np.isfinite(values)):
        raise ValueError(f"the covariance is undefined: 'cov' has NA/NaN/Inf in {cell.place}")
    names = given.column_names if data.column_names is None else data.column_names
    return values if inverted else inverse_of(values, names)
