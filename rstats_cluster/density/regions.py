"""DBSCAN (Ester, Kriegel, Sander and Xu, 1996) on a k-d tree, with no list of neighbours.

One pass finds the core points. Each cluster then floods out from its lowest core row, taking the
points that it reaches out of the tree, so a larger radius only empties the tree sooner.
"""

from functools import partial
from typing import Any, NamedTuple

import numpy as np

from .._runtime.kernel import inline, kernel, read_only
from .._runtime.lane_sets import each_lane, only
from .._runtime.lanes import Lanes, bit_count
from .._runtime.progress import Progress
from .._runtime.threads import SLICE_WORK
from ..distance.pairwise import PANEL
from ..neighbors.kd_tree import (
    DONE,
    Tree,
    build,
    leaf_node,
    neighbour_search,
    next_leaf,
    remove,
    within,
)

_NO_WEIGHTS = read_only(np.empty(0))


class Flood(NamedTuple):
    positions: np.ndarray  # where each row is in the tree
    core: np.ndarray  # each leaf's core points
    frontier: np.ndarray  # those that are labelled but have not yet been searched from
    queue: np.ndarray  # a ring of the leaves that have a frontier
    labels: np.ndarray  # by row


def label_points(
    x: np.ndarray, eps: float, least: int, weights: np.ndarray | None, with_border: bool
) -> np.ndarray:
    """Return each row's cluster, or 0."""
    tree = build(x)
    size, leaves, limit = len(x), len(tree.panels), eps * eps
    core = _core_points(tree, limit, least, weights)
    frontier, queue = np.zeros((2, leaves), np.int64)
    flood = Flood(np.empty(size, np.int64), core, frontier, queue, np.zeros(size, np.int64))
    flood.positions[tree.order] = np.arange(size)
    if not with_border:
        _keep_only(tree, core)
    spread = partial(_spread, tree, flood, limit, 1 + SLICE_WORK // (2 + 2 * x.shape[1]))
    row = cluster = head = tail = done = 0
    with Progress("dbscan: clusters", np.bitwise_count(core).sum()) as progress:
        while row < size:
            row, cluster, head, tail, done = spread(row, cluster, head, tail, done)
            progress.reach(done)
    return flood.labels


def _core_points(tree: Tree, limit: float, least: int, weights: np.ndarray | None) -> np.ndarray:
    """Return each leaf's set of the points that have the `least` weight within reach."""
    size, columns = tree.points.shape
    placed = _NO_WEIGHTS if weights is None else read_only(weights[tree.order])
    lightest = float(placed.min(initial=1))
    # A search ends once it has found enough weight, unless negative weights may follow.
    enough = float(least) if lightest >= 0 else np.inf
    visits = min(size, least / lightest) if lightest > 0 else size
    totals = np.zeros(len(tree.panels) * PANEL)
    notes = placed, totals, enough, limit
    _add_weights(tree, tree, limit, notes, visits * (2 + 2 * columns), "dbscan: core points")
    totals[size:] = -np.inf
    return np.packbits(totals >= least, bitorder="little").view("<u4").astype(np.int64)


@neighbour_search
@inline
def _add_weights(notes: Any, position: int, leaf: int, found: int, squares: Lanes) -> float:
    weights, totals, enough, limit = notes
    if len(weights):
        for other in each_lane(found):
            totals[position] += weights[leaf * PANEL + other]
    else:
        totals[position] += bit_count(found)
    return DONE if totals[position] >= enough else limit


@kernel
def _keep_only(tree: Tree, core: np.ndarray) -> None:
    for leaf in range(len(core)):
        remove(tree, leaf, ~core[leaf])


@kernel
def _spread(
    tree: Tree,
    flood: Flood,
    limit: float,
    budget: int,
    row: int,
    cluster: int,
    head: int,
    tail: int,
    done: int,
) -> tuple[int, int, int, int, int]:
    """Flood for about `budget` comparisons with a leaf, and return the state to resume from."""
    while budget > 0 and row < len(flood.labels):
        if head == tail:
            leaf, point = divmod(flood.positions[row], PANEL)
            if flood.core[leaf] & only(point) and not flood.labels[row]:
                cluster += 1
                tail = _claim(tree, flood, leaf, only(point), cluster, tail)
            else:
                row += 1
            budget -= 1
            continue
        home = flood.queue[head % len(flood.queue)]
        seekers, flood.frontier[home] = flood.frontier[home], 0
        head, done, step = head + 1, done + bit_count(seekers), 0
        while True:
            leaf, near, step = next_leaf(tree, tree.panels, home, home, step, seekers, limit)
            budget -= 8 + bit_count(near)
            if not near:
                break
            missed = members = tree.members[leaf_node(tree, leaf)]
            for point in each_lane(near):
                missed &= ~within(tree.points, home * PANEL + point, tree, leaf, limit)[0]
                if not missed:
                    break
            tail = _claim(tree, flood, leaf, members & ~missed, cluster, tail)
    return row, cluster, head, tail, done


@inline
def _claim(tree: Tree, flood: Flood, leaf: int, points: int, cluster: int, tail: int) -> int:
    """Give points to a cluster, queue the core ones, and return the queue's new tail."""
    remove(tree, leaf, points)
    if points & flood.core[leaf] and not flood.frontier[leaf]:
        flood.queue[tail % len(flood.queue)] = leaf
        tail += 1
    flood.frontier[leaf] |= points & flood.core[leaf]
    for point in each_lane(points):
        flood.labels[tree.order[leaf * PANEL + point]] = cluster
    return tail
