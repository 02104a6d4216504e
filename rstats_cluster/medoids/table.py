"""All the dissimilarities between some objects, stored strip by strip."""

from typing import NamedTuple

import numpy as np

from .._runtime.kernel import inline, kernel
from .._runtime.lanes import broadcast, load, smallest, where
from .._runtime.memory import aligned_empty, require_memory
from .._runtime.threads import run_slices
from ..distance.pairwise import PANEL
from ..distance.strips import Strips


class DistanceTable(NamedTuple):
    """``values[panel, row, lane]``, and the `largest` of them: infinite if any is not finite."""

    values: np.ndarray
    largest: float

    @property
    def size(self) -> int:
        return self.values.shape[1]

    @property
    def beyond(self) -> float:
        """R's distance to a medoid that is not there yet. Its value affects the rounding."""
        return 1.1 * self.largest + 1

    def row(self, row: int) -> np.ndarray:
        return self.values[:, row].ravel()[: self.size]

    def strips(self) -> Strips:
        return Strips(self.size, 0.1, lambda panel, room: self.values[panel])


def tabulate(strips: Strips, k: int, way_out: str) -> DistanceTable:
    """Store the strips, if there is room for them and for a search for `k` medoids."""
    size = strips.size
    require_memory(
        8 * size * (size + 4 * k), f"the dissimilarities between {size:,} objects", way_out
    )
    values = aligned_empty((strips.panels, size, PANEL))
    extremes = [0.0]

    def fill(start: int, stop: int) -> None:
        for panel in range(start, stop):
            extremes.append(_largest(strips.read(panel, values[panel])))

    run_slices(fill, strips.panels, size * size * (1 + strips.cost), "dissimilarities")
    return DistanceTable(values, max(extremes))


@inline
def distance(values: np.ndarray, row: int, other: int) -> float:
    """Look up one pair. Consecutive values of `other` are adjacent in memory."""
    return values[other // PANEL, row, other % PANEL]


@kernel
def _largest(strip: np.ndarray) -> float:
    largest = broadcast(0.0, PANEL)
    for row in range(len(strip)):
        distances = load(strip, row * PANEL, PANEL)
        distances = where(abs(distances) < np.inf, distances, np.inf)
        largest = where(distances > largest, distances, largest)
    return 0.0 - smallest(0.0 - largest)
