"""Each object's nearest and second nearest medoid."""

from typing import NamedTuple

import numpy as np

from .._runtime.kernel import kernel
from .table import DistanceTable, distance


class Assignment(NamedTuple):
    """`owners` are places in `medoids`, of which the first wins a tie."""

    medoids: np.ndarray
    owners: np.ndarray
    nearest: np.ndarray
    second_nearest: np.ndarray
    to_medoids: np.ndarray
    removal_losses: np.ndarray

    def total(self) -> float:
        return sum_in_order(self.nearest)


@kernel
def sum_in_order(values: np.ndarray) -> float:
    """NumPy would add pairwise."""
    total = 0.0
    for value in values:
        total += value
    return total


def new_assignment(size: int, medoids: np.ndarray) -> Assignment:
    owners, nearest, second_nearest = np.empty(size, int), np.empty(size), np.empty(size)
    k = len(medoids)
    return Assignment(medoids, owners, nearest, second_nearest, np.empty((size, k)), np.empty(k))


def assign(table: DistanceTable, medoids: np.ndarray) -> Assignment:
    found = new_assignment(table.size, medoids)
    reassign(table.values, table.beyond, found)
    return found


@kernel
def reassign(values: np.ndarray, beyond: float, assignment: Assignment) -> None:
    medoids, owners, nearest, second_nearest, to_medoids, removal_losses = assignment
    for place in range(len(medoids)):
        removal_losses[place] = 0.0
    for row in range(len(owners)):
        owner, first, second = 0, beyond, beyond
        for place in range(len(medoids)):
            to_medoids[row, place] = value = distance(values, medoids[place], row)
            second = min(second, max(first, value))
            owner = place if value < first else owner
            first = min(first, value)
        owners[row], nearest[row], second_nearest[row] = owner, first, second
        removal_losses[owner] += second - first
