"""Reads a distance matrix in strips: ``strip[row, lane]`` holds 32 whole columns.

A sum down a strip keeps R's order in every lane, and reads memory from end to end.
"""

import functools
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from .._rbase.condensed import row_origins
from .._runtime.kernel import kernel, read_only, unsigned
from .._runtime.lanes import Lanes, load, prefetch, store
from .._runtime.memory import aligned_empty
from .metrics import Metric
from .pairwise import PANEL, pack_for, panel_distances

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
    return _triangle_strips(distances, row_origins(size)[:size], upper=True)


def square_strips(square: np.ndarray) -> Strips:
    """Read the lower triangle of a matrix, and take the rest to mirror it."""
    size, by_columns = len(square), square.flags.f_contiguous
    return _triangle_strips(square.T if by_columns else square, size * np.arange(size), by_columns)


def _triangle_strips(cells: np.ndarray, origins: np.ndarray, upper: bool) -> Strips:
    source = read_only(cells).ravel()

    def read(panel: int, room: np.ndarray) -> np.ndarray:
        _unfold(source, origins, upper, panel * PANEL, room)
        return room

    return Strips(len(origins), 0.5, read)


def data_strips(x: np.ndarray, metric: Metric, parameters: Any = ()) -> Strips:
    """Compute each strip from the rows of `x` when it is read."""
    rows, panels, gaps = pack_for(x, metric)
    fill = _filler(panel_distances(metric, gaps))
    parameters = np.array(parameters, float)

    def read(panel: int, room: np.ndarray) -> np.ndarray:
        fill(rows, panels, panel, parameters, room)
        return room

    return Strips(len(x), 0.3 + x.shape[1] * metric.cost, read)


@kernel
def _unfold(
    cells: np.ndarray, origins: np.ndarray, upper: bool, first: int, strip: np.ndarray
) -> None:
    """The `upper` or else the lower triangle is stored at ``cells[origins[row] + column]``."""
    size = len(strip)
    width = min(PANEL, size - first)
    above, below = (0, first), (first + width, size)
    (start, stop), (mirrored_start, mirrored_stop) = (above, below) if upper else (below, above)
    if width < PANEL:
        strip[:] = 0.0
    for row in range(start, stop):
        for offset in range(0, PANEL + 1, 8):
            prefetch(cells, origins[min(row + _ROWS_AHEAD, size - 1)] + first + offset)
        if width == PANEL:
            store(strip, row * PANEL, load(cells, origins[row] + first, PANEL))
        else:
            for lane in range(width):
                strip[row, lane] = cells[origins[row] + first + lane]
    for row in range(first, first + width):
        for lane in range(width):
            low, high = min(row, first + lane), max(row, first + lane)
            place = origins[low] + high if upper else origins[high] + low
            strip[row, lane] = cells[place] if low < high else 0.0
    for top in range(mirrored_start, mirrored_stop, _TILE_ROWS):
        for lane in range(width):
            origin = origins[first + lane]
            for offset in range(0, _TILE_ROWS, 8):
                prefetch(cells, origin + top + _TILE_ROWS + offset)
            for row in range(top, min(top + _TILE_ROWS, mirrored_stop)):
                strip[unsigned(row), lane] = cells[unsigned(origin + row)]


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
