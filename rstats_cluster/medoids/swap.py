"""The SWAP phase of PAM, which trades a medoid for another object while that helps.

One pass down a strip prices every medoid against 32 candidates. An object adds nothing to the
medoids that it does not belong to, unless a candidate is nearer than its own, so most rows touch
one sum; and every sum still takes its terms in R's order.
"""

import sys
from typing import NamedTuple

import numpy as np

from .._runtime.kernel import kernel
from .._runtime.lanes import bits, broadcast, load, store, where
from .._runtime.memory import aligned_empty
from .._runtime.progress import Progress
from .._runtime.threads import run_slices
from ..distance.pairwise import PANEL
from .table import Table, distance

PAM_TOLERANCE = 16 * sys.float_info.epsilon


class Assignment(NamedTuple):
    """Each object's nearest medoid, as a position among them, and its distances to the medoids."""

    owners: np.ndarray
    nearest: np.ndarray
    second_nearest: np.ndarray
    to_medoids: np.ndarray

    def total(self) -> float:
        return float(self.nearest.cumsum()[-1])  # `sum` would add pairwise


def assign(table: Table, medoids: np.ndarray) -> Assignment:
    """The first of equally near medoids wins."""
    size = table.size
    assignment = Assignment(
        np.empty(size, int), np.empty(size), np.empty(size), np.empty((size, len(medoids)))
    )
    _assign(table.values, medoids, table.beyond, *assignment)
    return assignment


def swap(
    table: Table, medoids: np.ndarray, total: float, tolerance: float, pam_like: bool = True
) -> tuple[np.ndarray, float]:
    """Make the best swap until none gains `tolerance` times the total; return medoids and total."""
    values, size = table.values, table.size
    costs, replaced = np.empty(len(values) * PANEL), np.empty(len(values) * PANEL, int)
    work = values.size * (0.2 + min(len(medoids), PANEL) / 50)

    def price(start: int, stop: int) -> None:
        sums = aligned_empty((len(medoids), PANEL))
        _price_swaps(values, assignment, pam_like, sums, costs, replaced, start, stop)

    # Without a tolerance, rounding errors can make each swap of a cycle look like a gain.
    seen = set()
    with Progress("pam: swap", 1) as progress:
        while medoids.tobytes() not in seen:
            seen.add(medoids.tobytes())
            assignment = assign(table, medoids)
            run_slices(price, len(values), work, None)
            costs[medoids] = np.inf
            best = costs[:size].argmin()
            if not costs[best] < -tolerance * abs(total):
                break
            total += float(costs[best])
            medoids = medoids.copy()
            medoids[replaced[best]] = best
            medoids.sort()
            progress.reach(len(seen) / (len(seen) + len(medoids)))  # about k swaps are to come
    return medoids, total


@kernel
def _assign(
    values: np.ndarray,
    medoids: np.ndarray,
    beyond: float,
    owners: np.ndarray,
    nearest: np.ndarray,
    second_nearest: np.ndarray,
    to_medoids: np.ndarray,
) -> None:
    for row in range(len(owners)):
        owner, first, second = 0, beyond, beyond
        for position in range(len(medoids)):
            to_medoids[row, position] = value = distance(values, medoids[position], row)
            second = min(second, max(first, value))
            owner = position if value < first else owner
            first = min(first, value)
        owners[row], nearest[row], second_nearest[row] = owner, first, second


@kernel
def _price_swaps(
    values: np.ndarray,
    assignment: Assignment,
    pam_like: bool,
    sums: np.ndarray,
    costs: np.ndarray,
    replaced: np.ndarray,
    start: int,
    stop: int,
) -> None:
    """Find the cheapest medoid for each candidate to replace, and that swap's cost."""
    owners, nearest, second_nearest, to_medoids = assignment
    size, k = to_medoids.shape
    for panel in range(start, stop):
        sums[:] = 0.0
        for row in range(size):
            offered = load(values, (panel * size + row) * PANEL, PANEL)
            first, second = nearest[row], second_nearest[row]
            if pam_like:
                if_removed = where(offered < second, offered, second) - first
            else:
                if_removed = offered - first if second > first else broadcast(0.0, PANEL)
            if bits(offered < first):
                if_kept = where(offered < first, offered - first, 0.0)
                for medoid in range(k):
                    change = where(to_medoids[row, medoid] == first, if_removed, if_kept)
                    store(sums, medoid * PANEL, load(sums, medoid * PANEL, PANEL) + change)
            else:
                place = owners[row] * PANEL
                store(sums, place, load(sums, place, PANEL) + if_removed)
        cheapest, position = load(sums, 0, PANEL), broadcast(0.0, PANEL)
        for medoid in range(1, k):
            cost = load(sums, medoid * PANEL, PANEL)
            position = where(cost < cheapest, float(medoid), position)
            cheapest = where(cost < cheapest, cost, cheapest)
        store(costs, panel * PANEL, cheapest)
        store(replaced, panel * PANEL, position)
