"""Refuses values whose sums of squares would not be finite."""

import math
import sys

import numpy as np

from .._inputs.distances import largest_magnitude
from .._inputs.matrices import Matrix


def magnitude_limit(cells: int) -> float:
    return math.sqrt(sys.float_info.max / (8 * max(cells, 1)))


def largest_allowed(matrix: Matrix, name: str, cells: int) -> float:
    """Return the largest magnitude, if a sum of `cells` such squares is safely finite."""
    values = matrix.values
    limit = magnitude_limit(cells)
    largest = largest_magnitude(values.ravel(order="K"))
    if largest < limit:
        return largest
    finite = np.isfinite(values)
    raise refusal(matrix, name, np.abs(values) >= limit if finite.all() else ~finite)


def too_large(values: np.ndarray) -> np.ndarray:
    """Mark the values that leave no room to sum all the squares. NA is not marked."""
    return np.abs(values) >= magnitude_limit(values.size)


def refusal(matrix: Matrix, name: str, bad: np.ndarray) -> ValueError:
    """Describe the first `bad` cell, which is too large or not finite."""
    row, column = np.argwhere(bad)[0]
    value = matrix.values[row, column]
    found = f"'{name}' is {'NA' if np.isnan(value) else value} in {matrix.place(row, column)}"
    if math.isfinite(value):
        return ValueError(f"sums of squares would overflow: {found}; rescale the data")
    return ValueError(f"NA/NaN/Inf in foreign function call: {found}")
