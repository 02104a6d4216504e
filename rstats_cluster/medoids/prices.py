"""What it would cost to replace each medoid by each other object.

One pass down a strip prices every medoid against 32 candidates. An object adds nothing to the
medoids that it does not belong to, unless a candidate is nearer than its own, so most rows touch
one sum. The three formulas are equal on paper, but their rounding errors break ties differently.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from .._runtime.kernel import inline, kernel
from .._runtime.lanes import Lanes, bits, broadcast, load, store, where, with_lane
from .._runtime.memory import aligned_empty
from .._runtime.threads import run_slices
from ..distance.pairwise import PANEL
from .assignment import Assignment
from .table import DistanceTable


class Formula(NamedTuple):
    """A kernel that fills ``costs[panel, medoid, lane]``, and the setting of its one switch."""

    fill: Callable[..., None]
    switch: bool


def price_swaps(
    table: DistanceTable, assignment: Assignment, formula: Formula, panel: int | None = None
) -> np.ndarray:
    """Return ``costs[medoid, candidate]`` for all objects, or for those of one `panel`.

    A medoid is no candidate, so its costs are infinite.
    """
    values, k = table.values, len(assignment.medoids)
    first, count = (0, len(values)) if panel is None else (panel, 1)
    costs = aligned_empty((count, k, PANEL))
    run_slices(
        lambda a, b: formula.fill(values, assignment, formula.switch, first + a, costs[a:b]),
        count,
        count * table.size * (6 + min(k, PANEL) / 2),
        None,
    )
    by_medoid = np.empty((k, min(count * PANEL, table.size - first * PANEL)))
    _unpack(costs, assignment.medoids, first * PANEL, by_medoid)
    return by_medoid


@kernel
def _unpack(costs: np.ndarray, medoids: np.ndarray, first: int, by_medoid: np.ndarray) -> None:
    count = by_medoid.shape[1]
    for place in range(len(medoids)):
        for candidate in range(count):
            by_medoid[place, candidate] = costs[candidate // PANEL, place, candidate % PANEL]
        for medoid in medoids:
            if 0 <= medoid - first < count:
                by_medoid[place, medoid - first] = np.inf


@inline
def _add(sums: np.ndarray, medoid: int, change: Lanes) -> None:
    store(sums, medoid * PANEL, load(sums, medoid * PANEL, PANEL) + change)


@inline
def _gain(offered: Lanes, current: float) -> Lanes:
    return where(offered < current, offered - current, 0.0)


@inline
def _add_row(
    sums: np.ndarray, assignment: Assignment, row: int, offered: Lanes, if_removed: Lanes
) -> None:
    """Add what one object gains or loses, for each medoid that might be removed."""
    nearest = assignment.nearest[row]
    if bits(offered < nearest):
        if_kept = _gain(offered, nearest)
        for medoid in range(len(sums)):
            own = assignment.to_medoids[row, medoid] == nearest
            _add(sums, medoid, where(own, if_removed, if_kept))
    else:
        _add(sums, assignment.owners[row], if_removed)


@inline
def _offer(values: np.ndarray, panel: int, step: int, candidate_first: bool) -> Any:
    """Return a row and its distances to the candidates, infinite where it is not their turn.

    Negative steps bring each candidate's own row forward.
    """
    size = values.shape[1]
    if step < 0:
        row = panel * PANEL + step + PANEL
        own = with_lane(broadcast(np.inf, PANEL), step + PANEL, 0.0 if row < size else np.inf)
        return min(row, size - 1), own
    offered = load(values, (panel * size + step) * PANEL, PANEL)
    if candidate_first and step // PANEL == panel:
        offered = with_lane(offered, step % PANEL, np.inf)
    return step, offered


@kernel
def by_object(
    values: np.ndarray, assignment: Assignment, pam_like: bool, first: int, costs: np.ndarray
) -> None:
    """Kaufman and Rousseeuw sum the change for each object."""
    size = values.shape[1]
    for panel in range(first, first + len(costs)):
        sums = costs[panel - first]
        sums[:] = 0.0
        for row in range(size):
            offered = load(values, (panel * size + row) * PANEL, PANEL)
            nearest, second = assignment.nearest[row], assignment.second_nearest[row]
            if pam_like:
                if_removed = where(offered < second, offered, second) - nearest
            else:
                if_removed = offered - nearest if second > nearest else broadcast(0.0, PANEL)
            _add_row(sums, assignment, row, offered, if_removed)


@kernel
def removal_first(
    values: np.ndarray, assignment: Assignment, candidate_first: bool, first: int, costs: np.ndarray
) -> None:
    """Reynolds and others start from the loss of removing the medoid, then add the gains."""
    for panel in range(first, first + len(costs)):
        sums = costs[panel - first]
        for medoid in range(len(sums)):
            store(sums, medoid * PANEL, broadcast(assignment.removal_losses[medoid], PANEL))
        for step in range(-PANEL * candidate_first, values.shape[1]):
            row, offered = _offer(values, panel, step, candidate_first)
            _add_row(sums, assignment, row, offered, _gain(offered, assignment.second_nearest[row]))


@kernel
def shared_gains(
    values: np.ndarray, assignment: Assignment, candidate_first: bool, first: int, costs: np.ndarray
) -> None:
    """Schubert and Rousseeuw keep one sum for the gains that do not depend on the medoid."""
    for panel in range(first, first + len(costs)):
        sums, shared = costs[panel - first], broadcast(0.0, PANEL)
        sums[:] = 0.0
        for step in range(-PANEL * candidate_first, values.shape[1]):
            row, offered = _offer(values, panel, step, candidate_first)
            nearest, second = assignment.nearest[row], assignment.second_nearest[row]
            shared += _gain(offered, nearest)
            recovered = where(offered < nearest, nearest - second, _gain(offered, second))
            _add(sums, assignment.owners[row], recovered)
        for medoid in range(len(sums)):
            _add(sums, medoid, shared)
            _add(sums, medoid, broadcast(assignment.removal_losses[medoid], PANEL))
