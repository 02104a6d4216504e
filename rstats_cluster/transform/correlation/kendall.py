"""Kendall's tau-b in n log n steps, counting pairs with a binary indexed tree (Fenwick 1994)."""

import math
from typing import Any

import numpy as np

from ..._rbase.arithmetic.extended import square_root, to_float
from ..._runtime.kernel import inline, kernel
from .pair_tiles import NO_SPREAD, clipped, pair_runner
from .ranks import rank_columns, sort_orders


def correlate_kendall(
    x: np.ndarray, y: np.ndarray, pairwise: bool, scaled: bool, out: np.ndarray
) -> None:
    """Fill `out` with tau or, unless `scaled`, with its numerator, which is R's covariance."""
    n, symmetric = x.shape[1], x is y
    orders = sort_orders(x)
    x_ranks = rank_columns(x, orders)
    y_ranks = x_ranks if symmetric else rank_columns(y)
    data = x_ranks, orders, y_ranks, pairwise, scaled, symmetric and not pairwise
    work = 3 * n * math.log2(n) + 30
    _by_pair(data, lambda: np.empty((2, n + 1), np.int64), symmetric, work, out)


@kernel
def _count(x: np.ndarray, order: np.ndarray, y: np.ndarray, scratch: np.ndarray) -> Any:
    """Count the shared rows, concordant less discordant pairs, and the pairs tied in x and in y.

    Rows enter the tree by their rank in y, in the `order` of x, a group of ties at a time.
    """
    tree, of_rank = scratch[0], scratch[1]
    for rank in range(len(tree)):
        tree[rank] = of_rank[rank] = 0
    seen = score = x_ties = y_ties = start = 0
    while start < len(order) and not math.isnan(x[order[start]]):
        stop = start + 1
        while stop < len(order) and x[order[stop]] == x[order[start]]:
            stop += 1
        for row in order[start:stop]:
            if not math.isnan(y[row]):
                rank = int(y[row])
                score += 2 * _count_up_to(tree, rank - 1) + of_rank[rank] - seen
        before = seen
        for row in order[start:stop]:
            if not math.isnan(y[row]):
                rank = int(y[row])
                x_ties, y_ties = x_ties + seen - before, y_ties + of_rank[rank]
                _enter(tree, rank)
                of_rank[rank] += 1
                seen += 1
        start = stop
    return seen, score, x_ties, y_ties


@inline
def _count_up_to(tree: np.ndarray, rank: int) -> int:
    count = 0
    while rank > 0:
        count += tree[rank]
        rank -= rank & -rank
    return count


@inline
def _enter(tree: np.ndarray, rank: int) -> None:
    while rank < len(tree):
        tree[rank] += 1
        rank += rank & -rank


@inline
def _root(pairs: int, in_double: bool) -> float:
    """R counts each pair in both orders. Only for cor(x) does it take the root in double."""
    return math.sqrt(2.0 * pairs) if in_double else to_float(square_root((2.0 * pairs, 0.0)), 0)


@inline
def _correlate_pair(data: Any, scratch: np.ndarray, i: int, j: int) -> float:
    x, orders, y, pairwise, scaled, in_double = data
    rows, score, x_ties, y_ties = _count(x[i], orders[i], y[j], scratch)
    pairs = rows * (rows - 1) // 2
    if rows < (2 if pairwise else len(orders[i])):
        return math.nan
    if not scaled:
        return 2.0 * score
    if pairs in (x_ties, y_ties):
        return NO_SPREAD
    spreads = _root(pairs - x_ties, in_double) * _root(pairs - y_ties, in_double)
    return clipped(2.0 * score / spreads)


_by_pair = pair_runner(_correlate_pair)
