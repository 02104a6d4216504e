"""The indices of `NbClust` that test k clusters against k + 1, each with a critical value."""

import functools
import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.special import fdtrc

from ..._rbase.conditions import warn
from ...rng.distributions import runif
from ...rng.stream import own_stream
from .grouping import Grouping
from .partitions import Partitions

_DUDA_SCORE = 3.2  # Milligan and Cooper (1985)
_REFERENCE_SETS = 10


class _Split(NamedTuple):
    """The rows and sum of squares of a cluster, and of its two children together."""

    rows: np.float64
    squares: float
    child_rows: np.float64
    child_squares: float


class SplitIndices:
    """Each public method gives an index at k clusters, or its critical value.

    `cluster` partitions other data by the same method.
    """

    def __init__(
        self, groups: Callable[[int], Grouping], cluster: Callable[[np.ndarray], Partitions]
    ) -> None:
        self._groups, self._cluster = groups, cluster
        self._x = groups(1).x
        self._p = self._x.shape[1]
        self._split = functools.cache(lambda k: _guess_split(groups(k), groups(k + 1)))

    def duda(self, k: int) -> float:
        return self._split(k).child_squares / self._split(k).squares

    def duda_limit(self, k: int) -> float:
        p, rows = self._p, self._split(k).rows
        variance = 2 * (1 - 8 / (math.pi**2 * p)) / (rows * p)
        return 1 - 2 / (math.pi * p) - _DUDA_SCORE * np.sqrt(variance)

    def pseudot2(self, k: int) -> float:
        _, squares, child_rows, child_squares = self._split(k)
        return (squares - child_squares) / (child_squares / (child_rows - 2))

    def pseudot2_limit(self, k: int) -> float:
        limit = self.duda_limit(k)
        return (1 - limit) / limit * (self._split(k).child_rows - 2)

    def beale(self, k: int) -> float:
        rows, squares, _, child_squares = self._split(k)
        expected = (rows - 1) / (rows - 2) * (2 ** (2 / self._p) - 1)
        return (squares - child_squares) / child_squares / expected

    def beale_limit(self, k: int) -> float:
        """The p-value."""
        beale, freedom = self.beale(k), (self._split(k).rows - 2) * self._p
        if freedom > 0:
            return fdtrc(self._p, freedom, np.maximum(beale, 0))
        if not math.isnan(beale):
            warn("NaNs produced: Beale's test has no p-value for the split of one or two rows")
        return math.nan

    @functools.cached_property
    def _reference(self) -> Callable[[int], Grouping]:
        """R reseeds for each column, so every reference set is one diagonal of the data's box."""
        with own_stream(1, as_set_seed=True):
            shares = runif(len(self._x))
        line = self._x.min(axis=0) + np.ptp(self._x, axis=0) * shares[:, None]
        partitions = self._cluster(line)
        return functools.cache(lambda k: Grouping(line, partitions(k)))

    def _reference_logs(self, k: int) -> np.ndarray:
        first, later = (_log_dispersion(self._reference(k), lost) for lost in (1, k == 1))
        return np.array([first, *[later] * (_REFERENCE_SETS - 1)])

    def gap(self, k: int) -> float:
        return self._reference_logs(k).mean() - _log_dispersion(self._groups(k), 1)

    def gap_limit(self, k: int) -> float:
        error = math.sqrt(1 + 1 / _REFERENCE_SETS) * self._reference_logs(k + 1).std()
        return self.gap(k) - (self.gap(k + 1) - error)


def _guess_split(before: Grouping, after: Grouping) -> _Split:
    """R tells which cluster split, and into which, from the sizes alone."""
    parent = np.flatnonzero(before.sizes != after.sizes[:-1])[0]
    children = [parent, np.flatnonzero(before.sizes != after.sizes[1:])[-1] + 1]
    rows, child_rows = np.float64(before.sizes[parent]), np.float64(after.sizes[children].sum())
    return _Split(rows, _squares(before)[parent], child_rows, _squares(after)[children].sum())


def _squares(groups: Grouping) -> np.ndarray:
    return np.where(groups.sizes > 1, groups.squares.sum(axis=1), groups.lone_squares())


def _log_dispersion(groups: Grouping, lost: int) -> float:
    """Pool the clusters' variances, each weighted by its size less `lost`."""
    (count, columns), sizes = groups.x.shape, groups.sizes
    lone = np.floor(groups.lone_squares() / max(columns - 1, 1))  # R rounds these down
    variances = np.where(sizes > 1, groups.squares.sum(axis=1) / (sizes - 1), lone)
    return np.log(variances @ (sizes - lost) / (count - len(sizes)))
