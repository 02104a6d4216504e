"""R's `mahalanobis`."""

from typing import Any

import numpy as np

from .._inputs.matrices import Matrix, as_numeric_matrix, as_numeric_vector
from .._rbase.arguments import as_flag
from .._rbase.arrays import NamedVector
from .covariance import inverse_of
from .quadratic_forms import quadratic_forms


def mahalanobis(x: Any, center: Any, cov: Any, inverted: bool = False) -> NamedVector:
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
    data = as_numeric_matrix(x, refuse_text="'x' must be numeric")
    if data.values.shape[1] == 1 and data.column_names is None and np.ndim(x) < 2:
        data = Matrix(data.values.T, None, data.row_names)
    columns = data.values.shape[1]
    centre = as_numeric_vector(center, "'center' must be numeric")
    if len(centre) not in (1, columns):
        raise ValueError(f"'center' has {len(centre)} values for the {columns} columns of 'x'")
    weights = _weights(cov, data, as_flag(inverted, "inverted"))

    return NamedVector(quadratic_forms(data.values, centre, weights), names=data.row_names)


def _weights(cov: Any, data: Matrix, inverted: bool) -> np.ndarray:
    given = as_numeric_matrix(cov, refuse_text="'cov' must be numeric")
    values, columns = np.ascontiguousarray(given.values), data.values.shape[1]
    if values.shape != (columns, columns):
        raise ValueError(
            f"non-conformable arguments: 'cov' is {len(values)} × {values.shape[1]}, "
            f"and 'x' has {columns} columns"
        )
    if not np.isfinite(values).all():
        place = given.place(*np.argwhere(~np.isfinite(values))[0])
        raise ValueError(f"the covariance is undefined: 'cov' has NA/NaN/Inf in {place}")
    names = given.column_names if data.column_names is None else data.column_names
    return values if inverted else inverse_of(values, names)
