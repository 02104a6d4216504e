"""How good the partitions into 1, 2, … clusters are, by the measures of `fviz_nbclust`."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from .._inputs.aliases import Data
from .._inputs.distances import largest_finite
from .._inputs.matching import warn_if_reordered
from .._inputs.matrices import as_numeric_matrix
from .._inputs.tables import as_table
from .._rbase.arithmetic.running_sum import ZERO, Total, add_elements, rounded_sum
from .._rbase.arithmetic.sums import r_mean, r_sum
from .._rbase.condensed import row_origin
from .._runtime.kernel import kernel, read_only
from .._runtime.memory import require_memory
from ..distance.conversion import condensed_from_any
from ..distance.dist import dist
from ..distance.metrics import METRICS
from ..distance.strips import Strips, condensed_strips, data_strips
from ..rng.stream import spans
from .gap.clusterers import partitions_by
from .gap.dispersion import within_squares
from .silhouette import widths_of_each


def curve(
    x: Data,
    function: Callable[..., Any],
    measure: str,
    diss: Data | None,
    most: int,
    keywords: Mapping[str, Any],
) -> np.ndarray:
    """Return the "wss" or the mean "silhouette" for k = 1…`most`, by `diss` or else Euclid."""
    x = as_table(x)
    data = np.ascontiguousarray(as_numeric_matrix(x, refuse_text="'x' must be numeric").values)
    require_memory(48 * most * len(data), f"{most:,} partitions", "lower 'k_max'")
    if diss is None and measure == "wss" and not np.isfinite(data).all():
        diss = dist(x)
    distances = None if diss is None else _checked_distances(diss, x, len(data))
    if measure == "silhouette":
        labels = partitions_by(function, data, range(2, most + 1), keywords)
        if distances is None:
            return _mean_widths(labels, data_strips(data, METRICS["euclidean"]))
        return _mean_widths(labels, condensed_strips(distances, len(data)))
    labels = partitions_by(function, data, range(1, most + 1), keywords)
    if distances is None:
        return within_squares(data, labels)
    return np.array([_within_squares(distances, each) for each in labels])


def _checked_distances(diss: Any, x: Any, count: int) -> np.ndarray:
    distances, size, names = condensed_from_any(diss)
    if size != count:
        raise ValueError(f"'diss' compares {size} objects, but 'x' has {count} rows")
    warn_if_reordered(x, names, "x")
    largest_finite(distances, size, names)
    return read_only(distances)


def _mean_widths(labels: np.ndarray, strips: Strips) -> np.ndarray:
    means = [
        np.nan if each is None else r_mean(each.widths) for each in widths_of_each(labels, strips)
    ]
    return np.array([0, *means])


def _within_squares(distances: np.ndarray, labels: np.ndarray) -> float:
    sums, terms = [], np.empty(len(labels))
    for label in np.unique(labels):
        members, total = np.flatnonzero(labels == label), ZERO
        for start, stop in spans(len(members), 2 * len(members)):
            total = _add_squares(total, distances, members, start, stop, terms)
        sums.append(rounded_sum(total) / len(members))
    return r_sum(np.array(sums))


@kernel
def _add_squares(
    total: Total,
    distances: np.ndarray,
    members: np.ndarray,
    start: int,
    stop: int,
    terms: np.ndarray,  # room for one for each object
) -> Total:
    for place in range(start, stop):
        origin, later = row_origin(len(terms), members[place]), members[place + 1 :]
        for i in range(len(later)):
            terms[i] = distances[origin + later[i]] * distances[origin + later[i]]
        total = add_elements(total, terms, len(later))
    return total
