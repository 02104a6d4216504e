"""Checks the distances that a clustering method is given, before any kernel sees them."""

from typing import Any

import numpy as np
import pandas as pd

from .._rbase.arguments import as_flag
from .._rbase.arithmetic.moments import largest_size
from .._rbase.arrays import label_array
from .._rbase.condensed import pair_at
from .._rbase.conditions import warn
from .._rbase.dist_object import Dist, checked_size, object_count, pair_count
from .._rbase.names import held, name_at
from .._runtime.kernel import read_only
from .._runtime.threads import run_slices
from .matrices import as_numeric_matrix
from .tables import as_pandas

_FEWEST_IN_DOUBT = 10  # objects; smaller data resemble distances by chance


def as_condensed(d: Any) -> tuple[np.ndarray, int, np.ndarray | None]:
    """Return the float64 values, object count and labels of a dist or a condensed vector."""
    d = as_pandas(d)
    if isinstance(d, Dist):
        refuse_similarities(d)
        size, labels = checked_size(d.checked()), held(d, "Labels")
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


def refuse_similarities(d: Any) -> None:
    if "simil" in getattr(type(d), "r_class", ()):
        raise TypeError(
            "invalid dissimilarities: these are similarities, so the least alike would count as "
            "the nearest; pass 1 - s, or as_dist(s) for proxy's 1 − |s|"
        )


def holds_distances(x: Any, said: Any, flag: str = "diss") -> bool:
    """Say whether `x` is distances. Unless the caller has `said` so, as in R only a dist is."""
    if said is not None:
        return as_flag(said, flag)
    if isinstance(x, Dist):
        return True
    if form := _form_of_distances(as_pandas(x)):
        warn(
            f"the input is ambiguous: it looks like {form}, but is read as data, as in R. Pass "
            f"{flag}=True if it holds distances, or {flag}=False if it is data"
        )
    return False


def _form_of_distances(x: Any) -> str | None:
    if not isinstance(x, np.ndarray | pd.DataFrame | pd.Series | list | tuple):
        return None
    if (rows := len(x) if getattr(x, "ndim", 1) else 0) < _FEWEST_IN_DOUBT:
        return None
    size = object_count(rows)
    columns = x.shape[1:] if hasattr(x, "shape") else np.shape(np.array(x[0], object))
    condensed = not columns and size >= _FEWEST_IN_DOUBT and pair_count(size) == rows
    if not condensed and columns != (rows,):
        return None
    try:
        values = np.asarray(x, float)
    except (TypeError, ValueError):
        return None  # the caller's reader names the cause
    if (values < 0).any():
        return None
    if condensed:
        return f"the condensed distances of {size} objects"
    symmetric = not values.diagonal().any() and np.allclose(values, values.T, equal_nan=True)
    return f"a square matrix of the distances of {rows} objects" if symmetric else None


def pair_names(size: int, position: int, labels: Any) -> str:
    """Name the two objects of a condensed distance, for a message."""
    return " and ".join(name_at(each, labels) for each in pair_at(size, position))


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
    value = "NA" if np.isnan(distances[position]) else "infinite"
    return ValueError(
        "NA/NaN/Inf in foreign function call: the distance between objects "
        f"{pair_names(size, position, labels)} is {value}"
    )
