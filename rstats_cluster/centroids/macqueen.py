"""MacQueen's algorithm: each point in turn moves to its nearest centre, and both centres follow.

Few points move, so a whole panel is measured against the centres at once. Only a point with a
rival centre is looked at alone, and a move remeasures only the two centres that it shifts.
"""

import numpy as np

from .._runtime.kernel import inline, kernel, signed
from .._runtime.lane_sets import after
from .._runtime.lanes import Lanes, bits, broadcast, load, lowest_bit, store, where
from .._runtime.memory import aligned_empty
from ..distance.pairwise import PANEL
from ..neighbors.euclidean import present
from .partition import (
    CONVERGED,
    ITERATIONS,
    NOT_CONVERGED,
    KPartition,
    Points,
    assign,
    average,
    panel_to_center,
    stopped,
)


def workspace(count: int, columns: int, k: int, log_rows: int) -> np.ndarray:
    """The squared distances from each centre to the points of one panel."""
    return aligned_empty((k, PANEL))


@kernel
def refine(
    points: Points, partition: KPartition, table: np.ndarray, iter_max: int
) -> tuple[int, int]:
    iteration = 1
    assign(points, partition, 0, len(points.panels))
    average(points.rows, partition)
    while iteration <= iter_max:
        moved = False
        for panel in range(len(points.panels)):
            moved |= _sweep_panel(points, partition, table, panel)
            if stopped(points):
                return iteration, NOT_CONVERGED
        if not moved:
            break
        points.signals[ITERATIONS] += 1
        iteration += 1
    return iteration, CONVERGED if iteration <= iter_max else NOT_CONVERGED


@inline
def _sweep_panel(points: Points, partition: KPartition, table: np.ndarray, panel: int) -> bool:
    own = load(partition.own, panel * PANEL, PANEL)
    home = rival = broadcast(np.inf, PANEL)
    for cluster in range(len(table)):
        home, rival = _measure(points, partition, table, panel, cluster, own, home, rival)
    moved, waiting = False, present(points.rows, panel)
    while bits(rival <= home) & waiting:
        lane = lowest_bit(bits(rival <= home) & waiting)
        waiting &= after(lane)
        best, least = 0, np.inf
        for cluster in range(len(table)):
            if table[cluster, lane] < least:
                best, least = cluster, table[cluster, lane]
        row = panel * PANEL + lane
        old = signed(partition.own[row])
        if best != old:
            moved = True
            _move(points.rows, row, partition, old, best)
            for cluster in (old, best):
                home, rival = _measure(points, partition, table, panel, cluster, own, home, rival)
    return moved


@inline
def _measure(
    points: Points,
    partition: KPartition,
    table: np.ndarray,
    panel: int,
    cluster: int,
    own: Lanes,
    home: Lanes,
    rival: Lanes,
) -> tuple[Lanes, Lanes]:
    """Update each point's distance to its own centre, and its lower bound for the others."""
    distance = panel_to_center(points, panel, partition.centers, cluster)
    store(table, cluster * PANEL, distance)
    at_home = own == cluster
    return where(at_home, distance, home), where(~at_home & (distance < rival), distance, rival)


@inline
def _move(rows: np.ndarray, row: int, partition: KPartition, old: int, new: int) -> None:
    centers, sizes = partition.centers, partition.sizes
    partition.own[row] = new
    sizes[old] -= 1
    sizes[new] += 1
    for cluster, sign in ((old, -1.0), (new, 1.0)):
        signed_size = sign * sizes[cluster]
        for column in range(rows.shape[1]):
            centers[cluster, column] += (rows[row, column] - centers[cluster, column]) / signed_size
