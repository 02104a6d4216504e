"""Model-based agglomeration with unconstrained covariances (Fraley 1998).

Each merge least increases Σ m·ln(det(W/m) + (tr W + ridge)/m), over groups of m rows with scatter
W. Two rules, both inferred from the trees that mclust returns, make ours the same:

- In the determinant, only the younger group of a pair brings its true scatter. The older brings a
  stand-in (see `_add_stand_in`), and when a merge does not involve the newest group, both do.
- Live groups fill the first slots, the last one moving into the slot that a merge frees. Ties go
  to the latest pair of slots.

On ratings many merges tie but for rounding, so the order of the arithmetic matters too.
"""

import math
from typing import NamedTuple

import numpy as np

from .._runtime.kernel import inline, kernel

_STALE = -1
_SAFELY_BELOW_ONE = 1 - 1e-6


class Forest(NamedTuple):
    """The groups that are still to be merged, with one entry a slot."""

    sums: np.ndarray  # n × p, each over the root of its size
    factors: np.ndarray  # n + 1 upper triangular factors of the scatters; the last is scratch
    sizes: np.ndarray
    traces: np.ndarray
    determinants: np.ndarray  # of W/m
    terms: np.ndarray  # each group's share of the criterion
    first_rows: np.ndarray
    births: np.ndarray  # the step that formed the group
    partners: np.ndarray  # the best earlier slot to merge with, or _STALE
    costs: np.ndarray  # the cost of that merge, or a lower bound if it is stale
    gap: np.ndarray  # p: scratch
    ridge: float


def singletons(x: np.ndarray, ridge: float) -> Forest:
    count, columns = x.shape
    return Forest(
        np.array(x, order="C"),
        np.zeros((count + 1, columns, columns)),
        np.ones(count),
        np.zeros(count),
        np.zeros(count),
        np.full(count, math.log(ridge)),
        np.arange(count),
        np.full(count, -1),
        np.full(count, _STALE),
        np.full(count, -math.inf),
        np.empty(columns),
        ridge,
    )


@inline
def _root_shares(groups: Forest, i: int, j: int) -> tuple[float, float]:
    each = 1 / (groups.sizes[i] + groups.sizes[j])
    return math.sqrt(groups.sizes[i] * each), math.sqrt(groups.sizes[j] * each)


@inline
def _joint_trace(groups: Forest, i: int, j: int) -> float:
    """Also leave in `gap` the vector whose outer product the merge adds to the two scatters."""
    own, other = _root_shares(groups, i, j)
    are_rows = groups.sizes[i] + groups.sizes[j] == 2
    added = 0.0
    for column in range(len(groups.gap)):
        left, right = groups.sums[i, column], groups.sums[j, column]
        gap = (left - right) * own if are_rows else other * left - own * right
        groups.gap[column] = gap
        added += gap * gap
    return groups.traces[i] + groups.traces[j] + added


@inline
def _rotate_in(factor: np.ndarray, row: np.ndarray) -> None:
    """Add a row's outer product to a factored scatter by Givens rotations."""
    for j in range(len(row)):
        if row[j] * row[j]:
            norm = math.sqrt(factor[j, j] ** 2 + row[j] ** 2)
            cosine, sine = factor[j, j] / norm, row[j] / norm
            for column in range(j, len(row)):
                kept, new = factor[j, column], row[column]
                factor[j, column] = cosine * kept + sine * new
                row[column] = cosine * new - sine * kept


@inline
def _copy(source: np.ndarray, target: np.ndarray) -> None:
    for i in range(source.size):
        target.flat[i] = source.flat[i]


@kernel
def _add_stand_in(groups: Forest, i: int) -> None:
    """Add a group's factor to the scratch slot, with every row cut from the first row."""
    for row in range(min(int(groups.sizes[i]) - 1, len(groups.gap))):
        for column in range(len(groups.gap)):
            groups.gap[column] = groups.factors[i, 0, column] if column >= row else 0.0
        _rotate_in(groups.factors[-1], groups.gap)


@kernel
def _joint_determinant(groups: Forest, younger: int, older: int, both_stand_in: bool) -> float:
    """Return det(W/m) after `_joint_trace`, and leave W's factor in the scratch slot."""
    joint, size = groups.factors[-1], groups.sizes[younger] + groups.sizes[older]
    for cell in range(joint.size):
        joint.flat[cell] = 0.0 if both_stand_in else groups.factors[younger].flat[cell]
    _rotate_in(joint, groups.gap)
    _add_stand_in(groups, older)
    if both_stand_in:
        _add_stand_in(groups, younger)
    determinant = 1.0 if size > len(joint) else 0.0
    for row in range(len(joint)):
        determinant *= joint[row, row] ** 2 / size
    return determinant


@inline
def _by_age(groups: Forest, i: int, j: int) -> tuple[int, int]:
    return (i, j) if groups.births[i] > groups.births[j] else (j, i)


@inline
def _term(groups: Forest, size: float, trace: float, determinant: float) -> float:
    return size * math.log(determinant + (trace + groups.ridge) / size)


@kernel
def _offer(groups: Forest, i: int, first: int, last: int) -> None:
    """Make the best of the slots from `first` to `last` the partner of slot i, if it is better."""
    for j in range(first, last + 1):
        size, trace = groups.sizes[i] + groups.sizes[j], _joint_trace(groups, i, j)
        before = groups.terms[i] + groups.terms[j]
        # The determinant is dear, and a bound rules out most pairs: a merge cannot shrink det(W).
        younger, older = _by_age(groups, i, j)
        least = groups.determinants[younger] * (groups.sizes[younger] / size) ** len(groups.gap)
        cost = _term(groups, size, trace, _SAFELY_BELOW_ONE * least) - before
        if cost <= groups.costs[i] and size > len(groups.gap):
            determinant = _joint_determinant(groups, younger, older, False)
            cost = _term(groups, size, trace, determinant) - before
        if cost < groups.costs[i] or (cost == groups.costs[i] and 0 <= groups.partners[i] < j):
            groups.costs[i], groups.partners[i] = cost, j


@inline
def _cheapest(groups: Forest, live: int, stop: np.ndarray) -> int:
    """Return the later slot of the next merge, refreshing stale slots only as they come up."""
    while True:
        best = 1
        for i in range(2, live):
            if groups.costs[i] <= groups.costs[best]:
                best = i
        if groups.partners[best] != _STALE or stop[0]:
            return best
        groups.costs[best] = math.inf
        _offer(groups, best, 0, best - 1)


@inline
def _join(groups: Forest, kept: int, freed: int, last: int, step: int) -> None:
    size, trace = groups.sizes[kept] + groups.sizes[freed], _joint_trace(groups, kept, freed)
    younger, older = _by_age(groups, kept, freed)
    both_stand_in = groups.births[younger] < step - 1
    groups.determinants[kept] = _joint_determinant(groups, younger, older, both_stand_in)
    groups.terms[kept] = groups.costs[freed] + (groups.terms[kept] + groups.terms[freed])
    own, other = _root_shares(groups, kept, freed)
    groups.sizes[kept], groups.traces[kept], groups.births[kept] = size, trace, step
    groups.first_rows[kept] = min(groups.first_rows[kept], groups.first_rows[freed])
    for column in range(len(groups.gap)):
        left, right = groups.sums[kept, column], groups.sums[freed, column]
        groups.sums[kept, column] = own * left + other * right
    _copy(groups.factors[-1], groups.factors[kept])

    _copy(groups.factors[last], groups.factors[freed])
    _copy(groups.sums[last], groups.sums[freed])
    groups.first_rows[freed], groups.births[freed] = groups.first_rows[last], groups.births[last]
    for values in (groups.sizes, groups.traces, groups.determinants, groups.terms):
        values[freed] = values[last]


@kernel
def merge_all(groups: Forest, merges: np.ndarray, stop: np.ndarray) -> None:
    """Write the first rows of the two groups that each step merges, the lower one first."""
    for step in range(len(merges)):
        last = len(merges) - step
        freed = _cheapest(groups, last + 1, stop)
        if stop[0]:
            return
        kept = groups.partners[freed]
        merges[step, 0] = min(groups.first_rows[kept], groups.first_rows[freed])
        merges[step, 1] = max(groups.first_rows[kept], groups.first_rows[freed])
        _join(groups, kept, freed, last, step)
        for i in range(kept, last):
            if i in (kept, freed):
                groups.partners[i], groups.costs[i] = _STALE, -math.inf
                continue
            if groups.partners[i] in (kept, freed):
                groups.partners[i] = _STALE
            for changed in (kept, freed):
                if changed < i:
                    _offer(groups, i, changed, changed)
