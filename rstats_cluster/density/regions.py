"""DBSCAN (Ester, Kriegel, Sander and Xu, 1996) on a k-d tree, with no list of neighbours.

One pass finds the core points. Each cluster then floods out from its lowest core row, taking the
points that it reaches out of the tree, so a larger radius only empties the tree sooner.
"""

from functools import partial
from typing import NamedTuple

import numpy as np

from .._runtime.kernel import inline, kernel, read_only
from .._runtime.lanes import bit_count, lowest_bit
from .._runtime.progress import Progress
from .._runtime.threads import SLICE_WORK, run_slices
from ..distance.pairwise import PANEL
from ..neighbors.kd_tree import Tree, build, leaf_node, next_leaf, remove, search_work, within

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
    core, frontier, queue = np.zeros((3, leaves), np.int64)
    placed = _NO_WEIGHTS if weights is None else read_only(weights[tree.order])
    only_grows = bool(placed.min(initial=0) >= 0)

    def find_core(start: int, stop: int) -> None:
        _find_core(tree, limit, least, placed, only_grows, np.empty(PANEL), core, start, stop)

    # A search ends once it has found enough weight.
    lightest = float(placed.min(initial=1))
    visits = min(size, least / lightest) if lightest > 0 else size
    work = leaves * (search_work(tree) + visits * (2 + 2 * x.shape[1]))
    run_slices(find_core, leaves, work, "dbscan: core points")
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


@kernel
def _find_core(
    tree: Tree,
    limit: float,
    least: int,
    weights: np.ndarray,
    only_grows: bool,
    totals: np.ndarray,
    core: np.ndarray,
    start: int,
    stop: int,
) -> None:
    for home in range(start, stop):
        for point in range(PANEL):
            totals[point] = 0.0
        step = enough = 0
        own = seekers = tree.members[leaf_node(tree, home)]
        while True:
            leaf, near, step = next_leaf(tree, tree.panels, home, home, step, seekers, limit)
            if not near:
                break
            while near:
                point, near = lowest_bit(near), near & (near - 1)
                found, _ = within(tree.points, home * PANEL + point, tree, leaf, limit)
                if len(weights):
                    while found:
                        totals[point] += weights[leaf * PANEL + lowest_bit(found)]
                        found &= found - 1
                else:
                    totals[point] += bit_count(found)
                enough = enough & ~(1 << point) | (totals[point] >= least) << point
            if only_grows:
                seekers = own & ~enough
        core[home] = enough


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
            if flood.core[leaf] >> point & 1 and not flood.labels[row]:
                cluster += 1
                tail = _claim(tree, flood, leaf, 1 << point, cluster, tail)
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
            while near and missed:
                position, near = home * PANEL + lowest_bit(near), near & (near - 1)
                missed &= ~within(tree.points, position, tree, leaf, limit)[0]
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
    while points:
        flood.labels[tree.order[leaf * PANEL + lowest_bit(points)]] = cluster
        points &= points - 1
    return tail
