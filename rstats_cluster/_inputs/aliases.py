"""Names for the kinds of argument that public functions take, for editors and type checkers."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, Protocol, TypeAlias

import numpy as np


class SupportsArray(Protocol):
    """An array, or a table or column of pandas, polars, pyarrow, xarray or Dask."""

    def __array__(self) -> np.ndarray: ...


class Sparse(Protocol):
    """A SciPy sparse matrix."""

    def toarray(self) -> np.ndarray: ...


class Lazy(Protocol):
    """A polars query."""

    def collect(self) -> Any: ...


Number: TypeAlias = float | np.integer | np.floating
Vector: TypeAlias = SupportsArray | Sequence[Any]
Numbers: TypeAlias = Number | Vector

# Rows of data, or a vector as one column. A mapping holds columns.
Data: TypeAlias = Vector | Sparse | Lazy | Mapping[Any, Any]

# A dist, or its values as a condensed vector.
Distances: TypeAlias = Vector

# One value for each column of the data: by name if it has names, and otherwise in order.
PerColumn: TypeAlias = Numbers | Mapping[Hashable, Any]

# Each object's cluster, or a fit that holds them.
Clusters: TypeAlias = Vector | Mapping[str, Any]

# A result of `hclust`, `agnes` or `diana`, a dendrogram, or SciPy's linkage matrix.
Tree: TypeAlias = Mapping[str, Any] | SupportsArray
