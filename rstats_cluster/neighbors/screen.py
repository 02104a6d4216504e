"""Estimates the distances from points to centres by float32 dot products, with a proven error.

Both are copied, moved into a frame and so scaled to at most 1. A point meets only the centres that
share its home; the others lie beyond the frame's moat.

Let u = 2⁻²⁴. Summing ``|c|² − 2 x·c`` over p columns errs by under
``1.01 (p + 1) u |c| (2|x| + |c|)``. Rounding the copies, the lengths and the bounds made from them,
and R's own rounding, add less than ``20 u (|x| + |c|)²``. Underflow, here or in R, loses less than
`UNDERFLOW`.

A centre can matter only if it is about as near as the second nearest, which limits its |c|. So a
remote centre does not blur the estimates for the others.
"""

import math
from typing import NamedTuple

import numpy as np

from .._runtime.kernel import inline, kernel, signed, unsigned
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
from .origins import Frame, homes_of

_GROUP = 4  # centres that share each load of the points
_ROUNDOFF = 2.0**-24
UNDERFLOW = 2.0**-100
_MOST_COLUMNS = 2**16  # for the bound on |c|
_MOST_CENTERS = 2**24  # that a float32 can number


class PointCopies(NamedTuple):
    panels: np.ndarray
    norms: np.ndarray
    homes: np.ndarray


class CenterCopies(NamedTuple):
    groups: np.ndarray  # −2c, by group, column and centre
    lengths: np.ndarray  # |c|², infinite for a centre that does not exist
    homes: np.ndarray
    moat: float
    longest: float  # the largest |c|
    least_doubt: float


class Selection(NamedTuple):
    """The row and the home for each lane of a panel."""

    rows: np.ndarray
    homes: np.ndarray


def new_selection() -> Selection:
    return Selection(np.zeros(PANEL, np.int64), np.zeros(PANEL, np.int64))


def room_for_points(panels: int, columns: int) -> PointCopies:
    return PointCopies(
        aligned_empty((panels, columns, PANEL), np.float32),
        np.empty(panels * PANEL, np.float32),
        np.zeros(panels * PANEL, np.int8),
    )


def copy_points(rows: np.ndarray, frame: Frame) -> PointCopies:
    copies = room_for_points(-(-len(rows) // PANEL), rows.shape[1])
    copies.homes[: len(rows)] = homes_of(rows, frame)

    def copy(start: int, stop: int) -> None:
        _copy_panels(rows, frame, copies, new_selection(), start, stop)

    run_slices(copy, len(copies.panels), rows.size / 5, None)
    return copies


@kernel
def _copy_panels(
    rows: np.ndarray, frame: Frame, copies: PointCopies, chosen: Selection, start: int, stop: int
) -> None:
    for panel in range(start, stop):
        for lane in range(PANEL):
            row = min(panel * PANEL + lane, len(rows) - 1)
            chosen.rows[lane], chosen.homes[lane] = row, copies.homes[row]
            length = estimate(rows, row, frame.origins, chosen.homes[lane])
            copies.norms[panel * PANEL + lane] = math.sqrt(length) * frame.scale
        fill_panel(rows, chosen, frame, copies.panels, panel)


@kernel
def fill_panel(
    rows: np.ndarray, chosen: Selection, frame: Frame, panels: np.ndarray, panel: int
) -> None:
    """Fill a panel with some rows, moved into a frame."""
    columns = rows.shape[1]
    if columns < TILE:
        for column in range(columns):
            for lane in range(PANEL):
                value = rows[unsigned(chosen.rows[lane]), column]
                origin = frame.origins[unsigned(chosen.homes[lane]), column]
                panels[unsigned(panel), column, lane] = (value - origin) * frame.scale
        return
    for lane in range(0, PANEL, TILE):
        for start in range(0, columns, TILE):
            left = min(start, columns - TILE)
            values = load_columns(rows, chosen.rows, lane, left)
            origins = load_columns(frame.origins, chosen.homes, lane, left)
            for column in range(TILE):
                position = (panel * columns + left + column) * PANEL + lane
                store(panels, position, (values[column] - origins[column]) * frame.scale)


def copy_centers(centers: np.ndarray, frame: Frame) -> CenterCopies:
    k, columns = centers.shape
    groups = np.zeros((-(-k // _GROUP), columns, _GROUP), np.float32)
    lengths, homes = np.full(len(groups) * _GROUP, np.inf, np.float32), homes_of(centers, frame)
    longest = _fill_groups(centers, homes, frame, groups, lengths)
    least_doubt = UNDERFLOW if columns <= _MOST_COLUMNS and k <= _MOST_CENTERS else math.inf
    return CenterCopies(groups, lengths, homes, frame.moat, longest, least_doubt)


@kernel
def _fill_groups(
    centers: np.ndarray, homes: np.ndarray, frame: Frame, groups: np.ndarray, lengths: np.ndarray
) -> float:
    longest = 0.0
    for cluster, home in enumerate(homes):
        norm = math.sqrt(estimate(centers, cluster, frame.origins, signed(home))) * frame.scale
        if not np.isnan(norm):
            lengths[cluster], longest = norm * norm, max(longest, norm)
            for column in range(centers.shape[1]):
                scaled = (centers[cluster, column] - frame.origins[home, column]) * frame.scale
                groups[cluster // _GROUP, column, cluster % _GROUP] = -2 * scaled
    return longest


@inline
def screen_panel(points: PointCopies, panel: int, centers: CenterCopies) -> tuple[Lanes, Lanes]:
    """Return each point's likely cluster, and the least by which any other centre is further."""
    best, least, next_least = _two_least(points, panel, centers)
    norm = load(points.norms, panel * PANEL, PANEL)
    length = norm * norm
    reach = 2 * (norm + _root(next_least + length))
    reach = where(reach < centers.longest, reach, centers.longest)
    summing = 1.01 * (points.panels.shape[1] + 1) * reach * (2 * norm + reach)
    doubt = _ROUNDOFF * (summing + 20 * (norm + reach) * (norm + reach)) + centers.least_doubt
    second, stranger = _root(next_least + length - doubt), centers.moat - norm
    return best, where(stranger < second, stranger, second) - _root(least + length + doubt)


@inline
def _root(squared: Lanes) -> Lanes:
    return sqrt(where(squared > 0, squared, 0))


@inline
def _two_least(
    points: PointCopies, panel: int, centers: CenterCopies
) -> tuple[Lanes, Lanes, Lanes]:
    groups, panels, columns = centers.groups, points.panels, points.panels.shape[1]
    best = broadcast(np.float32(0), PANEL)
    least = next_least = broadcast(np.float32(np.inf), PANEL)
    for group in range(len(groups)):
        first = group * _GROUP
        a, b = _length(points, panel, centers, first), _length(points, panel, centers, first + 1)
        c, d = (
            _length(points, panel, centers, first + 2),
            _length(points, panel, centers, first + 3),
        )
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


@inline
def _length(points: PointCopies, panel: int, centers: CenterCopies, cluster: int) -> Lanes:
    """A centre's |c|², but infinite for the points of another home."""
    length = broadcast(centers.lengths[cluster], PANEL)
    if centers.moat == np.inf or cluster >= len(centers.homes):
        return length
    return where(load(points.homes, panel * PANEL, PANEL) == centers.homes[cluster], length, np.inf)
