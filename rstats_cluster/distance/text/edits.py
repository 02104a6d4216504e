"""Edit distances between all pairs of strings, a block at a time.

RapidFuzz counts the edits. It takes no fractional costs, so those go to `weighted.py`. A method is
"osa", "lv", "hamming" or "adist", which differs from "lv" only in how it rounds.
"""

import functools
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from ..._rbase.condensed import allocate_pairs, row_origin
from ..._runtime.kernel import kernel
from ..._runtime.memory import allocate
from ..._runtime.options import settings
from ..._runtime.threads import SLICE_WORK, THREADED_WORK, run_slices, run_watched
from .strings import Strings
from .weighted import Costs, weighted_edits

_UNIT_COSTS = Costs()
_BLOCK_WORK = 10 * SLICE_WORK  # every block has to read its strings afresh
_LONGEST_SIDE = 768  # of a block that stays in the cache
_FEWEST_BLOCKS = 16  # so that threads can share them evenly


def condensed_edits(strings: Strings, method: str, costs: Costs) -> np.ndarray:
    """Price turning each string into each later one."""
    size = len(strings.texts)
    out = allocate_pairs(size)
    store = functools.partial(_store_pairs, size, out)
    edits = _Edits(strings.texts, strings.texts, method, costs)
    if edits.fit_one_block():
        store(edits.whole(), 0, 0)
    else:
        edits.each_block(store, triangle=True)
    for position in strings.missing:
        _blank_pairs(position, size, out)
    return out


def crossed_edits(x: Strings, y: Strings, method: str, costs: Costs) -> np.ndarray:
    """Price turning each string of `x` into each of `y`."""
    mirrored = x is y and costs.insertion == costs.deletion

    def store(block: np.ndarray, top: int, left: int) -> None:
        rows, columns = slice(top, top + len(block)), slice(left, left + block.shape[1])
        out[rows, columns] = block
        if mirrored and top != left:
            out[columns, rows] = block.T

    edits = _Edits(x.texts, y.texts, method, costs)
    if edits.fit_one_block():
        out = edits.whole()
    else:
        out = allocate((len(x.texts), len(y.texts)), "edit distances", "compare fewer at a time")
        edits.each_block(store, triangle=mirrored)
    if x.missing or y.missing:
        out[x.missing] = out[:, y.missing] = np.nan
    return out


class _Edits:
    def __init__(self, x: list[Any], y: list[Any], method: str, costs: Costs) -> None:
        self._x, self._y, self._method, self._costs = x, y, method, costs
        self._pairs = len(x) * len(y)
        self._stop = np.zeros(1, np.int64)
        x_total = sum(map(len, x))
        cells = x_total * (x_total if y is x else sum(map(len, y))) / max(self._pairs, 1)
        if costs != _UNIT_COSTS:
            self._pair_work = 5 + 2 * cells
        else:
            self._pair_work = 5 + (math.sqrt(cells) / 4 if method == "hamming" else cells / 32)

    def fit_one_block(self) -> bool:
        most_work = _BLOCK_WORK if self._costs == _UNIT_COSTS else THREADED_WORK
        return self._pairs <= min(_LONGEST_SIDE**2, most_work / self._pair_work)

    def whole(self) -> np.ndarray:
        if not self._pairs:
            return np.empty((len(self._x), len(self._y)))
        threaded = self._pairs * self._pair_work > THREADED_WORK / 4
        return self._score(self._x, self._y, settings.threads if threaded else 1)

    def each_block(self, store: Callable[[np.ndarray, int, int], None], *, triangle: bool) -> None:
        """Call ``store(block, top, left)``; for a `triangle`, not below the diagonal."""
        x, y = self._x, self._y
        area = min(_LONGEST_SIDE**2, _BLOCK_WORK / self._pair_work, self._pairs / _FEWEST_BLOCKS)
        side = max(1, math.isqrt(int(area)))
        # Beside a few strings a block is longer, or the calls would cost more than the work.
        height, width = (side * max(1, side // len(other)) for other in (y, x))
        across = -(-len(y) // width)

        def fill(start: int, stop: int) -> None:
            for block in range(start, stop):
                top, left = block // across * height, block % across * width
                if (not triangle or top <= left) and not self._stop[0]:
                    rows = x[top : top + height]
                    columns = rows if triangle and top == left else y[left : left + width]
                    store(self._score(rows, columns, 1), top, left)

        blocks, work = -(-len(x) // height) * across, self._pairs * self._pair_work
        fill_all = functools.partial(run_slices, fill, blocks, work, "edit distances")
        if work < SLICE_WORK:
            fill_all()
        else:
            run_watched(fill_all, lambda: None, lambda: self._stop.fill(1))

    def _score(self, x: list[Any], y: list[Any], threads: int) -> np.ndarray:
        if self._costs != _UNIT_COSTS:
            return weighted_edits(x, y, self._costs, self._method, self._stop)
        # RapidFuzz skips half of the pairs when `y` is `x`.
        counts = _counter(self._method)(x, y, workers=threads)
        if self._method == "hamming" and len({*map(len, x), *map(len, y)}) > 1:
            lengths = (np.fromiter(map(len, texts), np.int32, len(texts)) for texts in (x, y))
            np.putmask(counts, np.not_equal.outer(*lengths), np.inf)
        return counts


@functools.cache
def _counter(method: str) -> Callable[..., np.ndarray]:
    from rapidfuzz.distance import OSA, Hamming, Levenshtein
    from rapidfuzz.process import cdist

    measure = {"osa": OSA, "hamming": Hamming}.get(method, Levenshtein)
    return functools.partial(cdist, scorer=measure.distance, dtype=np.float64)


@kernel
def _store_pairs(size: int, out: np.ndarray, block: np.ndarray, top: int, left: int) -> None:
    for i in range(len(block)):
        first = max(0, top + i + 1 - left)
        source, target = block[i, first:], out[row_origin(size, top + i) + left + first :]
        for j in range(len(source)):
            target[j] = source[j]


@kernel
def _blank_pairs(position: int, size: int, out: np.ndarray) -> None:
    for other in range(size):
        if other != position:
            out[row_origin(size, min(position, other)) + max(position, other)] = np.nan
