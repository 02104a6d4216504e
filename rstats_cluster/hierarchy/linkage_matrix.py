"""SciPy's linkage matrix, to and from R's `merge`.

Its rows hold two clusters, their distance and their size. Clusters below n are the observations,
from 0, and cluster n + i is the result of row i.
"""

import numpy as np

from .._runtime.kernel import kernel


def linkage_matrix(merge: np.ndarray, heights: np.ndarray, order: np.ndarray) -> np.ndarray:
    """Convert a checked tree, with each row's clusters from left to right in `order`."""
    if (heights < 0).any():
        step = int((heights < 0).argmax())
        raise ValueError(f"SciPy takes no negative heights: step {step + 1} is at {heights[step]}")
    count = len(order)
    clusters = np.where(merge < 0, -merge - 1, merge + count - 1).astype(np.int64, order="C")
    starts, sizes = np.empty(2 * count - 1, np.int64), np.ones(2 * count - 1, np.int64)
    starts[order - 1] = np.arange(count)
    _orient(clusters, starts, sizes)
    return np.column_stack([clusters, heights, sizes[count:]])


@kernel
def _orient(clusters: np.ndarray, starts: np.ndarray, sizes: np.ndarray) -> None:
    count = len(clusters) + 1
    for step in range(count - 1):
        left, right = clusters[step, 0], clusters[step, 1]
        if starts[right] < starts[left]:
            clusters[step, 0], clusters[step, 1] = right, left
        starts[count + step] = min(starts[left], starts[right])
        sizes[count + step] = sizes[left] + sizes[right]


def is_linkage_matrix(x: object) -> bool:
    return isinstance(x, np.ndarray) and x.shape[1:] == (4,) and x.dtype.kind in "fiu"


def merge_and_height(matrix: np.ndarray) -> dict[str, np.ndarray]:
    matrix = np.asarray(matrix, float)
    clusters, count = matrix[:, :2], len(matrix) + 1
    made = count + np.arange(count - 1)[:, None]
    valid = (clusters >= 0) & (clusters < made) & (clusters == np.trunc(clusters))
    if count < 2 or not valid.all() or len(np.unique(clusters)) < clusters.size:
        raise ValueError(
            "invalid linkage matrix: its first two columns must name each observation and each "
            "earlier row's cluster exactly once; to cluster data, use hclust(dist(x))"
        )
    merge = np.where(clusters < count, -clusters - 1, clusters - count + 1).astype(np.int64)
    return {"merge": merge, "height": matrix[:, 2].copy()}
