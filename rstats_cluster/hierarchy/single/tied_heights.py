"""Puts single linkage's merges at one height in R's order.

Where several clusters become one at the same height, the lowest name is the *host* and takes in
its *guests* one at a time. The first is the partner that it remembers. After each merge it searches
afresh, so the next is the lowest guest that it *touches*, by a distance equal to the height.
"""

from typing import NamedTuple

import numpy as np

from ..._rbase.condensed import row_origin
from ..._runtime.atomics import observe
from ..._runtime.kernel import inline, kernel, read_only, signed, unsigned
from ..._runtime.lane_sets import each_lane
from ..._runtime.lanes import bits, first_lanes, gather
from ..._runtime.threads import SLICE_WORK, run_watched
from ..merges import Merges
from ..minima import BLOCK
from ..prefetching import prefetch_column

_END = -1
_LONG_SWEEP = 32


class Visit(NamedTuple):
    point_count: int
    following: np.ndarray  # a cluster lists its members, from its name up to `_END`
    last: np.ndarray  # the member at the end of each name's list
    guest_of: np.ndarray  # each point's cluster
    waiting: np.ndarray  # the members of the guests that the host does not touch yet
    place: np.ndarray  # where each point waits, or `_END`
    members: np.ndarray  # those that have just joined the host
    positions: np.ndarray  # of the distances from one point to a list of others
    touched: np.ndarray  # the points that the host has just been found to touch
    marks: np.ndarray  # for each point, the first step of the latest host to touch it
    stopped: np.ndarray  # set to abandon the work


def order_guests(merges: Merges, distances: np.ndarray) -> None:
    """Reorder the guests of each host, which start in order of name."""
    count, source = len(merges.heights) + 1, read_only(distances)
    visit = Visit(count, *[np.zeros(count + BLOCK, np.int64) for _ in Visit._fields[1:]])
    if len(distances) < SLICE_WORK / 5:
        _order(merges, source, visit)
    else:
        run_watched(
            lambda: _order(merges, source, visit), lambda: None, lambda: visit.stopped.fill(1)
        )


@kernel
def _order(merges: Merges, distances: np.ndarray, visit: Visit) -> None:
    pairs, heights = merges
    for name in range(visit.point_count):
        visit.following[name], visit.last[name], visit.marks[name] = _END, name, _END
    start = 0
    while start < len(pairs) and not observe(visit.stopped, 0):
        host, height, stop = pairs[start, 0], heights[start], start + 1
        while stop < len(pairs) and pairs[stop, 0] == host and heights[stop] == height:
            stop += 1
        if stop > start + 1:
            _take_guests(visit, distances, pairs, start, stop, height)
        _append(visit, host, pairs[stop - 1, 1])
        start = stop


@inline
def _take_guests(
    visit: Visit, distances: np.ndarray, pairs: np.ndarray, start: int, stop: int, height: float
) -> None:
    """Take in all but the last guest, for which there is no choice."""
    host, waiting = pairs[start, 0], signed(0)
    for step in range(start, stop):
        first, waiting = waiting, _list(visit, pairs[step, 1], visit.waiting, waiting)
        for place in range(first, waiting):
            point = visit.waiting[place]
            visit.guest_of[point], visit.place[point] = pairs[step, 1], place

    newcomer = host
    for step in range(start, stop - 1):
        members = visit.members[: _list(visit, newcomer, visit.members, signed(0))]
        touched = _touch(visit, distances, members, visit.waiting[:waiting], height, start)
        if observe(visit.stopped, 0):
            return
        for i in range(touched):
            waiting = _call_in(visit, visit.guest_of[visit.touched[i]], waiting)
        lowest = _remembered_partner(pairs, start, visit.marks) if step == start else host
        turn = step
        while turn < stop - 1 and (pairs[turn, 1] < lowest or visit.place[pairs[turn, 1]] != _END):
            turn += 1
        newcomer = pairs[turn, 1]
        for later in range(turn, step, -1):
            pairs[later, 1] = pairs[later - 1, 1]
        pairs[step, 1] = newcomer
        _append(visit, host, newcomer)


@inline
def _list(visit: Visit, member: int, points: np.ndarray, length: int) -> int:
    """Add a cluster's members to `points`, and return their new length."""
    while member != _END:
        points[length] = member
        member, length = visit.following[member], length + 1
    return length


@inline
def _touch(
    visit: Visit,
    distances: np.ndarray,
    members: np.ndarray,
    waiting: np.ndarray,
    height: float,
    mark: int,
) -> int:
    """Mark and list the waiting points that any of the members touch, and return their count."""
    # Long sweeps overlap their cache misses, and one along the members can end at the first touch.
    along_members = len(members) >= min(len(waiting), _LONG_SWEEP)
    points, others = (waiting, members) if along_members else (members, waiting)
    count, positions, touched = visit.point_count, visit.positions, signed(0)
    for point in points:
        if observe(visit.stopped, 0):
            break
        for place in range(unsigned(len(others))):
            other = others[place]
            positions[place] = row_origin(count, min(point, other)) + max(point, other)
        for first in range(0, len(others), BLOCK):
            prefetch_column(distances, signed(0), positions, first, len(others))
            block = gather(distances, 0, positions, first, BLOCK)
            found = bits(first_lanes(len(others) - first, BLOCK) & (block == height))
            if found and along_members:
                touched = _mark(visit, point, mark, touched)
                break
            for lane in each_lane(found):
                touched = _mark(visit, others[first + lane], mark, touched)
    return touched


@inline
def _mark(visit: Visit, point: int, mark: int, touched: int) -> int:
    if visit.marks[point] == mark:
        return touched
    visit.marks[point], visit.touched[touched] = mark, point
    return touched + 1


@inline
def _call_in(visit: Visit, member: int, waiting: int) -> int:
    """Take a guest's members off the waiting list, unless that is done, and return its length."""
    while member != _END and visit.place[member] != _END:
        waiting -= 1
        place, moved = visit.place[member], visit.waiting[waiting]
        visit.waiting[place], visit.place[moved] = moved, place
        visit.place[member] = _END
        member = visit.following[member]
    return waiting


@inline
def _remembered_partner(pairs: np.ndarray, start: int, marks: np.ndarray) -> int:
    """Replay the merges before `start`, passing the marks of touched points up to their clusters.

    The host searched for the lowest marked name whenever it or its partner merged.
    """
    lowest = host = pairs[start, 0]
    while lowest < len(pairs) and marks[lowest] != start:
        lowest += 1
    partner = lowest
    for step in range(start):
        a, b = pairs[step, 0], pairs[step, 1]
        if marks[b] == start:
            marks[a], lowest = start, min(lowest, a)
        if a == host or partner in (a, b):
            partner = lowest
    return partner


@inline
def _append(visit: Visit, host: int, guest: int) -> None:
    visit.following[visit.last[host]] = guest
    visit.last[host] = visit.last[guest]
