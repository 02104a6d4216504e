"""Checks the data or distances that the density methods are given."""

from typing import Any

import numpy as np

from .._inputs.distances import as_condensed, largest_magnitude
from .._inputs.matrices import Matrix, as_numeric_matrix
from .._rbase.condensed import pair_at
from .._rbase.dist_object import Dist
from .._rbase.names import name_at


def as_points(x: Any, name: str, caller: str) -> Matrix:
    """Return a finite matrix. A vector is refused: it could be a column or condensed distances."""
    if isinstance(x, Dist):
        raise TypeError(f"{name} needs to be a matrix or data.frame. A dist will not do here")
    data = as_numeric_matrix(x, refuse_text=f"all data in {name} has to be numeric.")
    if np.ndim(x) == 1 and data.values.shape[1] == 1:
        raise TypeError(
            f"{name} needs to be a matrix or data.frame. Got a vector: if it is one variable, "
            "use matrix() on it"
        )
    if not data.values.shape[1]:
        raise ValueError(f"the provided data has 0 columns! '{name}' is empty")
    if largest_magnitude(data.values.ravel(order="K")) == np.inf:
        row, column = np.argwhere(~np.isfinite(data.values))[0]
        problem = "NAs" if np.isnan(data.values[row, column]) else "infinite values"
        raise ValueError(
            f"data/distances cannot contain {problem} for {caller}: the first in '{name}' is in "
            f"{data.place(row, column)}"
        )
    return data


def as_pairs(d: Dist, caller: str) -> tuple[np.ndarray, int, np.ndarray | None]:
    """Return the values, object count and labels of a dist. Distances may be infinite."""
    distances, size, labels = as_condensed(d)
    if largest_magnitude(distances) == np.inf and np.isnan(distances.min()):
        first, second = (name_at(i, labels) for i in pair_at(size, int(distances.argmin())))
        raise ValueError(
            f"data/distances cannot contain NAs for {caller}: the first is between objects "
            f"{first} and {second}"
        )
    return distances, size, labels


def require_rows(size: int) -> None:
    if not size:
        raise ValueError("the provided data has 0 rows!")
