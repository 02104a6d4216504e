"""Refuses values whose sums of squares would not be finite."""

import math
import sys

import numpy as np

from .distances import largest_magnitude
from .matrices import Matrix


def magnitude_limit(cells: int) -> float:
    return math.sqrt(sys.float_info.max / (8 * max(cells, 1)))


def largest_allowed(matrix: Matrix, name: str, cells: int) -> float:
    """Return the largest magnitude, if a sum of `cells` such squares is safely finite."""
    largest = largest_magnitude(matrix.values.ravel(order="K"))
    if largest >= magnitude_limit(cells):
        refuse_unsummable(matrix, name, cells=cells)
    return largest


def too_large(values: np.ndarray, cells: int | None = None) -> np.ndarray:
    """Mark the values that leave no room to sum all the squares. NA is not marked."""
    return np.abs(values) >= magnitude_limit(values.size if cells is None else cells)


def refuse_unsummable(
    data: Matrix, name: str, *, allow_na: bool = False, cells: int | None = None
) -> None:
    """Name the first cell that is not finite, or else the first whose square is too large."""
    values = data.values
    if cell := data.first(np.isinf(values) if allow_na else ~np.isfinite(values)):
        found = f"'{name}' is {cell.found} in {cell.place}"
        raise ValueError(f"NA/NaN/Inf in foreign function call: {found}")
    if cell := data.first(too_large(values, cells)):
        found = f"'{name}' is {cell.found} in {cell.place}"
        raise ValueError(f"sums of squares would overflow: {found}; rescale the data")
