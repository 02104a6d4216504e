"""Within-group average linkage: the mean distance over all pairs in the union of two clusters.

Sums carry their rounding errors, so each mean is rounded once. Equal means then tie whatever the
order in which their clusters grew, and rounding cannot make the heights fall.
"""

import numpy as np

from ..._runtime.kernel import inline, kernel
from ..._runtime.lanes import fused, prefetch
from ..._runtime.memory import allocate
from ..._runtime.threads import run_slices
from ..agglomeration.partners import LiveClusters
from .merging import AHEAD, pair_position

Sum = tuple[float, float]  # a rounded sum, and what it lacks


class WithinMeans:
    def __init__(self, clusters: LiveClusters) -> None:
        distances = clusters.distances
        self._origins, self._sizes = clusters.origins, clusters.sizes
        self._inside = np.zeros((clusters.name_count, 2))
        self._between = between = allocate(
            (len(distances), 2), 'the sums of "within" linkage', 'use "average" linkage'
        )

        def fill(start: int, stop: int) -> None:
            between[start:stop, 0], between[start:stop, 1] = distances[start:stop], 0

        run_slices(fill, len(distances), 4 * len(distances), "hclust")

    def join(self, a: int, b: int, others: np.ndarray, to_union: np.ndarray) -> None:
        _join(self._inside, self._between, self._origins, self._sizes, a, b, others, to_union)


@kernel
def _join(
    inside: np.ndarray,
    between: np.ndarray,
    origins: np.ndarray,
    sizes: np.ndarray,
    a: int,
    b: int,
    others: np.ndarray,
    to_union: np.ndarray,
) -> None:
    in_union = _add(_add(_sum_at(inside, a), _sum_at(inside, b)), _sum_at(between, origins[a] + b))
    inside[a, 0], inside[a, 1] = in_union
    for i in range(len(others)):
        name, coming = others[i], others[min(i + AHEAD, len(others) - 1)]
        prefetch(between, 2 * pair_position(origins, coming, a))
        prefetch(between, 2 * pair_position(origins, coming, b))
        at_a, at_b = pair_position(origins, name, a), pair_position(origins, name, b)
        across = _add(_sum_at(between, at_a), _sum_at(between, at_b))
        between[at_a, 0], between[at_a, 1] = across
        members = sizes[a] + sizes[b] + sizes[name]
        total = _add(_add(in_union, _sum_at(inside, name)), across)
        to_union[i] = _mean(total, members * (members - 1) / 2)


@inline
def _sum_at(sums: np.ndarray, position: int) -> Sum:
    return sums[position, 0], sums[position, 1]


@inline
def _add(x: Sum, y: Sum) -> Sum:
    total = x[0] + y[0]
    from_y = total - x[0]
    error = (x[0] - (total - from_y)) + (y[0] - from_y)
    return total, error + (x[1] + y[1])


@inline
def _mean(total: Sum, count: float) -> float:
    high, low = _add((total[0], 0.0), (total[1], 0.0))  # negative distances can cancel the first
    rough = high / count
    return rough + (fused(-rough, count, high) + low) / count
