"""The indices that `NbClust` takes from the distances between rows."""

import functools
import math
from collections.abc import Callable

import numpy as np

from ..._rbase.dist_object import pair_count
from ...distance.pairwise import PANEL
from ...distance.strips import Strips
from ...validation.indices.formulas import dunn
from ...validation.indices.pair_lists import Concordance, PairLists
from ...validation.indices.survey import Extremes, WeightedSum, walk
from ...validation.silhouette import Widths, widths_of_each
from .grouping import Grouping
from .partitions import Partitions


class _Pairs:
    """What a pass over the distances finds for one partition, whose means are `gaps` apart."""

    def __init__(self, clusters: np.ndarray, gaps: np.ndarray | None) -> None:
        self.sizes = sizes = np.bincount(clusters)
        self.within_count = np.float64(sizes @ (sizes - 1) // 2)
        self.between_count = pair_count(len(clusters)) - self.within_count
        self.extremes, self.within = Extremes(clusters), WeightedSum(clusters, np.eye(len(sizes)))
        self.visitors = [self.extremes.visit, self.within.visit]
        if gaps is not None:
            self.by_gap = WeightedSum(clusters, gaps)
            self.visitors.append(self.by_gap.visit)


class DistanceIndices:
    """Each public method gives an index at k clusters, or None for R's NA.

    One pass over the distances serves all the `counts` of clusters. Only Hubert needs `groups`.
    """

    def __init__(
        self,
        strips: Strips,
        partitions: Partitions,
        counts: range,
        groups: Callable[[int], Grouping] | None,
    ) -> None:
        self._strips, self._partitions, self._groups = strips, partitions, groups
        self._n, self._pair_count = strips.size, pair_count(strips.size)
        self._pairs = {k: _Pairs(partitions(k), groups(k).gaps if groups else None) for k in counts}
        # The sum of each row's distances, and of their squares.
        self._sums, self._squares = np.empty((2, strips.size))
        visitors = [visit for pairs in self._pairs.values() for visit in pairs.visitors]
        walk(strips, [self._visit, *visitors], "NbClust")
        self._sum = self._sums.sum() / 2
        self._concordances: dict[int, Concordance] = {}

    def _visit(self, strip: np.ndarray, first: int) -> None:
        own, strip = slice(first, first + PANEL), strip[:, : self._n - first]
        self._sums[own], self._squares[own] = strip.sum(axis=0), np.einsum("ij,ij->j", strip, strip)

    def is_finite(self) -> bool:
        return math.isfinite(self._sum)

    def _means(self, k: int) -> tuple[float, float]:
        """Return the mean distance within clusters, and between them."""
        pairs = self._pairs[k]
        within = pairs.within.total()
        return within / pairs.within_count, (self._sum - within) / pairs.between_count

    def cindex(self, k: int) -> float | None:
        pairs = self._pairs[k]
        least, most = pairs.extremes.nearest_own.min(), pairs.extremes.farthest_own.max()
        if pairs.sizes.min() == 1:  # R gives a lone row a distance of 1
            least, most = min(least, 1), max(most, 1)
        return (self._means(k)[0] - least) / (most - least) if most > least else None

    @functools.cached_property
    def _widths(self) -> dict[int, Widths | None]:
        found = widths_of_each(map(self._partitions, self._pairs), self._strips)
        return dict(zip(self._pairs, found, strict=True))

    def silhouette(self, k: int) -> float | None:
        alone = np.count_nonzero(self._pairs[k].sizes == 1)  # each counts 1 here, in place of 0
        return (found.widths.sum() + alone) / self._n if (found := self._widths[k]) else None

    def ptbiserial(self, k: int) -> float:
        count, (within, between) = self._pair_count, self._means(k)
        share = self._pairs[k].between_count / count
        variance = (self._squares.sum() / 2 - self._sum**2 / count) / (count - 1)
        return (between - within) * np.sqrt(share * (1 - share) / variance)

    def frey(self, k: int) -> float:
        within, between = np.subtract(self._means(k + 1), self._means(k))
        return between / within

    def mcclain(self, k: int) -> float:
        pairs, (within, between) = self._pairs[k], self._means(k)
        return (within / pairs.within_count) / (between / pairs.between_count)

    def dunn(self, k: int) -> float:
        extremes = self._pairs[k].extremes
        return dunn(extremes.nearest_other, extremes.farthest_own)

    def hubert(self, k: int) -> float:
        assert self._groups is not None
        n, count = self._n, self._pair_count
        sizes, gaps = self._pairs[k].sizes, self._groups(k).gaps
        gap_means = gaps @ sizes / n
        gap_variances = (gaps - gap_means[:, None]) ** 2 @ sizes / n
        mean, gap_mean = 2 * self._sum / n**2, gap_means @ sizes / n
        products = self._pairs[k].by_gap.total() - mean * gap_mean * (n * n - count)
        return products / count / self._variance_length / np.sqrt(gap_variances**2 @ sizes)

    @functools.cached_property
    def _variance_length(self) -> np.floating:
        return np.linalg.norm(self._squares / self._n - (self._sums / self._n) ** 2)

    def _concordance(self, k: int) -> Concordance:
        if k not in self._concordances:
            lists = PairLists(self._partitions(k), self._pairs[k].sizes, k)
            walk(self._strips, [lists.visit], "NbClust")
            self._concordances[k] = lists.concordance()
        return self._concordances[k]

    def gamma(self, k: int) -> float:
        return self._concordance(k).gamma

    def gplus(self, k: int) -> float:
        return self._concordance(k).above / self._pair_count

    def tau(self, k: int) -> float:
        below, above, tied = self._concordance(k)
        return (below - above) / np.sqrt((self._pair_count - tied) * self._pair_count)
