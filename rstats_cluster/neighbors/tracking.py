"""Keeps track of each point's nearest centre as the centres move, measuring as little as it can.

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
from .._runtime.lane_sets import each_lane
from .._runtime.lanes import Lanes, bit_count, bits, lane, load, sqrt, store
from .._runtime.memory import aligned_empty
from ..distance.pairwise import PANEL
from .estimates import SLACK, TINY_ROOT, estimate
from .euclidean import present, two_nearest
from .origins import Frame
from .screen import (
    UNDERFLOW,
    CenterCopies,
    PointCopies,
    Selection,
    copy_centers,
    fill_panel,
    new_selection,
    room_for_points,
    screen_panel,
)

_ROUND_DOWN = 1 - 2.0**-22  # makes up for float32's rounding of a lead
# What it costs to screen a point in place and to gather it first, beyond 1 for each centre.
_IN_PLACE, _GATHERED = 4, 100
_NEVER_CROWDED = PANEL


class Membership(NamedTuple):
    """The points, with what is known of each."""

    rows: np.ndarray
    frame: Frame
    copies: PointCopies
    own: np.ndarray
    leads: np.ndarray  # the least by which any centre is further than `own`, scaled


class Targets(NamedTuple):
    """The centres of one pass."""

    centers: np.ndarray
    copies: CenterCopies
    blur: float
    drift: float  # the most that any point's lead has shrunk since the last pass


class Batch(NamedTuple):
    """Room for a panel of points gathered from many. Each thread needs its own."""

    chosen: Selection  # every lane is read, so spare ones repeat the first row
    copies: PointCopies
    exact: np.ndarray
    identity: Frame  # for copying into `exact`


def new_labels(rows: np.ndarray, frame: Frame, copies: PointCopies) -> Membership:
    count = len(copies.norms)
    return Membership(rows, frame, copies, np.zeros(count, np.uint32), np.zeros(count, np.float32))


def new_targets(
    centers: np.ndarray, frame: Frame, blur: float = 0.0, earlier: Targets | None = None
) -> Targets:
    drift = 0.0 if earlier is None else _two_longest_moves(earlier.centers, centers)
    return Targets(centers, copy_centers(centers, frame), blur, drift)


def new_batch(columns: int) -> Batch:
    return Batch(
        new_selection(),
        room_for_points(1, columns),
        aligned_empty((1, columns, PANEL)),
        Frame(np.zeros((1, columns)), 1.0, math.inf),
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
def reassign(labels: Membership, targets: Targets, batch: Batch, start: int, stop: int) -> bool:
    """Give the points of some panels their nearest centre. False if any is left undecided."""
    drift = targets.drift * labels.frame.scale * SLACK + UNDERFLOW
    for position in range(start * PANEL, stop * PANEL, PANEL):
        store(labels.leads, position, (load(labels.leads, position, PANEL) - drift) * _ROUND_DOWN)
    # With more points due than this, screening a whole panel costs less than gathering them.
    crowd = PANEL * (len(targets.centers) + _IN_PLACE) // (len(targets.centers) + _GATHERED)
    _screen_due(labels, targets, batch, crowd, start, stop)
    _measure_due(labels, targets, batch, _NEVER_CROWDED, start, stop)
    still_due = 0
    for panel in range(start, stop):
        still_due |= _due(labels, targets, panel)
    return not (targets.blur and still_due)


@inline
def _due(labels: Membership, targets: Targets, panel: int) -> int:
    needed = 2 * targets.blur * labels.frame.scale * SLACK + UNDERFLOW
    return bits(load(labels.leads, panel * PANEL, PANEL) <= needed) & present(labels.rows, panel)


def _in_batches(nearest: Callable[..., tuple[Lanes, Lanes]]) -> Callable[..., None]:
    """Build a loop that gathers the due points for `nearest`, but screens a `crowd` in place."""

    @kernel
    def label_batch(labels: Membership, targets: Targets, batch: Batch, count: int) -> None:
        for place in range(count, PANEL):
            batch.chosen.rows[place] = batch.chosen.rows[0]
        own, leads = nearest(labels, targets, batch)
        for place in range(count):
            row = unsigned(batch.chosen.rows[place])
            labels.own[row], labels.leads[row] = lane(own, place), lane(leads, place)

    @kernel
    def label_due(
        labels: Membership, targets: Targets, batch: Batch, crowd: int, start: int, stop: int
    ) -> None:
        waiting = 0
        for panel in range(start, stop):
            due = _due(labels, targets, panel)
            if bit_count(due) > crowd:
                _screen_in_place(labels, targets, panel)
                continue
            for place in each_lane(due):
                batch.chosen.rows[waiting] = panel * PANEL + place
                waiting = (waiting + 1) % PANEL
                if not waiting:
                    label_batch(labels, targets, batch, PANEL)
        if waiting:
            label_batch(labels, targets, batch, waiting)

    return label_due


@kernel
def _screen_in_place(labels: Membership, targets: Targets, panel: int) -> None:
    own, leads = screen_panel(labels.copies, panel, targets.copies)
    store(labels.own, panel * PANEL, own)
    store(labels.leads, panel * PANEL, leads)


@inline
def _screen_batch(labels: Membership, targets: Targets, batch: Batch) -> tuple[Lanes, Lanes]:
    for place in range(PANEL):
        row = unsigned(batch.chosen.rows[place])
        batch.copies.norms[place] = labels.copies.norms[row]
        batch.copies.homes[place] = batch.chosen.homes[place] = labels.copies.homes[row]
    fill_panel(labels.rows, batch.chosen, labels.frame, batch.copies.panels, 0)
    return screen_panel(batch.copies, 0, targets.copies)


@inline
def _measure_batch(labels: Membership, targets: Targets, batch: Batch) -> tuple[Lanes, Lanes]:
    batch.chosen.homes[:] = 0
    fill_panel(labels.rows, batch.chosen, batch.identity, batch.exact, 0)
    own, _, nearest, next_nearest = two_nearest(batch.exact, 0, targets.centers)
    rounding = 1 + (labels.rows.shape[1] + 8) * 2.0**-51
    return own, (sqrt(next_nearest) - (sqrt(nearest) * rounding + TINY_ROOT)) * labels.frame.scale


_screen_due, _measure_due = _in_batches(_screen_batch), _in_batches(_measure_batch)
