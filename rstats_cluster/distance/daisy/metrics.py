"""The metrics of R's cluster package: euclidean, manhattan and Gower's coefficient."""

import functools
import math
from typing import Any

import numpy as np

from ..._rbase.missing import NAN
from ..._runtime.kernel import inline
from ..._runtime.lanes import Lanes, sqrt, where
from ..metrics import Metric, absolute_difference, add, squared_difference


@inline
def scaled_up(total: Lanes, used: Lanes, columns: float, parameters: np.ndarray) -> Lanes:
    # `dist` divides by the inverse ratio, which differs in the last bit.
    return total * (columns / used)


@inline
def _scaled_up_root(total: Lanes, used: Lanes, columns: float, parameters: np.ndarray) -> Lanes:
    return sqrt(scaled_up(total, used, columns, parameters))


INTERVAL_METRICS = {
    "euclidean": Metric(squared_difference, add, _scaled_up_root),
    "manhattan": Metric(absolute_difference, add, scaled_up),
    "SqEuclidean": Metric(squared_difference, add, scaled_up),
}


def interval_metric(name: str, x: np.ndarray) -> Metric:
    """Return one of the `INTERVAL_METRICS` for the rows of `x`."""
    metric = INTERVAL_METRICS[name]
    return _spoilt_by_equal_infinities(metric) if np.isinf(x).any() else metric


@functools.cache
def _spoilt_by_equal_infinities(metric: Metric) -> Metric:
    """Make Inf − Inf turn the distance into NaN, where `dist` would skip the column."""
    plain_term = metric.term

    @inline
    def term(a: float, b: Lanes, parameters: np.ndarray, column: int) -> Any:
        value, weight = plain_term(a, b, parameters, column)
        undefined = (b == a) & (value != value)
        return where(undefined, 0.0, value), where(undefined, NAN, weight)

    return metric._replace(term=term)


@inline
def _unlikeness(a: float, b: Lanes, parameters: np.ndarray, column: int) -> Any:
    """Measurements lie in [0, 1] and categories are whole numbers, so one formula serves both."""
    difference = abs(a - b)
    return where(difference > 1, 1.0, difference), 1.0


@inline
def _gower_term(a: float, b: Lanes, parameters: np.ndarray, column: int) -> Any:
    weight, absent = parameters[2 * column], parameters[2 * column + 1]
    both_absent = b == (absent if a == absent else np.nan)
    return weight * _unlikeness(a, b, parameters, column)[0], where(both_absent, 0.0, weight)


@inline
def _weighted_mean(total: Lanes, used: Lanes, columns: float, parameters: np.ndarray) -> Lanes:
    return where(used == 0, np.nan, total / used)


@inline
def _over_all_weights(total: Lanes, used: Lanes, columns: float, parameters: np.ndarray) -> Lanes:
    return total / parameters[-1]


_GOWER = Metric(_gower_term, add, _weighted_mean, cost=0.2, plain=False)
_COMPLETE_GOWER = Metric(_gower_term, add, _over_all_weights, cost=0.1)
_EVEN_GOWER = Metric(_unlikeness, add, _over_all_weights, cost=0.07)


def gower_metric(
    weights: np.ndarray, asymmetric: np.ndarray, skips: bool
) -> tuple[Metric, np.ndarray]:
    """Return Gower's metric and its parameters, for columns in [0, 1] or of whole-number codes.

    `skips` says whether a pair may skip a column, for an NA or for two absences.
    """
    all_weights = weights.cumsum()[-1]  # in order, as each pair would add them
    parameters = np.empty(2 * len(weights) + 1)
    parameters[:-1:2] = weights
    parameters[1::2] = np.where(asymmetric, 0, math.nan)
    parameters[-1] = all_weights
    if skips or not all_weights:
        return _GOWER, parameters
    return _EVEN_GOWER if (weights == 1).all() else _COMPLETE_GOWER, parameters
