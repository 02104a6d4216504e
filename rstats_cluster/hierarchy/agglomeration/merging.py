"""Merges the two nearest clusters until one is left."""

import functools
from collections.abc import Callable

import numpy as np

from ..._runtime.kernel import kernel, signed
from ..._runtime.lanes import Lanes
from ..._runtime.options import settings
from ..._runtime.progress import Progress
from ..._runtime.threads import SLICE_WORK
from ..merges import Merges
from ..minima import UNKNOWN, Minimum
from .partners import LOWEST_NAMES, Clusters, TieRule
from .shares import assisted, new_board, sharing
from .union import absorb, updater

_SMALLEST_SHARE = 1500  # with fewer clusters each, threads spend more on meeting than they save


def agglomerate(
    clusters: Clusters,
    linkage: Callable[..., Lanes],
    ties: TieRule = LOWEST_NAMES,
    label: str = "hclust",
) -> Merges:
    """Build the tree from singletons that know their partners.

    If the linkage leaves no finite distance, the remaining heights are NaN.
    """
    count = clusters.count
    merges = Merges(np.empty((count - 1, 2), np.int64), np.empty(count - 1))
    merges.heights.fill(np.nan)
    board = new_board(max(1, min(settings.threads, count // _SMALLEST_SHARE)))
    update = updater(linkage, ties.review_partners)
    merge = _merger(update, ties, len(board) > 1)
    steps = max(1, SLICE_WORK // (10 * count))
    if len(board) == 1 and steps >= count:
        merge(clusters, board, merges, 0, count - 1)
        return merges

    with Progress(label, count**2) as progress, assisted(update, clusters, board):
        for start in range(0, count - 1, steps):
            progress.reach(count**2 - (count - start) ** 2)
            merge(clusters, board, merges, start, min(start + steps, count - 1))
    return merges


@functools.cache
def _merger(update: Callable[..., Minimum], ties: TieRule, shared: bool) -> Callable[..., None]:
    next_to_merge, _, settle = ties
    update_together, _ = sharing(update)

    @kernel
    def merge(clusters: Clusters, board: np.ndarray, merges: Merges, start: int, stop: int) -> None:
        for step in range(start, stop):
            a = next_to_merge(clusters)
            if a == UNKNOWN:
                return
            b = signed(clusters.partner[a])
            merges.pairs[step, 0], merges.pairs[step, 1] = a, b
            merges.heights[step] = clusters.distances[clusters.origins[a] + b]
            if shared:
                found = update_together(clusters, a, b, board)
            else:
                found = update(clusters, a, b, signed(0), signed(1))
            absorb(clusters, a, b)
            settle(clusters, a, found)

    return merge
