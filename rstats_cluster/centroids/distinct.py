"""Finds the distinct rows of a finite matrix, as R's `unique` does, with a hash table."""

import numpy as np

from .._runtime.kernel import kernel, read_only
from .._runtime.threads import SLICE_WORK

_MIXER = np.uint64(0x9E3779B97F4A7C15)


def distinct_rows(x: np.ndarray) -> np.ndarray:
    """Return the position at which each distinct row first appears."""
    rows, (count, columns) = read_only(x), x.shape
    table = np.zeros(2 << count.bit_length(), np.int32)
    first = np.empty(count, bool)
    step = 1 + SLICE_WORK // (20 + columns)
    for start in range(0, count, step):
        _insert(rows, table, first, start, min(start + step, count))
    return first.nonzero()[0]


@kernel
def _insert(rows: np.ndarray, table: np.ndarray, first: np.ndarray, start: int, stop: int) -> None:
    """The table holds row numbers from 1, so that 0 marks a free slot."""
    columns, mask = rows.shape[1], len(table) - 1
    for row in range(start, stop):
        digest = np.uint64(0)
        for column in range(columns):
            digest ^= np.float64(rows[row, column] + 0.0).view(np.uint64)  # −0 becomes 0
            digest = (digest ^ (digest >> np.uint64(32))) * _MIXER
        slot = np.int64(digest >> np.uint64(32)) & mask
        while table[slot]:
            other, column = table[slot] - 1, 0
            while column < columns and rows[row, column] == rows[other, column]:
                column += 1
            if column == columns:
                break
            slot = (slot + 1) & mask
        first[row] = table[slot] == 0
        if first[row]:
            table[slot] = row + 1
