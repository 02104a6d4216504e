"""Squared Euclidean distances in R's order, for kernels: of one pair, or of a panel of points."""

import numpy as np

from .._runtime.kernel import inline
from .._runtime.lane_sets import before
from .._runtime.lanes import Lanes, broadcast, where
from ..distance.metrics import SQUARED_EUCLIDEAN
from ..distance.pairwise import PANEL, panel_distances

to_panel = panel_distances(SQUARED_EUCLIDEAN, False)


@inline
def present(rows: np.ndarray, panel: int) -> int:
    """The set of the lanes that hold points rather than padding."""
    return before(min(PANEL, len(rows) - panel * PANEL))


@inline
def squared_distance(rows: np.ndarray, row: int, centers: np.ndarray, cluster: int) -> float:
    total = 0.0
    for column in range(rows.shape[1]):
        difference = rows[row, column] - centers[cluster, column]
        total += difference * difference
    return total


@inline
def two_nearest(panels: np.ndarray, panel: int, centers: np.ndarray) -> tuple[Lanes, ...]:
    """Return each point's nearest centre and the next, and then their squared distances."""
    nearest = next_nearest = broadcast(np.inf, PANEL)
    own = second = broadcast(0.0, PANEL)
    for cluster in range(len(centers)):
        distance = to_panel(centers, cluster, panels, panel, centers)
        first, placed = distance < nearest, distance < next_nearest
        second = where(first, own, where(placed, cluster, second))
        next_nearest = where(first, nearest, where(placed, distance, next_nearest))
        own = where(first, cluster, own)
        nearest = where(first, distance, nearest)
    return own, second, nearest, next_nearest
