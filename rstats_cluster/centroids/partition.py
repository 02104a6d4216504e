"""The data and the partition on which every k-means algorithm works, and the steps they share."""

from typing import NamedTuple

import numpy as np

from .._runtime.atomics import observe
from .._runtime.kernel import inline, kernel, signed, unsigned
from .._runtime.lanes import Lanes, bits, load, store
from ..distance.pairwise import PANEL, pack
from ..neighbors.euclidean import present, to_panel, two_nearest

# How a run ends: R's values of `ifault`.
CONVERGED, EMPTY_CLUSTER, NOT_CONVERGED, TOO_MANY_TRANSFERS = 0, 1, 2, 4

# The fields of `Points.signals`.
STOP, ITERATIONS, STARTS = 0, 16, 17
_SIGNALS = 32

_WIDTH = 8  # columns that are added at once


class Points(NamedTuple):
    rows: np.ndarray
    panels: np.ndarray
    signals: np.ndarray  # shared among the threads that run starts and the one that watches


class KPartition(NamedTuple):
    centers: np.ndarray
    sizes: np.ndarray
    withinss: np.ndarray
    own: np.ndarray  # each point's cluster, padded to whole panels
    second: np.ndarray  # and the next best


def new_points(x: np.ndarray) -> Points:
    return Points(*pack(x), np.zeros(_SIGNALS, np.int64))


def new_partition(count: int, columns: int, k: int) -> KPartition:
    padded = -(-count // PANEL) * PANEL
    return KPartition(
        np.empty((k, columns)),
        np.empty(k, np.int64),
        np.empty(k),
        np.zeros(padded, np.uint32),
        np.zeros(padded, np.uint32),
    )


@inline
def stopped(points: Points) -> bool:
    return observe(points.signals, STOP) != 0


@inline
def panel_to_center(points: Points, panel: int, centers: np.ndarray, cluster: int) -> Lanes:
    return to_panel(centers, cluster, points.panels, panel, centers)


@kernel
def assign(points: Points, partition: KPartition, start: int, stop: int) -> bool:
    """Give the points of some panels their two nearest centres. True if any changed cluster."""
    changed = 0
    for panel in range(start, stop):
        own, second, _, _ = two_nearest(points.panels, panel, partition.centers)
        earlier = load(partition.own, panel * PANEL, PANEL)
        changed |= bits(own != earlier) & present(points.rows, panel)
        store(partition.own, panel * PANEL, own)
        store(partition.second, panel * PANEL, second)
        if stopped(points):
            break
    return changed != 0


@kernel
def average(rows: np.ndarray, partition: KPartition) -> None:
    """Set the centres to their members' means."""
    centers, sizes = partition.centers, partition.sizes
    for cluster in range(len(centers)):
        sizes[cluster] = 0
        for column in range(rows.shape[1]):
            centers[cluster, column] = 0.0
    add_members(rows, partition, 0, len(rows))
    for cluster in range(len(centers)):
        for column in range(rows.shape[1]):
            centers[cluster, column] /= sizes[cluster]


@kernel
def add_members(rows: np.ndarray, partition: KPartition, start: int, stop: int) -> None:
    """Add rows to their clusters' `centers` and `sizes`."""
    for row in range(start, stop):
        cluster = partition.own[unsigned(row)]
        partition.sizes[cluster] += 1
        add_row(rows, row, 1.0, partition.centers, signed(cluster))


@inline
def add_row(rows: np.ndarray, row: int, sign: float, sums: np.ndarray, cluster: int) -> None:
    columns = rows.shape[1]
    source, target, column = row * columns, cluster * columns, 0
    while column + _WIDTH <= columns:
        added = load(sums, target + column, _WIDTH) + sign * load(rows, source + column, _WIDTH)
        store(sums, target + column, added)
        column += _WIDTH
    while column < columns:
        added_one = load(sums, target + column, 1) + sign * load(rows, source + column, 1)
        store(sums, target + column, added_one)
        column += 1


@kernel
def add_squares(rows: np.ndarray, partition: KPartition, start: int, stop: int) -> None:
    """Add rows' squared differences to their clusters' `withinss`."""
    for row in range(start, stop):
        cluster = partition.own[unsigned(row)]
        total = partition.withinss[cluster]
        for column in range(rows.shape[1]):
            difference = rows[unsigned(row), column] - partition.centers[cluster, column]
            total += difference * difference
        partition.withinss[cluster] = total


@inline
def sum_squares_by_row(points: Points, partition: KPartition) -> None:
    for cluster in range(len(partition.withinss)):
        partition.withinss[cluster] = 0.0
    add_squares(points.rows, partition, 0, len(points.rows))


@kernel
def sum_squares_by_column(points: Points, partition: KPartition) -> None:
    count, columns = points.rows.shape
    for cluster in range(len(partition.withinss)):
        partition.withinss[cluster] = 0.0
    for column in range(columns):
        for panel in range(len(points.panels)):
            for lane in range(min(PANEL, count - panel * PANEL)):
                cluster = partition.own[unsigned(panel * PANEL + lane)]
                difference = points.panels[panel, column, lane] - partition.centers[cluster, column]
                partition.withinss[cluster] += difference * difference
        if stopped(points):
            break
