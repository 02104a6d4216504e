"""The means and spreads of one partition, which most indices of `NbClust` share."""

import functools

import numpy as np


class Grouping:
    """The rows of `x` in clusters. `squares` has a sum of squares for each cluster and column."""

    def __init__(self, x: np.ndarray, clusters: np.ndarray) -> None:
        self.x, self.clusters, self.sizes = x, clusters, np.bincount(clusters)
        order, starts = clusters.argsort(kind="stable"), self.sizes.cumsum() - self.sizes
        # Measured from a member, a column that is constant in a cluster has no spread at all.
        members = x[order[starts]]
        offsets = np.add.reduceat(x[order] - members.repeat(self.sizes, axis=0), starts)
        self.means = members + offsets / self.sizes[:, None]
        self.squares = np.add.reduceat(self.residuals()[order] ** 2, starts)
        self.within = self.squares.sum()

    def residuals(self) -> np.ndarray:
        return self.x - self.means[self.clusters]

    def lone_squares(self) -> np.ndarray:
        """For a cluster of one row, R sums the squares of that row's values about their mean."""
        return self.means.var(axis=1) * self.x.shape[1]

    @functools.cached_property
    def scatter(self) -> np.ndarray:
        residuals = self.residuals()
        return residuals.T @ residuals

    @functools.cached_property
    def gaps(self) -> np.ndarray:
        """The distances between the means."""
        return np.array([row_lengths(self.means - mean) for mean in self.means])

    @functools.cached_property
    def spreads(self) -> np.ndarray:
        """The length of each cluster's vector of variances."""
        return row_lengths(self.squares / self.sizes[:, None])


def row_lengths(rows: np.ndarray) -> np.ndarray:
    return np.sqrt(np.einsum("ij,ij->i", rows, rows))
