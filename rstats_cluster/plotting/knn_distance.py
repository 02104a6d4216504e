"""`kNNdistplot` from R's package dbscan."""

from typing import TYPE_CHECKING, Any

import numpy as np

from .._inputs.matrices import as_numeric_vector
from .._rbase.arguments import as_count
from ..density.knn_distance import BAD_K, kNNdist

if TYPE_CHECKING:
    from matplotlib.axes import Axes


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
    from .density import plot_knn_distances

    if (k is None) == (minPts is None):
        raise TypeError("k or minPts need to be specified. Give one of them, not both")
    given = as_numeric_vector(minPts if k is None else k, BAD_K) - (k is None)
    ks = [as_count(each, BAD_K) for each in given.tolist()]
    distances = kNNdist(x, max(ks, default=0), all=True).to_numpy()
    return plot_knn_distances(distances[:, np.subtract(ks, 1)], ks, ax, main)
