"""Finds every row's nearest medoid, without a table of dissimilarities."""

import numpy as np

from .._runtime.kernel import kernel, read_only
from .._runtime.lanes import load, sqrt, store
from .._runtime.memory import aligned_empty
from .._runtime.threads import run_slices
from ..distance.metrics import Metric
from ..distance.pairwise import PANEL, pack
from ..neighbors.nearest_centers import searcher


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
        search = searcher(metric, self.gaps)
        chosen = read_only(self.values.take(medoids, axis=0))

        def search_panels(start: int, stop: int) -> None:
            part = slice(start * PANEL, stop * PANEL)
            distances = self._distances[part]
            search(chosen, panels[start:stop], self._parameters, self._owners[part], distances)
            if take_root:
                _take_roots(distances)

        work = size * (1 + len(medoids) * (0.1 + columns * metric.cost))
        run_slices(search_panels, len(panels), work, None)
        return self._owners[:size], self._distances[:size]

    def labels(self, medoids: np.ndarray, metric: Metric) -> np.ndarray:
        """Return each row's cluster from 1, in which medoids keep themselves."""
        labels = self.nearest(medoids, metric)[0] + 1
        labels[medoids] = np.arange(1, len(medoids) + 1)
        return labels


@kernel
def _take_roots(squares: np.ndarray) -> None:
    for first in range(0, len(squares), PANEL):
        store(squares, first, sqrt(load(squares, first, PANEL)))
