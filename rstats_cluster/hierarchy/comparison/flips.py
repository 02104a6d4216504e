"""One greedy pass over a tree's forks, which exchanges two branches where that untangles them.

An exchange only slides the leaves of each branch, so it is priced on those leaves alone. R's
rounded totals are computed just where the gain is too small to be sure of.
"""

import itertools
from typing import NamedTuple

import numpy as np

from ..._rbase.arithmetic.running_sum import extended_sum
from ..._runtime.kernel import inline, kernel
from ..._runtime.progress import Progress
from ..._runtime.threads import SLICE_WORK
from ..nodes import Nodes
from .entanglement import Penalties

_EPSILON = 2.0**-52


class _Tangle(NamedTuple):
    """Rows and leaves keep the numbers that they had before the pass."""

    members: np.ndarray
    first_leaf: np.ndarray
    start: np.ndarray  # where each row's branch now begins
    shift: np.ndarray  # how far each leaf now stands to the right of its partner
    partner: np.ndarray
    queue: np.ndarray  # the forks' rows, in the order in which a cut splits them
    tie_ends: np.ndarray  # for each place in the queue, the first that holds a lower fork


def flipped_places(
    nodes: Nodes, partner: np.ndarray, turns: np.ndarray, penalties: Penalties
) -> np.ndarray:
    """Try the forks at the places `turns` in the queue, and return each leaf's new position."""
    count, costs = len(partner), penalties.costs
    steps = nodes.step_order()[::-1]
    depths = -nodes.step_heights()[steps]
    tie_starts, tie_ends = (depths.searchsorted(depths, side) for side in ("left", "right"))
    queue, start = nodes.forks()[0][steps], nodes.first_leaves()
    shift = np.arange(count) - partner
    tangle = _Tangle(nodes.members, start.copy(), start, shift, partner, queue, tie_ends)

    total = penalties.total(partner)
    is_exact = total < 2.0**50 and (costs == costs.round()).all()
    error = 0.0 if is_exact else _EPSILON * (4 + count / 1024)
    # The order of tied forks depends on the exchanges so far, so it is found on reaching them.
    reaches_tie = (np.diff(tie_starts[turns], prepend=-1) != 0) & (tie_ends - tie_starts > 1)[turns]
    work = np.cumsum(nodes.members[queue[turns]]) // SLICE_WORK
    breaks = np.flatnonzero(reaches_tie | (np.diff(work, prepend=-1) != 0)).tolist()
    terms, spare = np.empty(count), np.empty_like(queue)
    with Progress("untangle", len(turns)) as progress:
        for begin, end in itertools.pairwise([*breaks, len(turns)]):
            if reaches_tie[begin]:
                tied = queue[tie_starts[turns[begin]] : tie_ends[turns[begin]]]
                tied[:] = tied[np.lexsort((tied, start[tied]))]
            _flip(*tangle, turns[begin:end], costs, total, penalties.worst, error, terms, spare)
            progress.reach(end)
    return partner + shift


@kernel
def _flip(
    members: np.ndarray,
    first_leaf: np.ndarray,
    start: np.ndarray,
    shift: np.ndarray,
    partner: np.ndarray,
    queue: np.ndarray,
    tie_ends: np.ndarray,
    turns: np.ndarray,
    costs: np.ndarray,
    total: float,
    worst: float,
    error: float,
    terms: np.ndarray,
    spare: np.ndarray,
) -> None:
    """`total` bounds the sum of the costs, and `error` the relative error in R's sum of them."""
    for turn in turns:
        fork = queue[turn]
        left, right = fork + 1, fork + 2 * members[fork + 1]
        if start[right] < start[left]:
            left, right = right, left
        lefts = shift[first_leaf[left] : first_leaf[left] + members[left]]
        rights = shift[first_leaf[right] : first_leaf[right] + members[right]]
        before = _cost(lefts, 0, costs) + _cost(rights, 0, costs)
        after = _cost(lefts, len(rights), costs) + _cost(rights, -len(lefts), costs)
        doubt = error * (2 * total + members[fork] * (before + after))
        gains = after < before
        if abs(after - before) < doubt:
            current = _total(shift, partner, costs, terms) / worst
            _exchange(lefts, rights, 1)
            gains = _total(shift, partner, costs, terms) / worst < current
            _exchange(lefts, rights, -1)
        if gains:
            _exchange(lefts, rights, 1)
            _add(start[left : left + 2 * len(lefts) - 1], len(rights))
            _add(start[right : right + 2 * len(rights) - 1], -len(lefts))
            tied = queue[turn + 1 : tie_ends[turn]]
            in_left = _leading(tied, left, members)
            _rotate(tied[: in_left + _leading(tied[in_left:], right, members)], in_left, spare)


@inline
def _cost(shifts: np.ndarray, further: int, costs: np.ndarray) -> float:
    cost = 0.0
    for i in range(len(shifts)):
        cost += costs[np.uintp(abs(shifts[i] + further))]
    return cost


@kernel
def _total(shift: np.ndarray, partner: np.ndarray, costs: np.ndarray, terms: np.ndarray) -> float:
    for leaf in range(len(shift)):
        terms[partner[leaf]] = costs[abs(shift[leaf])]
    return extended_sum(terms)


@inline
def _add(values: np.ndarray, amount: int) -> None:
    for i in range(len(values)):
        values[i] += amount


@kernel
def _exchange(lefts: np.ndarray, rights: np.ndarray, direction: int) -> None:
    _add(lefts, direction * len(rights))
    _add(rights, -direction * len(lefts))


@inline
def _leading(rows: np.ndarray, branch: int, members: np.ndarray) -> int:
    """Count the first `rows` that lie in a branch."""
    count = 0
    while count < len(rows) and branch <= rows[count] < branch + 2 * members[branch] - 1:
        count += 1
    return count


@inline
def _rotate(rows: np.ndarray, count: int, spare: np.ndarray) -> None:
    """Move the first `count` to the end."""
    for i in range(len(rows)):
        spare[i - count if i >= count else i - count + len(rows)] = rows[i]
    for i in range(len(rows)):
        rows[i] = spare[i]
