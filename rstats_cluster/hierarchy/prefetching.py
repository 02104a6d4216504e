"""Overlaps the cache misses of reading down a column of condensed distances."""

import numpy as np

from .._runtime.kernel import inline, unsigned
from .._runtime.lanes import prefetch
from .minima import BLOCK

_AHEAD = 64  # rows
_CACHED = 2_000_000  # so few distances stay in the cache, where prefetching only costs time


@inline
def prefetch_column(
    distances: np.ndarray, column: int, origins: np.ndarray, first: int, stop: int
) -> None:
    """Start to fetch a later block of the column, as the block at `first` is about to be read."""
    if len(distances) > _CACHED and first + _AHEAD < stop:
        for place in range(BLOCK):
            prefetch(distances, origins[unsigned(first + _AHEAD + place)] + column)
