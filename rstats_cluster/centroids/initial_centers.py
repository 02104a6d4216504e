"""Turns the `centers` and `nstart` of `kmeans` into starts."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from .._rbase.arguments import as_count
from .._runtime.kernel import read_only
from .._runtime.memory import require_memory
from ..rng.sampling import draw_rows
from .distinct import distinct_rows
from .starts import HARTIGAN_WONG, Algorithm, Starts

BAD_K = "number of cluster centres must lie between 1 and nrow(x)"


def is_count(centers: Any) -> bool:
    """As in R, any single value is k, even a 1 × 1 matrix."""
    if isinstance(centers, int | Mapping):
        return isinstance(centers, int)
    # Rows of unequal length become objects here, and get their error when they are coerced.
    return np.size(np.array(centers, object) if isinstance(centers, list | tuple) else centers) == 1


def given_start(shape: tuple[int, ...], centers: np.ndarray) -> Starts:
    k, columns = centers.shape
    distinct = distinct_rows(centers)
    if len(distinct) < k:
        repeat = np.setdiff1d(np.arange(k), distinct)[0] + 1
        raise ValueError(
            f"initial centers are not distinct: centre {repeat} repeats an earlier one"
        )
    if k > shape[0]:
        raise ValueError(f"more cluster centers than data points: {k} for {shape[0]} rows")
    if columns != shape[1]:
        raise ValueError(
            "must have same number of columns in 'x' and 'centers': "
            f"they have {shape[1]} and {columns}"
        )
    if k == 0:
        raise ValueError(f"{BAD_K}: 'centers' has no rows")
    return Starts(read_only(centers), distinct.reshape(1, k))


def random_starts(
    rows: Any,
    centers: Any,
    nstart: Any,
    method: Algorithm,
    find_distinct: Callable[[Any], Any] = distinct_rows,
) -> Starts:
    """Draw as R does. `rows` and its distinct positions need only a length and array indexing."""
    k = as_count(
        centers, BAD_K if centers is not None else "'centers' must be a number or a matrix"
    )
    nstart = as_count(nstart, "'nstart' must be positive")
    if nstart == 1:
        if k > len(rows):
            raise ValueError(
                "cannot take a sample larger than the population when 'replace = FALSE': "
                f"{k} centres from {len(rows)} rows"
            )
        chosen = draw_rows(len(rows), k)
        if len(set(map(bytes, rows[chosen[0]] + 0.0))) == k:  # −0 becomes 0
            return Starts(rows, chosen)
    distinct = find_distinct(rows)
    if k > len(distinct):
        raise ValueError(
            f"more cluster centers than distinct data points. There are {len(distinct)} distinct "
            f"rows for {k} centres"
        )
    if 1 < k == len(rows) and method is HARTIGAN_WONG:
        nstart = 1  # R refuses the first start, and so draws no more
    require_memory(16 * nstart * (k + 2), f"{nstart:,} starts", "lower 'nstart'")
    return Starts(rows, distinct[draw_rows(len(distinct), k, nstart)])
