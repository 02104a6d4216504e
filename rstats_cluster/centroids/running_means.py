"""Means that follow the points which change cluster, and a bound on how far they are from R's.

R sums every row afresh in each iteration. With u = 2⁻⁵³ and no value above M in size, a sum made
in t steps, in any order, is within t²·u·M of the truth. That holds for R's sums and for these.
"""

import math
from typing import NamedTuple

import numpy as np

from .._runtime.kernel import inline, kernel, signed, unsigned
from .._runtime.lane_sets import each_lane
from .._runtime.lanes import bits, load
from ..distance.pairwise import PANEL
from ..neighbors.estimates import TINY_ROOT
from ..neighbors.euclidean import present
from .partition import add_row

# The columns of `Tally.counts`.
_JOINED, _LEFT = 0, 1


class Tally(NamedTuple):
    """The moves that one thread has seen, by cluster."""

    sums: np.ndarray
    counts: np.ndarray


def new_tally(k: int, columns: int) -> Tally:
    return Tally(np.zeros((k, columns)), np.zeros((k, 2), np.int64))


@kernel
def follow(
    rows: np.ndarray, earlier: np.ndarray, own: np.ndarray, tally: Tally, start: int, stop: int
) -> None:
    """Move the rows of some panels from their `earlier` clusters, where k means none."""
    for panel in range(start, stop):
        changed = load(earlier, panel * PANEL, PANEL) != load(own, panel * PANEL, PANEL)
        for lane in each_lane(bits(changed) & present(rows, panel)):
            row = panel * PANEL + lane
            _count(rows, row, tally, own[unsigned(row)], _JOINED)
            if earlier[unsigned(row)] < len(tally.sums):
                _count(rows, row, tally, earlier[unsigned(row)], _LEFT)


@inline
def _count(rows: np.ndarray, row: int, tally: Tally, cluster: int, move: int) -> None:
    tally.counts[cluster, move] += 1
    add_row(rows, row, 1.0 if move == _JOINED else -1.0, tally.sums, signed(cluster))


def means_and_blur(tallies: list[Tally], largest: float) -> tuple[np.ndarray, float]:
    """Return the means, and the furthest that any can be from R's."""
    means, counts = map(np.copy, tallies[0])
    for tally in tallies[1:]:
        means += tally.sums
        counts += tally.counts
    error = _divide(means, counts) * 2.0**-53 * largest
    return means, error * math.sqrt(means.shape[1]) + TINY_ROOT


@kernel
def _divide(sums: np.ndarray, counts: np.ndarray) -> float:
    """Turn sums into means. Return the most that one differs from R's, in units of u·M."""
    worst = 0.0
    for cluster in range(len(sums)):
        joined, left = float(counts[cluster, _JOINED]), float(counts[cluster, _LEFT])
        size = joined - left if joined > left else np.nan
        for column in range(sums.shape[1]):
            sums[cluster, column] /= size
        if joined > left:
            worst = max(worst, (joined + left) ** 2 / size + size + 3)  # 3 for the two divisions
    return worst
