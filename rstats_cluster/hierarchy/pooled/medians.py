"""Linkage by the median of all distances between two clusters.

Finding each median afresh takes cubic time when one cluster grows a point at a time. So each pair
of clusters keeps its distances in a *block*: the lower half, negated, as a heap in the even cells,
and the upper half as a heap in the odd cells. The middle values are the first two cells, and a
merge pushes the smaller block into the larger, which moves each distance at most 2 log₂ n times.

Blocks lie in one arena. One that outgrows its capacity moves to the free end, and when that runs
out, the live blocks are copied to a new arena.
"""

from functools import partial
from typing import NamedTuple

import numpy as np

from ..._runtime.kernel import inline, kernel
from ..._runtime.lanes import prefetch
from ..._runtime.memory import allocate, require_memory
from ..._runtime.threads import run_slices
from ..agglomeration.partners import LiveClusters
from .merging import AHEAD, pair_position

_PURPOSE = 'the heaps of "pairmedian" linkage'
_WAY_OUT = 'use "average" linkage, or a sample of the objects'
_PEAK_CELLS_A_PAIR = 7  # the starts, and two arenas while one is copied to the other
_CELLS_A_LINE = 8
_BLOCK_WORK, _PUSH_WORK = 100, 30


class PairBlocks(NamedTuple):
    arena: np.ndarray
    starts: np.ndarray  # of each pair's block, laid out as the distances are
    origins: np.ndarray
    sizes: np.ndarray  # of the clusters; a block holds the product of two


class PairMedians:
    def __init__(self, clusters: LiveClusters) -> None:
        distances = clusters.distances
        self._used = self._spare = pairs = len(distances)
        require_memory(8 * _PEAK_CELLS_A_PAIR * pairs, _PURPOSE, _WAY_OUT)
        arena, starts = np.empty(2 * pairs), np.empty(pairs, np.int64)

        def fill(start: int, stop: int) -> None:
            np.negative(distances[start:stop], out=arena[start:stop])
            starts[start:stop] = np.arange(start, stop)

        run_slices(fill, pairs, 4 * pairs, "hclust")
        self._blocks = PairBlocks(arena, starts, clusters.origins, clusters.sizes)
        self._homes = np.empty(clusters.name_count, np.int64)

    def join(self, a: int, b: int, others: np.ndarray, to_union: np.ndarray) -> None:
        sizes, homes = self._blocks.sizes, self._homes
        large, small = (a, b) if sizes[a] >= sizes[b] else (b, a)
        needed = _plan(self._blocks, large, small, others, homes)
        if self._used + needed > len(self._blocks.arena):
            self._repack(np.sort([a, b, *others.tolist()]), needed)
        pushes = sizes[small] * (len(homes) - sizes[a] - sizes[b])
        run_slices(
            partial(_pour, self._blocks, large, small, others, self._used, homes, to_union),
            len(others),
            _BLOCK_WORK * len(others) + _PUSH_WORK * pushes,
            None,
        )
        self._used += needed

    def _repack(self, live: np.ndarray, needed: int) -> None:
        rooms = np.zeros(len(live) + 1, np.int64)
        work = len(self._blocks.starts)
        run_slices(partial(_measure_rows, self._blocks, live, rooms[1:]), len(live), work, None)
        firsts = rooms.cumsum()
        self._used = int(firsts[-1])
        arena = allocate((self._used + needed + self._spare,), _PURPOSE, _WAY_OUT)
        run_slices(
            partial(_copy_rows, self._blocks, live, firsts, arena), len(live), 4 * work, None
        )
        self._blocks = self._blocks._replace(arena=arena)


@inline
def _capacity(length: float) -> int:
    """Round up to a power of two."""
    below = int(length) - 1
    for shift in 1, 2, 4, 8, 16, 32:
        below |= below >> shift
    return below + 1


@inline
def _copy(source: np.ndarray, target: np.ndarray, length: int) -> None:
    for i in range(length):
        target[i] = source[i]


@kernel
def _plan(blocks: PairBlocks, large: int, small: int, others: np.ndarray, homes: np.ndarray) -> int:
    """Place the blocks that must move, from the free end on, and return the room they take."""
    sizes = blocks.sizes
    needed = 0
    for i in range(len(others)):
        capacity = _capacity((sizes[large] + sizes[small]) * sizes[others[i]])
        moves = capacity > _capacity(sizes[large] * sizes[others[i]])
        homes[i] = needed if moves else -1
        needed += capacity * moves
    return needed


@kernel
def _pour(
    blocks: PairBlocks,
    large: int,
    small: int,
    others: np.ndarray,
    free_end: int,
    homes: np.ndarray,
    medians: np.ndarray,
    start: int,
    stop: int,
) -> None:
    """Push the blocks of the `small` cluster into those of the `large` one."""
    arena, starts, origins, sizes = blocks
    for i in range(start, stop):
        soon, later = others[min(i + AHEAD // 2, stop - 1)], others[min(i + AHEAD, stop - 1)]
        for merging in large, small:
            prefetch(starts, pair_position(origins, later, merging))
            prefetch(arena, starts[pair_position(origins, soon, merging)])
        # A new value climbs from the end of its heap, halving its cell at each step.
        coming, cell = starts[pair_position(origins, soon, large)], int(sizes[large] * sizes[soon])
        while cell > _CELLS_A_LINE:
            prefetch(arena, coming + cell)
            cell //= 2

        name = others[i]
        home = starts[pair_position(origins, name, large)]
        length = int(sizes[large] * sizes[name])
        if homes[i] >= 0:
            _copy(arena[home:], arena[free_end + homes[i] :], length)
            home = free_end + homes[i]
        block, poured = arena[home:], arena[starts[pair_position(origins, name, small)] :]
        for j in range(int(sizes[small] * sizes[name])):
            _push(block, length, poured[j] if j % 2 else -poured[j])
            length += 1
        starts[pair_position(origins, name, min(large, small))] = home
        medians[i] = -block[0] if length % 2 else (block[1] - block[0]) / 2


@inline
def _push(block: np.ndarray, length: int, value: float) -> None:
    """Add a value to the half whose turn it is, or trade it for the top of the other half."""
    side = length % 2
    key = value if side else -value
    if -key > block[1 - side]:
        key = -_replace_top(block, length, 1 - side, -key)
    cell = length
    while cell > 1:
        parent = (cell - 2) // 4 * 2 + side
        if block[parent] <= key:
            break
        block[cell] = block[parent]
        cell = parent
    block[cell] = key


@inline
def _replace_top(block: np.ndarray, length: int, side: int, key: float) -> float:
    top, cell, child = block[side], side, side + 2
    while child < length:
        if child + 2 < length:
            child += 2 * (block[child + 2] < block[child])
        if key <= block[child]:
            break
        block[cell] = block[child]
        cell, child = child, 2 * child + 2 - side
    block[cell] = key
    return top


@kernel
def _measure_rows(
    blocks: PairBlocks, live: np.ndarray, rooms: np.ndarray, start: int, stop: int
) -> None:
    for i in range(start, stop):
        for other in live[i + 1 :]:
            rooms[i] += _capacity(blocks.sizes[live[i]] * blocks.sizes[other])


@kernel
def _copy_rows(
    blocks: PairBlocks,
    live: np.ndarray,
    firsts: np.ndarray,
    arena: np.ndarray,
    start: int,
    stop: int,
) -> None:
    for i in range(start, stop):
        home = firsts[i]
        for other in live[i + 1 :]:
            length, pair = (
                blocks.sizes[live[i]] * blocks.sizes[other],
                blocks.origins[live[i]] + other,
            )
            _copy(blocks.arena[blocks.starts[pair] :], arena[home:], int(length))
            blocks.starts[pair] = home
            home += _capacity(length)
