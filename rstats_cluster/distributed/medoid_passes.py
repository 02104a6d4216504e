"""Compares all the rows of a Dask collection with medoids, as `Rows` does in memory.

Distances are found in parallel but added up in row order, so their sums have the local bits.
"""

from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..distance.metrics import Metric
from ..medoids.assignment import sum_in_order
from ..medoids.clara_metrics import CLARA_METRICS, compared_values
from ..neighbors.nearest_centers import nearest_centers
from .blocks import Block, Blocks
from .observations import Scaling
from .rowwise import with_changes


class Comparison(NamedTuple):
    """All that a worker needs to know to compare rows."""

    scaling: Scaling | None
    metric: str
    gaps: bool
    correct_d: bool

    def measured(self, given: np.ndarray) -> np.ndarray:
        return given if self.scaling is None else self.scaling.apply(given)

    def compared(self, given: np.ndarray) -> np.ndarray:
        return compared_values(self.metric, self.measured(given))

    def nearest(
        self, given: np.ndarray, medoids: np.ndarray, metric: Metric
    ) -> tuple[np.ndarray, np.ndarray]:
        values, centers = self.compared(given), self.compared(medoids)
        return nearest_centers(values, centers, metric, [self.correct_d], gaps=self.gaps)


class _Extents(NamedTuple):
    order: np.ndarray  # in which the clusters first appear
    largest: np.ndarray
    totals: np.ndarray
    sizes: np.ndarray


class BlockRows:
    def __init__(self, blocks: Blocks, comparison: Comparison) -> None:
        self._blocks, self._comparison = blocks, comparison

    def take(self, positions: np.ndarray) -> np.ndarray:
        return self._comparison.compared(self._blocks[positions])

    def total(self, medoids: np.ndarray) -> float:
        """Return the sum of the distances to the nearest medoids."""
        job = partial(_distances, self._comparison, self._blocks[medoids])
        return self._blocks.fold(job, _add_on, 0.0)

    def scored(self, medoids: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Order the medoids by first appearance, and give their largest and mean distances."""
        found = self._extents(medoids, keep_medoids=not self._comparison.gaps)
        if not found.sizes.all():
            found = self._extents(medoids, keep_medoids=True)
        order = found.order
        return medoids[order], found.largest[order], (found.totals / found.sizes)[order]

    def _extents(self, medoids: np.ndarray, keep_medoids: bool) -> _Extents:
        kept = {int(row): place for place, row in enumerate(medoids) if keep_medoids}
        job = partial(_score, self._comparison, self._blocks[medoids], kept)
        nothing = _Extents(np.empty(0, int), *np.zeros((3, len(medoids))))
        return self._blocks.fold(job, _extend, nothing)


def _score(
    comparison: Comparison, medoids: np.ndarray, kept: dict[int, int], block: Block
) -> tuple[np.ndarray, np.ndarray]:
    metric = CLARA_METRICS[comparison.metric]
    owners, distances = comparison.nearest(block.values, medoids, metric.scoring)
    owners = with_changes(owners, kept, block.start)
    return owners, np.sqrt(distances) if metric.scores_squares else distances


def _distances(comparison: Comparison, medoids: np.ndarray, block: Block) -> np.ndarray:
    return _score(comparison, medoids, {}, block)[1]


def _add_on(total: float, distances: np.ndarray) -> float:
    return sum_in_order(np.append(total, distances))


def _extend(earlier: _Extents, scores: tuple[np.ndarray, np.ndarray]) -> _Extents:
    owners, distances = scores
    largest, totals = earlier.largest.copy(), earlier.totals.copy()
    np.maximum.at(largest, owners, distances)
    np.add.at(totals, owners, distances)
    sizes = earlier.sizes + np.bincount(owners, minlength=len(totals))
    return _Extents(pd.unique(np.append(earlier.order, owners)), largest, totals, sizes)
