"""The indices that `NbClust` takes from the data and the clusters' means."""

import functools
import math

import numpy as np

from ...validation.indices.formulas import calinski_harabasz
from .grouping import Grouping, row_lengths
from .partitions import Partitions

# The least eigenvalue of a regular scatter matrix, scaled to a unit diagonal.
_LEAST = 1e-13


class MeanIndices:
    """Each public method gives an index at k clusters, or None for R's NA."""

    def __init__(self, x: np.ndarray, partitions: Partitions, most: int) -> None:
        self._x, self._most = x, most
        self._n, self._p = x.shape
        self._whole = whole = Grouping(x, np.zeros(len(x), np.int64))
        self.groups = functools.cache(lambda k: Grouping(x, partitions(k)) if k > 1 else whole)

    # Sums of squares

    def kl(self, k: int) -> float:
        power = 2 / self._p
        before, at, after = (each**power * self.groups(each).within for each in (k - 1, k, k + 1))
        return abs(before - at) / abs(at - after)

    def ch(self, k: int) -> float:
        within = self.groups(k).within
        return calinski_harabasz(self._whole.within - within, within, self._n, k)

    def hartigan(self, k: int) -> float:
        return (self.groups(k).within / self.groups(k + 1).within - 1) * (self._n - k)

    def ball(self, k: int) -> float:
        return self.groups(k).within / k

    def ratkowsky(self, k: int) -> float:
        groups = self.groups(k)
        between = groups.sizes @ (groups.means - self._whole.means) ** 2
        return np.sqrt(between / self._whole.squares[0]).mean() / math.sqrt(k)

    # Scatter matrices. R does not centre the total one.

    @functools.cached_property
    def _axes(self) -> np.ndarray:
        """The roots of the total scatter's eigenvalues, largest first."""
        lengths = row_lengths(self._x.T)
        if not lengths.all() or np.linalg.matrix_rank(self._x / lengths) < self._p:
            raise _singular("The TSS matrix is indefinite", "")
        return np.linalg.svd(self._x, compute_uv=False) / math.sqrt(self._n - 1)

    def _regular_scatter(self, k: int) -> np.ndarray:
        scatter = self.groups(k).scatter
        scales = np.sqrt(scatter.diagonal())
        if not scales.all() or np.linalg.eigvalsh(scatter / np.outer(scales, scales))[0] < _LEAST:
            raise _singular("system is computationally singular", f" within {k} clusters")
        return scatter

    def ccc(self, k: int) -> float:
        """Sarle's cubic clustering criterion (1983)."""
        n, axes = self._n, self._axes

        def in_cubes(dimensions: int) -> np.ndarray:
            return axes / np.exp((np.log(axes[:dimensions]).sum() - math.log(k)) / dimensions)

        q = min(int((in_cubes(self._p) >= 1).sum()), k - 1) or self._p
        u = in_cubes(q)
        lost = ((1 / (n + u[:q])).sum() + (u[q:] ** 2 / (n + u[q:])).sum()) / (u @ u)
        lost *= (n - k) ** 2 / n * (1 + 4 / n)
        return np.log(lost * self.rubin(k)) * math.sqrt(n * q / 2) / (0.001 + 1 - lost) ** 1.2

    def scott(self, k: int) -> float:
        within = np.linalg.slogdet(self._regular_scatter(k))[1]
        return self._n * (2 * np.log(self._axes * math.sqrt(self._n - 1)).sum() - within)

    def marriot(self, k: int) -> float:
        return k * k * np.linalg.det(self._regular_scatter(k))

    def trcovw(self, k: int) -> float | None:
        return self.groups(k).scatter.var(axis=0, ddof=1).sum() if self._p > 1 else None

    def tracew(self, k: int) -> float:
        return self.groups(k).within

    def friedman(self, k: int) -> float:
        groups = self.groups(k)
        return np.linalg.inv(self._regular_scatter(k)).diagonal() @ (groups.sizes @ groups.means**2)

    def rubin(self, k: int) -> float:
        return (self._whole.within + self._n * (self._whole.means**2).sum()) / self.groups(k).within

    # Distances to the means

    def db(self, k: int) -> float:
        groups = self.groups(k)
        radii = np.sqrt(groups.squares.sum(axis=1) / groups.sizes)
        overlaps = (radii + radii[:, None]) / groups.gaps
        return overlaps.max(axis=1, where=np.isfinite(overlaps), initial=-np.inf).mean()

    def dindex(self, k: int) -> float:
        return row_lengths(self.groups(k).residuals()).mean()

    def _scattering(self, k: int) -> float:
        return self.groups(k).spreads.mean() / self._whole.spreads[0]

    def _separation(self, k: int) -> float:
        gaps = self.groups(k).gaps
        return gaps.max() / gaps[~np.eye(k, dtype=bool)].min() * (1 / gaps.sum(axis=1)).sum()

    def sdindex(self, k: int) -> float:
        return self._separation(self._most) * self._scattering(k) + self._separation(k)

    def sdbw(self, k: int) -> float:
        groups = self.groups(k)
        radius = math.sqrt(groups.spreads.sum()) / k
        # How many of each cluster's rows are near the midpoint of its mean and each other's.
        near = np.empty((k, k))
        for other, mean in enumerate(groups.means):
            midpoints = ((groups.means + mean) / 2)[groups.clusters]
            near[other] = np.bincount(groups.clusters, row_lengths(self._x - midpoints) <= radius)
        densest = np.maximum.outer(near.diagonal(), near.diagonal())
        counted = (densest > 0) & ~np.eye(k, dtype=bool)
        return self._scattering(k) + ((near + near.T) / densest)[counted].sum() / (k * (k - 1))


def _singular(phrase: str, where: str) -> ValueError:
    return ValueError(
        f"{phrase}: the columns are collinear or constant{where}, so CCC, Scott, Marriot and "
        "Friedman are undefined; drop such columns, lower 'max_nc' or ask for another index"
    )
