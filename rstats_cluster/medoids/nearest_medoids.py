"""Finds every row's nearest medoid, without a table of dissimilarities."""

import functools
from collections.abc import Callable

import numpy as np

from .._runtime.kernel import kernel, read_only
from .._runtime.lanes import Lanes, broadcast, sqrt, store, where
from .._runtime.memory import aligned_empty
from .._runtime.threads import run_slices
from ..distance.metrics import Metric
from ..distance.pairwise import PANEL, pack, panel_distances


class Rows:
    """Data laid out to be compared with one set of medoids after another."""

    def __init__(self, x: np.ndarray, gaps: bool, correct_d: bool) -> None:
        self.values, self._panels = pack(x)
        self.gaps = gaps
        self._parameters = np.array([correct_d], float)
        # Reused, since fresh memory costs more than the search.
        self._owners = aligned_empty((len(self._panels) * PANEL,), int)
        self._distances = aligned_empty(self._owners.shape)

    def nearest(
        self, medoids: np.ndarray, metric: Metric, take_root: bool = False
    ) -> tuple[np.ndarray, np.ndarray]:
        """Return the first nearest medoid's place in `medoids`, and the distance to it.

        A row that shares no column with any is infinitely far. The next call overwrites both.
        """
        (size, columns), panels = self.values.shape, self._panels
        search = _searcher(panel_distances(metric, self.gaps or not metric.plain))
        chosen, results = read_only(self.values[medoids]), (self._owners, self._distances)
        run_slices(
            lambda a, b: search(chosen, panels, self._parameters, take_root, *results, a, b),
            len(panels),
            size * (1 + len(medoids) * (0.1 + columns * metric.cost)),
            None,
        )
        return self._owners[:size], self._distances[:size]

    def labels(self, medoids: np.ndarray, metric: Metric) -> np.ndarray:
        """Return each row's cluster from 1, in which medoids keep themselves."""
        labels = self.nearest(medoids, metric)[0] + 1
        labels[medoids] = np.arange(1, len(medoids) + 1)
        return labels


@functools.cache
def _searcher(distances_to_panel: Callable[..., Lanes]) -> Callable[..., None]:
    @kernel
    def search(
        medoids: np.ndarray,
        panels: np.ndarray,
        parameters: np.ndarray,
        take_root: bool,
        owners: np.ndarray,
        distances: np.ndarray,
        start: int,
        stop: int,
    ) -> None:
        for panel in range(start, stop):
            nearest, owner = broadcast(np.inf, PANEL), broadcast(0.0, PANEL)
            for medoid in range(len(medoids)):
                offered = distances_to_panel(medoids, medoid, panels, panel, parameters)
                owner = where(offered < nearest, float(medoid), owner)
                nearest = where(offered < nearest, offered, nearest)
            store(owners, panel * PANEL, owner)
            store(distances, panel * PANEL, sqrt(nearest) if take_root else nearest)

    return search
