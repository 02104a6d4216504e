"""The BUILD phase of Kaufman and Rousseeuw's PAM, which picks the medoids one by one."""

import numpy as np

from .._rbase.conditions import warn
from .._runtime.kernel import kernel
from .._runtime.lanes import broadcast, load, store, where
from .._runtime.progress import Progress
from .._runtime.threads import run_slices
from ..distance.pairwise import PANEL
from .table import DistanceTable, distance

# Below this largest dissimilarity, the 1 in `DistanceTable.beyond` can hide a real difference.
TINY = 1e-3
# Totals that are nearer than this, relative to their size, count as tied.
_ROUNDING = 1e-9


def build(table: DistanceTable, k: int) -> np.ndarray:
    """Return the medoids in ascending order."""
    medoids, nearest = np.empty(k, int), np.full(table.size, table.beyond)
    _add_best(table, nearest, medoids[:1])
    if 0 < table.largest < TINY:
        central, to_central = np.empty(1, int), np.full(table.size, 1.1 * table.largest)
        _add_best(table, to_central, central)
        least = to_central.sum()
        if nearest.sum() - least > _ROUNDING * abs(least):
            warn(
                "R differs: such small dissimilarities are lost in rounding there, so its first "
                "medoid is not the most central object"
            )
            medoids[0], nearest = central[0], to_central
    with Progress("pam: build", k) as progress:
        for count in range(2, k + 1):
            _add_best(table, nearest, medoids[:count])
            progress.reach(count)
    return medoids


def _add_best(table: DistanceTable, nearest: np.ndarray, medoids: np.ndarray) -> None:
    values = table.values
    gains = np.empty(len(values) * PANEL)
    run_slices(
        lambda a, b: sum_gains(values, nearest, gains, a, b), len(values), values.size / 5, None
    )
    add_medoid(values, gains, nearest, medoids)


@kernel
def add_medoid(
    values: np.ndarray, gains: np.ndarray, nearest: np.ndarray, medoids: np.ndarray
) -> None:
    """Fill the spare last place of `medoids` with the object that gains most, the last on a tie."""
    for place in range(len(medoids) - 1):
        gains[medoids[place]] = -1
    best = 0
    for candidate in range(len(nearest)):
        if gains[candidate] >= gains[best]:
            best = candidate
    for row in range(len(nearest)):
        nearest[row] = min(nearest[row], distance(values, best, row))
    replace_in_order(medoids, len(medoids) - 1, best)


@kernel
def replace_in_order(medoids: np.ndarray, place: int, medoid: int) -> None:
    """Overwrite one of some ascending medoids, and keep them ascending."""
    while place and medoids[place - 1] > medoid:
        medoids[place], place = medoids[place - 1], place - 1
    while place + 1 < len(medoids) and medoids[place + 1] < medoid:
        medoids[place], place = medoids[place + 1], place + 1
    medoids[place] = medoid


@kernel
def sum_gains(
    values: np.ndarray, nearest: np.ndarray, gains: np.ndarray, start: int, stop: int
) -> None:
    size = len(nearest)
    for panel in range(start, stop):
        total = broadcast(0.0, PANEL)
        for row in range(size):
            gain = nearest[row] - load(values, (panel * size + row) * PANEL, PANEL)
            total += where(gain > 0, gain, 0.0)
        store(gains, panel * PANEL, total)
