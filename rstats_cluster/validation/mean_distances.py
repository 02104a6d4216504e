"""Each object's mean distance to its own cluster and to the nearest other one."""

from typing import NamedTuple

import numpy as np

from .._runtime.kernel import kernel, read_only
from .._runtime.lanes import load, store
from .._runtime.memory import aligned_empty
from .._runtime.threads import run_slices
from ..distance.pairwise import PANEL
from ..distance.strips import Strips


class MeanDistances(NamedTuple):
    """`within` is NaN for an object that is alone. `finite` is false if a sum was not."""

    within: np.ndarray
    between: np.ndarray
    neighbours: np.ndarray
    finite: np.ndarray


def mean_distances(strips: Strips, clusters: np.ndarray, sizes: np.ndarray) -> MeanDistances:
    """`clusters` are numbered from 0, and there are at least two, none of them empty."""
    size = strips.size
    means = MeanDistances(np.empty(size), np.empty(size), np.empty(size, int), np.empty(size, bool))
    clusters = read_only(clusters)

    def measure(start: int, stop: int) -> None:
        room, sums = strips.new_room(), aligned_empty((len(sizes), PANEL))
        for panel in range(start, stop):
            _average(strips.read(panel, room), panel * PANEL, clusters, sizes, sums, *means)

    run_slices(measure, strips.panels, size * size * (strips.cost + 0.1), "silhouette")
    return means


@kernel
def _average(
    strip: np.ndarray,
    first: int,
    clusters: np.ndarray,
    sizes: np.ndarray,
    sums: np.ndarray,
    within: np.ndarray,
    between: np.ndarray,
    neighbours: np.ndarray,
    finite: np.ndarray,
) -> None:
    sums[:] = 0.0
    for row in range(len(strip)):
        place = clusters[row] * PANEL
        store(sums, place, load(sums, place, PANEL) + load(strip, row * PANEL, PANEL))
    for member in range(first, min(first + PANEL, len(strip))):
        own = clusters[member]
        within[member] = sums[own, member - first] / (sizes[own] - 1)
        between[member], neighbours[member], finite[member] = np.inf, 0, True
        for cluster in range(len(sizes)):
            mean = sums[cluster, member - first] / sizes[cluster]
            finite[member] &= abs(mean) < np.inf
            if cluster != own and mean < between[member]:
                between[member], neighbours[member] = mean, cluster
