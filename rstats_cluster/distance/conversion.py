"""R's `as.dist` and `as.matrix`."""

from typing import Any, cast

import numpy as np
import pandas as pd

from .._inputs.aliases import Data
from .._inputs.distances import as_condensed
from .._inputs.matching import columns_as_rows
from .._inputs.matrices import as_numeric_matrix
from .._inputs.tables import as_table
from .._rbase.arguments import as_flag
from .._rbase.condensed import lower_triangle
from .._rbase.conditions import warn
from .._rbase.dist_object import Dist, checked_size
from .._rbase.names import r_names, renamed
from .simil import Simil


def as_dist(m: Data, diag: bool | None = None, upper: bool | None = None) -> Dist:
    """Take the lower triangle of a square matrix as distances. Symmetry is not checked.

    Parameters
    ----------
    m
        A matrix or data frame, whose row names (else column names) become the labels; or a dist.
        As in the proxy package, similarities s become 1 − |s|.
    diag, upper
        Whether printing shows the diagonal and the upper triangle. By default a dist keeps its
        settings, and anything else shows neither.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.as_dist([[0, 9, 9], [1, 0, 9], [2, 3, 0]])
      1 2
    2 1
    3 2 3
    """
    if isinstance(m, Dist):
        m = m.checked()
        d = cast(Dist, 1 - abs(m)) if isinstance(m, Simil) else m.copy()
        d.Size = checked_size(m)
    else:
        d = _from_matrix(columns_as_rows(m, "m"))
    d.Diag = bool(d.Diag) if diag is None else as_flag(diag, "diag")
    d.Upper = bool(d.Upper) if upper is None else as_flag(upper, "upper")
    return d


def condensed_from_any(d: Any) -> tuple[np.ndarray, int, np.ndarray | None]:
    """As `as_condensed`, for the functions that in R also take a square matrix."""
    d = as_table(d)
    return as_condensed(d if np.ndim(d) == 1 else as_dist(d))


def _from_matrix(m: Any) -> Dist:
    values, row_names, column_names = as_numeric_matrix(m)
    rows, columns = values.shape
    if columns < rows - 1:
        condensed = ", or SciPy's squareform() on a condensed vector" if columns == 1 else ""
        raise ValueError(
            f"non-square matrix: {rows} × {columns} holds too few distances for {rows} objects; "
            f"use dist() to compute distances from data{condensed}"
        )
    if columns != rows:
        warn(f"non-square matrix: it is {rows} × {columns}")
        square = np.zeros((rows, rows))
        square[:, :columns] = values[:, :rows]
        values = square
        column_names = column_names[:rows] if column_names is not None and columns > rows else None
    labels = row_names
    if r_names(row_names) is None and column_names is not None:
        labels = column_names if row_names is None else renamed(row_names, column_names)
    return Dist(lower_triangle(values), Size=rows, Labels=labels, call="as.dist(m = m)")


def as_matrix(x: Data) -> pd.DataFrame | np.ndarray:
    """Expand a dist to its square matrix, with the index of the data on both axes.

    Other data becomes a numeric matrix: a DataFrame if it has names, else an array.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.as_matrix(rs.dist([0, 1, 3]))
         0    1    2
    0  0.0  1.0  3.0
    1  1.0  0.0  2.0
    2  3.0  2.0  0.0
    >>> rs.print_r(_)
      1 2 3
    1 0 1 3
    2 1 0 2
    3 3 2 0
    """
    matrix = as_numeric_matrix(x)
    if not isinstance(x, Dist) or x.Size is None:
        return matrix._replace(values=np.array(matrix.values)).to_result()
    return matrix.to_frame()


def own_copy(x: Any) -> Any:
    """Return the data in a form that a result can hold."""
    return x.copy() if isinstance(x, pd.DataFrame | Dist) else as_matrix(x)
