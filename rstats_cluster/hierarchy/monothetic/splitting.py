"""MONA's divisions (Kaufman and Rousseeuw 1990, chapter 7), a whole level at a time.

The *association* of two binary variables is the determinant of their 2 × 2 table. Over m objects
with a and b ones, c of them shared, that is m·c − a·b.
"""

from typing import NamedTuple

import numpy as np

from ..._runtime.kernel import inline, kernel, read_only
from ..._runtime.lanes import bit_count
from ..._runtime.threads import run_slices

_WORD = 64


class Divisions(NamedTuple):
    """The objects in order and, between each two, what parted them. 0 means that nothing did."""

    order: np.ndarray  # from 0
    steps: np.ndarray
    variables: np.ndarray  # from 1
    strengths: np.ndarray  # the variable's total association with the others


class _Scratch(NamedTuple):
    words: np.ndarray  # [variable, word]: a bit for each object of a group
    ones: np.ndarray
    totals: np.ndarray
    varying: np.ndarray
    waiting: np.ndarray


def divide(x: np.ndarray) -> Divisions:
    """Split the rows of a logical matrix until each group's are equal."""
    (size, columns), x = x.shape, read_only(x)
    divisions = Divisions(np.arange(size), *np.zeros((3, size - 1), np.int64))
    groups, step = np.array([[0, size]]), 0

    def split_some(first: int, last: int) -> None:
        largest = int(np.diff(groups[first:last]).max())
        words = np.empty((columns, -(-largest // _WORD)), np.int64)
        ones, totals, varying = np.empty((3, columns), np.int64)
        scratch = _Scratch(words, ones, totals, varying, np.empty(largest, np.int64))
        _split_groups(x, groups[first:last], step, divisions, scratch)

    while len(groups):
        step += 1
        objects = int(np.diff(groups).sum())
        work = objects * columns + (objects / _WORD + len(groups)) * columns**2 / 2
        run_slices(split_some, len(groups), work, "mona")
        cuts = np.flatnonzero(divisions.steps == step) + 1
        parted = groups[np.searchsorted(groups[:, 1], cuts)]
        groups = np.column_stack([parted[:, 0], cuts, cuts, parted[:, 1]]).reshape(-1, 2)
        groups = groups[groups[:, 1] - groups[:, 0] > 1]
    return divisions


@kernel
def _split_groups(
    x: np.ndarray, groups: np.ndarray, step: int, divisions: Divisions, scratch: _Scratch
) -> None:
    for group in range(len(groups)):
        start, stop = groups[group, 0], groups[group, 1]
        members = divisions.order[start:stop]
        variable = _most_associated(x, members, scratch)
        if variable >= 0:
            gap = start + _part(x, members, variable, scratch.waiting) - 1
            divisions.steps[gap], divisions.variables[gap] = step, variable + 1
            divisions.strengths[gap] = scratch.totals[variable]


@inline
def _most_associated(x: np.ndarray, members: np.ndarray, scratch: _Scratch) -> int:
    """Return the first of the best variables that vary in a group, or −1 if none does."""
    words, ones, totals, varying, _ = scratch
    size, count = len(members), 0
    length = -(-size // _WORD)
    for word in range(length):
        totals[:] = 0  # lent to gather one word of every variable
        for place in range(word * _WORD, min(size, (word + 1) * _WORD)):
            row, bit = x[members[place]], place % _WORD
            for variable in range(len(row)):
                totals[variable] |= np.int64(row[variable]) << bit
        for variable in range(len(totals)):
            words[variable, word] = totals[variable]
    for variable in range(len(totals)):
        ones[variable], totals[variable] = _shared(words, variable, variable, length), 0
        if 0 < ones[variable] < size:
            for other in varying[:count]:
                shared = _shared(words, variable, other, length)
                association = abs(size * shared - ones[variable] * ones[other])
                totals[variable] += association
                totals[other] += association
            varying[count] = variable
            count += 1
    best = -1
    for variable in varying[:count]:
        if best < 0 or totals[variable] > totals[best]:
            best = variable
    return best


@inline
def _shared(words: np.ndarray, variable: int, other: int, length: int) -> int:
    shared = 0
    for word in range(length):
        shared += bit_count(words[variable, word] & words[other, word])
    return shared


@inline
def _part(x: np.ndarray, members: np.ndarray, variable: int, waiting: np.ndarray) -> int:
    """Move the members that agree with the first to the front, stably, and count them."""
    leading, front = x[members[0], variable], 0
    for place in range(len(members)):
        member = members[place]
        members[front] = waiting[place - front] = member
        front += x[member, variable] == leading
    for place in range(front, len(members)):
        members[place] = waiting[place - front]
    return front
