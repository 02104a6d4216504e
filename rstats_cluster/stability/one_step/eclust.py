"""factoextra's `eclust`."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from ... import plotting
from ..._inputs.aliases import Data, Number
from ..._inputs.matrices import as_numeric_matrix
from ..._inputs.tables import as_table
from ..._rbase.arguments import as_count, as_flag, match_arg
from ..._rbase.conditions import warn
from ..._rbase.dist_object import Dist
from ..._rbase.names import numbered
from ..._rbase.short_names import full_names
from ...centroids.kmeans import kmeans
from ...distance.conversion import own_copy
from ...medoids.clara import clara
from ...medoids.fuzzy.fanny import fanny
from ...medoids.pam import pam
from ...rng.seeding import seeded_apart
from ...transform.scale import scale
from ...validation.gap.clus_gap import clusGap
from ...validation.gap.max_se import max_se_rule
from ...validation.silhouette import silhouette
from .hcut import TREES, cut_tree, hcut
from .results import (
    ClusterSilhouettes,
    Eclust,
    EclustAgnes,
    EclustClara,
    EclustDiana,
    EclustFanny,
    EclustHclust,
    EclustKmeans,
    EclustPam,
)

_METHODS: dict[str, tuple[Callable[..., Any], type[Eclust]]] = {
    "kmeans": (kmeans, EclustKmeans),
    "pam": (pam, EclustPam),
    "clara": (clara, EclustClara),
    "fanny": (fanny, EclustFanny),
    "hclust": (hcut, EclustHclust),
    "agnes": (hcut, EclustAgnes),
    "diana": (hcut, EclustDiana),
}


def eclust(
    x: Data,
    FUNcluster: str = "kmeans",
    k: Number | Data | None = None,
    k_max: int = 10,
    stand: bool = False,
    graph: bool = True,
    hc_metric: str = "euclidean",
    hc_method: str = "ward.D2",
    gap_maxSE: Mapping[str, str | float] | None = None,
    nboot: int = 100,
    verbose: bool = False,
    seed: Number | None = 123,
    **keywords: Any,
) -> Eclust:
    """Choose the count of clusters, cluster, measure the silhouette and draw, in one call.

    Parameters
    ----------
    x, stand
        The data, and whether to `scale` them first.
    FUNcluster, keywords
        "kmeans", "pam", "clara" or "fanny", with its further arguments; or "hclust", "agnes" or
        "diana", for `hcut` with `hc_metric` and `hc_method`.
    k
        The count, or the centres for "kmeans". By default the gap statistic chooses it. As in R,
        that of a tree is always for Ward's linkage of Euclidean distances.
    k_max, nboot, verbose, gap_maxSE
        `K_max`, `B` and `verbose` of `clusGap`, and the "method" and "SE.factor" of `maxSE`.
    graph
        Whether to draw a partition with `fviz_cluster`.
    seed
        The call draws from its own stream, and leaves yours alone. None makes it unrepeatable.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> fit = rs.eclust(rs.data("ruspini"), "pam", k_max=6, nboot=10, graph=False)
    >>> fit.nbclust, round(fit.silinfo.avg_width, 3)
    (4, 0.738)
    """
    name, graph = match_arg(FUNcluster, [*_METHODS]), as_flag(graph, "graph")
    function, kind = _METHODS[name]
    keywords = full_names(function, keywords)
    data = _checked_data(as_table(x), name, k, as_flag(stand, "stand"))
    if name in TREES:
        for unused in sorted({"method", "metric"} & keywords.keys()):
            warn(f"'{unused}' is ignored, as in R: eclust calls it 'hc_{unused}'")
        keywords = {}
    gap = {}
    with seeded_apart(seed):
        if k is None:
            choose = max_se_rule(gap_maxSE)
            gap["gap_stat"] = clusGap(data, function, k_max, nboot, verbose=verbose, **keywords)
            k = choose(gap["gap_stat"].Tab["gap"], gap["gap_stat"].Tab["SE.sim"])
        if name in TREES:
            tree = cut_tree(data, as_count(k, "invalid 'k'"), name, hc_method, hc_metric)
            return kind(**vars(tree), **gap)
        fit = function(data, k, **keywords)
    if not isinstance(fit, Mapping):
        raise TypeError("eclust needs the whole fit: leave out 'cluster_only'")

    parts = dict(vars(fit))
    labels = np.asarray(fit["cluster" if name == "kmeans" else "clustering"])
    if graph and np.ndim(data) == 2 and data.shape[1] > 1:
        parts["clust_plot"] = plotting.fviz_cluster(fit, data)
    if 1 < len(np.unique(labels)) < len(labels):
        metric = keywords.get("metric", "euclidean")
        parts["silinfo"] = ClusterSilhouettes.of(_widths(fit, labels, data, metric))
    count = len(fit["size"]) if name == "kmeans" else as_count(k, "invalid 'k'")
    return kind(**parts | {"nbclust": count, "data": data} | gap)


def _checked_data(x: Any, name: str, k: Any, stand: bool) -> Any:
    if not isinstance(x, Dist):
        return scale(x) if stand else own_copy(x)
    if stand or k is None or name in ("kmeans", "clara"):
        needy = "stand=True" if stand else "the gap statistic" if k is None else name
        raise TypeError(f"{needy} needs the data, but 'x' is a dist")
    affected = "the tree" if name in TREES else "the silhouette"
    warn(f"R differs: for {affected}, it takes the rows of the distance matrix as data")
    return x


def _widths(fit: Any, labels: np.ndarray, data: Any, metric: str) -> Any:
    """Measure every row by the dissimilarity that clustered it."""
    if isinstance(data, Dist):
        return silhouette(fit)
    if not "euclidean".startswith(metric):
        if "sample" in fit:
            return silhouette(type(fit)(**vars(fit) | {"data": data}), full=True)
        in_r = silhouette(labels, data=data)["sil_width"].mean()
        warn(
            f'R differs: it measures the silhouette by "euclidean", not by the fit\'s "{metric}", '
            f"and so reports an average width of {in_r:.7g}"
        )
        return silhouette(fit)
    widths = silhouette(labels, data=data)
    widths.row_names = numbered(as_numeric_matrix(data).row_names, len(labels))
    return widths
