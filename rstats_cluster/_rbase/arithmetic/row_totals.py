"""Extended sums along the rows of a matrix. Rows are short, so many advance side by side."""

import numpy as np

from ..._runtime.kernel import kernel, unsigned
from ..._runtime.threads import run_slices
from .column_totals import flat_cells
from .extended import add, divide
from .running_sum import HUGE

_BLOCK = 128


def plain_row_totals(x: np.ndarray, na_rm: bool, averaged: bool) -> np.ndarray:
    """Return each row's sum or mean, or NaN where it is not a number of ordinary size."""
    n, p = x.shape
    layout, out = flat_cells(x), np.empty(n)

    def fill(start: int, stop: int) -> None:
        _fill_rows(*layout, p, start, stop, na_rm, averaged, np.empty((4, _BLOCK)), out)

    run_slices(fill, n, n * p, "row sums")
    return out


@kernel
def _fill_rows(
    cells: np.ndarray,
    row_step: int,
    column_step: int,
    columns: int,
    start: int,
    stop: int,
    skip_missing: bool,
    averaged: bool,
    scratch: np.ndarray,
    out: np.ndarray,
) -> None:
    terms, high, low, count = scratch[0], scratch[1], scratch[2], scratch[3]
    for top in range(start, stop, _BLOCK):
        block = out[top : min(top + _BLOCK, stop)]
        for i in range(len(block)):
            high[i] = low[i] = count[i] = 0.0
        for column in range(columns):
            for i in range(len(block)):
                terms[i] = cells[unsigned((top + i) * row_step + column * column_step)]
            for i in range(len(block)):
                skipped = skip_missing & (terms[i] != terms[i])
                count[i] += 0.0 if skipped else 1.0
                high[i], low[i] = add((high[i], low[i]), (0.0 if skipped else terms[i], 0.0))
        for i in range(len(block)):
            ordinary = (high[i] == 0) | ((abs(high[i]) < HUGE) & (abs(high[i]) > 1 / HUGE))
            block[i] = high[i] + low[i] if ordinary else np.nan
        for i in range(len(block) if averaged else 0):
            if block[i] == block[i] and count[i] > 0:
                mean = divide((high[i], low[i]), (count[i], 0.0))
                block[i] = mean[0] + mean[1]
            else:
                block[i] = np.nan
