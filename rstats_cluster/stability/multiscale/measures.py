"""The distances between columns that `pvclust` offers, over any sample of the rows."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import pandas as pd

from ..._inputs.aliases import Distances
from ..._inputs.distances import as_condensed
from ..._inputs.matrices import Matrix, as_numeric_matrix
from ..._inputs.tables import as_table
from ..._rbase.condensed import lower_triangle
from ..._rbase.conditions import warn
from ..._rbase.dist_object import Dist
from ..._rbase.names import name_at
from ...distance.dist import dist, match_method, metric_inputs
from ...distance.metrics import METRICS, PRODUCTS
from ...distance.pairwise import pairwise
from ...transform.correlation.cor import cor, match_use
from .estimates import Estimator

DistanceFunction: TypeAlias = Callable[[Any], Distances]

_OWN_METHODS = "correlation", "abscor", "uncentered"


class Measure(NamedTuple):
    rows: int
    whole: Dist  # over all rows
    of_sample: Callable[[np.ndarray], np.ndarray]  # takes positions from 0
    estimator: Estimator | None = None


def read_measure(data: Any, method: str | DistanceFunction, use: str) -> Measure:
    if callable(method):
        return _by_function(as_table(data), method)
    matrix = as_numeric_matrix(data, refuse_text="'x' must be numeric")
    if (columns := matrix.values.shape[1]) < 2:
        raise ValueError(f"must have n >= 2 objects to cluster: the data have {columns} column(s)")
    for name in _OWN_METHODS:
        if isinstance(method, str) and method and name.startswith(method):
            return _uncentred(matrix) if name == "uncentered" else _correlation(matrix, name, use)
    return _by_dist(matrix, match_method(method))


def _labelled(distances: np.ndarray, data: Matrix, method: str) -> Dist:
    return Dist(distances, Size=data.values.shape[1], Labels=data.column_names, method=method)


def _correlation(data: Matrix, name: str, use: str) -> Measure:
    values, use, unsigned = data.values, match_use(use), name == "abscor"

    def between(table: Any) -> np.ndarray:
        r = lower_triangle(np.asarray(cor(table, use=use)))
        return 1 - (abs(r) if unsigned else r)

    whole = _labelled(between(data.to_result()), data, name)
    estimator = Estimator.of(values, by_pairs=use == "pairwise.complete.obs", unsigned=unsigned)
    return Measure(len(values), whole, lambda rows: between(values[rows]), estimator)


def _uncentred(data: Matrix) -> Measure:
    values, missing = data.values, np.isnan(data.values).any(axis=1)
    if missing.any():
        first = name_at(int(missing.argmax()), data.row_names)
        warn(f"Rows including NAs were omitted: the first is row {first}")

    def of_sample(rows: np.ndarray) -> np.ndarray:
        sample = values[rows[~missing[rows]]]
        with np.errstate(all="ignore"):
            squares = (sample * sample).sum(axis=0)
            lengths = np.sqrt(lower_triangle(np.outer(squares, squares)))
            return 1 - pairwise(sample.T, PRODUCTS) / lengths

    whole = _labelled(of_sample(np.arange(len(values))), data, "uncentered")
    return Measure(len(values), whole, of_sample, Estimator.of(values, centred=False))


def _by_dist(data: Matrix, method: str) -> Measure:
    turned = data.transposed()
    whole = _labelled(np.asarray(dist(turned.to_result(), method)), data, method)
    if method not in METRICS:
        return Measure(len(data.values), whole, lambda rows: dist(turned.values[:, rows], method))
    values, metric, parameters = metric_inputs(turned, method, 2)
    values = np.ascontiguousarray(values)
    return Measure(
        len(data.values), whole, lambda rows: pairwise(values.take(rows, 1), metric, parameters)
    )


def _by_function(table: Any, function: DistanceFunction) -> Measure:
    if not isinstance(table, pd.DataFrame):
        table = as_numeric_matrix(table, refuse_text="'x' must be numeric").to_result()
    given = function(table.copy())
    distances, size, labels = as_condensed(given)

    def of_sample(rows: np.ndarray) -> np.ndarray:
        sampled, count, _ = as_condensed(function(table.take(rows, axis=0)))
        if count != size:
            raise ValueError(
                f"'method_dist' must compare the columns: it gave distances between {size} "
                f"objects for the data, and {count} for a sample of {len(rows)} rows"
            )
        return sampled

    whole = Dist(distances, Size=size, Labels=labels, method=getattr(given, "method", None))
    return Measure(len(table), whole, of_sample)
