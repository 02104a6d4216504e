"""Checks the data or distances that searches for neighbours are given, in the words of R's."""

from typing import Any

import numpy as np

from .._rbase.dist_object import Dist
from .distances import as_condensed, largest_magnitude, pair_names
from .matrices import Matrix, as_numeric_matrix
from .tables import as_table


def as_points(x: Any, name: str, caller: str) -> Matrix:
    """Return a finite matrix. A vector is refused: it could be a column or condensed distances."""
    if isinstance(x, Dist):
        raise TypeError(f"{name} needs to be a matrix or data.frame. A dist will not do here")
    x = as_table(x)
    data = as_numeric_matrix(x, refuse_text=f"all data in {name} has to be numeric.")
    if np.ndim(x) == 1 and data.values.shape[1] == 1:
        raise TypeError(
            f"{name} needs to be a matrix or data.frame. Got a vector: if it is one variable, "
            "use matrix() on it"
        )
    if not data.values.shape[1]:
        raise ValueError(f"the provided data has 0 columns! '{name}' is empty")
    if largest_magnitude(data.values.ravel(order="K")) == np.inf and (
        cell := data.first(~np.isfinite(data.values))
    ):
        problem = "NAs" if np.isnan(cell.value) else "infinite values"
        raise ValueError(
            f"data/distances cannot contain {problem} for {caller}: the first in '{name}' is in "
            f"{cell.place}"
        )
    return data


def as_pairs(d: Dist, caller: str) -> tuple[np.ndarray, int, np.ndarray | None]:
    """Return the values, object count and labels of a dist. Distances may be infinite."""
    distances, size, labels = as_condensed(d)
    if largest_magnitude(distances) == np.inf and np.isnan(distances.min()):
        raise ValueError(
            f"data/distances cannot contain NAs for {caller}: the first is between objects "
            f"{pair_names(size, int(distances.argmin()), labels)}"
        )
    return distances, size, labels


def require_rows(size: int) -> None:
    if not size:
        raise ValueError("the provided data has 0 rows!")
