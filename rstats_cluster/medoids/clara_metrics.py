"""The metrics of `clara`, which scales for NA in its own way at each of three steps."""

from typing import NamedTuple

import numpy as np

from .._runtime.kernel import inline
from .._runtime.lanes import Lanes, sqrt, where
from ..distance.daisy_metrics import interval_metric
from ..distance.metrics import METRICS, Metric

# For "jaccard", a value above this counts as present.
_PRESENT = 0.9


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


_JACCARD = METRICS["binary"]._replace(finish=_unshared)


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
    "jaccard": ClaraMetric(_JACCARD, _JACCARD, _JACCARD),
}


def compared_values(metric: str, x: np.ndarray) -> np.ndarray:
    return np.where(np.isnan(x), np.nan, x > _PRESENT) if metric == "jaccard" else x
