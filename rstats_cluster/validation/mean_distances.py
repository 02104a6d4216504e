"""Each object's mean distance to its own cluster and to the nearest other one."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .._runtime.kernel import kernel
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
    return mean_distances_of_each(strips, [clusters], [sizes])[0]


def mean_distances_of_each(
    strips: Strips, partitions: Sequence[np.ndarray], sizes: Sequence[np.ndarray]
) -> list[MeanDistances]:
    """The same for several partitions, in one pass over the distances."""
    size, firsts = strips.size, np.cumsum([0, *map(len, sizes)])
    places = np.empty((size, len(partitions)), np.int64)  # among the clusters of all partitions
    for column, clusters in enumerate(partitions):
        places[:, column] = firsts[column] + clusters
    shape, all_sizes = places.T.shape, np.concatenate(sizes)
    means = np.empty(shape), np.empty(shape), np.empty(shape, int), np.empty(shape, bool)

    def measure(start: int, stop: int) -> None:
        room, sums = strips.new_room(), aligned_empty((len(all_sizes), PANEL))
        for panel in range(start, stop):
            _average(
                strips.read(panel, room), panel * PANEL, places, firsts, all_sizes, sums, *means
            )

    work = size * size * (strips.cost + 0.1 * len(partitions))
    run_slices(measure, strips.panels, work, "silhouette")
    return list(map(MeanDistances, *means))


@kernel
def _average(
    strip: np.ndarray,
    first: int,
    places: np.ndarray,
    firsts: np.ndarray,
    sizes: np.ndarray,
    sums: np.ndarray,
    within: np.ndarray,
    between: np.ndarray,
    neighbours: np.ndarray,
    finite: np.ndarray,
) -> None:
    sums[:] = 0.0
    for row in range(len(strip)):
        distances = load(strip, row * PANEL, PANEL)
        for partition in range(places.shape[1]):
            place = places[row, partition] * PANEL
            store(sums, place, load(sums, place, PANEL) + distances)
    for partition in range(places.shape[1]):
        for member in range(first, min(first + PANEL, len(strip))):
            own, cell = places[member, partition], (partition, member)
            within[cell] = sums[own, member - first] / (sizes[own] - 1)
            between[cell], neighbours[cell], finite[cell] = np.inf, 0, True
            for cluster in range(firsts[partition], firsts[partition + 1]):
                mean = sums[cluster, member - first] / sizes[cluster]
                finite[cell] &= abs(mean) < np.inf
                if cluster != own and mean < between[cell]:
                    between[cell], neighbours[cell] = mean, cluster - firsts[partition]
