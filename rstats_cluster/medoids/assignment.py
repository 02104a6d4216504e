"""Each object's nearest and second nearest medoid."""

from typing import NamedTuple

import numpy as np

from .._runtime.kernel import kernel
from .table import Table, distance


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


def assign(table: Table, medoids: np.ndarray) -> Assignment:
    size, k = table.size, len(medoids)
    owners, nearest, second_nearest = np.empty(size, int), np.empty(size), np.empty(size)
    found = Assignment(medoids, owners, nearest, second_nearest, np.empty((size, k)), np.zeros(k))
    _assign(table.values, table.beyond, *found)
    return found


@kernel
def _assign(
    values: np.ndarray,
    beyond: float,
    medoids: np.ndarray,
    owners: np.ndarray,
    nearest: np.ndarray,
    second_nearest: np.ndarray,
    to_medoids: np.ndarray,
    removal_losses: np.ndarray,
) -> None:
    for row in range(len(owners)):
        owner, first, second = 0, beyond, beyond
        for place in range(len(medoids)):
            to_medoids[row, place] = value = distance(values, medoids[place], row)
            second = min(second, max(first, value))
            owner = place if value < first else owner
            first = min(first, value)
        owners[row], nearest[row], second_nearest[row] = owner, first, second
        removal_losses[owner] += second - first
