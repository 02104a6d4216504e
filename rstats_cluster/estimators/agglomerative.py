"""`hclust` and `cutree` as an estimator."""

from typing import Any, Self

import numpy as np

from ..distance.dist import dist
from ..hierarchy.cutting.cutree import cutree
from ..hierarchy.hclust import hclust
from .base import Clusterer


class AgglomerativeClustering(Clusterer):
    """R's ``cutree(hclust(dist(X, metric), linkage), n_clusters, distance_threshold)``.

    Parameters
    ----------
    n_clusters, distance_threshold
        R's `k` and `h`; one must be None. As in R, merges at exactly the threshold are kept.
    metric
        A method of `dist`, or "precomputed" for a square matrix of distances.
    linkage
        A method of `hclust`. "ward" is scikit-learn's Ward, which is R's "ward.D2".

    Attributes
    ----------
    labels_, n_clusters_
        R's groups less 1, and their count.
    children_, distances_, n_leaves_
        The tree, as scikit-learn gives it.
    result_
        The whole result of `hclust`.

    Examples
    --------
    >>> from rstats_cluster.estimators import AgglomerativeClustering
    >>> AgglomerativeClustering(2).fit_predict([[0], [1], [10], [11]])
    array([0, 0, 1, 1])
    """

    def __init__(
        self,
        n_clusters: int | None = 2,
        *,
        metric: str = "euclidean",
        linkage: str = "ward",
        distance_threshold: float | None = None,
    ) -> None:
        self.n_clusters = n_clusters
        self.metric = metric
        self.linkage = linkage
        self.distance_threshold = distance_threshold

    def fit(self, X: Any, y: Any = None) -> Self:
        """Cluster the rows of `X`. `y` is ignored."""
        if (self.n_clusters is None) == (self.distance_threshold is None):
            raise ValueError("exactly one of n_clusters and distance_threshold must be None")
        X = self._training_data(X, least_rows=2)
        d = X if self._precomputed else dist(X, self.metric)
        tree = hclust(d, "ward.D2" if self.linkage == "ward" else self.linkage, overwrite=True)
        self.labels_ = np.asarray(cutree(tree, self.n_clusters, self.distance_threshold)) - 1
        self.result_ = tree
        self.n_clusters_ = int(self.labels_.max()) + 1
        self.children_ = tree.to_scipy()[:, :2].astype(np.intp)
        self.distances_ = tree.height
        self.n_leaves_ = len(self.labels_)
        return self
