"""factoextra's `hcut`."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ... import plotting
from ..._inputs.aliases import Data, Number
from ..._inputs.distances import holds_distances
from ..._inputs.matrices import as_numeric_matrix
from ..._inputs.tables import as_table
from ..._rbase.arguments import as_flag, match_arg
from ..._rbase.arrays import NamedVector
from ..._rbase.conditions import warn
from ..._rbase.dist_object import Dist
from ..._rbase.names import held, numbered, unnamed
from ...distance.conversion import own_copy
from ...distance.get_dist import get_dist
from ...distance.metrics import METRICS
from ...hierarchy.cutting.cutree import checked_group_counts, cutree, two_or_more_groups
from ...hierarchy.hclust import hclust
from ...hierarchy.tree import Hclust
from ...hierarchy.twins.agnes import agnes
from ...hierarchy.twins.diana import diana
from ...hierarchy.twins.result import Twins
from ...transform.scale import scale
from ...validation.gap.clusterers import FOR_EVERY_K
from ...validation.silhouette import silhouette
from .results import ClusterSilhouettes, HcutAgnes, HcutDiana, HcutHclust

TREES: dict[str, type[HcutHclust | HcutAgnes | HcutDiana]] = {
    "hclust": HcutHclust,
    "agnes": HcutAgnes,
    "diana": HcutDiana,
}


def hcut(
    x: Data,
    k: Number = 2,
    isdiss: bool | None = None,
    hc_func: str = "hclust",
    hc_method: str = "ward.D2",
    hc_metric: str = "euclidean",
    stand: bool = False,
    graph: bool = False,
    **ignored: object,
) -> HcutHclust | HcutAgnes | HcutDiana:
    """Build a tree, cut it into `k` groups, and measure their silhouette.

    Parameters
    ----------
    x, isdiss
        A matrix, data frame or dist, and whether it is a dist.
    hc_func, hc_method, hc_metric
        "hclust", "agnes" or "diana"; the linkage of the first two; the method of `get_dist`.
    stand
        Whether to `scale` the data first.
    graph
        Whether to draw the tree with `fviz_dend`.
    ignored
        As in R, so that `hcut` can stand in a call that was written for `kmeans`.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> fit = rs.hcut(rs.data("USArrests"), 4, stand=True)
    >>> fit.size.tolist(), round(fit.silinfo.avg_width, 3)
    ([7, 12, 19, 12], 0.337)
    """
    count, graph = two_or_more_groups(k), as_flag(graph, "graph")
    data = _checked_input(x, isdiss, stand, ignored)
    fit = cut_tree(data, count, match_arg(hc_func, [*TREES]), hc_method, hc_metric)
    if graph:
        plotting.fviz_dend(fit)
    return fit


def cut_tree(
    data: Any, k: int, function: str, method: str, metric: str
) -> HcutHclust | HcutAgnes | HcutDiana:
    """Do the work of `hcut` on a table or dist that the result may keep. `k` may be 1."""
    d = _distances(data, metric)
    checked_group_counts(k, d.Size or 0)
    # Measuring again is as quick as reading, and the tree can then be built in the distances.
    again = d is not data and d.method in METRICS
    source: dict[str, Any] = {"data": data, "method": d.method} if again else {"dist": d}
    names, tree = held(d, "Labels"), _tree(d, function, method, overwrite=again)
    del d
    cluster = NamedVector(cutree(tree, k), names=names if function == "hclust" else unnamed(names))
    widths = silhouette(np.asarray(cluster), **source) if 1 < k < len(cluster) else None
    if widths is not None:
        widths.row_names = numbered(names, len(cluster))
    return TREES[function](
        **vars(tree),
        cluster=cluster,
        nbclust=k,
        silinfo=None if widths is None else ClusterSilhouettes.of(widths),
        size=np.bincount(cluster)[1:],
        data=data,
    )


def _checked_input(x: Any, isdiss: Any, stand: Any, ignored: dict[str, object]) -> Any:
    x, stand = as_table(x), as_flag(stand, "stand")
    for name in sorted({"method", "metric"} & ignored.keys()):
        warn(f"'{name}' is ignored, as in R: hcut calls it 'hc_{name}'")
    if isinstance(x, Dist):
        if not holds_distances(x, isdiss, "isdiss"):
            raise ValueError("'x' is a dist, but isdiss=False; to cluster its rows, as_matrix() it")
        return x
    if isdiss is not None and as_flag(isdiss, "isdiss"):
        raise TypeError("When isdiss = TRUE, x must be an object of class dist: use as_dist()")
    if np.ndim(x) != 2:
        raise TypeError(
            "The data must be of class matrix, data.frame, or dist: "
            f"got a {np.ndim(x)}-D {type(x).__name__}"
        )
    if not stand:
        return own_copy(x)
    table = as_numeric_matrix(x := scale(x))
    if cell := table.first(np.isnan(table.values)):
        raise ValueError(
            "Scaling produced NA values. Check for constant columns or non-finite values. "
            f"The first is in {cell.place}"
        )
    return x


def _distances(data: Any, metric: str) -> Dist:
    return data if isinstance(data, Dist) else get_dist(data, metric)


def _tree(d: Dist, function: str, method: str, overwrite: bool) -> Hclust | Twins:
    if function == "hclust":
        return hclust(d, method, overwrite=overwrite)
    if function == "diana":
        return diana(d)
    return agnes(d, method="ward" if method in ("ward.D", "ward.D2") else method)


def _groups_for_every_k(
    x: np.ndarray,
    counts: Sequence[int],
    isdiss: bool | None = None,
    hc_func: str = "hclust",
    hc_method: str = "ward.D2",
    hc_metric: str = "euclidean",
    stand: bool = False,
    **ignored: object,
) -> np.ndarray:
    d = get_dist(_checked_input(x, isdiss, stand, ignored), hc_metric)
    tree = _tree(d, match_arg(hc_func, [*TREES]), hc_method, overwrite=True)
    return np.array([cutree(tree, k) for k in counts])


FOR_EVERY_K[hcut] = _groups_for_every_k
