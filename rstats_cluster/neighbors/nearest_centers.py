"""Finds each row's nearest centre, under any metric."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np

from .._inputs.matrices import Matrix
from .._rbase.names import name_at
from .._runtime.kernel import kernel, read_only
from .._runtime.lanes import broadcast, store, where
from .._runtime.threads import THREADED_WORK, run_slices
from ..distance.metrics import SQUARED_EUCLIDEAN, Metric
from ..distance.pairwise import PANEL, pack, panel_distances


def nearest_centers(
    x: np.ndarray,
    centers: np.ndarray,
    metric: Metric = SQUARED_EUCLIDEAN,
    parameters: Any = (),
    *,
    gaps: bool = False,
) -> tuple[np.ndarray, np.ndarray]:
    """Return the 0-based place of each row's first nearest centre, and the distance to it.

    Both matrices are float64, in any layout. With `gaps`, a pair skips the columns that are NA in
    either. A row that has no finite distance gets place 0 and distance infinity.
    """
    size, columns = x.shape
    search = searcher(metric, gaps)
    centers, parameters = read_only(centers), np.array(parameters, float)
    panels = -(-size // PANEL)
    owners, distances = np.empty(panels * PANEL, np.int64), np.empty(panels * PANEL)
    # Blocks this small stay in the cache, and are packed by the thread that searches them.
    block = max(1, (THREADED_WORK - 1) // (PANEL * max(columns, 1))) * PANEL

    def search_panels(start: int, stop: int) -> None:
        for first in range(start * PANEL, stop * PANEL, block):
            packed = pack(x[first : min(first + block, stop * PANEL)])[1]
            search(centers, packed, parameters, owners[first:], distances[first:])

    work = size * (columns + len(centers) * (0.1 + columns * metric.cost))
    run_slices(search_panels, panels, work, "predict")
    return owners[:size], distances[:size]


def require_placed(new: Matrix, distances: np.ndarray) -> None:
    """Raise an error that names the first of the `new` rows to have no nearest centre."""
    if len(distances) and distances.max() == np.inf:
        row = name_at(int(distances.argmax()), new.row_names)
        raise ValueError(
            f"row {row} of 'newdata' has no finite distance to any cluster: its values are "
            "missing or too large"
        )


@functools.cache
def searcher(metric: Metric, gaps: bool) -> Callable[..., None]:
    """Build the kernel, for callers that search the same panels more than once."""
    distances_to_panel = panel_distances(metric, gaps or not metric.plain)

    @kernel
    def search(
        centers: np.ndarray,
        panels: np.ndarray,
        parameters: np.ndarray,
        owners: np.ndarray,
        distances: np.ndarray,
    ) -> None:
        for panel in range(len(panels)):
            nearest, owner = broadcast(np.inf, PANEL), broadcast(0.0, PANEL)
            for center in range(len(centers)):
                offered = distances_to_panel(centers, center, panels, panel, parameters)
                owner = where(offered < nearest, float(center), owner)
                nearest = where(offered < nearest, offered, nearest)
            store(owners, panel * PANEL, owner)
            store(distances, panel * PANEL, nearest)

    return search
