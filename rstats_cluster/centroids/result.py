"""R's `kmeans` class and its methods."""

from typing import Any, ClassVar

import numpy as np
import pandas as pd

from .. import plotting
from .._inputs.dask_collections import is_dask, lazy_text
from .._rbase.arguments import match_arg
from .._rbase.arrays import NamedVector
from .._rbase.frames import axis_names, labelled_frame
from .._rbase.lazy_method import lazy_method
from .._rbase.names import held, renamed
from .._rbase.printing.print_r import to_text
from .._rbase.result import RList
from .._rbase.shapes import Clusters, Numbers
from .partition import NOT_CONVERGED


class Kmeans(RList):
    """A partition around k means.

    Attributes
    ----------
    cluster
        Each row's cluster, from 1. It is lazy if the data were a Dask collection.
    centers
        The means, indexed 1…k.
    totss, withinss, tot_withinss, betweenss
        Sums of squares: about the grand mean, within each cluster, their sum, and the difference.
    size
        Each cluster's count of rows.
    iter, ifault
        The count of iterations, and R's code for how they ended: 0 or None if they converged,
        2 if they ran out, 4 if a quick-transfer stage did.
    """

    r_class: ClassVar[tuple[str, ...]] = ("kmeans",)
    r_names = (
        *("cluster", "centers", "totss", "withinss", "tot.withinss", "betweenss"),
        *("size", "iter", "ifault"),
    )
    r_shapes = {
        "centers": Numbers("k", "p"),
        "cluster": Clusters("n", of="k", named=True),
        "withinss": Numbers("k"),
        "size": Numbers("k"),
        **dict.fromkeys(("totss", "tot.withinss", "betweenss"), Numbers()),
        "ifault": Numbers(optional=True),
    }

    cluster: NamedVector
    centers: pd.DataFrame
    totss: float
    withinss: np.ndarray
    tot_withinss: float
    betweenss: float
    size: np.ndarray
    iter: int
    ifault: int | None

    _prediction: NamedVector

    plot = lazy_method(lambda: plotting.plot_kmeans)

    def to_text(self, digits: int = 7) -> str:
        explained = f"{100 * self.betweenss / self.totss:5.1f}" if self.totss else "  NaN"
        sizes = ", ".join(map(str, self.size))
        lines = [
            f"K-means clustering with {len(self.size)} clusters of sizes {sizes}",
            "\nCluster means:",
            to_text(self.centers, digits),
            "\nClustering vector:",
            lazy_text(self.cluster) if is_dask(self.cluster) else to_text(self.cluster, digits),
            "\nWithin cluster sum of squares by cluster:",
            to_text(self.withinss, digits),
            f" (between_SS / total_SS = {explained} %)",
            "\nAvailable components:\n",
            to_text(self.keys()),
        ]
        if self.ifault == NOT_CONVERGED:
            lines.append("Warning: did *not* converge in specified number of iterations")
        return "\n".join(lines)

    def _adopt_parts(self) -> None:
        if isinstance(centers := self.get("centers"), pd.DataFrame):
            numbers = pd.RangeIndex(1, len(centers) + 1)
            if centers.index.equals(numbers.astype(str)):
                centers.index = numbers


def fitted(object: Kmeans, method: str = "centers") -> Any:
    """Return each row's centre ("centers") or its cluster ("classes") from a `kmeans` result.

    The centres have the index of the data, so ``x - fitted(fit)`` gives the residuals.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.print_r(rs.fitted(rs.kmeans([0, 4, 7], [2, 7])))
      [,1]
    1  0.0
    2  5.5
    2  5.5
    """
    if not isinstance(object, Kmeans):
        raise TypeError(f"fitted() takes the result of kmeans(), not {type(object).__name__}")
    object = object.checked()
    if match_arg(method, ("centers", "classes")) == "classes":
        return object.cluster.copy()
    if is_dask(object.cluster):
        from ..distributed.rowwise import rows_of_clusters

        return rows_of_clusters(pd.DataFrame(object.centers), object.cluster)
    cluster, centers = np.asarray(object.cluster), pd.DataFrame(object.centers)
    if not np.isin(cluster, np.arange(1, len(centers) + 1)).all():
        raise ValueError(f"subscript out of bounds: 'cluster' must lie in 1…{len(centers)}")
    positions = cluster.astype(int) - 1
    rows = renamed(held(object.cluster, "names"), np.array(centers.index)[positions])
    return labelled_frame(centers.to_numpy()[positions], rows, axis_names(centers, 1))
