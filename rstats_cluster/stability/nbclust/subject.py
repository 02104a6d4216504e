"""The data or distances that `NbClust` is given."""

from typing import Any

import numpy as np

from ..._inputs.distances import as_condensed, not_finite
from ..._inputs.magnitudes import largest_allowed
from ..._inputs.matching import warn_if_reordered
from ..._inputs.matrices import Matrix, as_numeric_matrix
from ..._rbase.arguments import match_option
from ..._rbase.arrays import NamedVector
from ..._rbase.conditions import warn
from ..._rbase.names import name_at, names_at, unnamed
from ...distance.dist import dist, metric_inputs
from ...distance.metrics import METRICS
from ...distance.strips import Strips, condensed_strips, data_strips
from ...hierarchy.hclust import hclust
from ...validation.indices.inputs import read_distances
from .partitions import Partitions, by_cutting, by_kmeans

_MINKOWSKI_POWER = 2
_REFERENCE_ITERATIONS = 100


class Subject:
    """`count` objects: the complete rows `x` of the data, or distances, or both."""

    def __init__(self, data: Any, diss: Any, distance: str | None) -> None:
        if distance is not None:
            distance = match_option(distance, tuple(METRICS), "{problem} distance")
        if diss is not None and distance is not None:
            raise ValueError(
                "dissimilarity matrix and distance are both not null: pass distance=None"
            )
        if diss is None and distance is None:
            raise ValueError("dissimilarity matrix and distance are both NULL: give one of them")
        if data is None and diss is None:
            raise ValueError("Data matrix is needed: give 'data', or else 'diss'")
        self.has_data, self._distance = data is not None, distance or ""
        self._data = _complete_rows(data) if self.has_data else Matrix(np.empty((0, 0)))
        self.x = np.ascontiguousarray(self._data.values)
        self.count, self._given, self._labels = len(self.x), None, self._data.row_names
        if diss is not None:
            self._given, self.count, labels, _ = read_distances(diss)
            if self.has_data and self.count != len(self.x):
                raise ValueError(
                    f"'diss' is of {self.count} objects, but 'data' has {len(self.x)} complete rows"
                )
            warn_if_reordered(NamedVector(np.empty(self.count), names=labels), self._labels, "diss")
            self._labels = unnamed(self._labels) if labels is None else labels

    def names(self, method: str) -> np.ndarray | None:
        names = self._data.row_names if method == "kmeans" else self._labels
        return None if names is None else names.copy()

    def partitions(self, method: str) -> Partitions:
        if method == "kmeans":
            return by_kmeans(self.x)
        if self._given is not None:
            return by_cutting(hclust(self._given, method))
        return by_cutting(hclust(dist(self.x, self._distance), method, overwrite=True))

    def strips(self) -> Strips:
        if self._given is not None:
            return condensed_strips(self._given, self.count)
        return data_strips(*metric_inputs(Matrix(self.x), self._distance, _MINKOWSKI_POWER))

    def not_finite(self) -> ValueError:
        """Name the pair of rows whose distance is undefined."""
        return not_finite(as_condensed(dist(self.x, self._distance))[0], self.count, self._labels)


def reference_partitions(method: str, reference: np.ndarray) -> Partitions:
    """Cluster the reference data of the gap statistic, always by Euclidean distance."""
    if method == "kmeans":
        return by_kmeans(reference, _REFERENCE_ITERATIONS)
    return by_cutting(hclust(dist(reference), method, overwrite=True))


def _complete_rows(data: Any) -> Matrix:
    matrix = as_numeric_matrix(data, refuse_text="requires numeric/complex matrix/vector arguments")
    if not matrix.values.shape[1]:
        raise ValueError("'data' has no columns")
    incomplete = np.isnan(matrix.values).any(axis=1)
    if not incomplete.any():
        largest_allowed(matrix, "data", matrix.values.size)
        return matrix
    # Check before rows are dropped, so that an error counts them as the caller does.
    filled = np.where(incomplete[:, None], 0, matrix.values)
    largest_allowed(matrix._replace(values=filled), "data", filled.size)
    warn(
        f"rows with NA are dropped, as in R: {incomplete.sum()} of {len(incomplete)}, starting "
        f"with row {name_at(int(incomplete.argmax()), matrix.row_names)}"
    )
    kept = np.flatnonzero(~incomplete)
    return Matrix(matrix.values[kept], names_at(matrix.row_names, kept), matrix.column_names)
