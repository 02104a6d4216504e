"""Merges the two nearest clusters until one is left."""

import functools
from collections.abc import Callable

import numpy as np

from ..._runtime.kernel import kernel, signed
from ..._runtime.lanes import Lanes
from ..._runtime.options import settings
from ..._runtime.progress import Progress
from ..._runtime.threads import SLICE_WORK, crowding
from ..merges import Merges
from ..minima import UNKNOWN, Minimum
from .compaction import compact
from .partners import LOWEST_NAMES, LiveClusters, TieRule
from .shares import assisted, new_board, sharing
from .union import absorb, updater

_WORTH_COMPACTING = 700  # from this many clusters, the matrix shrinks when half have died
_SMALLEST_SHARE = 1400  # with fewer clusters each, threads spend more on meeting than they save
_WORK_A_NAME = 10  # rough nanoseconds in each merge
NO_BOARD = new_board(0)


def agglomerate(
    clusters: LiveClusters,
    linkage: Callable[..., Lanes],
    ties: TieRule = LOWEST_NAMES,
    label: str = "hclust",
) -> Merges:
    """Build the tree from singletons that know their partners.

    If the linkage leaves no finite distance, the remaining heights are NaN.
    """
    total = clusters.name_count
    merges = Merges(np.empty((total - 1, 2), np.int64), np.empty(total - 1))
    merges.heights.fill(np.nan)
    update = updater(linkage, ties.review_partners)
    if total < _WORTH_COMPACTING:
        merger(update, ties, False)(clusters, NO_BOARD, merges, 0, total - 1, np.inf)
        return merges

    names = np.arange(total)
    with Progress(label, total**2) as progress:
        while True:
            left = clusters.name_count // 2 if clusters.name_count >= _WORTH_COMPACTING else 1
            steps = range(total - clusters.name_count, total - left)
            _take_steps(clusters, update, ties, merges, steps, progress)
            if np.isnan(merges.heights[steps[-1]]):
                return merges
            pairs = merges.pairs[steps.start : steps.stop]
            pairs[:] = names[pairs]
            if left == 1:
                return merges
            clusters, names = compact(clusters, names)


def _take_steps(
    clusters: LiveClusters,
    update: Callable[..., Minimum],
    ties: TieRule,
    merges: Merges,
    steps: range,
    progress: Progress,
) -> None:
    total = len(merges.heights) + 1

    def merge_from(step: int, board: np.ndarray) -> int:
        progress.reach(total**2 - (total - step) ** 2)
        merge = merger(update, ties, len(board) > 1)
        return merge(clusters, board, merges, step, steps.stop, float(SLICE_WORK))

    step, threads = steps.start, min(settings.threads, clusters.name_count // _SMALLEST_SHARE)
    slices_alone = 4  # on a busy machine, before the helpers get another try
    while step < steps.stop:
        if threads > 1:
            board = new_board(threads)
            with assisted(update, clusters, board):
                crowded = crowding(threads)
                while step < steps.stop and not crowded():
                    step = merge_from(step, board)
        for _ in range(slices_alone):
            if step < steps.stop:
                step = merge_from(step, NO_BOARD)
        slices_alone *= 4


@functools.cache
def merger(update: Callable[..., Minimum], ties: TieRule, shared: bool) -> Callable[..., int]:
    next_to_merge, _, settle = ties
    update_together, _ = sharing(update)

    @kernel
    def merge(
        clusters: LiveClusters,
        board: np.ndarray,
        merges: Merges,
        start: int,
        stop: int,
        most_work: float,
    ) -> int:
        """Take steps until `most_work` is done, and return the next."""
        clusters.work_done[0] = 0
        for step in range(start, stop):
            if clusters.work_done[0] > most_work:
                return step
            clusters.work_done[0] += _WORK_A_NAME * clusters.name_count
            a = next_to_merge(clusters)
            if a == UNKNOWN:
                break
            b = signed(clusters.partner[a])
            merges.pairs[step, 0], merges.pairs[step, 1] = a, b
            merges.heights[step] = clusters.distances[clusters.origins[a] + b]
            if shared:
                found = update_together(clusters, a, b, board)
            else:
                found = update(clusters, a, b, signed(0), signed(1))
            absorb(clusters, a, b)
            settle(clusters, a, found)
        return stop

    return merge
