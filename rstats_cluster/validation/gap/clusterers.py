"""Gets a label for each row from a clustering function."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from ..._inputs.labels import complete_labels, labels_in
from ..._rbase.arguments import as_count
from ..._rbase.short_names import as_defined
from ..._runtime.kernel import read_only
from ...centroids.initial_centers import random_starts
from ...centroids.kmeans import kmeans
from ...centroids.reporting import report_outcomes
from ...centroids.starts import HARTIGAN_WONG, best_of

# A method that need not start afresh for each k lists its ``partitions(x, counts, **keywords)``.
FOR_EVERY_K: dict[Callable[..., Any], Callable[..., np.ndarray]] = {}


def partitions_by(
    function: Callable[..., Any], x: np.ndarray, counts: Sequence[int], keywords: Mapping[str, Any]
) -> np.ndarray:
    """Cluster `x` for each count in turn. Return rows of integers in the order of the labels."""
    function, keywords = as_defined(function, keywords)
    if inspect.isfunction(function) and function in FOR_EVERY_K:
        return FOR_EVERY_K[function](x, counts, **keywords)
    plain = function is kmeans and keywords.keys() <= {"iter_max", "nstart"} and _is_tame(x)
    labels = np.empty((len(counts), len(x)), np.int64)
    for row, k in enumerate(counts):
        if plain and 1 < k < len(x):
            labels[row] = _kmeans_labels(read_only(x), k, **keywords)
        else:  # a copy, since an R function cannot change its caller's data
            labels[row] = _labels_in(function(x.copy(), k, **keywords), len(x), k)
    return labels


def _is_tame(x: np.ndarray) -> bool:
    """Whether `kmeans` would find nothing to refuse."""
    return bool(x.size and np.abs(x).max() < 1e100)


def _kmeans_labels(x: np.ndarray, k: int, iter_max: int = 10, nstart: int = 1) -> np.ndarray:
    """On small data, `kmeans` spends half its time on checks and components not needed here."""
    iter_max = as_count(iter_max, "'iter.max' must be positive")
    starts = random_starts(x, k, nstart, HARTIGAN_WONG)
    best, outcomes, _ = best_of(x, starts, HARTIGAN_WONG, iter_max)
    report_outcomes(outcomes, iter_max, len(x))
    return best.partition.own[: len(x)]


def _labels_in(fit: Any, count: int, k: int) -> np.ndarray:
    name = f"the result of 'FUNcluster' for k = {k}"
    labels = labels_in(fit, name)
    if np.shape(labels) != (count,):
        raise ValueError(
            f"'FUNcluster' must give a label for each of the {count} rows: for k = {k} it gave "
            f"{type(labels).__name__} of shape {np.shape(labels)}"
        )
    return complete_labels(labels, name, count).codes
