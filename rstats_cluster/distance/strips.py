"""Reads a distance matrix in strips: ``strip[row, lane]`` holds 32 whole columns.

A sum down a strip keeps R's order in every lane, and reads memory from end to end.
"""

import functools
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from .._rbase.condensed import row_origin
from .._runtime.kernel import kernel, read_only, unsigned
from .._runtime.lanes import Lanes, load, prefetch, store
from .._runtime.memory import aligned_empty
from .metrics import Metric
from .pairwise import PANEL, has_gaps, pack, panel_distances

# This many rows of a strip stay in the first-level cache while they are filled lane by lane.
_TILE_ROWS = 64
_ROWS_AHEAD = 16


class Strips(NamedTuple):
    """The distances between `size` objects, which take about `cost` nanoseconds each to read.

    ``read(panel, room)`` returns a strip, for which it may use `room`. Lanes past the last object
    hold 0.
    """

    size: int
    cost: float
    read: Callable[[int, np.ndarray], np.ndarray]

    @property
    def panels(self) -> int:
        return -(-self.size // PANEL)

    def new_room(self) -> np.ndarray:
        return aligned_empty((self.size, PANEL))


def condensed_strips(distances: np.ndarray, size: int) -> Strips:
    source = read_only(distances)

    def read(panel: int, room: np.ndarray) -> np.ndarray:
        _unfold(source, panel * PANEL, room)
        return room

    return Strips(size, 0.5, read)


def data_strips(x: np.ndarray, metric: Metric, parameters: Any = ()) -> Strips:
    """Compute each strip from the rows of `x` when it is read."""
    rows, panels = pack(x)
    fill = _filler(panel_distances(metric, has_gaps(rows, metric)))
    parameters = np.array(parameters, float)

    def read(panel: int, room: np.ndarray) -> np.ndarray:
        fill(rows, panels, panel, parameters, room)
        return room

    return Strips(len(x), 0.3 + x.shape[1] * metric.cost, read)


@kernel
def _unfold(condensed: np.ndarray, first: int, strip: np.ndarray) -> None:
    size = len(strip)
    width = min(PANEL, size - first)
    for row in range(first):
        start = row_origin(size, row) + first
        if width == PANEL:
            for offset in range(0, PANEL, 8):
                prefetch(condensed, row_origin(size, row + _ROWS_AHEAD) + first + offset)
            store(strip, row * PANEL, load(condensed, start, PANEL))
        else:
            for lane in range(PANEL):
                strip[row, lane] = condensed[start + lane] if lane < width else 0.0
    for row in range(first, first + width):
        for lane in range(PANEL):
            low, high = min(row, first + lane), max(row, first + lane)
            strip[row, lane] = condensed[row_origin(size, low) + high] if low < high < size else 0.0
    for top in range(first + PANEL, size, _TILE_ROWS):
        for lane in range(PANEL):
            origin = row_origin(size, first + lane)
            for offset in range(0, _TILE_ROWS, 8):
                prefetch(condensed, origin + top + _TILE_ROWS + offset)
            for row in range(top, min(top + _TILE_ROWS, size)):
                strip[unsigned(row), lane] = condensed[unsigned(origin + row)]


@functools.cache
def _filler(distances_to_panel: Callable[..., Lanes]) -> Callable[..., None]:
    @kernel
    def fill(
        rows: np.ndarray, panels: np.ndarray, panel: int, parameters: np.ndarray, strip: np.ndarray
    ) -> None:
        size = len(rows)
        for row in range(size):
            store(strip, row * PANEL, distances_to_panel(rows, row, panels, panel, parameters))
        for lane in range(PANEL):
            if panel * PANEL + lane < size:
                strip[panel * PANEL + lane, lane] = 0.0
            else:
                for row in range(size):
                    strip[row, lane] = 0.0

    return fill
