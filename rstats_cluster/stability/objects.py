"""The objects that are resampled: rows of data, or objects with distances between them."""

import functools
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from .._inputs.distances import as_condensed, holds_distances, largest_finite, refuse_similarities
from .._inputs.matrices import Matrix, as_numeric_matrix
from .._inputs.tables import as_pandas, as_table
from .._rbase.condensed import lower_triangle, to_square
from .._rbase.dist_object import Dist
from .._rbase.names import numbered
from ..distance.conversion import as_dist
from ..distance.dist import dist


class Subsets:
    """Gives a clustering method copies of any subset, as a matrix, a frame or a dist.

    With `as_given`, a frame stays as it is, whatever its columns hold.
    """

    def __init__(self, x: Any, distances: Any, as_given: bool = False) -> None:
        x = as_pandas(x)
        refuse_similarities(x)
        self.distances = holds_distances(x, distances, "distances")
        self._frame = None
        if self.distances:
            self._dist = x if isinstance(x, Dist) else as_dist(x)
            _, self.count, self.names = as_condensed(self._dist)
        elif as_given and isinstance(x, pd.DataFrame | Mapping):
            self._frame = as_table(x)
            self.count = len(self._frame)
        else:
            table = as_numeric_matrix(x, refuse_text="the data must be numeric")
            self.table = table._replace(values=np.ascontiguousarray(table.values))
            self.count, self.names = len(table.values), table.row_names

    @functools.cached_property
    def square(self) -> np.ndarray:
        """All the distances, which for rows of data are Euclidean."""
        values, count, _ = as_condensed(self._dist if self.distances else dist(self.table.values))
        largest_finite(values, count, self.names)
        return to_square(values, count)

    def take(self, rows: np.ndarray, named: bool) -> Any:
        if self._frame is not None:
            return self._frame.take(rows)
        names = self.names[rows] if named and self.names is not None else None
        if self.distances:
            part = lower_triangle(self.square.take(rows, axis=0).take(rows, axis=1))
            return Dist(part, Size=len(rows), Labels=names)
        values = self.table.values.take(rows, axis=0)
        if not named or (names is None and self.table.column_names is None):
            return values
        return Matrix(values, names, self.table.column_names).to_frame()

    def whole(self) -> Any:
        """Return all the objects. As in R, those of a dist are numbered if they have no labels."""
        if not self.distances:
            return self.take(np.arange(self.count), True)
        labels = numbered(self.names, self.count)
        return Dist(np.array(self._dist, float), Size=self.count, Labels=labels)
