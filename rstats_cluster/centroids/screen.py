"""Lloyd's assignment for wide data, which proves most centres too far to be worth measuring.

Each point keeps an upper bound for its own centre and a lower bound for every other (Elkan,
2003), loosened as the centres move. Where too many centres come within reach, all its bounds are
renewed from float32 dot products. The few centres left are estimated in float64, and near-ties
among those are redone in R's order.

The products use copies of the points and centres, centred and scaled to at most 1. Let N be the
sum of a pair's squared lengths, and u = 2⁻²⁴. In ``|x|² + |c|² − 2 x·c``, the dot product is off by
at most p·u·N(1 + p·u), whatever its order; rounding the copies costs under 5u·N, and the other
roundings, the root's included, under 12u·N. Underflow loses less than `_UNDERFLOW`.
"""

import math
from typing import NamedTuple

import numpy as np

from .._runtime.kernel import inline, kernel, signed
from .._runtime.lanes import (
    Lanes,
    bit_count,
    bits,
    broadcast,
    load,
    lowest_bit,
    multiply_add,
    smallest,
    sqrt,
    store,
    where,
)
from .._runtime.memory import aligned_empty
from .._runtime.threads import run_slices
from .estimates import SLACK, TINY, estimate
from .partition import Partition, squared_distance

_GROUP = 32  # centres in one set of lanes
_BATCH = 4  # points that share each load of the centres
_UNDERFLOW = 2.0**-100
_ROUND_DOWN = np.float32(1 - 2**-22)


class Screen(NamedTuple):
    origin: np.ndarray
    scale: float
    error: float  # the most that a squared distance is off, as a share of N
    # By point, in scaled units:
    points: np.ndarray
    lengths: np.ndarray
    upper: np.ndarray
    lower: np.ndarray  # NaN for the centres that do not exist
    # By centre, padded to whole groups:
    panels: np.ndarray
    center_lengths: np.ndarray
    drift: np.ndarray


def suits(columns: int, k: int, largest: float) -> bool:
    """Whether screening pays, keeps its bounds within four times the data, and cannot underflow."""
    return 24 <= columns <= 2**20 and 8 < k <= 8 * columns and largest > 1e-100


def new_screen(rows: np.ndarray, k: int, largest: float) -> Screen:
    count, columns = rows.shape
    groups = -(-k // _GROUP)
    screen = Screen(
        origin=rows[:: 1 + count // 256].mean(axis=0),
        scale=2.0 ** -math.frexp(2 * largest)[1],
        error=(1.1 * columns + 20) * 2.0**-24,
        points=aligned_empty((count, columns), np.float32),
        lengths=np.empty(count),
        upper=np.empty(count),
        lower=aligned_empty((count, groups * _GROUP), np.float32),
        panels=aligned_empty((groups, columns, _GROUP), np.float32),
        center_lengths=np.full(groups * _GROUP, np.nan, np.float32),
        drift=np.zeros(groups * _GROUP, np.float32),
    )
    screen.panels.fill(0)
    run_slices(lambda a, b: _copy_points(rows, screen, a, b), count, rows.size, None)
    return screen


@kernel
def _copy_points(rows: np.ndarray, screen: Screen, start: int, stop: int) -> None:
    origin = screen.origin.reshape(1, -1)
    for row in range(start, stop):
        for column in range(rows.shape[1]):
            screen.points[row, column] = (rows[row, column] - origin[0, column]) * screen.scale
        screen.lengths[row] = estimate(rows, row, origin, 0) * screen.scale * screen.scale


@kernel
def set_centers(screen: Screen, centers: np.ndarray, earlier: np.ndarray) -> None:
    origin = screen.origin.reshape(1, -1)
    for cluster in range(len(centers)):
        for column in range(centers.shape[1]):
            scaled = (centers[cluster, column] - origin[0, column]) * screen.scale
            screen.panels[cluster // _GROUP, column, cluster % _GROUP] = scaled
        length = estimate(centers, cluster, origin, 0)
        screen.center_lengths[cluster] = length * screen.scale * screen.scale
        screen.drift[cluster] = _at_most(screen, estimate(centers, cluster, earlier, cluster))


@inline
def _at_most(screen: Screen, squared: float) -> float:
    return math.sqrt(squared) * screen.scale * SLACK + math.sqrt(_UNDERFLOW)


@kernel
def assign(
    rows: np.ndarray,
    partition: Partition,
    screen: Screen,
    first_pass: bool,
    changed: np.ndarray,
    start: int,
    stop: int,
) -> None:
    """Give some rows their nearest centre, and mark the clusters that `changed`."""
    # A pair measured alone costs about as much as thirty in a batch.
    few = 2 + len(screen.drift) // 32
    batch, waiting = (start, start, start, start), 0
    for row in range(start, stop):
        within_reach = few + 1 if first_pass else _loosen(screen, row, partition.own[row])
        if within_reach > few:
            batch, waiting = (row, batch[0], batch[1], batch[2]), waiting + 1
        elif within_reach > 1:
            _settle(rows, row, partition, screen, changed)
        if waiting == _BATCH or (waiting and row == stop - 1):
            _renew(screen, batch, waiting)
            for place in range(waiting):
                _settle(rows, batch[place], partition, screen, changed)
            waiting = 0


@inline
def _reach(screen: Screen, row: int, group: int) -> int:
    """The bits of the centres in a group that may be the nearest."""
    position = row * screen.lower.shape[1] + group * _GROUP
    return bits(load(screen.lower, position, _GROUP) <= screen.upper[row] * SLACK)


@inline
def _loosen(screen: Screen, row: int, own: int) -> int:
    """Allow for the drift of the centres, and count those within reach, its own included."""
    screen.upper[row] += screen.drift[own]
    count = 0
    for group in range(len(screen.panels)):
        position = row * screen.lower.shape[1] + group * _GROUP
        lower = load(screen.lower, position, _GROUP) - load(screen.drift, group * _GROUP, _GROUP)
        store(screen.lower, position, lower * _ROUND_DOWN)
        count += bit_count(_reach(screen, row, group))
    return count


@inline
def _renew(screen: Screen, batch: tuple[int, int, int, int], count: int) -> None:
    columns = screen.points.shape[1]
    first, second = screen.points[batch[0]], screen.points[batch[1]]
    third, fourth = screen.points[batch[2]], screen.points[batch[3]]
    for place in range(count):
        screen.upper[batch[place]] = np.inf
    for group in range(len(screen.panels)):
        a = b = c = d = broadcast(np.float32(0), _GROUP)
        for column in range(columns):
            centers = load(screen.panels, (group * columns + column) * _GROUP, _GROUP)
            a = multiply_add(first[column], centers, a)
            b = multiply_add(second[column], centers, b)
            c = multiply_add(third[column], centers, c)
            d = multiply_add(fourth[column], centers, d)
        for place, products in enumerate((a, b, c, d)):
            if place < count:
                _set_bounds(screen, batch[place], group, products)


@inline
def _set_bounds(screen: Screen, row: int, group: int, products: Lanes) -> None:
    lengths = load(screen.center_lengths, group * _GROUP, _GROUP) + screen.lengths[row]
    squared, doubt = lengths - 2 * products, lengths * screen.error + _UNDERFLOW
    lower = sqrt(where(squared < doubt, 0.0, squared - doubt))
    store(screen.lower, row * screen.lower.shape[1] + group * _GROUP, lower)
    upper = smallest(where(squared == squared, squared + doubt, np.inf))
    screen.upper[row] = min(screen.upper[row], math.sqrt(upper))


@kernel
def _settle(
    rows: np.ndarray, row: int, partition: Partition, screen: Screen, changed: np.ndarray
) -> None:
    """Find the nearest of the centres within reach."""
    best, count = signed(0), 0
    for group in range(len(screen.panels)):
        candidates = _reach(screen, row, group)
        if candidates:
            best, count = group * _GROUP + lowest_bit(candidates), count + bit_count(candidates)
    if count > 1:
        best, least = signed(0), np.inf
        for group in range(len(screen.panels)):
            candidates = _reach(screen, row, group)
            while candidates:
                cluster = group * _GROUP + lowest_bit(candidates)
                candidates &= candidates - 1
                distance = estimate(rows, row, partition.centers, cluster)
                screen.lower[row, cluster] = _at_least(screen, distance)
                if _is_nearer(rows, row, partition.centers, cluster, distance, best, least):
                    best, least = cluster, distance
        screen.upper[row] = _at_most(screen, least)
    if best != partition.own[row]:
        changed[best] = changed[partition.own[row]] = True
        partition.own[row] = best


@inline
def _at_least(screen: Screen, squared: float) -> float:
    return math.sqrt(squared) * screen.scale / SLACK - math.sqrt(_UNDERFLOW)


@inline
def _is_nearer(
    rows: np.ndarray,
    row: int,
    centers: np.ndarray,
    cluster: int,
    distance: float,
    best: int,
    least: float,
) -> bool:
    if distance * SLACK + TINY < least or least * SLACK + TINY < distance:
        return distance < least
    return squared_distance(rows, row, centers, cluster) < squared_distance(
        rows, row, centers, best
    )
