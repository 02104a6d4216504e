"""Average ranks, and Spearman's correlation over the rows that each pair shares."""

import math
from typing import Any

import numpy as np

from ..._rbase.arithmetic.moments import new_scratch
from ..._runtime.kernel import inline, kernel, read_only
from ..._runtime.threads import run_slices
from .complete import SUMMARY_LENGTH, correlate_centred, find_centres
from .pair_tiles import pair_runner
from .pairwise import gather_shared


def rank_columns(columns: np.ndarray, orders: np.ndarray | None = None) -> np.ndarray:
    """Rank each row of `columns`. NA stays NA."""
    ranks = np.empty(columns.shape)
    columns, orders = read_only(columns), sort_orders(columns) if orders is None else orders

    def fill(start: int, stop: int) -> None:
        _rank_each(columns[start:stop], orders[start:stop], ranks[start:stop])

    run_slices(fill, len(columns), 5 * columns.size, "ranks")
    return ranks


def correlate_pairwise_ranks(x: np.ndarray, y: np.ndarray, out: np.ndarray) -> None:
    n, symmetric = x.shape[1], x is y
    x_orders = sort_orders(x)
    data = x, y, x_orders, x_orders if symmetric else sort_orders(y)

    def scratch() -> Any:
        return np.empty((2, n)), np.empty((2, SUMMARY_LENGTH)), new_scratch()

    _by_pair(data, scratch, symmetric, 30 * n, out)


def sort_orders(columns: np.ndarray) -> np.ndarray:
    orders = np.empty(columns.shape, np.intp)

    def fill(start: int, stop: int) -> None:
        orders[start:stop] = columns[start:stop].argsort()

    run_slices(fill, len(columns), 30 * columns.size, "ranks")
    return orders


@kernel
def _rank(values: np.ndarray, order: np.ndarray, partner: np.ndarray, out: np.ndarray) -> None:
    """Rank values among the rows where `partner` is present. NA stays NA."""
    start = below = 0
    while start < len(order):
        value = values[order[start]]
        stop, tied = start + 1, int(not math.isnan(partner[order[start]]))
        while stop < len(order) and values[order[stop]] == value:
            tied += not math.isnan(partner[order[stop]])
            stop += 1
        rank = math.nan if math.isnan(value) else below + (tied + 1) / 2
        for position in range(start, stop):
            out[order[position]] = rank
        start, below = stop, below + tied


@kernel
def _rank_each(columns: np.ndarray, orders: np.ndarray, out: np.ndarray) -> None:
    for i in range(len(columns)):
        _rank(columns[i], orders[i], columns[i], out[i])


@inline
def _correlate_pair(data: Any, scratch: Any, i: int, j: int) -> float:
    x, y, x_orders, y_orders = data
    ranks, summaries, terms = scratch
    _rank(x[i], x_orders[i], y[j], ranks[0])
    _rank(y[j], y_orders[j], x[i], ranks[1])
    count = gather_shared(ranks[0], ranks[1], ranks)
    if count < 2:
        return math.nan
    x_ranks, y_ranks = ranks[0, :count], ranks[1, :count]
    find_centres(x_ranks, y_ranks, terms, summaries[0], summaries[1])
    return correlate_centred(x_ranks, y_ranks, summaries[0], summaries[1], terms)


_by_pair = pair_runner(_correlate_pair)
