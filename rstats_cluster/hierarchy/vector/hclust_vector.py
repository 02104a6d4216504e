"""`hclust.vector`, of R's fastcluster package."""

import math
from typing import Any

import numpy as np

from ..._inputs.aliases import Data, Number, Vector
from ..._inputs.matching import warn_if_reordered
from ..._inputs.matrices import Matrix, as_numeric_matrix, as_numeric_vector
from ..._rbase.arguments import as_number, match_option
from ..._rbase.names import name_at
from ..._runtime.memory import require_memory
from ...distance.dist import metric_inputs
from ...distance.metrics import METRICS
from ..merges import Merges, merges_along
from ..tree import Hclust, merge_and_order
from .boruvka import boruvka_edges
from .centre_linkage import RULES, centre_merges
from .prim import prim_edges

# With fewer rows, measuring every pair is quicker than building a tree of boxes.
_WORTH_INDEXING = 4000
_MEMBERS_RANGE = 1e-100, 1e100


def hclust_vector(
    X: Data,
    method: str = "single",
    members: Vector | None = None,
    metric: str = "euclidean",
    p: Number | None = None,
) -> Hclust:
    """Cluster the rows of `X` hierarchically, in memory proportional to `X`.

    Parameters
    ----------
    X
        A matrix or data frame; a vector is one column. Only "single" allows NA, as `dist` does.
    method
        "single", "ward", "centroid" or "median", or a prefix. "ward" is `hclust`'s "ward.D2". The
        last two are `hclust`'s on squared distances, with the square roots of its heights.
    members
        The size of each row, when the rows are the centres of clusters. By their definitions,
        "single" and "median" do not depend on it.
    metric
        For "single", any of R's six methods of `dist`. The others need "euclidean".
    p
        The power for "minkowski".

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> tree = rs.hclust_vector([0, 1, 3, 7, 12], "median")
    >>> tree.height
    array([1.  , 2.5 , 5.  , 7.75])
    """
    phrase = f"Invalid clustering method '{method}' for vector data."
    method = match_option(method, ("single", *RULES), phrase)
    metric = match_option(metric, tuple(METRICS), "Invalid metric.")
    if method != "single" and metric != "euclidean":
        raise ValueError(
            "The Euclidean methods 'ward', 'centroid' and 'median' require the 'euclidean' "
            f"metric. Got {metric!r}, which only 'single' allows"
        )
    if metric == "minkowski":
        p = as_number(p, "'p' must be a single floating point number.")
    elif p is not None:
        raise ValueError(
            f"No metric except 'minkowski' allows a 'p' parameter. The metric is {metric!r}"
        )
    data = as_numeric_matrix(X)
    count, columns = data.values.shape
    if count < 2:
        raise ValueError(f"There must be at least two data points. 'X' has {count}")
    if not columns:
        raise ValueError("NaN dissimilarity value. 'X' has no columns")
    sizes = np.ones(count) if members is None else _sizes(members, count, data.row_names)
    purpose = f"a tree of {count:,} rows"
    require_memory(count * (48 * columns + 200), purpose, "use fewer rows or columns")

    if method == "single":
        merges = _single_merges(data, metric, p)
    else:
        _require_centres(data, method, sizes)
        merges = centre_merges(np.ascontiguousarray(data.values), sizes, RULES[method])
    merge, order = merge_and_order(merges.pairs)
    return Hclust(
        merge=merge,
        height=merges.heights,
        order=order,
        labels=None if data.row_names is None else data.row_names.copy(),
        method=method,
        call=f'hclust_vector(X = X, method = "{method}")',
        dist_method=metric,
    )


def _sizes(members: Any, count: int, labels: Any) -> np.ndarray:
    warn_if_reordered(members, labels, "members")
    sizes = as_numeric_vector(members, "'members' must be numeric")
    if len(sizes) != count:
        raise ValueError(
            "The length of 'members' must be the same as the number of data points. "
            f"There are {len(sizes)} for {count} rows"
        )
    least, most = _MEMBERS_RANGE
    valid = (least <= sizes) & (sizes <= most)
    if not valid.all():
        bad = int(valid.argmin())
        raise ValueError(
            f"'members' must be positive, from {least} to {most}: it is {sizes[bad]} for row "
            f"{name_at(bad, labels)}"
        )
    return sizes


def _squares_are_finite(x: np.ndarray, weight: float) -> bool:
    """Whether every squared distance is sure to be finite, even if multiplied by `weight`."""
    span = float(x.max()) - float(x.min())
    return math.isfinite(span * span * x.shape[1] * weight)


def _require_centres(data: Matrix, method: str, sizes: np.ndarray) -> None:
    x = data.values
    if _squares_are_finite(x, max(sizes.sum(), 1.0) if method == "ward" else 1.0):
        return
    row, column = divmod(int(np.abs(x).argmax()), x.shape[1])  # an NA counts as the largest
    value, place = x[row, column], data.place(row, column)
    if math.isfinite(value):
        raise ValueError(f"squared distances would overflow: 'X' is {value} in {place}; rescale it")
    raise ValueError(
        f'"{method}" linkage needs finite data to place its centres: '
        f"'X' is {'NA' if math.isnan(value) else 'infinite'} in {place}"
    )


def _single_merges(data: Matrix, metric: str, p: float | None) -> Merges:
    x, measure, parameters = metric_inputs(data, metric, p)
    if metric == "euclidean" and len(x) >= _WORTH_INDEXING and _squares_are_finite(x, 1.0):
        pairs, lengths = boruvka_edges(np.ascontiguousarray(x))
    else:
        pairs, lengths = prim_edges(x, measure, parameters)
    if not np.isfinite(lengths).all():
        edge = np.isfinite(lengths).argmin()
        first, second = (name_at(row, data.row_names) for row in sorted(pairs[edge]))
        kind = "NaN" if np.isnan(lengths[edge]) else "Infinite"
        raise ValueError(f"{kind} dissimilarity value. It is between rows {first} and {second}")
    order = lengths.argsort(kind="stable")
    return merges_along(pairs[order], lengths[order])
