"""The SWAP phase of PAM, which trades a medoid for another object while that helps.

Each variant is a round of swaps, repeated until it finds nothing to gain.
"""

import sys
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .._runtime.progress import Progress
from ..distance.pairwise import PANEL
from .assignment import assign
from .prices import Formula, by_object, price_swaps, removal_first, shared_gains
from .table import DistanceTable

_BY_OBJECT = Formula(by_object, True)


class Search:
    """The medoids so far, and the total distance to them."""

    def __init__(self, table: DistanceTable, medoids: np.ndarray, variant: "Variant") -> None:
        self.table, self.variant = table, variant
        self.assignment = assign(table, medoids)
        self.total = self.assignment.total()

    def run(self) -> None:
        # Without a tolerance, rounding errors can make each swap of a cycle look like a gain.
        seen: set[bytes] = set()
        with Progress("pam: swap", 1) as progress:
            while (key := self.assignment.medoids.tobytes()) not in seen:
                seen.add(key)
                if not self.variant.round(self):
                    break
                # About k more rounds are to come.
                progress.reach(len(seen) / (len(seen) + len(self.assignment.medoids)))
        if self.variant.sums_afresh:
            self.total = self.assignment.total()

    def costs(self, panel: int | None = None, formula: Formula | None = None) -> np.ndarray:
        return price_swaps(self.table, self.assignment, formula or self.variant.formula, panel)

    def gains(self, cost: float) -> bool:
        return cost < -self.variant.tolerance * abs(self.total)

    def try_swap(self, place: int, candidate: int, cost: float) -> bool:
        if not self.gains(cost):
            return False
        medoids = self.assignment.medoids.copy()
        medoids[place] = candidate
        if self.variant.keeps_order:
            medoids.sort()
        self.assignment = assign(self.table, medoids)
        self.total += float(cost)
        return True


def _best_by_candidate(search: Search) -> bool:
    """Make the best swap. The first candidate wins a tie, and then the first medoid."""
    costs = search.costs()
    candidate, place = divmod(int(costs.T.argmin()), len(costs))
    return search.try_swap(place, candidate, costs[place, candidate])


def _best_by_medoid(search: Search) -> bool:
    """Make the best swap. The first medoid wins a tie, and then the first candidate."""
    costs = search.costs()
    place, candidate = divmod(int(costs.argmin()), costs.shape[1])
    return search.try_swap(place, candidate, costs[place, candidate])


def _best_for_each_medoid(search: Search) -> bool:
    """FastPAM2: make each medoid's best swap, from the cheapest, until one no longer gains."""
    costs = search.costs()
    candidates, cheapest = costs.argmin(axis=1), costs.min(axis=1)
    first, *others = cheapest.argsort(kind="stable")
    if not search.try_swap(first, candidates[first], cheapest[first]):
        return False
    for place in others:
        panel, lane = divmod(int(candidates[place]), PANEL)
        if not search.gains(cheapest[place]):
            break
        if not search.try_swap(
            place, candidates[place], search.costs(panel, _BY_OBJECT)[place, lane]
        ):
            break
    return True


def _every_gain(search: Search) -> bool:
    """FasterPAM: swap in each candidate that gains, as it is met.

    As in R, a gain that is within the tolerance ends the whole search.
    """
    swapped, candidate = False, 0
    while candidate < search.table.size:
        panel, skipped = divmod(candidate, PANEL)
        costs = search.costs(panel)[:, skipped:]
        gains = costs.min(axis=0) < 0
        lane = int(gains.argmax())
        if not gains[lane]:
            candidate += len(gains)
            continue
        place = int(costs[:, lane].argmin())
        if not search.try_swap(place, candidate + lane, costs[place, lane]):
            return False
        swapped, candidate = True, candidate + lane + 1
    return swapped


class Variant(NamedTuple):
    round: Callable[[Search], bool]
    formula: Formula
    keeps_order: bool = False  # or else a new medoid takes the old one's place
    sums_afresh: bool = False  # or else the total is the first one plus each swap's cost
    tolerance: float = 16 * sys.float_info.epsilon


# In the order of R's `pamonce`.
VARIANTS = {
    "original": Variant(_best_by_candidate, _BY_OBJECT, keeps_order=True),
    "o_1": Variant(_best_by_medoid, Formula(removal_first, False)),
    "o_2": Variant(_best_by_medoid, Formula(removal_first, True)),
    "f_3": Variant(_best_by_candidate, Formula(shared_gains, False), sums_afresh=True),
    "f_4": Variant(_best_for_each_medoid, Formula(shared_gains, False)),
    "f_5": Variant(_best_for_each_medoid, Formula(shared_gains, True)),
    "faster": Variant(_every_gain, Formula(shared_gains, True), sums_afresh=True),
}


def clara_variant(pam_like: bool) -> Variant:
    return VARIANTS["original"]._replace(formula=Formula(by_object, pam_like), tolerance=0)
