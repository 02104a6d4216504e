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
from ..._runtime.lanes import bits, first_lanes, gather, lowest_bit
from ..._runtime.threads import SLICE_WORK, run_watched
from ..merges import Merges
from ..minima import BLOCK
from ..prefetching import prefetch_column

_END = -1


class Visit(NamedTuple):
    following: np.ndarray  # a cluster lists its members, from its name up to `_END`
    last: np.ndarray  # the member at the end of each name's list
    guest_of: np.ndarray  # each point's cluster
    waiting: np.ndarray  # the members of the guests that the host does not touch yet
    place: np.ndarray  # where each point waits, or `_END`
    positions: np.ndarray  # of the waiting points' distances to one of the host's members
    touched: np.ndarray  # the points that the host has just been found to touch
    marks: np.ndarray  # for each point, the first step of the latest host to touch it
    stopped: np.ndarray  # set to abandon the work


def order_guests(merges: Merges, distances: np.ndarray) -> None:
    """Reorder the guests of each host, which start in order of name."""
    count, source = len(merges.heights) + 1, read_only(distances)
    visit = Visit(*[np.zeros(count + BLOCK, np.int64) for _ in Visit._fields])
    if len(distances) < SLICE_WORK / 5:
        _order(merges, source, visit)
    else:
        run_watched(
            lambda: _order(merges, source, visit), lambda: None, lambda: visit.stopped.fill(1)
        )


@kernel
def _order(merges: Merges, distances: np.ndarray, visit: Visit) -> None:
    pairs, heights = merges
    for name in range(len(pairs) + 1):
        visit.following[name], visit.last[name], visit.marks[name] = _END, name, _END
    start = 0
    while start < len(pairs) and not observe(visit.stopped, 0):
        host, height, stop = pairs[start, 0], heights[start], start + 1
        while stop < len(pairs) and pairs[stop, 0] == host and heights[stop] == height:
            stop += 1
        if stop > start + 1:
            _take_guests(pairs, start, stop, height, distances, visit)
        _append(visit, host, pairs[stop - 1, 1])
        start = stop


@inline
def _take_guests(
    pairs: np.ndarray, start: int, stop: int, height: float, distances: np.ndarray, visit: Visit
) -> None:
    """Take in all but the last guest, for which there is no choice."""
    host, waiting = pairs[start, 0], signed(0)
    for step in range(start, stop):
        member = pairs[step, 1]
        while member != _END:
            visit.guest_of[member] = pairs[step, 1]
            visit.waiting[waiting], visit.place[member] = member, waiting
            member, waiting = visit.following[member], waiting + 1

    member = host
    for step in range(start, stop - 1):
        touched = signed(0)
        while member != _END:
            if observe(visit.stopped, 0):
                return
            _locate(visit, len(pairs) + 1, member, waiting)
            touched = _touch(visit, distances, waiting, height, start, touched)
            member = visit.following[member]
        for i in range(touched):
            waiting = _call_in(visit, visit.guest_of[visit.touched[i]], waiting)
        lowest = _remembered_partner(pairs, start, visit.marks) if step == start else host
        turn = step
        while turn < stop - 1 and (pairs[turn, 1] < lowest or visit.place[pairs[turn, 1]] != _END):
            turn += 1
        member = pairs[turn, 1]
        for later in range(turn, step, -1):
            pairs[later, 1] = pairs[later - 1, 1]
        pairs[step, 1] = member
        _append(visit, host, member)


@inline
def _locate(visit: Visit, count: int, member: int, waiting: int) -> None:
    for place in range(unsigned(waiting)):
        point = visit.waiting[place]
        visit.positions[place] = row_origin(count, min(member, point)) + max(member, point)


@inline
def _touch(
    visit: Visit, distances: np.ndarray, waiting: int, height: float, mark: int, touched: int
) -> int:
    """Mark the points located at `height`, list the new ones, and return the list's length."""
    for first in range(0, waiting, BLOCK):
        prefetch_column(distances, signed(0), visit.positions, first, waiting)
        block = gather(distances, 0, visit.positions, first, BLOCK)
        found = bits(first_lanes(waiting - first, BLOCK) & (block == height))
        while found:
            point = visit.waiting[first + lowest_bit(found)]
            visit.touched[touched] = point
            touched += visit.marks[point] != mark
            visit.marks[point] = mark
            found &= found - 1
    return touched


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
