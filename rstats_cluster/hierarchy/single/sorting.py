"""Turns the edges of a minimum spanning tree into R's merges."""

import numpy as np

from ..._rbase.disjoint_sets import root_of
from ..._runtime.kernel import kernel
from ..merges import Merges, unite
from .tied_heights import order_guests


def single_merges(distances: np.ndarray, edges: Merges) -> Merges:
    """Return R's merges, given a minimum spanning tree of the `distances`."""
    order = edges.heights.argsort()
    pairs, heights = edges.pairs.take(order, 0), edges.heights[order]
    if not _name_by_height(pairs, heights, np.arange(len(pairs) + 1, dtype=np.int32)):
        return Merges(pairs, heights)
    merges = Merges(pairs.take(np.lexsort((pairs[:, 1], pairs[:, 0], heights)), 0), heights)
    order_guests(merges, distances)
    return merges


@kernel
def _name_by_height(pairs: np.ndarray, heights: np.ndarray, parent: np.ndarray) -> bool:
    """Pair each name that ends with the one left when its height is done. Say if any are tied."""
    first, tied = 0, False
    for step in range(len(pairs)):
        _, pairs[step, 1] = unite(parent, pairs[step, 0], pairs[step, 1])
        if step + 1 < len(pairs) and heights[step + 1] == heights[step]:
            tied = True
            continue
        for done in range(first, step + 1):
            pairs[done, 0] = root_of(parent, pairs[done, 1])
        first = step + 1
    return tied
