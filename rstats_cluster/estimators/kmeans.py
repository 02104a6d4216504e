"""`kmeans` as an estimator."""

import numbers
from typing import Any, Self

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.utils import check_array, check_scalar

from .._inputs.matching import columns_by_name
from ..centroids.kmeans import kmeans
from .base import CenterClusterer


class KMeans(CenterClusterer):
    """R's ``set.seed(random_state); kmeans(X, n_clusters, max_iter, n_init, algorithm)``.

    Parameters
    ----------
    n_clusters, n_init, max_iter, algorithm
        R's `centers`, `nstart`, `iter.max` and `algorithm`, with R's defaults.
    init
        "random", or a matrix of starting centres.
    random_state
        R's seed, or a RandomState to draw one from. None draws it from NumPy's global state, as
        in scikit-learn. The stream behind `set_seed` is left as it was.

    Attributes
    ----------
    labels_, cluster_centers_, inertia_, n_iter_
        R's `cluster` less 1, `centers`, `tot.withinss` and `iter`.
    result_
        The whole result of `kmeans`.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> from rstats_cluster.estimators import KMeans
    >>> KMeans(3, n_init=25, random_state=1).fit(rs.data("iris").iloc[:, :4]).result_.size
    array([62, 38, 50])
    """

    def __init__(
        self,
        n_clusters: int = 8,
        *,
        init: Any = "random",
        n_init: int = 1,
        max_iter: int = 10,
        algorithm: str = "Hartigan-Wong",
        random_state: Any = None,
    ) -> None:
        self.n_clusters = n_clusters
        self.init = init
        self.n_init = n_init
        self.max_iter = max_iter
        self.algorithm = algorithm
        self.random_state = random_state

    def fit(self, X: Any, y: Any = None) -> Self:
        """Cluster the rows of `X`. `y` is ignored."""
        X = self._training_data(X)
        for name in "n_clusters", "n_init", "max_iter":
            check_scalar(getattr(self, name), name, numbers.Integral, min_val=1)
        centers = self._centers(X.shape[1])
        with self._seeded():
            self.result_ = kmeans(X, centers, self.max_iter, self.n_init, self.algorithm)
        self.labels_ = np.asarray(self.result_.cluster) - 1
        self.cluster_centers_ = np.array(self.result_.centers)
        self.inertia_ = self.result_.tot_withinss
        self.n_iter_ = self.result_.iter
        self._n_features_out = self.n_clusters
        return self

    def score(self, X: Any, y: Any = None) -> float:
        """Return minus the sum of squared distances to the nearest centres."""
        return -float(np.square(self._distances_of_new(X).min(axis=1)).sum())

    def _centers(self, columns: int) -> Any:
        if isinstance(self.init, str):
            if self.init != "random":
                raise ValueError(f'init must be "random" or a matrix of centres, not {self.init!r}')
            return self.n_clusters
        centers = check_array(
            columns_by_name(self.init, getattr(self, "feature_names_in_", None), "init"),
            input_name="init",
        )
        if centers.shape != (self.n_clusters, columns):
            raise ValueError(f"init has shape {centers.shape}, not {(self.n_clusters, columns)}")
        return 1 if centers.size == 1 else centers  # kmeans takes a single number for a count

    def _distances(self, X: np.ndarray) -> np.ndarray:
        # An empty cluster's centre is NaN, and nothing is near it.
        distances = cdist(X, self.cluster_centers_)
        distances[:, self.result_.size == 0] = np.inf
        return distances
