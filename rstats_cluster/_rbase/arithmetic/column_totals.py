"""Extended sums down the columns of a matrix in either layout, without copying it."""

from typing import Any

import numpy as np

from ..._runtime.kernel import inline, kernel, read_only
from ..._runtime.lanes import prefetch
from ..._runtime.threads import SLICE_WORK, run_slices
from .extended import Extended
from .running_sum import rounded_quotient, rounded_sum, running_sum

# A table of totals has one row a column: the three parts of a `Total`, then its count of terms.
COUNT = 3

# Rows of a C-ordered matrix that stay in the cache while each column takes its turn.
_CACHED_ROWS = 512
_AHEAD = 48
_CELLS_PER_CALL = SLICE_WORK // 4


@inline
def _cell(source: Any, i: int) -> Extended:
    cells, start, step, centre, squared, skip_missing = source
    prefetch(cells, start + (i + _AHEAD) * step)  # the hardware does not follow long strides
    value = cells[np.uintp(start + i * step)] - centre
    value = value * value if squared else value
    return 0.0 if skip_missing and value != value else value, 0.0


_add_cells = running_sum(_cell)


@kernel
def _add_block(
    cells: np.ndarray,
    row_step: int,
    column_step: int,
    top: int,
    bottom: int,
    left: int,
    right: int,
    centres: np.ndarray,
    skip_missing: bool,
    chained: bool,
    totals: np.ndarray,  # in and out
) -> None:
    squared = len(centres) > 0
    height = bottom - top if chained or row_step == 1 else _CACHED_ROWS
    for row in range(top, bottom, height):
        count = min(height, bottom - row)
        for column in range(left, right):
            start = row * row_step + column * column_step
            centre = centres[column] if squared else 0.0
            at = 0 if chained else column
            total = totals[at, 0], totals[at, 1], totals[at, 2] or 1.0
            source = cells, start, row_step, centre, squared, skip_missing
            totals[at, 0], totals[at, 1], totals[at, 2] = _add_cells(total, source, count)
            present = count
            if skip_missing:
                for i in range(count):
                    present -= np.isnan(cells[np.uintp(start + i * row_step)] - centre)
            totals[at, COUNT] += present


@kernel
def _round_totals(totals: np.ndarray, averaged: bool, out: np.ndarray) -> bool:
    """Return whether any result is NaN."""
    missing = False
    for i in range(len(out)):
        total = totals[i, 0], totals[i, 1], totals[i, 2]
        if averaged:
            out[i] = rounded_quotient(total, totals[i, COUNT])
        else:
            out[i] = (total[0] + total[1]) * total[2]
        missing |= np.isnan(out[i])
    return missing


@kernel
def short_squares(
    cells: np.ndarray,
    row_step: int,
    column_step: int,
    n: int,
    means: np.ndarray,
    totals: np.ndarray,
) -> float:
    """Find the columns' means, and sum the squares about them. `totals` has a spare row."""
    p = len(means)
    _add_block(cells, row_step, column_step, 0, n, 0, p, means[:0], False, False, totals)
    _round_totals(totals, True, means)
    _add_block(cells, row_step, column_step, 0, n, 0, p, means, False, True, totals[p:])
    return rounded_sum((totals[p, 0], totals[p, 1], totals[p, 2] or 1.0))


_NO_CENTRES = np.empty(0)


def flat_cells(x: np.ndarray) -> tuple[np.ndarray, int, int]:
    """Return a matrix's cells as they lie in memory, and the steps to the next row and column."""
    if x.flags.f_contiguous:
        return read_only(x.ravel("F")), 1, x.shape[0]
    return read_only(x.ravel()), x.shape[1], 1


def column_totals(x: np.ndarray, na_rm: bool, centres: np.ndarray = _NO_CENTRES) -> np.ndarray:
    """Sum each column or, given `centres`, its squared differences from them, taken in double."""
    n, p = x.shape
    layout = flat_cells(x)
    totals = np.zeros((p, 4))

    def add_rows(left: int, right: int) -> None:
        _add_block(*layout, top, min(n, top + height), left, right, centres, na_rm, False, totals)

    height = max(_CACHED_ROWS, _CELLS_PER_CALL // max(p, 1))
    for top in range(0, n, height):
        run_slices(add_rows, p, min(height, n - top) * p, "column sums")
    return totals


def chained_total(x: np.ndarray, centres: np.ndarray = _NO_CENTRES) -> np.ndarray:
    """Like `column_totals`, but carry one total on from each column to the next."""
    totals = np.zeros((1, 4))
    chain_columns(x, centres, 0, x.shape[1], totals)
    return totals


def chain_columns(
    x: np.ndarray, centres: np.ndarray, start: int, stop: int, totals: np.ndarray
) -> None:
    """Carry the only row of `totals` on through some columns."""
    n, layout = len(x), flat_cells(x)
    width = max(1, _CELLS_PER_CALL // max(n, 1))
    for left in range(start, stop, width):
        for top in range(0, n, _CELLS_PER_CALL):
            bottom, right = min(n, top + _CELLS_PER_CALL), min(stop, left + width)
            _add_block(*layout, top, bottom, left, right, centres, False, True, totals)


def round_totals(totals: np.ndarray, *, averaged: bool) -> tuple[np.ndarray, bool]:
    """Return the sums or means as doubles, and whether any is NaN."""
    out = np.empty(len(totals))
    return out, _round_totals(totals, averaged, out)
