"""The first arguments of the cluster package's methods: data, or else dissimilarities."""

from typing import Any, NamedTuple

import numpy as np

from .._inputs.distances import (
    as_condensed,
    holds_distances,
    largest_magnitude,
    pair_names,
    refuse_similarities,
)
from .._inputs.matrices import Matrix
from .._inputs.observations import read_coded, refuse_infinite
from .._inputs.tables import as_table
from .._rbase.arguments import as_flag, match_option
from .._rbase.arithmetic.sums import r_mean
from .._rbase.arrays import NamedVector
from .._rbase.conditions import warn
from .._rbase.dist_object import Dist
from ..transform.scale import scale
from .conversion import as_dist
from .daisy.metrics import interval_metric
from .dissimilarity import Dissimilarity
from .pairwise import pairwise

_NOT_DISSIMILARITIES = "'x' is not and cannot be converted to class \"dissimilarity\""


class Caller(NamedTuple):
    """A method's name, how R's error for an NA dissimilarity starts in it, and its metrics."""

    name: str
    na_given: str
    na_computed: str
    metrics: tuple[str, ...] = ("euclidean", "manhattan")


class Objects(NamedTuple):
    """What is to be clustered. Given dissimilarities are the caller's memory: never write."""

    diss: Dissimilarity
    size: int
    largest: float  # the largest magnitude in `diss`
    data: Any  # None if dissimilarities were given

    def kept_diss(self, keep_diss: Any) -> Dissimilarity | None:
        """Return a copy for the result, which by default has one below 100 objects."""
        keep = self.size < 100 if keep_diss is None else as_flag(keep_diss, "keep.diss")
        return self.diss.copy() if keep else None

    def kept_data(self, keep_data: Any) -> Any:
        if self.data is None or not (keep_data is None or as_flag(keep_data, "keep.data")):
            return None
        return with_na_for_nan(self.data)


def with_na_for_nan(data: Any) -> Any:
    """Change our copy of the data as R does before it keeps them in a result."""
    if (missing := np.isnan(np.asarray(data))).any():
        data[missing] = np.nan
    return data


def read_objects(x: Any, diss: Any, metric: Any, stand: Any, caller: Caller) -> Objects:
    """Return finite dissimilarities, computed if `x` is data."""
    stand = as_flag(stand, "stand")
    if holds_distances(x, diss):
        d, data = given_dissimilarities(x), None
    else:
        name = match_option(metric, caller.metrics, "invalid 'metric'")
        if name != metric and name == "manhattan":
            warn(f'R differs: it takes the abbreviated metric "{metric}" for "euclidean"')
        table = read_coded(x).matrix
        refuse_infinite(table)
        data = standardised(table) if stand else table.to_result()
        values = np.asarray(data)
        distances = pairwise(values, interval_metric(name, values), label=caller.name)
        d = Dissimilarity(distances, Size=len(values), Metric=name, Labels=table.row_names)

    distances, size, labels = as_condensed(d)
    largest = largest_magnitude(distances)
    if largest == np.inf:
        position = int(np.isfinite(distances).argmin())
        pair = pair_names(size, position, labels)
        if not np.isnan(distances[position]):
            raise ValueError(
                f"NA/NaN/Inf in foreign function call: {pair} are infinitely far apart"
            )
        if data is None:
            raise ValueError(f"{caller.na_given} Objects {pair} have no dissimilarity")
        raise ValueError(f"{caller.na_computed} Objects {pair} share no column with values")
    return Objects(d, size, largest, data)


def given_dissimilarities(x: Any) -> Dissimilarity:
    x = as_table(x)
    refuse_similarities(x)
    if not isinstance(x, Dist) and np.ndim(x) == 2:
        if np.shape(x)[0] != np.shape(x)[1]:
            raise ValueError(f"{_NOT_DISSIMILARITIES}: its shape {np.shape(x)} is not square")
        x = as_dist(x)
    try:
        values, size, labels = as_condensed(np.atleast_1d(x) if np.isscalar(x) else x)
    except (TypeError, ValueError) as error:
        raise type(error)(f"{_NOT_DISSIMILARITIES}: {error}") from None
    d = Dissimilarity(values, **(vars(x) if isinstance(x, Dist) else {}))
    d.Size, d.Labels, d.Metric = size, labels, d.Metric or "unspecified"
    return d


def standardised(table: Matrix) -> Any:
    """Centre and divide by the mean absolute deviation, so that a constant column turns NA."""
    spreads = [r_mean(abs(x - r_mean(x, na_rm=True)), na_rm=True) for x in table.values.T]
    divisors = NamedVector(spreads, names=table.column_names)
    return scale(table.to_result(), scale=divisors)
