"""The rules by which clusters claim other objects, given the distances. Labels are 0-based."""

import numpy as np

from .._rbase.arithmetic.sums import r_mean


def by_farthest_member(distances: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """`distances` has a row for each object with a label, and a column for each without."""
    return np.argmin([part.max(axis=0) for part in _by_cluster(distances, labels)], axis=0)


def by_mean_distance(distances: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Plain sums decide, but for near ties, which take R's extended precision."""
    parts = _by_cluster(distances, labels)
    means = np.array([part.mean(axis=0) for part in parts])
    margin = 4 * len(labels) * np.finfo(float).eps * np.abs(means).max(axis=0)
    contenders = means <= means.min(axis=0) + margin
    for cluster, column in np.argwhere(contenders & (contenders.sum(axis=0) > 1)).tolist():
        means[cluster, column] = r_mean(parts[cluster][:, column])
    return means.argmin(axis=0)


def _by_cluster(distances: np.ndarray, labels: np.ndarray) -> list[np.ndarray]:
    return [distances[labels == label] for label in range(labels.max() + 1)]
