"""Ward's, centroid and median linkage, by merging the two nearest centres (after Müllner, 2011).

A cluster's tag is its date of birth, and its partner is the nearest *older* cluster. So a merge
brings nobody a nearer partner, and a cluster whose partner has merged keeps a valid lower bound:
it searches again only if that bound becomes the least of all. A growing cluster that is nearest to
all the others is nobody's partner, and costs one search a merge.
"""

from functools import partial
from typing import NamedTuple

import numpy as np

from ..._runtime.kernel import inline, kernel
from ..._runtime.progress import Progress
from ..._runtime.threads import SLICE_WORK, run_slices
from ...neighbors.box_search import NOBODY, difference, nearest, new_trail, search_work
from ...neighbors.box_tree import GONE, BoxTree, Centres, box_tree, refresh
from ...neighbors.kd_order import kd_order
from ..merges import Merges, merges_along

_TOO_FEW_TO_REBUILD = 1000


class CentreClusters(NamedTuple):
    rows: np.ndarray  # the row of the data that is its anchor
    sizes: np.ndarray
    partners: np.ndarray
    bounds: np.ndarray  # the squared height to its partner, even if that has since merged


class Rule(NamedTuple):
    counts_members: bool  # whether a larger cluster pulls the new centre towards it
    weighted: bool  # whether sizes raise the heights


RULES = {"ward": Rule(True, True), "centroid": Rule(True, False), "median": Rule(False, False)}


def centre_merges(x: np.ndarray, sizes: np.ndarray, rule: Rule) -> Merges:
    count = len(x)
    rows = kd_order(x)
    sizes = sizes[rows] if rule.counts_members else np.ones(count)
    weights = sizes.copy() if rule.weighted else np.ones(count)
    centres = Centres(x[rows], np.zeros(x.shape), weights, np.arange(float(count)))
    clusters = CentreClusters(rows, sizes, np.empty(count, np.int64), np.zeros(count))
    tree = box_tree(centres)
    run_slices(
        lambda start, stop: _find_partners(tree, centres, clusters, new_trail(tree), start, stop),
        count,
        count * search_work(centres),
        "hclust_vector: neighbours",
    )
    merges = Merges(np.empty((count - 1, 2), np.int64), np.empty(count - 1))
    step = 0
    with Progress("hclust_vector: merges", count - 1) as progress:
        while True:
            # Boxes widen and leaves empty as clusters merge, so each halving gets a new tree.
            live = count - step
            stop = count - (live // 2 if live > _TOO_FEW_TO_REBUILD else 1)
            heap = clusters.bounds.argsort(kind="stable")  # a sorted array is a heap
            merge = partial(_merge, tree, centres, clusters, rule, heap, new_trail(tree), merges)
            while step < stop:
                step = merge(step, stop, 1 + int(SLICE_WORK / search_work(centres)))
                progress.reach(step)
            if step == count - 1:
                break
            centres, clusters = _survivors(centres, clusters)
            tree = box_tree(centres)
    # Ward's heights cannot fall, but rounding could make tied ones seem to.
    squares = np.maximum.accumulate(merges.heights) if rule.weighted else merges.heights
    return merges_along(merges.pairs, np.sqrt(squares))


def _survivors(centres: Centres, clusters: CentreClusters) -> tuple[Centres, CentreClusters]:
    kept = np.flatnonzero(centres.tags < GONE)
    kept = kept[kd_order(centres.anchors[kept] + centres.offsets[kept])]
    renamed = np.full(len(centres.tags) + 1, NOBODY)  # the last one renames NOBODY
    renamed[kept] = np.arange(len(kept))
    clusters = clusters._replace(partners=renamed[clusters.partners])
    return Centres(*(each[kept] for each in centres)), CentreClusters(
        *(each[kept] for each in clusters)
    )


@kernel
def _find_partners(
    tree: BoxTree,
    centres: Centres,
    clusters: CentreClusters,
    trail: np.ndarray,
    start: int,
    stop: int,
) -> None:
    for cluster in range(start, stop):
        partner, bound = nearest(tree, centres, cluster, GONE, 0.0, np.inf, trail)
        clusters.partners[cluster], clusters.bounds[cluster] = partner, bound


@kernel
def _merge(
    tree: BoxTree,
    centres: Centres,
    clusters: CentreClusters,
    rule: Rule,
    heap: np.ndarray,
    trail: np.ndarray,
    merges: Merges,
    step: int,
    stop: int,
    searches: int,
) -> int:
    """Merge until step `stop` or until the `searches` are spent, and return the step reached."""
    tags, partners, bounds = centres.tags, clusters.partners, clusters.bounds
    while step < stop and searches:
        a = heap[0]
        b = partners[a]
        if tags[a] == GONE:
            bounds[a] = np.inf
        else:
            if b != NOBODY and tags[b] < tags[a]:  # a partner that has merged is younger, or gone
                merges.pairs[step, 0], merges.pairs[step, 1] = clusters.rows[a], clusters.rows[b]
                merges.heights[step] = bounds[a]
                _absorb(centres, clusters.sizes, rule, a, b)
                step += 1
                tags[a], tags[b], bounds[a] = len(merges.heights) + step, GONE, 0.0
                refresh(tree, centres, a)
                refresh(tree, centres, b)
            partners[a], bounds[a] = nearest(tree, centres, a, GONE, bounds[a], np.inf, trail)
            searches -= 1
        _sink_top(heap, bounds)
    return step


@inline
def _absorb(centres: Centres, sizes: np.ndarray, rule: Rule, a: int, b: int) -> None:
    share = sizes[b] / (sizes[a] + sizes[b])
    for column in range(centres.offsets.shape[1]):
        centres.offsets[a, column] += share * difference(centres, b, a, column)
    if rule.counts_members:
        sizes[a] += sizes[b]
    if rule.weighted:
        centres.weights[a] = sizes[a]


@inline
def _sink_top(heap: np.ndarray, bounds: np.ndarray) -> None:
    """On a tie the top stays, so that it merges before all its equals search again."""
    top, place = heap[0], 0
    while 2 * place + 1 < len(heap):
        child = 2 * place + 1
        if child + 1 < len(heap) and bounds[heap[child + 1]] < bounds[heap[child]]:
            child += 1
        if bounds[heap[child]] >= bounds[top]:
            break
        heap[place], place = heap[child], child
    heap[place] = top
