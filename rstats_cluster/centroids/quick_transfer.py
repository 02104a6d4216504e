"""The quick-transfer stage of Hartigan and Wong's algorithm: own cluster against second.

The stage can sweep the rows 50 times, moving only points near a boundary. A point that stays
learns how far the centres must drift before it could move, and is skipped until they have.

Drift is measured sweep by sweep. `wander` is the furthest that any centre has strayed since the
sweep began, and `past` adds up the earlier sweeps. So no centre is now further than
``(past + wander) − (past_then − wander_then)`` from where it was then.
"""

import math

import numpy as np

from .._runtime.kernel import inline, kernel, signed, unsigned
from .._runtime.lane_sets import after, each_lane
from .._runtime.lanes import (
    Lanes,
    bit_count,
    bits,
    broadcast,
    load,
    lowest_bit,
    prefetch,
    sqrt,
    store,
    where,
)
from ..distance.pairwise import PANEL
from ..neighbors.estimates import SLACK, TINY, TINY_ROOT, estimate
from ..neighbors.euclidean import present, squared_distance
from .partition import KPartition, Points, panel_to_center, stopped
from .transfers import QUICK_SWEEP, Transfers, log, transfer

SWEEP_LIMIT = 50  # R's
_MOST_STEPS = 2**31 - 1  # that R's integers can count

_CACHED_VALUES = 2**21  # more than these come from main memory, and are worth prefetching
_PANELS_AHEAD = 2
# Measured costs, in about cycles: of a panel, of each centre that it meets, and of a lone point.
_PER_PANEL, _PER_CENTER, _PER_CENTER_COLUMN = 80, 12, 3
_PER_POINT, _PER_POINT_COLUMN = 40, 0.5


@kernel
def quick_transfer_stage(points: Points, partition: KPartition, work: Transfers) -> bool:
    """Sweep until n steps pass without a move. False if R's limit on the steps comes first."""
    rows, count = points.rows, len(points.rows)
    limit = min(SWEEP_LIMIT * count, _MOST_STEPS)
    crowd = _crowd(len(work.floors), rows.shape[1])
    _forget_bounds(partition, work)
    past, last_move = 0.0, 0
    for steps_done in range(0, limit, count):
        if last_move + count <= steps_done or stopped(points):
            break
        if steps_done:
            log(work, QUICK_SWEEP, steps_done, steps_done - last_move)
        _set_anchors(partition, work)
        wander = 0.0
        for panel in range(len(points.panels)):
            if steps_done + panel * PANEL >= last_move + count:
                break
            coming = min(panel + _PANELS_AHEAD, len(points.panels) - 1)
            _prefetch_due(rows, work, coming, past + wander)
            waiting = present(points.rows, panel)
            due = _due(work, panel, past + wander) & waiting
            if bit_count(due) > crowd:
                due &= _renew_panel(points, partition, work, panel, past - wander)
            while due:
                lane = lowest_bit(due)
                waiting &= after(lane)
                due &= waiting
                row = panel * PANEL + lane
                step = steps_done + row + 1
                own, second = partition.own[unsigned(row)], partition.second[unsigned(row)]
                recent = (step < work.changed_at[own]) | (step < work.changed_at[second])
                if not (recent & (partition.sizes[own] > 1) & (step < limit)):
                    continue
                if not _should_move(rows, row, partition, work, past - wander):
                    continue
                transfer(rows, row, partition, work, signed(second))
                last_move = step
                for cluster in (own, second):
                    work.changed_at[cluster] = step + count
                    strayed = estimate(work.anchors, cluster, partition.centers, cluster)
                    wander = max(wander, math.sqrt(strayed) + TINY_ROOT)
                if partition.sizes[own] < work.floors[own]:
                    _forget_bounds(partition, work)
                due = _due(work, panel, past + wander) & waiting
        past += wander
    return last_move + count < limit


@inline
def _crowd(k: int, columns: int) -> int:
    """With more points due than this, it is cheaper to measure a panel against every centre."""
    together = _PER_PANEL + k * (_PER_CENTER + _PER_CENTER_COLUMN * columns)
    return signed(together / (_PER_POINT + _PER_POINT_COLUMN * columns))


@inline
def _due(work: Transfers, panel: int, drift: float) -> int:
    """The points of a panel whose bounds have run out."""
    return bits(load(work.safe_until, panel * PANEL, PANEL) <= drift * SLACK + TINY_ROOT)


@inline
def _prefetch_due(rows: np.ndarray, work: Transfers, panel: int, drift: float) -> None:
    if rows.size > _CACHED_VALUES:
        for lane in each_lane(_due(work, panel, drift)):
            start = (panel * PANEL + lane) * rows.shape[1]
            prefetch(rows, start)
            prefetch(rows, start + rows.shape[1] - 1)


@inline
def _discount(work: Transfers, cluster: int) -> float:
    """At or above its floor, a cluster's size cannot favour a move by more than this factor."""
    return 1 - 1 / work.floors[cluster]


@inline
def _leeway(to_own: Lanes, to_second: Lanes, discount: Lanes) -> Lanes:
    """How far both centres can drift before a point might move."""
    return (sqrt(to_second * discount * (1 / SLACK)) - sqrt(to_own)) * 0.5


@inline
def _renew_panel(
    points: Points, partition: KPartition, work: Transfers, panel: int, drift: float
) -> int:
    """Renew a panel's bounds, and mark the points that may move while the centres stay put."""
    own = load(partition.own, panel * PANEL, PANEL)
    second = load(partition.second, panel * PANEL, PANEL)
    to_own = to_second = discount = broadcast(1.0, PANEL)
    for cluster in range(len(work.floors)):
        distance = panel_to_center(points, panel, partition.centers, cluster)
        to_own = where(own == cluster, distance, to_own)
        to_second = where(second == cluster, distance, to_second)
        involved = (own == cluster) | (second == cluster)
        discount = where(involved, discount * _discount(work, cluster), discount)
    leeway = _leeway(to_own, to_second, discount)
    store(work.safe_until, panel * PANEL, drift + leeway)
    return bits(leeway <= TINY_ROOT)


@inline
def _should_move(
    rows: np.ndarray, row: int, partition: KPartition, work: Transfers, drift: float
) -> bool:
    centers, own, second = partition.centers, partition.own[row], partition.second[row]
    to_own, to_second = estimate(rows, row, centers, own), estimate(rows, row, centers, second)
    saving, cost = to_own * work.leaving[own], to_second * work.joining[second]
    if cost > saving * SLACK + TINY:
        discount = _discount(work, own) * _discount(work, second)
        work.safe_until[row] = drift + _leeway(to_own, to_second, discount)
        return False
    if cost * SLACK + TINY < saving:
        return True
    saving = squared_distance(rows, row, centers, own) * work.leaving[own]
    return squared_distance(rows, row, centers, second) < saving / work.joining[second]


@inline
def _set_anchors(partition: KPartition, work: Transfers) -> None:
    for cluster in range(len(work.anchors)):
        for column in range(work.anchors.shape[1]):
            work.anchors[cluster, column] = partition.centers[cluster, column]


@inline
def _forget_bounds(partition: KPartition, work: Transfers) -> None:
    for cluster in range(len(work.floors)):
        work.floors[cluster] = (partition.sizes[cluster] + 1) // 2
    for row in range(len(work.safe_until)):
        work.safe_until[row] = -np.inf
