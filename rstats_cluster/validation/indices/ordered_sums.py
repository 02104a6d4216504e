"""The sums of `cluster_stats`, each in R's order and 80-bit arithmetic."""

import math
from typing import NamedTuple

import numpy as np

from ..._rbase.arithmetic.extended import to_float
from ..._rbase.arithmetic.moments import (
    NO_MOMENTS,
    ORIGIN,
    Centre,
    Scratch,
    add_deviations,
    add_second_moments,
    corrected_mean,
    first_mean,
    new_scratch,
    over,
    root,
    scaling_exponent,
)
from ..._rbase.arithmetic.running_sum import ZERO, Total, add_elements, rounded_sum, running_sum
from ..._rbase.condensed import row_origin
from ..._rbase.missing import NAN
from ..._runtime.kernel import inline, kernel, read_only, unsigned
from ..._runtime.lanes import broadcast, load_first, smallest, where
from .pair_lists import PairLists

_RUN = 1024  # terms that are copied or made up at a time
_LANES = 32
_INDICATORS = read_only(np.repeat([[0.0], [1.0]], _RUN, axis=1))


class ClusterSums(NamedTuple):
    """A cluster's inner distances; its distances to all the others, and to each later one."""

    average: np.ndarray
    squares: np.ndarray
    to_others: np.ndarray
    least_between: np.ndarray
    mean_between: np.ndarray

    @classmethod
    def empty(cls, k: int) -> "ClusterSums":
        return cls(*np.empty((3, k)), *np.zeros((2, k, k)))

    def fill(self, lists: PairLists, cluster: int, largest: float) -> None:
        layout, room = (lists.values, lists.starts, lists.sizes), np.empty(lists.sizes[cluster])
        _sum_cluster(layout, cluster, largest, room, new_scratch(), self)


# The values, starts and sizes of some `PairLists`.
_Layout = tuple[np.ndarray, np.ndarray, np.ndarray]


@inline
def _square(values: np.ndarray, i: int) -> tuple[float, float]:
    return values[unsigned(i)] * values[unsigned(i)], 0.0


_add_squares = running_sum(_square)


@kernel
def _sum_cluster(
    layout: _Layout, a: int, largest: float, room: np.ndarray, scratch: Scratch, sums: ClusterSums
) -> None:
    values, starts, sizes = layout
    inner = values[starts[a, a] : starts[a, a] + sizes[a] * (sizes[a] - 1) // 2]
    sums.average[a] = _mean(inner, largest, scratch)
    sums.squares[a] = rounded_sum(_add_squares(ZERO, inner, len(inner)))
    for b in range(a + 1, len(sizes)):
        block = values[starts[a, b] : starts[a, b] + sizes[a] * sizes[b]]
        sums.least_between[a, b] = sums.least_between[b, a] = _least(block)
        sums.mean_between[a, b] = sums.mean_between[b, a] = _mean(block, largest, scratch)
    sums.to_others[a] = _mean_to_others(layout, a, largest, room, scratch)


@inline
def _least(values: np.ndarray) -> float:
    least = broadcast(np.inf, _LANES)
    for start in range(0, len(values), _LANES):
        some = load_first(values, start, len(values) - start, _LANES)
        least = where(some < least, some, least)
    return smallest(least)


@kernel
def _mean(values: np.ndarray, largest: float, scratch: Scratch) -> float:
    if len(values) == 0:
        return NAN
    centre = first_mean(add_elements(ZERO, values, len(values)), float(len(values)), largest)
    return corrected_mean(centre, add_deviations(ZERO, values, centre, scratch), float(len(values)))


@inline
def _mean_to_others(
    layout: _Layout, a: int, largest: float, room: np.ndarray, scratch: Scratch
) -> float:
    sizes = layout[2]
    count = float(sizes[a] * (sizes.sum() - sizes[a]))
    if count == 0:
        return NAN
    centre = first_mean(_add_to_others(layout, a, ORIGIN, room, scratch), count, largest)
    return corrected_mean(centre, _add_to_others(layout, a, centre, room, scratch), count)


@kernel
def _add_to_others(
    layout: _Layout, a: int, centre: Centre, room: np.ndarray, scratch: Scratch
) -> Total:
    """Sum the deviations of the distances from all of a to each other object, by cluster."""
    values, starts, sizes = layout
    total = ZERO
    for b in range(a):  # these blocks are stored the other way round
        for member in range(sizes[b]):
            start, step = starts[b, a] + member, sizes[b]
            for own in range(len(room)):
                room[own] = values[unsigned(start + own * step)]
            total = _add(total, room, centre, scratch)
    for b in range(a + 1, len(sizes)):
        block = values[starts[a, b] : starts[a, b] + sizes[a] * sizes[b]]
        total = _add(total, block, centre, scratch)
    return total


@inline
def _add(total: Total, values: np.ndarray, centre: Centre, scratch: Scratch) -> Total:
    if centre == ORIGIN:
        return add_elements(total, values, len(values))
    return add_deviations(total, values, centre, scratch)


def sum_of_squares(distances: np.ndarray, kept: np.ndarray) -> float:
    """Sum the squares of the distances among the `kept` objects."""
    return _kept_squares(read_only(distances), kept.astype(float), np.empty(len(kept)))


@kernel
def _kept_squares(distances: np.ndarray, kept: np.ndarray, room: np.ndarray) -> float:
    total, size = ZERO, len(kept)
    for row in range(size - 1):
        if kept[row]:
            after, flags = distances[row_origin(size, row) + row + 1 :], kept[row + 1 :]
            for i in range(len(flags)):
                room[i] = after[i] * flags[i]  # a term of 0 changes nothing
            total = _add_squares(total, room, len(flags))
    return rounded_sum(total)


def mean_between(lists: PairLists, largest: float) -> float:
    return _mean(lists.between, largest, new_scratch())


def pearson_gamma(lists: PairLists, largest: float) -> float:
    """R's `cor` of the distances with 0 for within and 1 for between, which are not stored.

    It is NA if either does not vary.
    """
    if not (len(lists.within) and len(lists.between)):
        return math.nan
    return _correlate(lists.both, len(lists.within), largest, new_scratch())


@kernel
def _correlate(values: np.ndarray, split: int, largest: float, scratch: Scratch) -> float:
    count, bounds = float(len(values)), (0, split, len(values))
    guess, deviations = first_mean((count - split, 0.0, 1.0), count, 1.0), ZERO
    for side in range(2):
        for start in range(bounds[side], bounds[side + 1], _RUN):
            run = _INDICATORS[side][: bounds[side + 1] - start]
            deviations = add_deviations(deviations, run, guess, scratch)
    shift = scaling_exponent(largest)
    x_centre = math.ldexp(_mean(values, largest, scratch), shift), 0.0, math.ldexp(1.0, shift)
    y_centre = corrected_mean(guess, deviations, count), 0.0, 1.0
    sums = NO_MOMENTS
    for side in range(2):
        for start in range(bounds[side], bounds[side + 1], _RUN):
            x = values[start : min(start + _RUN, bounds[side + 1])]
            y = _INDICATORS[side][: len(x)]
            sums = add_second_moments(sums, x, y, x_centre, y_centre, scratch)
    freedom = count - 1, 0.0
    covariance = to_float(over(sums[0], freedom, scratch), -shift)
    x_spread = to_float(root(over(sums[1], freedom, scratch), scratch), -shift)
    y_spread = to_float(root(over(sums[2], freedom, scratch), scratch), 0)
    return max(-1.0, min(1.0, covariance / (x_spread * y_spread))) if sums[1][0] else math.nan
