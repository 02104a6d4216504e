"""Shares out the pairs of columns in a correlation matrix.

Inputs hold one column to a row, and the same array twice stands for R's ``cor(x)``. A tile pairs
one column of x with a run of y's, so that vector instructions can work across the run.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from ..._rbase.missing import NAN
from ..._runtime.kernel import inline, kernel
from ..._runtime.threads import run_slices

# What a kernel stores for a pair with a constant column; no correlation can be mistaken for it.
NO_SPREAD = 2.0


@inline
def clipped(ratio: float) -> float:
    return NAN if math.isnan(ratio) else max(-1.0, min(1.0, ratio))


def tile_runner(fill: Callable[..., None], width: int) -> Callable[..., None]:
    """Build a driver for ``fill(data, scratch, i, first, out_row)``.

    That correlates column i of x with columns of y from `first` on, one for each cell of `out_row`.
    """

    @kernel
    def fill_tiles(
        data: Any, scratch: Any, symmetric: bool, start: int, stop: int, out: np.ndarray
    ) -> None:
        for tile in range(start, stop):
            first, i = tile // len(out) * width, tile % len(out)
            last = min(first + width, i + 1 if symmetric else out.shape[1])
            if first < last:
                fill(data, scratch, i, first, out[i, first:last])
            for j in range(first, last if symmetric else first):
                out[j, i] = out[i, j]

    def run(
        data: Any, scratch: Callable[[], Any], symmetric: bool, pair_work: float, out: np.ndarray
    ) -> None:
        tiles = len(out) * -(-out.shape[1] // width)

        def fill_slice(start: int, stop: int) -> None:
            fill_tiles(data, scratch(), symmetric, start, stop, out)

        run_slices(fill_slice, tiles, tiles * width * pair_work, "cor")

    return run


def pair_runner(correlate: Callable[..., float]) -> Callable[..., None]:
    """The same for ``correlate(data, scratch, i, j)``, which returns one cell."""

    @inline
    def fill(data: Any, scratch: Any, i: int, j: int, out: np.ndarray) -> None:
        out[0] = correlate(data, scratch, i, j)

    return tile_runner(fill, 1)
