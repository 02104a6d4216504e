"""The BUILD phase of Kaufman and Rousseeuw's PAM, which picks the medoids one by one."""

import numpy as np

from .._rbase.conditions import warn
from .._runtime.kernel import kernel
from .._runtime.lanes import broadcast, load, store, where
from .._runtime.progress import Progress
from .._runtime.threads import run_slices
from ..distance.pairwise import PANEL
from .table import Table

# Below this largest dissimilarity, the 1 in `Table.beyond` can hide a real difference.
_TINY = 1e-3
# Totals that are nearer than this, relative to their size, count as tied.
_ROUNDING = 1e-9


def build(table: Table, k: int) -> np.ndarray:
    """Return the medoids in ascending order."""
    medoids = [_best_addition(table, np.full(table.size, table.beyond), [])]
    if 0 < table.largest < _TINY:
        central = _best_addition(table, np.full(table.size, 1.1 * table.largest), [])
        least = table.row(central).sum()
        if table.row(medoids[0]).sum() - least > _ROUNDING * abs(least):
            warn(
                "R differs: such small dissimilarities are lost in rounding there, so its first "
                "medoid is not the most central object"
            )
            medoids = [central]
    nearest = np.full(table.size, np.inf)
    with Progress("pam: build", k) as progress:
        while len(medoids) < k:
            np.minimum(nearest, table.row(medoids[-1]), out=nearest)
            medoids.append(_best_addition(table, nearest, medoids))
            progress.reach(len(medoids))
    return np.array(sorted(medoids))


def _best_addition(table: Table, nearest: np.ndarray, medoids: list[int]) -> int:
    values, size = table.values, table.size
    gains = np.empty(len(values) * PANEL)
    run_slices(
        lambda a, b: _sum_gains(values, nearest, gains, a, b), len(values), values.size / 5, None
    )
    gains[medoids] = -1
    return size - 1 - int(gains[size - 1 :: -1].argmax())  # the last wins a tie


@kernel
def _sum_gains(
    values: np.ndarray, nearest: np.ndarray, gains: np.ndarray, start: int, stop: int
) -> None:
    size = len(nearest)
    for panel in range(start, stop):
        total = broadcast(0.0, PANEL)
        for row in range(size):
            gain = nearest[row] - load(values, (panel * size + row) * PANEL, PANEL)
            total += where(gain > 0, gain, 0.0)
        store(gains, panel * PANEL, total)
