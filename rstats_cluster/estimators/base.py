"""What the estimators share: checks in scikit-learn's words, seeding, and distances."""

import contextlib
import numbers
from typing import Any

import numpy as np
from sklearn.base import (
    BaseEstimator,
    ClassNamePrefixFeaturesOutMixin,
    ClusterMixin,
    TransformerMixin,
)
from sklearn.utils import check_random_state, check_scalar
from sklearn.utils.validation import check_is_fitted, check_non_negative, validate_data

from .._inputs.tables import as_pandas
from .._rbase.dist_object import Dist
from .._rbase.public import public
from ..distance.conversion import as_dist
from ..rng.stream import own_stream


class Clusterer(ClusterMixin, BaseEstimator):
    """An estimator whose `metric`, if it has one, may be "precomputed"."""

    n_clusters: Any

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        public(cls)

    @property
    def _precomputed(self) -> bool:
        return getattr(self, "metric", None) == "precomputed"

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.pairwise = tags.input_tags.positive_only = self._precomputed
        tags.input_tags.sparse = True
        return tags

    def _checked(self, X: Any, **options: Any) -> np.ndarray:
        X = validate_data(self, as_pandas(X), dtype=np.float64, **options)
        if self._precomputed:
            check_non_negative(X, type(self).__name__)
        return X

    def _training_data(self, X: Any, least_rows: int = 1) -> np.ndarray | Dist:
        X = self._checked(X, ensure_min_samples=least_rows)
        if self.n_clusters is not None:
            check_scalar(self.n_clusters, "n_clusters", numbers.Integral, min_val=1)
            if len(X) < self.n_clusters:
                raise ValueError(f"n_samples={len(X)} should be >= n_clusters={self.n_clusters}")
        if not self._precomputed:
            return X
        if X.shape[0] != X.shape[1]:
            raise ValueError(f"a precomputed distance matrix must be square, not {X.shape}")
        return as_dist(X)


class CenterClusterer(ClassNamePrefixFeaturesOutMixin, TransformerMixin, Clusterer):
    """A clusterer that can place new rows, by their distances to its centres."""

    random_state: Any

    def _distances(self, X: np.ndarray) -> np.ndarray:
        raise NotImplementedError

    def _seeded(self) -> contextlib.AbstractContextManager[None]:
        seed = self.random_state
        if isinstance(seed, numbers.Integral):
            check_scalar(seed, "random_state", numbers.Integral, min_val=-(2**31), max_val=2**32)
        else:
            seed = check_random_state(seed).randint(2**31 - 1)
        return own_stream(int(seed), as_set_seed=False)

    def transform(self, X: Any) -> np.ndarray:
        """Return the distance from each row to each centre."""
        return self._distances_of_new(X)

    def predict(self, X: Any) -> np.ndarray:
        """Return each row's nearest centre, from 0; the first on a tie."""
        return self._distances_of_new(X).argmin(axis=1)

    def _distances_of_new(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        return self._distances(self._checked(X, reset=False))
