"""`kNNdist` from R's package dbscan."""

from typing import TYPE_CHECKING, Any, Literal, overload

import numpy as np
import pandas as pd

from .._inputs.aliases import Data
from .._inputs.matrices import Matrix
from .._inputs.points import as_pairs, as_points
from .._rbase.arguments import as_count, as_flag
from .._rbase.arrays import NamedVector
from .._rbase.dist_object import Dist
from ..neighbors.nearest_points import among_objects, among_points

if TYPE_CHECKING:
    pass

BAD_K = "Illegal k: needs to be k>=1!"


@overload
def kNNdist(x: Data, k: int, all: Literal[False] = False) -> NamedVector: ...
@overload
def kNNdist(x: Data, k: int, all: bool) -> pd.DataFrame | Any: ...
def kNNdist(x: Data, k: int, all: bool = False) -> NamedVector | pd.DataFrame:
    """Return each row's distance to its k-th nearest other row.

    Parameters
    ----------
    x
        A finite matrix or data frame, compared by Euclidean distance, or a dist.
    k
        Less than the count of rows. For `dbscan`, use ``minPts - 1``.
    all
        Whether to return a data frame of the distances to neighbours 1…k.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.kNNdist([[0], [1], [3], [7]], k=2)
    [1] 3 2 3 6
    """
    k, every = as_count(k, BAD_K), as_flag(all, "all")
    if isinstance(x, Dist):
        distances, size, names = as_pairs(x, "kNN")
        _require_neighbours(k, size)
        nearest = among_objects(distances, size, k)
    else:
        points, names, _ = as_points(x, "x", "kNN")
        _require_neighbours(k, len(points))
        nearest = among_points(points, k)
    if not every:
        return NamedVector(nearest[:, 0].copy(), names=names)
    nearest.sort()
    return Matrix(nearest, names, np.arange(1, k + 1)).to_frame()


def _require_neighbours(k: int, size: int) -> None:
    if k >= size:
        raise ValueError(f"Not enough neighbors in data set! 'k' is {k}, for {size} rows")
