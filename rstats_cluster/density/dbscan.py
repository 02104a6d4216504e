"""`dbscan` from R's package of that name, its result and its `predict` method."""

from typing import Any

import numpy as np
import pandas as pd

from .. import plotting
from .._inputs.aliases import Data, Vector
from .._inputs.matching import columns_by_name, warn_if_reordered
from .._inputs.matrices import as_numeric_vector
from .._inputs.points import as_pairs, as_points, require_rows
from .._rbase.arguments import as_count, as_flag, as_number
from .._rbase.arrays import NamedVector
from .._rbase.conditions import warn
from .._rbase.dist_object import Dist
from .._rbase.generics import predict
from .._rbase.lazy_method import lazy_method
from .._rbase.printing.layout import vector_text
from .._rbase.printing.number_format import format_number
from .._rbase.result import RList
from .._rbase.shapes import Flags, Numbers, Text
from ..neighbors.nearest_points import nearest_within
from .pair_regions import label_objects
from .regions import label_points


class Dbscan(RList):
    """Dense regions and the noise between them.

    Attributes
    ----------
    cluster
        Each row's cluster, from 1, or 0 for noise.
    eps, minPts, borderPoints
        The arguments of the fit.
    metric
        The name of the distance, or "unknown".
    """

    r_class = ("dbscan_fast", "dbscan")
    r_storage = {"minPts": "double"}
    r_names = ("cluster", "eps", "minPts", "metric", "borderPoints")
    r_shapes = {
        "cluster": Numbers("n"),
        "eps": Numbers(),
        "minPts": Numbers(),
        "metric": Text(),
        "borderPoints": Flags(),
    }

    cluster: np.ndarray
    eps: float
    minPts: float
    metric: str
    borderPoints: bool

    _prediction: NamedVector

    def to_text(self, digits: int = 7) -> str:
        labels, sizes = np.unique(self.cluster, return_counts=True)
        eps, least = format_number(self.eps, 15), format_number(self.minPts, 15)
        border = "TRUE" if self.borderPoints else "FALSE"
        return "\n".join(
            [
                f"DBSCAN clustering for {len(self.cluster)} objects.",
                f"Parameters: eps = {eps}, minPts = {least}",
                f"Using {self.metric} distances and borderpoints = {border}",
                f"The clustering contains {np.count_nonzero(labels)} cluster(s) and "
                f"{sizes[labels == 0].sum()} noise points.\n",
                vector_text(sizes, labels),
                f"\nAvailable fields: {', '.join(self)}",
            ]
        )

    plot = lazy_method(lambda: plotting.plot_dbscan)


def dbscan(
    x: Data, eps: float, minPts: int = 5, weights: Vector | None = None, borderPoints: bool = True
) -> Dbscan:
    """Find clusters as connected dense regions, leaving the other rows as noise.

    Parameters
    ----------
    x
        A finite matrix or data frame, compared by Euclidean distance, or a dist.
    eps
        The radius of a row's neighbourhood, which includes its edge and the row itself.
    minPts
        The count of rows, or their total weight, that makes a neighbourhood's centre a core row.
    weights
        One number for each row, by position.
    borderPoints
        Whether the other rows in a core row's neighbourhood join its cluster. One that could
        join several takes the lowest-numbered.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.dbscan([[0], [1], [2], [6], [10], [11]], eps=1, minPts=2).cluster
    array([1, 1, 1, 0, 2, 2])
    """
    radius = _as_radius(eps)
    least = as_count(minPts, "minPts need to be a single integer >=0.", minimum=0)
    with_border = as_flag(borderPoints, "borderPoints")
    if isinstance(x, Dist):
        distances, size, names = as_pairs(x, "frNN")
        require_rows(size)
        weights = _as_weights(weights, size, names)
        cluster = label_objects(distances, size, radius, least, weights, with_border)
        metric = x.method or "unknown"
    else:
        points, names, _ = as_points(x, "x", "dbscan")
        require_rows(len(points))
        weights = _as_weights(weights, len(points), names)
        cluster = label_points(points, radius, least, weights, with_border)
        metric = "euclidean"
    given = as_number(minPts, "minPts")
    return Dbscan(
        cluster=cluster,
        eps=radius,
        minPts=least if given == least else given,
        metric=metric,
        borderPoints=with_border,
    )


def _as_radius(eps: Any) -> float:
    radius = as_number(eps, "eps needs to be >=0.")
    if not radius >= 0:
        raise ValueError(f"eps needs to be >=0. Got {eps!r}")
    return radius


def _as_weights(weights: Any, size: int, names: np.ndarray | None) -> np.ndarray | None:
    if weights is None:
        return None
    warn_if_reordered(weights, names, "weights")
    values = as_numeric_vector(weights, "'weights' must be numeric")
    if len(values) != size:
        raise ValueError(
            "length of weights vector is incompatible with data. "
            f"There are {len(values)} weights for {size} rows"
        )
    if not np.isfinite(values).all():
        raise ValueError(
            f"'weights' must be finite: weight {np.isfinite(values).argmin() + 1} is not"
        )
    return values


@predict.register
def _predict(object: Dbscan, newdata: Any = None, data: Any = None) -> NamedVector:
    """Give each new row the cluster of the nearest clustered row of `data` within eps, or 0."""
    for name, value in {"newdata": newdata, "data": data}.items():
        if value is None:
            raise TypeError(
                f'argument "{name}" is missing, with no default: call predict(fit, newdata, data) '
                "with the new rows and those that were clustered"
            )
    if object.metric != "euclidean":
        warn(
            "dbscan used non-Euclidean distances, predict assigns new points using Euclidean "
            f"distances! The fit's metric is {object.metric}"
        )
    fitted = as_points(data, "data", "frNN")
    new = as_points(columns_by_name(newdata, fitted.column_names, "newdata"), "newdata", "frNN")
    known, cluster = fitted.values, np.asarray(object.cluster)
    if new.values.shape[1] != known.shape[1]:
        raise ValueError(
            "Number of columns in data and newdata do not agree! "
            f"They have {known.shape[1]} and {new.values.shape[1]}"
        )
    if len(known) != len(cluster):
        raise ValueError(
            "clustering does not agree with the number of data points in data. "
            f"It has {len(cluster)} labels for {len(known)} rows"
        )
    clustered = np.flatnonzero(cluster)
    # The lowest row wins a tie, so its copies would only slow the search.
    clustered = clustered[~pd.DataFrame(known[clustered]).duplicated().to_numpy(bool)]
    rows = nearest_within(known[clustered], new.values, _as_radius(object.eps))
    return NamedVector(np.append(cluster[clustered], 0)[rows], names=new.row_names)
