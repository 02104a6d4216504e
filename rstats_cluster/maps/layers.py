"""Checks the rows that a map is trained on or asked about."""

from typing import Any

import numpy as np

from .._inputs.magnitudes import too_large
from .._inputs.matrices import Matrix, as_numeric_matrix
from .._rbase.arguments import as_number


def as_layer(x: Any, name: str) -> Matrix:
    """Return a numeric matrix, which may hold NA, whose sums of squares are safely finite."""
    data = as_numeric_matrix(x, refuse_text=f"Argument '{name}' should be numeric")
    if not data.values.shape[1]:
        raise ValueError(f"Argument '{name}' has no columns")
    if cell := data.first(too_large(data.values)):
        raise ValueError(
            f"No nearest neighbour found... Distances would be infinite: '{name}' is "
            f"{cell.value} in {cell.place}"
        )
    return data


def as_fraction(maxNA_fraction: Any) -> float:
    fraction = as_number(maxNA_fraction, "invalid 'maxNA.fraction'")
    if not 0 <= fraction <= 1:
        raise ValueError(f"invalid 'maxNA.fraction': expected 0 to 1, got {maxNA_fraction!r}")
    return fraction


def usable_rows(x: np.ndarray, fraction: float) -> np.ndarray:
    """Mark the rows that hold some value, and at most this fraction of NAs."""
    missing = np.count_nonzero(np.isnan(x), axis=1) / x.shape[1]
    return (missing <= fraction) & (missing < 1)


def require_unit_range(data: Matrix) -> None:
    if cell := data.first((data.values < 0) | (data.values > 1)):
        raise ValueError(
            "Layers for which the Tanimoto distance is used should have data within the [0,1] "
            f"range: see {cell.place}"
        )
