"""Compares the partitions from several starts, mostly without R's slow sums of squares."""

import numpy as np

from .._runtime.kernel import inline, kernel, unsigned
from ..neighbors.estimates import estimate
from .partition import KPartition


@kernel
def rough_score(rows: np.ndarray, partition: KPartition) -> float:
    """Estimate the total of `withinss`."""
    total = 0.0
    for row in range(len(rows)):
        total += estimate(rows, row, partition.centers, partition.own[unsigned(row)])
    return total


@kernel
def borrow_withinss(count: int, scored: KPartition, partition: KPartition) -> bool:
    """Copy `withinss` if only the numbering of the clusters differs. True if so."""
    twins = partition.second  # which the finished run no longer needs
    for cluster in range(len(partition.sizes)):
        twins[cluster] = len(scored.sizes)
    for row in range(count):
        twins[partition.own[unsigned(row)]] = scored.own[unsigned(row)]
    for row in range(count):
        if twins[partition.own[unsigned(row)]] != scored.own[unsigned(row)]:
            return False
    for cluster in range(len(partition.sizes)):
        twin = twins[cluster]
        if twin == len(scored.sizes) or partition.sizes[cluster] != scored.sizes[twin]:
            return False
        for column in range(scored.centers.shape[1]):
            if partition.centers[cluster, column] != scored.centers[twin, column]:
                return False
        partition.withinss[cluster] = scored.withinss[twin]
    return True


@kernel
def keep(trial: KPartition, kept: KPartition) -> None:
    for cluster in range(len(trial.centers)):
        copy(trial.centers[cluster], kept.centers[cluster])
    copy(trial.sizes, kept.sizes)
    copy(trial.withinss, kept.withinss)
    copy(trial.own, kept.own)


@inline
def copy(source: np.ndarray, target: np.ndarray) -> None:
    for i in range(len(source)):
        target[i] = source[i]
