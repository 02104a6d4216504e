"""What the two stages of Hartigan and Wong's algorithm share: its state, and moving one point."""

from typing import NamedTuple

import numpy as np

from .._runtime.kernel import inline, signed
from .._runtime.memory import aligned_empty
from ..distance.pairwise import PANEL
from .partition import KPartition

# The kinds of row in `Transfers.log`.
OPTIMAL_STAGE, QUICK_SWEEP = 1, 2


class Transfers(NamedTuple):
    # By cluster:
    leaving: np.ndarray  # times a squared distance, what a point saves by leaving
    joining: np.ndarray  # and what it costs to join
    changed_at: np.ndarray  # the step of the last move, plus n in a quick-transfer stage
    live_until: np.ndarray  # the optimal-transfer step from which it is no longer live
    table: np.ndarray  # the squared distances to the points of one panel
    anchors: np.ndarray  # the centre when the quick-transfer sweep began
    floors: np.ndarray  # the least size for which `safe_until` holds
    # By point:
    cheapest: np.ndarray  # the cluster to join, for the points of one panel
    safe_until: np.ndarray  # how far the centres can drift before it might transfer
    # For `trace`: the first row counts the rest, each a kind, two numbers and `changed_at`.
    log: np.ndarray


def workspace(count: int, columns: int, k: int, log_rows: int) -> Transfers:
    return Transfers(
        np.empty(k),
        np.empty(k),
        np.empty(k, np.int64),
        np.empty(k, np.int64),
        aligned_empty((k, PANEL)),
        np.empty((k, columns)),
        np.empty(k, np.int64),
        np.empty(PANEL, np.int32),
        aligned_empty((-(-count // PANEL) * PANEL,)),
        np.zeros((1 + log_rows, 3 + k), np.int64),
    )


@inline
def set_factors(partition: KPartition, work: Transfers, cluster: int) -> None:
    size = float(partition.sizes[cluster])
    work.leaving[cluster] = size / (size - 1)
    work.joining[cluster] = size / (size + 1)


@inline
def transfer(rows: np.ndarray, row: int, partition: KPartition, work: Transfers, new: int) -> None:
    centers, old = partition.centers, signed(partition.own[row])
    partition.own[row], partition.second[row] = new, old
    for cluster, sign in ((old, -1), (new, 1)):
        size = float(partition.sizes[cluster])
        for column in range(rows.shape[1]):
            total = centers[cluster, column] * size + sign * rows[row, column]
            centers[cluster, column] = total / (size + sign)
        partition.sizes[cluster] += sign
        set_factors(partition, work, cluster)


@inline
def log(work: Transfers, kind: int, steps: int, quiet: int) -> None:
    work.log[0, 0] += 1
    row = work.log[0, 0]
    if row < len(work.log):
        work.log[row, 0], work.log[row, 1], work.log[row, 2] = kind, steps, quiet
        for cluster in range(len(work.changed_at)):
            work.log[row, 3 + cluster] = work.changed_at[cluster]
