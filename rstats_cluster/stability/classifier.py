"""Labels one half of the objects by the clusters of the other."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from .._inputs.magnitudes import too_large
from .._inputs.matrices import Matrix, as_numeric_matrix
from .._rbase.arguments import match_option
from .._rbase.arithmetic.sums import column_means
from .._rbase.conditions import warn
from ..neighbors import votes
from . import rules
from .interfaces import Clustering, claraCBI, kmeansCBI
from .objects import Subsets

_RULES = ("centroid", "averagedist", "fn", "knn")


class Classifier:
    """One of the rules, checked against the objects that it is to classify."""

    def __init__(
        self, objects: Subsets, rule: Any, centroidname: Any, method: Any, keywords: dict[str, Any]
    ) -> None:
        rule = match_option(rule, (), "unsupported 'classification'", in_full=_RULES)
        self.objects, self.rule, self.centroidname = objects, rule, centroidname
        self._warned = False
        if centroidname is not None and (rule != "centroid" or objects.distances):
            raise ValueError("'centroidname' needs rows of data and classification=\"centroid\"")
        if objects.distances or rule not in ("centroid", "knn"):
            return
        _require_comparable(objects.table)
        if rule == "centroid" and centroidname is None:
            if method is claraCBI:
                self.centroidname = "medoids"
            elif method is kmeansCBI and np.any(keywords.get("scaling", False)):
                self._r_differs("it compares unscaled rows with scaled centres")
            elif method is kmeansCBI:
                self.centroidname = "centers"

    def claim(
        self, others: np.ndarray, rows: np.ndarray, labels: np.ndarray, fit: Clustering
    ) -> np.ndarray:
        """Label `others` by the `fit` of `rows`. `labels` is indexed by all the objects."""
        objects, rule = self.objects, self.rule
        if rule == "centroid" and objects.distances:
            medoids = rows[np.asarray(_component(fit, "id.med")) - 1]
            return objects.square[medoids].take(others, axis=1).argmin(axis=0)
        if rule == "centroid":
            centers = self._centers(rows, labels, fit)
            return votes.by_nearest_centre(objects.take(others, False), centers)
        rows = np.sort(rows)
        if rule == "knn" and not objects.distances:
            new, known = objects.take(others, False), objects.take(rows, False)
            return votes.by_nearest_row(new, known, labels[rows])
        distances = objects.square[rows].take(others, axis=1)
        if rule == "knn":
            return labels[rows[distances.argmin(axis=0)]]
        by_rule = rules.by_farthest_member if rule == "fn" else rules.by_mean_distance
        return by_rule(distances, labels[rows])

    def _centers(self, rows: np.ndarray, labels: np.ndarray, fit: Clustering) -> np.ndarray:
        values = self.objects.table.values
        if self.centroidname is None:
            rows = np.sort(rows)
            parts = [values[rows[labels[rows] == label]] for label in np.unique(labels[rows])]
            if any(len(part) == 1 and np.ptp(part) for part in parts):
                self._r_differs("it centres a cluster of one row on the mean of that row's values")
            return np.array([column_means(part) for part in parts])
        found = _component(fit, self.centroidname)
        # Reading a frame's labels would take a tenth of the time of a small split.
        centers = as_numeric_matrix(found.values if type(found) is pd.DataFrame else found).values
        if not len(centers) or centers.shape[1] != values.shape[1] or np.isnan(centers).any():
            raise ValueError(
                f"'{self.centroidname}' must hold centres of {values.shape[1]} columns, without NA"
            )
        return centers

    def _r_differs(self, how: str) -> None:
        if not self._warned:
            warn(f"R differs: {how}; here each centre is the mean of its cluster's rows")
        self._warned = True


def _require_comparable(table: Matrix) -> None:
    if cell := table.first(np.isnan(table.values) | too_large(table.values)):
        missing = np.isnan(cell.value)
        problem = "no missing values are allowed" if missing else "distances would overflow"
        raise ValueError(f"{problem}: {cell}")


def _component(fit: Clustering, name: str) -> Any:
    if not isinstance(fit.result, Mapping) or name not in fit.result:
        raise ValueError(
            f"classification by \"centroid\" needs '{name}' in the result of 'clustermethod'; "
            '"averagedist", "fn" and "knn" need only its labels'
        )
    return fit.result[name]
