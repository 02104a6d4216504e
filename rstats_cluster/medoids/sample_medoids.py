"""PAM as `clara` runs it on a sample.

The usual sample is so small that calling the kernels would take longer than running them, so one
kernel calls the others.
"""

import numpy as np

from .._runtime.kernel import inline, kernel
from .._runtime.threads import THREADED_WORK
from ..distance.pairwise import PANEL
from .assignment import Assignment, new_assignment, reassign
from .build import TINY, add_medoid, build, replace_in_order, sum_gains
from .prices import by_object
from .swap import Search, clara_variant
from .table import DistanceTable

# Rounding errors can make swaps go round in a cycle, which only `Search` notices.
_MOST_SWAPS = 200


def sample_medoids(table: DistanceTable, k: int, pam_like: bool) -> np.ndarray:
    if table.values.size < THREADED_WORK / k and not 0 < table.largest < TINY:
        assignment = new_assignment(table.size, np.empty(k, int))
        costs = np.empty((len(table.values), k, PANEL))
        room = assignment, costs.ravel(), costs
        if _build_and_swap(table.values, table.beyond, pam_like, _MOST_SWAPS, *room):
            return assignment.medoids
    search = Search(table, build(table, k), clara_variant(pam_like))
    if k > 1:
        search.run()
    return search.assignment.medoids


@kernel
def _build_and_swap(
    values: np.ndarray,
    beyond: float,
    pam_like: bool,
    most_swaps: int,
    assignment: Assignment,
    gains: np.ndarray,
    costs: np.ndarray,
) -> bool:
    """False if the swaps do not end."""
    medoids, nearest = assignment.medoids, assignment.nearest
    for row in range(len(nearest)):
        nearest[row] = beyond
    for count in range(1, len(medoids) + 1):
        sum_gains(values, nearest, gains, 0, len(values))
        add_medoid(values, gains, nearest, medoids[:count])
    if len(medoids) == 1:
        return True
    for _ in range(most_swaps):
        reassign(values, beyond, assignment)
        by_object(values, assignment, pam_like, 0, costs)
        if not _swap_cheapest(costs, len(nearest), medoids):
            return True
    return False


@inline
def _swap_cheapest(costs: np.ndarray, size: int, medoids: np.ndarray) -> bool:
    """The first candidate wins a tie, and then the first medoid. False if no swap gains."""
    least, leaving, joining, passed = 0.0, 0, 0, 0
    for candidate in range(size):
        if passed < len(medoids) and medoids[passed] == candidate:
            passed += 1
            continue
        for place in range(len(medoids)):
            cost = costs[candidate // PANEL, place, candidate % PANEL]
            if cost < least:
                least, leaving, joining = cost, place, candidate
    if least < 0:
        replace_in_order(medoids, leaving, joining)
    return least < 0
