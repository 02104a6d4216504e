"""Extended sums of a wide C-ordered matrix, taken a row at a time with vector instructions.

A total that runs on from column to column seems to forbid this. But while it stays between two
powers of two, what a column adds depends only on that power and on whether the total starts odd,
which breaks ties. So each column is summed both ways under a guessed power, and the few whose
guess proves wrong are summed again in order.
"""

import numpy as np

from ..._runtime.kernel import kernel, read_only
from ..._runtime.threads import SLICE_WORK
from .column_totals import COUNT, chain_columns, column_totals
from .extended import LAST_PLACE, ROUNDING_BIAS, add, binade, split_sum
from .running_sum import HUGE

# Loops run on into the next row up to a multiple of this, which spares them a scalar remainder.
_WIDTH = 8
_SAMPLED_ROWS = 64
_MARGIN = 2.0**-20


def is_wide(x: np.ndarray) -> bool:
    return x.flags.c_contiguous and x.shape[1] >= 2 * _WIDTH and len(x) >= 4 * _SAMPLED_ROWS


def wide_column_totals(x: np.ndarray, na_rm: bool) -> np.ndarray:
    """Return ``column_totals(x, na_rm)``, and leave NA and huge values to that."""
    n, p = x.shape
    cells, sums = read_only(x).ravel(), np.zeros((2, -(-p // _WIDTH) * _WIDTH))
    for top, bottom in _row_ranges(n, p):
        _add_rows(cells, p, top, bottom, sums[0], sums[1])
    if not np.abs(sums[:, :p]).max() < HUGE:
        return column_totals(x, na_rm)
    totals = np.ones((p, 4))
    totals[:, :2], totals[:, COUNT] = sums[:, :p].T, n
    return totals


def wide_chained_squares(x: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """Return ``chained_total(x, centres)``."""
    n, p = x.shape
    powers, padded = np.zeros((2, -(-p // _WIDTH) * _WIDTH))
    powers[1:p], padded[:p] = _guess_powers(x, centres)[:-1], centres
    bias = powers * ROUNDING_BIAS
    cells, sums = read_only(x).ravel(), np.array([powers, bias, bias + powers * LAST_PLACE])
    for top, bottom in _row_ranges(n, p):
        _add_squares(cells, p, top, bottom, padded, sums[0], sums[1], sums[2])
    totals, column = np.zeros((1, 4)), 0
    while column < p:
        chain_columns(x, centres, column, column + 1, totals)
        column = _chain_guessed(powers[:p], sums, column + 1, totals)
    return totals


def _row_ranges(n: int, p: int) -> list[tuple[int, int]]:
    height = 1 + SLICE_WORK // p
    return [(top, min(top + height, n)) for top in range(0, n, height)]


def _guess_powers(x: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """Guess the power of two below the total at the end of each column."""
    with np.errstate(all="ignore"):
        sample = x[:: len(x) // _SAMPLED_ROWS] - centres
        ends = np.einsum("ij,ij->j", sample, sample).cumsum() * (len(x) / len(sample))
    return np.ldexp(0.5, np.frexp(ends.clip(1 / HUGE, HUGE))[1])


@kernel
def _add_rows(
    cells: np.ndarray, columns: int, top: int, bottom: int, high: np.ndarray, low: np.ndarray
) -> None:
    for row in range(top, bottom):
        values = cells[row * columns : row * columns + len(high)]
        for i in range(len(values)):
            high[i], low[i] = add((high[i], low[i]), (values[i], 0.0))


@kernel
def _add_squares(
    cells: np.ndarray,
    columns: int,
    top: int,
    bottom: int,
    centres: np.ndarray,
    high: np.ndarray,
    even: np.ndarray,  # the biased low parts of totals that started even
    odd: np.ndarray,
) -> None:
    for row in range(top, bottom):
        values = cells[row * columns : row * columns + len(high)]
        for i in range(len(values)):
            difference = values[i] - centres[i]
            high[i], error = split_sum(high[i], difference * difference)
            even[i] += error
            odd[i] += error


@kernel
def _chain_guessed(powers: np.ndarray, sums: np.ndarray, start: int, totals: np.ndarray) -> int:
    """Add columns to the total while their guesses hold. Return the first whose guess fails."""
    for column in range(start, len(powers)):
        high, low, power = totals[0, 0], totals[0, 1], powers[column]
        moved = high + (sums[0, column] - power)
        if totals[0, 2] != 1 or binade(high, low) != power or not moved < (2 - _MARGIN) * power:
            return column
        parity = int(low / (power * LAST_PLACE)) & 1
        low += sums[1 + parity, column] - (ROUNDING_BIAS + parity * LAST_PLACE) * power
        totals[0, 0], totals[0, 1] = split_sum(moved, low)
    return len(powers)
