"""The first arguments of the cluster package's methods: data, or else dissimilarities."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from .._inputs.distances import as_condensed, largest_magnitude
from .._inputs.matrices import Matrix, as_numeric_matrix
from .._inputs.variables import read_variables
from .._rbase.arguments import as_flag, match_option
from .._rbase.arithmetic.sums import r_mean
from .._rbase.arrays import NamedVector
from .._rbase.condensed import pair_at
from .._rbase.conditions import warn
from .._rbase.dist_object import Dist
from .._rbase.names import name_at
from ..transform.scale import scale
from .conversion import as_dist
from .daisy.metrics import interval_metric
from .dissimilarity import Dissimilarity
from .pairwise import pairwise

_NOT_DISSIMILARITIES = "'x' is not and cannot be converted to class \"dissimilarity\""
NOT_DATA = "x is not a numeric dataframe or matrix."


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
        return self.data if keep_data is None or as_flag(keep_data, "keep.data") else None


def read_objects(x: Any, diss: Any, metric: Any, stand: Any, caller: Caller) -> Objects:
    """Return finite dissimilarities, computed if `x` is data."""
    stand = as_flag(stand, "stand")
    if isinstance(x, Dist) if diss is None else as_flag(diss, "diss"):
        d, data = given_dissimilarities(x), None
    else:
        name = match_option(metric, caller.metrics, "invalid 'metric'")
        if name != metric and name == "manhattan":
            warn(f'R differs: it takes the abbreviated metric "{metric}" for "euclidean"')
        table = read_table(x)
        data = standardised(table) if stand else table.to_result()
        values = np.asarray(data)
        distances = pairwise(values, interval_metric(name, values), label=caller.name)
        d = Dissimilarity(distances, Size=len(values), Metric=name, Labels=table.row_names)

    distances, size, labels = as_condensed(d)
    largest = largest_magnitude(distances)
    if largest == np.inf:
        position = int(np.isfinite(distances).argmin())
        pair = " and ".join(name_at(each, labels) for each in pair_at(size, position))
        if not np.isnan(distances[position]):
            raise ValueError(
                f"NA/NaN/Inf in foreign function call: {pair} are infinitely far apart"
            )
        if data is None:
            raise ValueError(f"{caller.na_given} Objects {pair} have no dissimilarity")
        raise ValueError(f"{caller.na_computed} Objects {pair} share no column with values")
    return Objects(d, size, largest, data)


def given_dissimilarities(x: Any) -> Dissimilarity:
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


def read_table(x: Any) -> Matrix:
    """Copy the data. As in R, a frame's text and categories count as their codes."""
    if isinstance(x, pd.DataFrame | dict):
        variables = read_variables(x)
        table = Matrix(variables.values, variables.row_names, variables.column_names)
    else:
        table = as_numeric_matrix(x, refuse_text=NOT_DATA)
        table = table._replace(values=table.values.copy())
    infinite = np.isinf(table.values)
    if infinite.any():
        place = table.place(*np.argwhere(infinite)[0])
        raise ValueError(f"NA/NaN/Inf in foreign function call: {place} is infinite")
    return table


def standardised(table: Matrix) -> Any:
    """Centre and divide by the mean absolute deviation, so that a constant column turns NA."""
    spreads = [r_mean(abs(x - r_mean(x, na_rm=True)), na_rm=True) for x in table.values.T]
    divisors = NamedVector(spreads, names=table.column_names)
    return scale(table.to_result(), scale=divisors)
