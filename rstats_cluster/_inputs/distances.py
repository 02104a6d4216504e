"""Checks the distances that a clustering method is given, before any kernel sees them."""

from typing import Any

import numpy as np

from .._rbase.arithmetic.moments import largest_size
from .._rbase.arrays import label_array
from .._rbase.condensed import pair_at
from .._rbase.dist_object import Dist, checked_size
from .._rbase.names import held, name_at
from .._runtime.kernel import read_only
from .._runtime.threads import run_slices
from .matrices import as_numeric_matrix


def as_condensed(d: Any) -> tuple[np.ndarray, int, np.ndarray | None]:
    """Return the float64 values, object count and labels of a dist or a condensed vector."""
    if isinstance(d, Dist):
        size, labels = checked_size(d), held(d, "Labels")
        if labels is not None and not isinstance(labels, np.ndarray):
            labels = label_array(labels)
        return np.asarray(d, float), size, labels
    if np.ndim(d) != 1:
        raise TypeError(
            f"invalid dissimilarities: got {type(d).__name__} of shape {np.shape(d)}; use "
            "as_dist() on a square matrix of distances, or dist() on data"
        )
    values = as_numeric_matrix(d, refuse_text="invalid dissimilarities").values[:, 0]
    return values, checked_size(values), None


def largest_magnitude(values: np.ndarray) -> float:
    """Return the largest magnitude in a vector, counting NA as infinite."""
    extremes = [0.0]

    def survey(start: int, stop: int) -> None:
        largest = largest_size(read_only(values[start:stop]))
        extremes.append(largest if largest < np.inf else np.inf)

    run_slices(survey, len(values), len(values) / 6, "checking for NA")
    return max(extremes)


def largest_finite(distances: np.ndarray, size: int, labels: Any) -> float:
    """Return the largest magnitude, or raise an error naming the first pair that is not finite."""
    largest = largest_magnitude(distances)
    if largest == np.inf:
        raise not_finite(distances, size, labels)
    return largest


def not_finite(distances: np.ndarray, size: int, labels: Any) -> ValueError:
    """Return an error that names the first pair whose distance is not finite."""
    position = int(np.isfinite(distances).argmin())
    first, second = (name_at(each, labels) for each in pair_at(size, position))
    value = "NA" if np.isnan(distances[position]) else "infinite"
    return ValueError(
        "NA/NaN/Inf in foreign function call: the distance between objects "
        f"{first} and {second} is {value}"
    )
