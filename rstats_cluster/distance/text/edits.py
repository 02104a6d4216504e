"""Edit distances between all pairs of strings, a block at a time.

RapidFuzz counts the edits. It takes no fractional costs, so those go to `weighted.py`. A method is
"osa", "lv", "hamming" or "adist", which differs from "lv" only in how it rounds.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from ..._rbase.condensed import allocate_pairs, row_origin
from ..._runtime.kernel import kernel
from ..._runtime.memory import allocate
from ..._runtime.threads import SLICE_WORK, run_slices
from .strings import Strings
from .weighted import Costs, weighted_edits

# Gives the costs of turning each of some strings into each of some others.
Scorer = Callable[[list[Any], list[Any]], np.ndarray]

# A block's counts stay in the cache, and reading its strings takes little of its time.
_LONGEST_SIDE = 768
_SHORTEST_SIDE = 192


def condensed_edits(strings: Strings, method: str, costs: Costs) -> np.ndarray:
    """Price turning each string into each later one."""
    size = len(strings.texts)
    out = allocate_pairs(size)

    def store(block: np.ndarray, top: int, left: int) -> None:
        _store_pairs(block, top, left, size, out)

    _each_block(strings.texts, strings.texts, method, costs, store, triangle=True)
    for position in strings.missing:
        _blank_pairs(position, size, out)
    return out


def crossed_edits(x: Strings, y: Strings, method: str, costs: Costs) -> np.ndarray:
    """Price turning each string of `x` into each of `y`."""
    out = allocate((len(x.texts), len(y.texts)), "the edit distances", "compare fewer at a time")
    mirrored = x is y and costs.insertion == costs.deletion

    def store(block: np.ndarray, top: int, left: int) -> None:
        rows, columns = slice(top, top + len(block)), slice(left, left + block.shape[1])
        out[rows, columns] = block
        if mirrored and top != left:
            out[columns, rows] = block.T

    _each_block(x.texts, y.texts, method, costs, store, triangle=mirrored)
    if x.missing or y.missing:
        out[x.missing] = out[:, y.missing] = np.nan
    return out


def _each_block(
    x: list[Any],
    y: list[Any],
    method: str,
    costs: Costs,
    store: Callable[[np.ndarray, int, int], None],
    *,
    triangle: bool,
) -> None:
    if not x or not y:
        return
    score, pair_work = _scorer(method, costs, _typical_length(x), _typical_length(y))
    side = min(max(_SHORTEST_SIDE, max(len(x), len(y)) // 4), _LONGEST_SIDE)
    side = max(1, min(side, math.isqrt(int(5 * SLICE_WORK / pair_work))))
    # Few queries need longer blocks, or the calls would cost more than the work.
    height = side if triangle else side * max(1, side // len(y))
    width = side if triangle else side * max(1, side // len(x))
    across = -(-len(y) // width)
    blocks = -(-len(x) // height) * across

    def fill(start: int, stop: int) -> None:
        for block in range(start, stop):
            top, left = block // across * height, block % across * width
            if not triangle or top <= left:
                rows = x[top : top + height]
                columns = rows if triangle and top == left else y[left : left + width]
                store(score(rows, columns), top, left)

    work = len(x) * len(y) * pair_work
    run_slices(fill, blocks, work if blocks > 1 else 0, "edit distances")


def _typical_length(texts: list[Any]) -> float:
    return sum(map(len, texts)) / len(texts)


def _scorer(method: str, costs: Costs, x_length: float, y_length: float) -> tuple[Scorer, float]:
    """Return a scorer, and the rough nanoseconds that it takes for one pair."""
    if costs != Costs():
        return lambda x, y: weighted_edits(x, y, costs, method), 5 + x_length * y_length

    from rapidfuzz.distance import OSA, Hamming, Levenshtein
    from rapidfuzz.process import cdist

    measure: Any = {"osa": OSA, "hamming": Hamming}.get(method, Levenshtein)

    def count(x: list[Any], y: list[Any]) -> np.ndarray:
        return cdist(x, y, scorer=measure.distance, dtype=np.float64)

    def count_if_aligned(x: list[Any], y: list[Any]) -> np.ndarray:
        counts = count(x, y)
        lengths = (np.fromiter(map(len, texts), np.int32, len(texts)) for texts in (x, y))
        np.putmask(counts, np.not_equal.outer(*lengths), np.inf)
        return counts

    if method == "hamming":
        return count_if_aligned, 10 + min(x_length, y_length) / 4
    return count, 5 + x_length * y_length / 16


@kernel
def _store_pairs(block: np.ndarray, top: int, left: int, size: int, out: np.ndarray) -> None:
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
