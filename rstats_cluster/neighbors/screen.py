"""Estimates the distances from points to centres by float32 dot products, with a proven error.

Both are copied, centred and scaled to at most 1. Let u = 2⁻²⁴. Summing ``|c|² − 2 x·c`` over p
columns errs by under ``1.01 (p + 1) u |c| (2|x| + |c|)``. Rounding the copies, the lengths and the
bounds made from them, and R's own rounding, add less than ``20 u (|x| + |c|)²``. Underflow, here
or in R, loses less than `UNDERFLOW`.

A centre can matter only if it is about as near as the second nearest, which limits its |c|. So a
remote centre does not blur the estimates for the others.
"""

import math
from typing import NamedTuple

import numpy as np

from .._runtime.kernel import inline, kernel, unsigned
from .._runtime.lanes import (
    TILE,
    Lanes,
    broadcast,
    load,
    load_columns,
    multiply_add,
    sqrt,
    store,
    where,
)
from .._runtime.memory import aligned_empty
from .._runtime.threads import run_slices
from ..distance.pairwise import PANEL
from .estimates import estimate

_GROUP = 4  # centres that share each load of the points
_ROUNDOFF = 2.0**-24
UNDERFLOW = 2.0**-100
_LEAST_SCALED = 1e-130  # scaling up smaller data would magnify R's underflow too much
_MOST_COLUMNS = 2**16  # for the bound on |c|
_MOST_CENTERS = 2**24  # that a float32 can number


class Frame(NamedTuple):
    """How values are copied."""

    origin: np.ndarray  # one row
    scale: float


class PointCopies(NamedTuple):
    panels: np.ndarray
    norms: np.ndarray


class CenterCopies(NamedTuple):
    groups: np.ndarray  # −2c, by group, column and centre
    lengths: np.ndarray  # |c|², infinite for a centre that does not exist
    longest: float  # the largest |c|
    least_doubt: float


def frame_for(rows: np.ndarray, largest: float) -> Frame:
    """No value of a row or a centre may be above `largest` in size."""
    sample = np.sort(rows[:: 1 + len(rows) // 32], axis=0)
    quarter = len(sample) // 4  # is left out at each end, so that outliers cannot drag the origin
    origin = sample[quarter : len(sample) - quarter].mean(axis=0, keepdims=True)
    return Frame(origin, 2.0 ** -math.frexp(2 * max(largest, _LEAST_SCALED))[1])


def room_for_points(panels: int, columns: int) -> PointCopies:
    return PointCopies(
        aligned_empty((panels, columns, PANEL), np.float32), np.empty(panels * PANEL, np.float32)
    )


def copy_points(rows: np.ndarray, frame: Frame) -> PointCopies:
    copies = room_for_points(-(-len(rows) // PANEL), rows.shape[1])

    def copy(start: int, stop: int) -> None:
        _copy_panels(rows, frame, copies, np.empty(PANEL, np.int64), start, stop)

    run_slices(copy, len(copies.panels), rows.size / 5, None)
    return copies


@kernel
def _copy_panels(
    rows: np.ndarray, frame: Frame, copies: PointCopies, members: np.ndarray, start: int, stop: int
) -> None:
    for panel in range(start, stop):
        for lane in range(PANEL):
            members[lane] = min(panel * PANEL + lane, len(rows) - 1)
        copy_members(rows, members, frame, copies, panel)


@kernel
def copy_members(
    rows: np.ndarray, members: np.ndarray, frame: Frame, copies: PointCopies, panel: int
) -> None:
    for lane in range(PANEL):
        length = estimate(rows, members[lane], frame.origin, 0)
        copies.norms[panel * PANEL + lane] = math.sqrt(length) * frame.scale
    fill_panel(rows, members, frame, copies.panels, panel)


@kernel
def fill_panel(
    rows: np.ndarray, members: np.ndarray, frame: Frame, panels: np.ndarray, panel: int
) -> None:
    """Fill a panel with some rows, moved into a frame."""
    columns, origin = rows.shape[1], frame.origin[0]
    if columns < TILE:
        for column in range(columns):
            for lane in range(PANEL):
                value = rows[unsigned(members[lane]), column]
                panels[unsigned(panel), column, lane] = (value - origin[column]) * frame.scale
        return
    for lane in range(0, PANEL, TILE):
        for start in range(0, columns, TILE):
            column = min(start, columns - TILE)
            for values in load_columns(rows, members, lane, column):
                position = (panel * columns + column) * PANEL + lane
                store(panels, position, (values - origin[unsigned(column)]) * frame.scale)
                column += 1


def copy_centers(centers: np.ndarray, frame: Frame) -> CenterCopies:
    k, columns = centers.shape
    groups = np.zeros((-(-k // _GROUP), columns, _GROUP), np.float32)
    lengths = np.full(len(groups) * _GROUP, np.inf, np.float32)
    longest = _fill_groups(centers, frame, groups, lengths)
    provable = columns <= _MOST_COLUMNS and k <= _MOST_CENTERS
    return CenterCopies(groups, lengths, longest, UNDERFLOW if provable else math.inf)


@kernel
def _fill_groups(
    centers: np.ndarray, frame: Frame, groups: np.ndarray, lengths: np.ndarray
) -> float:
    longest = 0.0
    for cluster in range(len(centers)):
        norm = math.sqrt(estimate(centers, cluster, frame.origin, 0)) * frame.scale
        if not np.isnan(norm):
            lengths[cluster], longest = norm * norm, max(longest, norm)
            for column in range(centers.shape[1]):
                scaled = (centers[cluster, column] - frame.origin[0, column]) * frame.scale
                groups[cluster // _GROUP, column, cluster % _GROUP] = -2 * scaled
    return longest


@inline
def screen_panel(points: PointCopies, panel: int, centers: CenterCopies) -> tuple[Lanes, Lanes]:
    """Return each point's likely cluster, and the least by which any other centre is further."""
    best, least, next_least = _two_least(points.panels, panel, centers)
    norm = load(points.norms, panel * PANEL, PANEL)
    length = norm * norm
    reach = 2 * (norm + _root(next_least + length))
    reach = where(reach < centers.longest, reach, centers.longest)
    summing = 1.01 * (points.panels.shape[1] + 1) * reach * (2 * norm + reach)
    doubt = _ROUNDOFF * (summing + 20 * (norm + reach) * (norm + reach)) + centers.least_doubt
    return best, _root(next_least + length - doubt) - _root(least + length + doubt)


@inline
def _root(squared: Lanes) -> Lanes:
    return sqrt(where(squared > 0, squared, 0))


@inline
def _two_least(panels: np.ndarray, panel: int, centers: CenterCopies) -> tuple[Lanes, Lanes, Lanes]:
    groups, lengths, columns = centers.groups, centers.lengths, panels.shape[1]
    best = broadcast(np.float32(0), PANEL)
    least = next_least = broadcast(np.float32(np.inf), PANEL)
    for group in range(len(groups)):
        first = group * _GROUP
        a, b = broadcast(lengths[first], PANEL), broadcast(lengths[first + 1], PANEL)
        c, d = broadcast(lengths[first + 2], PANEL), broadcast(lengths[first + 3], PANEL)
        for column in range(columns):
            values = load(panels, (panel * columns + column) * PANEL, PANEL)
            a = multiply_add(groups[group, column, 0], values, a)
            b = multiply_add(groups[group, column, 1], values, b)
            c = multiply_add(groups[group, column, 2], values, c)
            d = multiply_add(groups[group, column, 3], values, d)
        for cluster, score in ((first, a), (first + 1, b), (first + 2, c), (first + 3, d)):
            loser = where(score > least, score, least)
            next_least = where(loser < next_least, loser, next_least)
            best = where(score < least, cluster, best)
            least = where(score < least, score, least)
    return best, least, next_least
