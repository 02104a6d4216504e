"""Passes over the distances that store none of them."""

from collections.abc import Callable, Sequence

import numpy as np

from ..._runtime.kernel import kernel, read_only
from ..._runtime.lanes import broadcast, load, store, where
from ..._runtime.threads import run_slices
from ...distance.pairwise import PANEL
from ...distance.strips import Strips

# Takes a strip and its first object.
Visitor = Callable[[np.ndarray, int], object]

_LANE_NUMBERS = read_only(np.arange(PANEL, dtype=float))


def walk(strips: Strips, visitors: Sequence[Visitor], label: str) -> None:
    """Read each strip once, and show it to every visitor."""

    def visit(start: int, stop: int) -> None:
        room = strips.new_room()
        for panel in range(start, stop):
            strip = strips.read(panel, room)
            for visitor in visitors:
                visitor(strip, panel * PANEL)

    run_slices(visit, strips.panels, strips.size**2 * (strips.cost + len(visitors) / 3), label)


class Extremes:
    """Each object's extreme distances in a partition, which `walk` fills in through `visit`.

    `clusters` are numbered from 0. No member of the `ignored` cluster is a `nearest_other`.
    """

    def __init__(self, clusters: np.ndarray, ignored: int = -1) -> None:
        self._table, self._ignored = np.zeros((4, len(clusters) + PANEL)), ignored
        self._table[0, : len(clusters)] = clusters
        self.nearest_own, self.farthest_own, self.nearest_other = self._table[1:, : len(clusters)]

    def visit(self, strip: np.ndarray, first: int) -> None:
        _find_extremes(strip, first, self._ignored, self._table)


class WeightedSum:
    """The sum of the distances, each times the weight for its two objects' clusters."""

    def __init__(self, clusters: np.ndarray, weights: np.ndarray) -> None:
        self._clusters, self._weights = read_only(np.pad(clusters, (0, PANEL))), read_only(weights)
        self._sums = np.zeros(len(clusters) + PANEL)

    def visit(self, strip: np.ndarray, first: int) -> None:
        room = np.empty((len(self._weights), PANEL))
        _add_weighted(strip, first, self._clusters, self._weights, room, self._sums)

    def total(self) -> np.float64:
        return self._sums.sum() / 2


@kernel
def _add_weighted(
    strip: np.ndarray,
    first: int,
    clusters: np.ndarray,
    weights: np.ndarray,
    by_lane: np.ndarray,
    sums: np.ndarray,
) -> None:
    for cluster in range(len(weights)):
        for lane in range(PANEL):
            by_lane[cluster, lane] = weights[cluster, clusters[first + lane]]
    total = broadcast(0.0, PANEL)
    for row in range(len(strip)):
        total += load(strip, row * PANEL, PANEL) * load(by_lane, clusters[row] * PANEL, PANEL)
    store(sums, first, total)


@kernel
def _find_extremes(strip: np.ndarray, first: int, ignored: int, table: np.ndarray) -> None:
    """The table's first row holds the clusters, and its other three get the extremes."""
    own, members = load(table[0], first, PANEL), load(_LANE_NUMBERS, 0, PANEL) + float(first)
    nearest_own = nearest_other = broadcast(np.inf, PANEL)
    farthest_own = broadcast(-np.inf, PANEL)
    for row in range(len(strip)):
        distances, same = load(strip, row * PANEL, PANEL), own == table[0, row]
        fellow = same & ~(members == float(row))
        nearest_own = where(fellow & (distances < nearest_own), distances, nearest_own)
        farthest_own = where(fellow & (distances > farthest_own), distances, farthest_own)
        if table[0, row] != ignored:
            nearest_other = where(~same & (distances < nearest_other), distances, nearest_other)
    store(table[1], first, nearest_own)
    store(table[2], first, farthest_own)
    store(table[3], first, nearest_other)
