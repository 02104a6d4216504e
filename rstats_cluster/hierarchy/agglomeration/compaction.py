"""Closes the gaps that dead clusters leave in the matrix. The living keep their order."""

import numpy as np

from ..._rbase.condensed import row_origin
from ..._rbase.dist_object import pair_count
from ..._runtime.kernel import kernel
from ..._runtime.lanes import first_lanes, gather, store_where
from ..._runtime.threads import SLICE_WORK
from ..minima import BLOCK, UNKNOWN
from .partners import DEFERRED, LiveClusters


def compact(clusters: LiveClusters, names: np.ndarray) -> tuple[LiveClusters, np.ndarray]:
    """Rename the living clusters from 0, in place. Return them, and their part of `names`."""
    alive = clusters.penalty[: clusters.name_count] == 0
    (old_names,) = alive.nonzero()
    count = len(old_names)
    # A dead rival gets the living name before it, which is still a bound. Marks index themselves.
    new_names = np.append(alive.cumsum() - 1, [DEFERRED, UNKNOWN])
    clusters.latest[:] = new_names[clusters.latest]
    for values in clusters.partner, clusters.rival:
        values[:count] = new_names[values[old_names]]
    for values in clusters.sizes, clusters.penalty, clusters.nearest, clusters.to_rival:
        values[:count] = values[old_names]

    padded = old_names.take(np.arange(count + BLOCK), mode="clip")
    rows = max(1, SLICE_WORK // (2 * count))
    for start in range(0, count, rows):
        _move_rows(clusters, padded, count, start, min(start + rows, count))
    distances = clusters.distances[: pair_count(count)]
    return clusters._replace(name_count=count, distances=distances), names[old_names]


@kernel
def _move_rows(
    clusters: LiveClusters, old_names: np.ndarray, count: int, start: int, stop: int
) -> None:
    for name in range(start, stop):
        source, origin = row_origin(clusters.name_count, old_names[name]), row_origin(count, name)
        clusters.origins[name] = origin
        for first in range(name + 1, count, BLOCK):
            block = gather(clusters.distances, source, old_names, first, BLOCK)
            within = first_lanes(count - first, BLOCK)
            store_where(clusters.distances, origin + first, within, block)
