"""Splits clusters by Macnaughton-Smith's splinter groups, until only single objects are left.

R adds up every member's distances afresh for each move, which takes cubic time. Here running sums
estimate them, and only the members whose rank the rounding errors leave in doubt are added up in
R's order.

A cluster is a run of `order`, in which its members ascend.
"""

import sys
from typing import NamedTuple

import numpy as np

from ..._rbase.condensed import row_origins
from ..._runtime.kernel import inline, kernel, read_only, unsigned
from ..._runtime.progress import Progress
from ..._runtime.threads import SLICE_WORK

# A running sum takes under 2n roundings and R's sum under n, each of at most half an epsilon of
# the sum of magnitudes. This allows more than twice that, which covers the means' own roundings.
_ERROR_PER_OBJECT = 4 * sys.float_info.epsilon
_UNDERFLOW = sys.float_info.min
_NANOSECONDS_A_DISTANCE = 5
_NOBODY = -1


class Tallies(NamedTuple):
    """What is known of each object, within its present cluster."""

    distances: np.ndarray
    origins: np.ndarray  # the distance between a < b is at ``origins[a] + b``
    in_splinter: np.ndarray
    to_rest: np.ndarray  # the running sum of its distances to the members that stay
    to_splinter: np.ndarray
    magnitude: np.ndarray  # the sum of magnitudes when `to_rest` was last added up
    farthest: np.ndarray  # the farthest higher member, unless that has since been split off
    reach: np.ndarray  # the distance to it
    home: np.ndarray  # where the cluster starts in `order`
    original: np.ndarray  # shared by members whose sums must come out the same
    redone: np.ndarray  # whether a copy of this original has been added up for this move


class Banner(NamedTuple):
    order: np.ndarray
    heights: np.ndarray  # between neighbours in `order`
    ends: np.ndarray  # where the cluster that starts here ends
    spare: np.ndarray


def divide(distances: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Return the objects from left to right, and the height that parts each from the next."""
    tallies = Tallies(
        read_only(distances),
        row_origins(count),
        in_splinter=np.zeros(count, bool),
        to_rest=np.zeros(count),
        to_splinter=np.zeros(count),
        magnitude=np.zeros(count),
        farthest=np.empty(count, np.int64),
        reach=np.empty(count),
        home=np.zeros(count, np.int64),
        original=np.arange(count),
        redone=np.zeros(count, bool),
    )
    banner = Banner(
        np.arange(count), np.empty(count - 1), np.full(count, count), np.empty(count, np.int64)
    )
    budget = SLICE_WORK // _NANOSECONDS_A_DISTANCE
    with Progress("diana", 2 * count) as progress:
        rows = 1 + budget // count
        for first in range(0, count, rows):
            progress.reach(first / 2)
            _survey(tallies, banner.order, first, min(first + rows, count))
        start = moved = 0
        while start < count:
            progress.reach(count / 2 + 1.5 * start)
            start, moved = _split(tallies, banner, start, moved, budget)
    return banner.order, banner.heights


@inline
def _distance(tallies: Tallies, one: int, other: int) -> float:
    if one == other:
        return 0.0
    low, high = min(one, other), max(one, other)
    return tallies.distances[unsigned(tallies.origins[unsigned(low)] + high)]


@kernel
def _survey(tallies: Tallies, everyone: np.ndarray, start: int, stop: int) -> None:
    """Take in the distances from some objects to all higher ones."""
    for low in range(start, stop):
        total = magnitude = 0.0
        copy = _NOBODY
        for high in range(len(everyone) - 1, low, -1):
            distance = tallies.distances[unsigned(tallies.origins[low] + high)]
            total += distance
            magnitude += abs(distance)
            tallies.to_rest[unsigned(high)] += distance
            tallies.magnitude[unsigned(high)] += abs(distance)
            if distance == 0:
                copy = high
        tallies.to_rest[low] += total
        tallies.magnitude[low] += magnitude
        _find_farthest(tallies, everyone, low)
        if copy != _NOBODY:
            for other in everyone:
                if _distance(tallies, low, other) != _distance(tallies, copy, other):
                    break
            else:
                tallies.original[copy] = tallies.original[low]


@kernel
def _find_farthest(tallies: Tallies, members: np.ndarray, position: int) -> None:
    member = members[position]
    farthest, reach = member, -np.inf
    for later in range(position + 1, len(members)):
        other = members[unsigned(later)]
        distance = tallies.distances[unsigned(tallies.origins[member] + other)]
        if distance > reach:
            farthest, reach = other, distance
    tallies.farthest[member], tallies.reach[member] = farthest, reach


@kernel
def _split(
    tallies: Tallies, banner: Banner, start: int, moved: int, budget: int
) -> tuple[int, int]:
    """Go on with the cluster at `start`, whose splinter has `moved` members, and with later ones.

    Return the same two numbers once about `budget` distances have been read.
    """
    while start < len(banner.order) and budget > 0:
        members = banner.order[start : banner.ends[start]]
        if len(members) == 1:
            start += 1
            continue
        if not moved:
            _note_if_equidistant(tallies, members)
        mover, sums = _NOBODY, 0
        if len(members) - moved > 1:
            mover, sums = _next_mover(tallies, members, moved)
        if mover == _NOBODY:
            diameter, sums = _diameter(tallies, members)
            middle = start + _separate(tallies, members, start, banner.spare)
            banner.heights[middle - 1] = diameter
            banner.ends[start], banner.ends[middle] = middle, start + len(members)
            moved = 0
        else:
            tallies.in_splinter[mover] = True
            for member in members:
                distance = _distance(tallies, member, mover)
                tallies.to_rest[unsigned(member)] -= distance
                tallies.to_splinter[unsigned(member)] += distance
            moved += 1
        budget -= (1 + sums) * len(members)
    return start, moved


@inline
def _note_if_equidistant(tallies: Tallies, members: np.ndarray) -> None:
    """If all distances in a cluster are equal, every move is a tie that one sum settles."""
    original, distance = tallies.original[members[0]], _distance(tallies, members[0], members[1])
    for position, member in enumerate(members):
        if position == 0 or tallies.original[member] != original:
            for other in members[position + 1 :]:
                if _distance(tallies, member, other) != distance:
                    return
    for member in members:
        tallies.original[member] = original


@inline
def _estimate(tallies: Tallies, member: int, rest_share: float, splinter_share: float) -> float:
    return tallies.to_rest[member] * rest_share - tallies.to_splinter[member] * splinter_share


@inline
def _next_mover(tallies: Tallies, members: np.ndarray, moved: int) -> tuple[int, int]:
    """Return the member to join the splinter, if any, and how many sums had to be redone."""
    # The first to move is the one with the largest sum, not the largest mean.
    others = len(members) - moved - 1 if moved else 1
    rest_share, splinter_share = 1 / others, 1 / max(moved, 1)
    doubt = _ERROR_PER_OBJECT * len(tallies.home) * (rest_share + splinter_share)
    threshold = 0.0 if moved else -np.inf

    leader, assured, rival = _NOBODY, threshold, -np.inf
    leader_at_most = -np.inf
    for member in members:
        if not tallies.in_splinter[unsigned(member)]:
            estimate = _estimate(tallies, unsigned(member), rest_share, splinter_share)
            error = doubt * tallies.magnitude[unsigned(member)] + _UNDERFLOW
            at_most = estimate + error
            if estimate - error > assured:
                leader, assured = member, estimate - error
                leader_at_most, at_most = at_most, leader_at_most
            rival = max(rival, at_most)
    if rival < assured:
        return leader, 0

    leader, best, sums = _NOBODY, threshold, 0
    for member in members:
        at_most = _estimate(tallies, member, rest_share, splinter_share) + (
            doubt * tallies.magnitude[member] + _UNDERFLOW
        )
        original = tallies.original[member]
        if at_most >= assured and not (tallies.in_splinter[member] or tallies.redone[original]):
            tallies.redone[original] = True
            _add_up(tallies, members, member)
            sums += 1
            score = tallies.to_rest[member] / others - tallies.to_splinter[member] / max(moved, 1)
            if score > best:
                leader, best = member, score
    for member in members:
        tallies.redone[tallies.original[member]] = False
    return leader, sums


@inline
def _add_up(tallies: Tallies, members: np.ndarray, member: int) -> None:
    """Replace a member's running sums with R's."""
    to_rest = to_splinter = magnitude = 0.0
    for other in members:
        distance = _distance(tallies, member, other)
        magnitude += abs(distance)
        if tallies.in_splinter[unsigned(other)]:
            to_splinter += distance
        else:
            to_rest += distance
    tallies.to_rest[member], tallies.to_splinter[member] = to_rest, to_splinter
    tallies.magnitude[member] = magnitude


@inline
def _diameter(tallies: Tallies, members: np.ndarray) -> tuple[float, int]:
    """Return a cluster's largest distance, and how many members had to search again."""
    diameter = 0.0 if len(members) > 2 else -np.inf  # as in R, only a pair's can be negative
    searches = 0
    for member in members:
        if tallies.home[tallies.farthest[member]] == tallies.home[member]:
            diameter = max(diameter, tallies.reach[member])
    for position, member in enumerate(members):
        if tallies.reach[member] > diameter:
            _find_farthest(tallies, members, position)
            diameter = max(diameter, tallies.reach[member])
            searches += 1
    return diameter, searches


@inline
def _separate(tallies: Tallies, members: np.ndarray, start: int, spare: np.ndarray) -> int:
    """Put the part with the lowest member first, and return its size."""
    first_part = tallies.in_splinter[members[0]]
    left = right = 0
    for member in members:
        if tallies.in_splinter[member] == first_part:
            members[left] = member
            left += 1
        else:
            spare[right] = member
            right += 1
        if tallies.in_splinter[member]:
            tallies.to_rest[member] = tallies.to_splinter[member]
        tallies.in_splinter[member], tallies.to_splinter[member] = False, 0.0
    for position in range(right):
        members[left + position] = spare[position]
        tallies.home[spare[position]] = start + left
    return left
