"""`kNNdist` and `kNNdistplot` from R's package dbscan."""

from typing import TYPE_CHECKING, Any

import numpy as np

from .._rbase.arguments import as_count, as_flag
from .._rbase.arrays import NamedVector
from .._rbase.coercion import Matrix, as_numeric_vector
from .._rbase.dist_object import Dist
from .inputs import as_pairs, as_points
from .nearest import among_objects, among_points

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_BAD_K = "Illegal k: needs to be k>=1!"


def kNNdist(x: Any, k: int, all: bool = False) -> Any:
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
    k, every = as_count(k, _BAD_K), as_flag(all, "all")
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


def kNNdistplot(
    x: Any,
    k: Any = None,
    minPts: Any = None,
    *,
    main: str | None = None,
    ax: "Axes | None" = None,
) -> "Axes":
    """Draw the sorted `kNNdist`. The height of the curve's knee is a good `eps` for `dbscan`.

    Parameters
    ----------
    x
        A finite matrix or data frame, or a dist.
    k, minPts
        Give one of them: `minPts` stands for ``k + 1``. Several values draw several curves.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.kNNdistplot(rs.data("ruspini"), minPts=5).get_ylabel()
    '4-NN distance'
    """
    from ..plotting.density import plot_knn_distances

    if (k is None) == (minPts is None):
        raise TypeError("k or minPts need to be specified. Give one of them, not both")
    given = as_numeric_vector(minPts if k is None else k, _BAD_K) - (k is None)
    ks = [as_count(each, _BAD_K) for each in given.tolist()]
    distances = kNNdist(x, max(ks, default=0), all=True).to_numpy()
    return plot_knn_distances(distances[:, np.subtract(ks, 1)], ks, ax, main)


def _require_neighbours(k: int, size: int) -> None:
    if k >= size:
        raise ValueError(f"Not enough neighbors in data set! 'k' is {k}, for {size} rows")
