"""`pam` as an estimator."""

from typing import Any, Self

import numpy as np
from scipy.spatial.distance import cdist

from ..medoids.pam import pam
from .base import CenterClusterer

_SCIPY_NAMES = {"euclidean": "euclidean", "manhattan": "cityblock", "precomputed": None}


class KMedoids(CenterClusterer):
    """R's ``set.seed(random_state); pam(X, n_clusters, metric = metric, ...)``.

    Parameters
    ----------
    n_clusters, variant
        R's `k` and `variant`.
    metric
        "euclidean", "manhattan", or "precomputed" for a square matrix of distances.
    n_init
        R's `nstart`: how many random starts to try. By default the one start is not random.
    random_state
        R's seed, or a RandomState to draw one from. None draws it from NumPy's global state, as
        in scikit-learn. The stream behind `set_seed` is left as it was.

    Attributes
    ----------
    labels_, medoid_indices_
        R's `clustering` and `id.med`, less 1.
    cluster_centers_
        The medoids' rows; None for precomputed distances.
    inertia_
        The sum of the distances to the medoids.
    result_
        The whole result of `pam`.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> from rstats_cluster.estimators import KMedoids
    >>> KMedoids(4).fit(rs.data("ruspini")).medoid_indices_
    array([ 9, 31, 51, 69])
    """

    def __init__(
        self,
        n_clusters: int = 8,
        *,
        metric: str = "euclidean",
        variant: str | None = None,
        n_init: int | None = None,
        random_state: Any = None,
    ) -> None:
        self.n_clusters = n_clusters
        self.metric = metric
        self.variant = variant
        self.n_init = n_init
        self.random_state = random_state

    def fit(self, X: Any, y: Any = None) -> Self:
        """Cluster the rows of `X`. `y` is ignored."""
        if self.metric not in _SCIPY_NAMES:
            raise ValueError(f"metric must be one of {list(_SCIPY_NAMES)}, not {self.metric!r}")
        X = self._training_data(X, least_rows=2)
        with self._seeded():
            self.result_ = pam(
                X,
                self.n_clusters,
                diss=self._precomputed,
                metric="euclidean" if self._precomputed else self.metric,
                medoids=None if self.n_init is None else "random",
                nstart=self.n_init,
                variant=self.variant,
                keep_diss=False,
                keep_data=False,
            )
        self.labels_ = np.asarray(self.result_.clustering) - 1
        self.medoid_indices_ = self.result_.id_med - 1
        self.cluster_centers_ = None if self._precomputed else X[self.medoid_indices_]
        self.inertia_ = float(self.result_.objective["swap"] * len(self.labels_))
        self._n_features_out = self.n_clusters
        return self

    def score(self, X: Any, y: Any = None) -> float:
        """Return minus the sum of the distances to the nearest medoids."""
        return -float(self._distances_of_new(X).min(axis=1).sum())

    def _distances(self, X: np.ndarray) -> np.ndarray:
        if self._precomputed:
            return X[:, self.medoid_indices_]
        return cdist(X, self.cluster_centers_, _SCIPY_NAMES[self.metric])
