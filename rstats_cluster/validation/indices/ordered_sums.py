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
    add_first_moments,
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
        layout, scratch = (lists.values, lists.starts, lists.sizes), new_scratch()
        rooms = np.empty(lists.sizes[cluster]), np.empty((2, len(lists.sizes), 3))
        _sum_cluster(layout, cluster, largest, *rooms, scratch, self)


# The values, starts and sizes of some `PairLists`.
_Layout = tuple[np.ndarray, np.ndarray, np.ndarray]


@inline
def _square(values: np.ndarray, i: int) -> tuple[float, float]:
    return values[unsigned(i)] * values[unsigned(i)], 0.0


_add_squares = running_sum(_square)


@kernel
def _sum_cluster(
    layout: _Layout,
    a: int,
    largest: float,
    column: np.ndarray,
    room: np.ndarray,
    scratch: Scratch,
    sums: ClusterSums,
) -> None:
    """R's two passes for the means of the blocks and of their union run side by side."""
    values, starts, sizes = layout
    inner = values[starts[a, a] : starts[a, a] + sizes[a] * (sizes[a] - 1) // 2]
    sums.average[a] = _mean(inner, largest, scratch)
    sums.squares[a] = rounded_sum(_add_squares(ZERO, inner, len(inner)))

    centres, totals, count = room[0], room[1], float(sizes[a] * (sizes.sum() - sizes[a]))
    for b in range(a + 1, len(sizes)):
        centres[b, 0], centres[b, 1], centres[b, 2] = ORIGIN
    centre = first_mean(_add_blocks(layout, a, ORIGIN, column, room, scratch), count, largest)
    for b in range(a + 1, len(sizes)):
        guess = first_mean(_triple(totals[b]), float(sizes[a] * sizes[b]), largest)
        centres[b, 0], centres[b, 1], centres[b, 2] = guess
    rest = _add_blocks(layout, a, centre, column, room, scratch)
    sums.to_others[a] = corrected_mean(centre, rest, count) if count else NAN
    for b in range(a + 1, len(sizes)):
        block = values[starts[a, b] : starts[a, b] + sizes[a] * sizes[b]]
        mean = corrected_mean(_triple(centres[b]), _triple(totals[b]), float(len(block)))
        sums.mean_between[a, b] = sums.mean_between[b, a] = mean
        sums.least_between[a, b] = sums.least_between[b, a] = _least(block)


@kernel
def _add_blocks(
    layout: _Layout, a: int, centre: Centre, column: np.ndarray, room: np.ndarray, scratch: Scratch
) -> Total:
    """Sum the deviations from `centre` of the distances from all of a to each other object.

    Each later block also gets its own total in `room`, from its own centre there.
    """
    (values, starts, sizes), centres, totals = layout, room[0], room[1]
    total = ZERO
    for b in range(a):  # these blocks are stored the other way round
        for member in range(sizes[b]):
            start, step = starts[b, a] + member, sizes[b]
            for own in range(len(column)):
                column[own] = values[unsigned(start + own * step)]
            if centre == ORIGIN:
                total = add_elements(total, column, len(column))
            else:
                total = add_deviations(total, column, centre, scratch)
    for b in range(a + 1, len(sizes)):
        block = values[starts[a, b] : starts[a, b] + sizes[a] * sizes[b]]
        sums = add_first_moments((total, ZERO), block, block, centre, _triple(centres[b]), scratch)
        total, (totals[b, 0], totals[b, 1], totals[b, 2]) = sums
    return total


@inline
def _triple(row: np.ndarray) -> tuple[float, float, float]:
    return row[0], row[1], row[2]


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
    x_guess = first_mean(add_elements(ZERO, values, len(values)), count, largest)
    y_guess, rests = first_mean((count - split, 0.0, 1.0), count, 1.0), (ZERO, ZERO)
    for side in range(2):
        for start in range(bounds[side], bounds[side + 1], _RUN):
            x = values[start : min(start + _RUN, bounds[side + 1])]
            y = _INDICATORS[side][: len(x)]
            rests = add_first_moments(rests, x, y, x_guess, y_guess, scratch)
    shift, x_mean = scaling_exponent(largest), corrected_mean(x_guess, rests[0], count)
    x_centre = math.ldexp(x_mean, shift), 0.0, math.ldexp(1.0, shift)
    y_centre = corrected_mean(y_guess, rests[1], count), 0.0, 1.0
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
