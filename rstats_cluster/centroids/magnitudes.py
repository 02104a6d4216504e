"""Refuses values with which k-means cannot compute."""

import math
import sys

import numpy as np

from .._rbase.coercion import Matrix
from ..distance.validation import largest_magnitude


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
    row, column = np.argwhere(np.abs(values) >= limit if finite.all() else ~finite)[0]
    value = values[row, column]
    found = f"'{name}' is {'NA' if np.isnan(value) else value} in {matrix.place(row, column)}"
    if math.isfinite(value):
        raise ValueError(f"sums of squares would overflow: {found}; rescale the data")
    raise ValueError(f"NA/NaN/Inf in foreign function call: {found}")
