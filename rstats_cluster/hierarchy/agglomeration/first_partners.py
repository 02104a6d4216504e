"""Fills the working matrix, checks it and finds each object's partner, in one pass."""

import numpy as np

from ..._rbase.condensed import row_origin
from ..._runtime.kernel import kernel, read_only
from ..._runtime.lanes import bits, first_lanes, load_first, store_where
from ..._runtime.threads import run_slices
from ..minima import BLOCK, conclude, consider, nothing_yet
from .partners import LiveClusters, set_partner

_ORDINARY = 2.0**480  # no linkage overflows on distances below this


def fill(
    clusters: LiveClusters,
    distances: np.ndarray,
    scale: float = 1.0,
    squared: bool = False,
    label: str = "hclust",
) -> bool:
    """Start from `distances`, which may be the clusters' own. Say if none is NA or huge."""
    if not (distances.flags.c_contiguous and distances.flags.aligned):  # spare a second copy
        given, distances = distances, clusters.distances
        run_slices(
            lambda a, b: np.copyto(distances[a:b], given[a:b]), len(given), len(given), label
        )
    source, ordinary = read_only(distances), []

    def fill_rows(start: int, stop: int) -> None:
        ordinary.append(start_rows(clusters, source, scale, squared, start, stop))

    run_slices(fill_rows, clusters.name_count, len(source) / 4, label)
    return all(ordinary)


@kernel
def start_rows(
    clusters: LiveClusters, source: np.ndarray, scale: float, squared: bool, start: int, stop: int
) -> bool:
    count, unusual = clusters.name_count, first_lanes(0, BLOCK)
    for name in range(start, stop):
        clusters.origins[name] = origin = row_origin(count, name)
        running, first = nothing_yet(), name + 1
        while first < count:
            within = first_lanes(count - first, BLOCK)
            block = load_first(source, origin + first, count - first, BLOCK)
            unusual |= within & ~(abs(block) < _ORDINARY)
            block *= scale
            if squared:
                block *= block
            store_where(clusters.distances, origin + first, within, block)
            running = consider(running, first, block)
            first += BLOCK
        set_partner(clusters, name, conclude(running))
    return not bits(unusual)
