"""Lloyd's assignment step for large data, which measures as little as it can.

A point is skipped until the centres have drifted far enough to use up its lead (Hamerly, 2010).
The points that are due go through the float32 screen. Those it leaves in doubt are estimated in
float64, and near-ties among those are redone in R's order.

The centres may differ from R's by a known `blur`. A near-tie within that is left undecided.
"""

import math
from typing import NamedTuple

import numpy as np

from .._runtime.kernel import inline, kernel, unsigned
from .._runtime.lanes import bit_count, bits, load, lowest_bit, store
from .._runtime.memory import aligned_empty
from ..distance.pairwise import PANEL
from .estimates import SLACK, TINY_ROOT, estimate
from .partition import present, squared_distance
from .screen import (
    CenterCopies,
    Frame,
    PointCopies,
    copy_centers,
    fill_panel,
    room_for_points,
    screen_panel,
)

_UNDECIDED = -1


class Labels(NamedTuple):
    """Points in panels, with what is known of each."""

    copies: PointCopies
    own: np.ndarray
    safe_until: np.ndarray  # the scaled drift at which `own` may stop being the nearest


class Targets(NamedTuple):
    """The centres of one pass."""

    centers: np.ndarray
    copies: CenterCopies
    blur: float
    drift: float  # the most that any point's lead has shrunk since the first pass


class Scratch(NamedTuple):
    """Each thread needs its own."""

    members: np.ndarray  # the rows of one panel
    gathered: Labels  # a panel for points whose neighbours are not due
    table: np.ndarray
    limits: np.ndarray


def new_labels(copies: PointCopies) -> Labels:
    count = len(copies.norms)
    return Labels(copies, np.zeros(count, np.uint32), np.zeros(count, np.float32))


def new_targets(
    centers: np.ndarray, frame: Frame, blur: float = 0.0, earlier: Targets | None = None
) -> Targets:
    drift = 0.0 if earlier is None else earlier.drift + _two_longest_moves(earlier.centers, centers)
    return Targets(centers, copy_centers(centers, frame), blur, drift)


def new_scratch(targets: Targets) -> Scratch:
    return Scratch(
        np.zeros(PANEL, np.int64),
        new_labels(room_for_points(1, targets.centers.shape[1])),
        aligned_empty((len(targets.copies.lengths), PANEL), np.float32),
        np.empty(PANEL, np.float32),
    )


@kernel
def _two_longest_moves(earlier: np.ndarray, centers: np.ndarray) -> float:
    longest = next_longest = 0.0
    for cluster in range(len(centers)):
        squared = estimate(earlier, cluster, centers, cluster)
        if squared > next_longest:  # an emptied cluster is NaN
            longest, next_longest = max(longest, squared), min(longest, squared)
    return math.sqrt(longest) + math.sqrt(next_longest) + TINY_ROOT


@kernel
def reassign(
    rows: np.ndarray,
    frame: Frame,
    labels: Labels,
    targets: Targets,
    scratch: Scratch,
    start: int,
    stop: int,
) -> bool:
    """Give the points of some panels their nearest centre. False if one is undecided."""
    k = len(targets.centers)
    # With more points due than this, measuring a whole panel costs less than gathering them.
    crowd = PANEL * (k + 4) // (k + 100)
    spent = (targets.drift + 2 * targets.blur) * frame.scale * SLACK
    waiting = 0
    for panel in range(start, stop):
        lanes = present(rows, panel)
        due = bits(load(labels.safe_until, panel * PANEL, PANEL) <= spent) & lanes
        if bit_count(due) > crowd:
            if not _label_panel(rows, frame, labels, panel, False, lanes, targets, scratch):
                return False
            continue
        while due:
            scratch.members[waiting] = panel * PANEL + lowest_bit(due)
            due, waiting = due & (due - 1), (waiting + 1) % PANEL
            if not waiting and not _label_members(rows, frame, labels, PANEL, targets, scratch):
                return False
    return not waiting or _label_members(rows, frame, labels, waiting, targets, scratch)


@kernel
def _label_members(
    rows: np.ndarray, frame: Frame, labels: Labels, count: int, targets: Targets, scratch: Scratch
) -> bool:
    gathered = scratch.gathered
    fill_panel(rows, scratch.members, frame, gathered.copies, 0)
    decided = _label_panel(rows, frame, gathered, 0, True, (1 << count) - 1, targets, scratch)
    for lane in range(count):
        row = unsigned(scratch.members[lane])
        labels.own[row], labels.safe_until[row] = gathered.own[lane], gathered.safe_until[lane]
    return decided


@kernel
def _label_panel(
    rows: np.ndarray,
    frame: Frame,
    labels: Labels,
    panel: int,
    gathered: bool,
    lanes: int,
    targets: Targets,
    scratch: Scratch,
) -> bool:
    margin = 2 * targets.blur * frame.scale
    best, lead, limits = screen_panel(labels.copies, panel, targets.copies, margin, scratch.table)
    store(labels.own, panel * PANEL, best)
    store(labels.safe_until, panel * PANEL, lead + targets.drift * frame.scale)
    store(scratch.limits, 0, limits)
    doubtful = bits(lead <= margin) & lanes
    while doubtful:
        lane = lowest_bit(doubtful)
        doubtful &= doubtful - 1
        row = scratch.members[lane] if gathered else panel * PANEL + lane
        cluster = _settle(rows, row, lane, targets, scratch)
        if cluster == _UNDECIDED:
            return False
        labels.own[panel * PANEL + lane] = cluster
    return True


@inline
def _settle(rows: np.ndarray, row: int, lane: int, targets: Targets, scratch: Scratch) -> int:
    """Find the nearest of the centres that the screen could not rule out."""
    centers, best, least = targets.centers, 0, np.inf
    for in_order in (False, True):
        least = next_least = np.inf
        for cluster in range(len(centers)):
            if scratch.table[cluster, lane] <= scratch.limits[lane]:
                if in_order:
                    distance = squared_distance(rows, row, centers, cluster)
                else:
                    distance = estimate(rows, row, centers, cluster)
                if distance < least:
                    best, least, next_least = cluster, distance, least
                elif distance < next_least:
                    next_least = distance
        rounding = 1 + (rows.shape[1] + 8) * 2.0**-51
        if math.sqrt(next_least) > (math.sqrt(least) + 2 * targets.blur) * rounding + TINY_ROOT:
            break
        if targets.blur:
            return _UNDECIDED
    return best
