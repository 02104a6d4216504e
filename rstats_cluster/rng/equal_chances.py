"""Draws of 0-based indices that are all equally likely."""

import math

import numpy as np

from .._runtime.kernel import inline, kernel
from .stream import Stream, spans
from .twister import index_below

# A sample of less than this share of the population keeps only the changes to its pool.
_SPARSE_SHARE = 1 / 16
_SMALL_POOL = 2048


def index_bits(n: float) -> int:
    return math.ceil(math.log2(n)) if n > 1 else 0


def draw_with_replacement(stream: Stream, n: float, out: np.ndarray) -> None:
    with stream as state:
        for start, stop in spans(len(out)):
            _fill_indices(state, stream.rounding, float(n), index_bits(n), 0, out[start:stop])


def draw_from_pool(stream: Stream, n: int, out: np.ndarray) -> None:
    """Draw without replacement: the last item of a shrinking pool fills each hole."""
    if n <= _SMALL_POOL:
        take, pool = _take_from_pool, np.arange(n)
    elif len(out) >= n * _SPARSE_SHARE:
        take, pool = _take_from_pool, np.empty(n, np.int64)
        for start, stop in spans(n):  # touching fresh memory is slow enough to hold up Ctrl-C
            pool[start:stop] = np.arange(start, stop)
    else:
        take, pool = _take_from_sparse_pool, _empty_table(len(out))
    with stream as state:
        for start, stop in spans(len(out)):
            left, drawn = n - start, out[start:stop]
            _fill_indices(state, stream.rounding, float(left), index_bits(left), 1, drawn)
            take(pool, left, drawn)


def draw_from_fresh_pools(stream: Stream, n: int, rows: np.ndarray) -> None:
    """Fill each row as `draw_from_pool` would, without returning to Python in between."""
    size = rows.shape[1]
    pool = _empty_table(size)
    with stream as state:
        for start, stop in spans(len(rows), 20 * (size + 1)):
            _fill_rows(state, stream.rounding, n, index_bits(n), pool, rows[start:stop])


def draw_skipping_repeats(stream: Stream, n: float, out: np.ndarray) -> None:
    """Draw without replacement, as R does with `useHash`."""
    seen = _empty_table(len(out))
    with stream:
        for kept, stop in spans(len(out)):
            while kept < stop:
                draw_with_replacement(stream, n, out[kept:stop])
                kept += _keep_unseen(seen, out[kept:stop])


@kernel
def _fill_indices(
    state: np.ndarray, rounding: bool, n: float, bits: int, shrink: int, out: np.ndarray
) -> None:
    for i in range(len(out)):
        out[i] = index_below(state, rounding, n, bits)
        n -= shrink
        if 2 * n <= 1 << bits:
            bits -= 1


@kernel
def _take_from_pool(pool: np.ndarray, left: int, drawn: np.ndarray) -> None:
    """Replace each position in `drawn` by the item that is there at its turn."""
    for i in range(len(drawn)):
        hole = drawn[i]
        drawn[i], pool[hole] = pool[hole], pool[left - 1 - i]


def _empty_table(entries: int) -> np.ndarray:
    """Return a hash table of (key, value) rows that `entries` leave at least half empty."""
    return np.full((1 << (2 * entries).bit_length(), 2), -1)


@inline
def _slot(table: np.ndarray, key: int) -> int:
    """Find a key, or the place for it. Keys are random, so they are their own hashes."""
    slot = key & (len(table) - 1)
    while table[slot, 0] != key and table[slot, 0] >= 0:
        slot = (slot + 1) & (len(table) - 1)
    return slot


@kernel
def _take_from_sparse_pool(pool: np.ndarray, left: int, drawn: np.ndarray) -> None:
    """The same, for a `pool` that is a table of only the items that have moved."""
    for i in range(len(drawn)):
        hole, last = drawn[i], left - 1 - i
        hole_slot, last_slot = _slot(pool, hole), _slot(pool, last)
        filler = pool[last_slot, 1] if pool[last_slot, 0] == last else last
        drawn[i] = pool[hole_slot, 1] if pool[hole_slot, 0] == hole else hole
        pool[hole_slot, 0], pool[hole_slot, 1] = hole, filler


@kernel
def _fill_rows(
    state: np.ndarray, rounding: bool, n: int, bits: int, pool: np.ndarray, rows: np.ndarray
) -> None:
    for row in range(len(rows)):
        for slot in range(len(pool)):
            pool[slot, 0] = -1
        _fill_indices(state, rounding, float(n), bits, 1, rows[row])
        _take_from_sparse_pool(pool, n, rows[row])


@kernel
def _keep_unseen(seen: np.ndarray, drawn: np.ndarray) -> int:
    """Move first occurrences to the front of `drawn`, and count them."""
    kept = 0
    for i in range(len(drawn)):
        slot = _slot(seen, drawn[i])
        if seen[slot, 0] < 0:
            seen[slot, 0] = drawn[kept] = drawn[i]
            kept += 1
    return kept
