"""Copies a column-major matrix, such as pandas gives, into rows."""

import numpy as np

from .kernel import kernel, read_only
from .lanes import TILE, load_columns, store
from .threads import run_slices

_CACHED_ROWS = 128
_WORTH_TILING = 2**14


def by_rows(x: np.ndarray) -> np.ndarray:
    """Return ``read_only(x)`` for a float64 matrix, several times sooner if that is large."""
    if x.size < _WORTH_TILING or min(x.shape) < TILE or not x.flags.f_contiguous:
        return read_only(x)
    columns, numbers, rows = read_only(x.T), np.arange(x.shape[1]), np.empty(x.shape)
    run_slices(
        lambda start, stop: _transpose(columns, numbers, rows, start, stop),
        len(x) // TILE,
        x.size / 2,
        None,
    )
    rows[-TILE:] = x[-TILE:]
    return read_only(rows)


@kernel
def _transpose(
    columns: np.ndarray, numbers: np.ndarray, rows: np.ndarray, start: int, stop: int
) -> None:
    width = len(columns)
    for top in range(start * TILE, stop * TILE, _CACHED_ROWS):
        for column in range(0, width, TILE):
            left = min(column, width - TILE)
            for first in range(top, min(top + _CACHED_ROWS, stop * TILE), TILE):
                for row, values in enumerate(load_columns(columns, numbers, left, first)):
                    store(rows, (first + row) * width + left, values)
