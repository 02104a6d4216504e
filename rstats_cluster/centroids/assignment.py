"""Lloyd's assignment step for large data, which measures as little as it can.

A point is skipped until the centres have drifted far enough to use up its lead (Hamerly, 2010).
The points that are due go through the float32 screen. Those to which it can give no lead are still
due, and are measured as R measures them.

The centres may differ from R's by a known `blur`. A lead too small for that is left undecided.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .._runtime.kernel import inline, kernel, unsigned
from .._runtime.lanes import Lanes, bit_count, bits, lane, load, lowest_bit, sqrt, store
from .._runtime.memory import aligned_empty
from ..distance.pairwise import PANEL
from .estimates import SLACK, TINY_ROOT, estimate
from .partition import present, two_nearest
from .screen import (
    UNDERFLOW,
    CenterCopies,
    Frame,
    PointCopies,
    copy_centers,
    copy_members,
    gather,
    room_for_points,
    screen_panel,
)


class Labels(NamedTuple):
    """The points, with what is known of each."""

    rows: np.ndarray
    frame: Frame
    copies: PointCopies
    own: np.ndarray
    safe_until: np.ndarray  # the scaled drift at which `own` may stop being the nearest


class Targets(NamedTuple):
    """The centres of one pass."""

    centers: np.ndarray
    copies: CenterCopies
    blur: float
    drift: float  # the most that any point's lead has shrunk since the first pass


class Batch(NamedTuple):
    """Room for a panel of points gathered from many. Each thread needs its own."""

    members: np.ndarray
    copies: PointCopies
    exact: np.ndarray
    unchanged: Frame


def new_labels(rows: np.ndarray, frame: Frame, copies: PointCopies) -> Labels:
    count = len(copies.norms)
    return Labels(rows, frame, copies, np.zeros(count, np.uint32), np.zeros(count, np.float32))


def new_targets(
    centers: np.ndarray, frame: Frame, blur: float = 0.0, earlier: Targets | None = None
) -> Targets:
    drift = 0.0 if earlier is None else earlier.drift + _two_longest_moves(earlier.centers, centers)
    return Targets(centers, copy_centers(centers, frame), blur, drift)


def new_batch(columns: int) -> Batch:
    return Batch(
        np.zeros(PANEL, np.int64),
        room_for_points(1, columns),
        aligned_empty((1, columns, PANEL)),
        Frame(np.zeros((1, columns)), 1.0),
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
def reassign(labels: Labels, targets: Targets, batch: Batch, start: int, stop: int) -> bool:
    """Give the points of some panels their nearest centre. False if one is undecided."""
    # With more points due than this, screening a whole panel costs less than gathering them.
    crowd = PANEL * (len(targets.centers) + 4) // (len(targets.centers) + 100)
    _screen_due(labels, targets, batch, crowd, start, stop)
    return _measure_due(labels, targets, batch, PANEL, start, stop)


def _in_batches(label: Callable[..., bool]) -> Callable[..., bool]:
    """Build a loop that gathers the due points for `label`, but screens a `crowd` in its place."""

    @kernel
    def label_due(
        labels: Labels, targets: Targets, batch: Batch, crowd: int, start: int, stop: int
    ) -> bool:
        spent = (targets.drift + 2 * targets.blur) * labels.frame.scale * SLACK + UNDERFLOW
        waiting = 0
        for panel in range(start, stop):
            due = bits(load(labels.safe_until, panel * PANEL, PANEL) <= spent)
            due &= present(labels.rows, panel)
            if bit_count(due) > crowd:
                _screen_in_place(labels, targets, panel)
                continue
            while due:
                batch.members[waiting] = panel * PANEL + lowest_bit(due)
                due, waiting = due & (due - 1), (waiting + 1) % PANEL
                if not waiting and not label(labels, targets, batch, PANEL):
                    return False
        return not waiting or label(labels, targets, batch, waiting)

    return label_due


@kernel
def _screen_in_place(labels: Labels, targets: Targets, panel: int) -> None:
    best, lead = screen_panel(labels.copies, panel, targets.copies)
    store(labels.own, panel * PANEL, best)
    store(labels.safe_until, panel * PANEL, lead + targets.drift * labels.frame.scale)


@kernel
def _screen_batch(labels: Labels, targets: Targets, batch: Batch, count: int) -> bool:
    copy_members(labels.rows, batch.members, labels.frame, batch.copies, 0)
    best, lead = screen_panel(batch.copies, 0, targets.copies)
    _scatter(labels, batch, count, best, lead + targets.drift * labels.frame.scale)
    return True


@kernel
def _measure_batch(labels: Labels, targets: Targets, batch: Batch, count: int) -> bool:
    gather(labels.rows, batch.members, batch.unchanged, batch.exact, 0)
    best, _, nearest, next_nearest = two_nearest(batch.exact, 0, targets.centers)
    rounding = 1 + (labels.rows.shape[1] + 8) * 2.0**-51
    lead = sqrt(next_nearest) - (sqrt(nearest) * rounding + TINY_ROOT)
    _scatter(labels, batch, count, best, (lead + targets.drift) * labels.frame.scale)
    return not (targets.blur and bits(lead <= 2 * targets.blur * SLACK) & ((1 << count) - 1))


@inline
def _scatter(labels: Labels, batch: Batch, count: int, own: Lanes, safe_until: Lanes) -> None:
    for place in range(count):
        row = unsigned(batch.members[place])
        labels.own[row], labels.safe_until[row] = lane(own, place), lane(safe_until, place)


_screen_due, _measure_due = _in_batches(_screen_batch), _in_batches(_measure_batch)
