"""The metrics of `clara`, which scales for NA in its own way at each of three steps."""

from typing import Any, NamedTuple

import numpy as np

from .._runtime.kernel import inline
from .._runtime.lanes import Lanes, sqrt, where
from ..distance.daisy.metrics import interval_metric
from ..distance.metrics import METRICS, Metric

# For "jaccard", a value above this counts as present.
_PRESENT = 0.9
_ONE_COLUMN = 2.0**-26
_presence_term = METRICS["binary"].term


@inline
def _scaled(total: Lanes, used: Lanes, columns: float, parameters: np.ndarray) -> Lanes:
    """The only parameter is `correct_d`."""
    return total * (columns / used) if parameters[0] else total * (used / columns)


@inline
def _scaled_root(total: Lanes, used: Lanes, columns: float, parameters: np.ndarray) -> Lanes:
    return _scaled(sqrt(total), used, columns, parameters)


@inline
def _unshared(total: Lanes, used: Lanes, columns: float, parameters: np.ndarray) -> Lanes:
    # `dist` takes the share that differs, which differs in the last bit.
    return where(used > 0, 1 - (used - total) / used, 0.0)


@inline
def _counted_presence(a: float, b: Lanes, parameters: np.ndarray, column: int) -> Any:
    """The weight's fraction counts the usable columns, beside those with something present."""
    value, weight = _presence_term(a, b, parameters, column)
    return value, weight + _ONE_COLUMN


@inline
def _scaled_unshared(total: Lanes, used: Lanes, columns: float, parameters: np.ndarray) -> Lanes:
    present = (used + 2.0**52) - 2.0**52  # rounds the fraction away
    distance = _unshared(total, present, columns, parameters)
    return _scaled(distance, (used - present) / _ONE_COLUMN, columns, parameters)


_JACCARD = METRICS["binary"]._replace(finish=_unshared)
_SCALED_JACCARD = _JACCARD._replace(term=_counted_presence, finish=_scaled_unshared)


class ClaraMetric(NamedTuple):
    """How rows are compared within a sample, to score its medoids, and to label them at the end."""

    sampling: Metric
    scoring: Metric
    labelling: Metric
    scores_squares: bool = False


def _interval(name: str) -> ClaraMetric:
    metric, squares = interval_metric(name, np.empty(0)), name == "euclidean"
    labelling = metric._replace(finish=_scaled_root if squares else _scaled)
    return ClaraMetric(metric, metric._replace(finish=_scaled), labelling, squares)


CLARA_METRICS = {
    "euclidean": _interval("euclidean"),
    "manhattan": _interval("manhattan"),
    "jaccard": ClaraMetric(_JACCARD, _SCALED_JACCARD, _SCALED_JACCARD),
}


def compared_values(metric: str, x: np.ndarray) -> np.ndarray:
    return np.where(np.isnan(x), np.nan, x > _PRESENT) if metric == "jaccard" else x
