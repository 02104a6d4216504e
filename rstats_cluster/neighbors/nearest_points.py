"""Nearest-neighbour searches."""

import numpy as np

from .._rbase.condensed import row_origin
from .._runtime.kernel import inline, kernel, read_only, unsigned
from .._runtime.lanes import lane, load, lowest_bit, store
from .._runtime.memory import allocate
from .._runtime.threads import run_slices
from ..distance.pairwise import PANEL
from ..rng.stream import spans
from .kd_tree import Tree, build, leaf_node, next_leaf, search_work, squared_gaps, within

# Squares that differ by more than this factor have different square roots.
_SAME_ROOT = 1 + 2.0**-50


def _empty_heaps(size: int, k: int) -> np.ndarray:
    heaps = allocate((size, k), f"{k:,} neighbours of {size:,} rows", "lower 'k'")
    heaps.fill(np.inf)
    return heaps


@inline
def _replace_farthest(heaps: np.ndarray, row: int, value: float) -> None:
    """Each row of `heaps` is a binary heap with its largest value first."""
    parent, k = 0, heaps.shape[1]
    while 2 * parent + 1 < k:
        child = 2 * parent + 1
        child += heaps[row, unsigned(min(child + 1, k - 1))] > heaps[row, unsigned(child)]
        if heaps[row, unsigned(child)] <= value:
            break
        heaps[row, unsigned(parent)] = heaps[row, unsigned(child)]
        parent = child
    heaps[row, unsigned(parent)] = value


def among_points(x: np.ndarray, k: int) -> np.ndarray:
    """Return the distances from each row to its k nearest others: the farthest, then the rest."""
    tree, heaps = build(x), _empty_heaps(len(x), k)
    leaves = len(tree.panels)
    run_slices(
        lambda start, stop: _search_points(tree, heaps, np.empty((2, PANEL)), start, stop),
        leaves,
        leaves * (search_work(tree) + 2000 * k),
        "kNNdist",
    )
    return np.sqrt(heaps, out=heaps)


@kernel
def _search_points(
    tree: Tree, heaps: np.ndarray, scratch: np.ndarray, start: int, stop: int
) -> None:
    limits, squares = scratch[0], scratch[1]
    for home in range(start, stop):
        for point in range(PANEL):
            limits[point] = np.inf
        step, seekers = 0, tree.members[leaf_node(tree, home)]
        while True:
            reach = load(limits, 0, PANEL)
            leaf, near, step = next_leaf(tree, tree.panels, home, home, step, seekers, reach)
            if not near:
                break
            while near:
                point, near = lowest_bit(near), near & (near - 1)
                position = home * PANEL + point
                found, distances = within(tree.points, position, tree, leaf, limits[point])
                found &= ~((leaf == home) << point)
                if found:
                    store(squares, 0, distances)
                    row = unsigned(tree.order[position])
                    while found:
                        square, found = squares[lowest_bit(found)], found & (found - 1)
                        if square < heaps[row, 0]:
                            _replace_farthest(heaps, row, square)
                    # Only a nearer point matters, so many copies of one point end its search.
                    limits[point] = np.nextafter(heaps[row, 0], -np.inf)
                    seekers &= ~((limits[point] < 0) << point)


def among_objects(distances: np.ndarray, size: int, k: int) -> np.ndarray:
    """Like `among_points`, from condensed distances."""
    heaps, limits = _empty_heaps(size, k), np.full(size, np.inf)
    for start, stop in spans(size, size * (1 + min(k, 50))):
        _search_pairs(read_only(distances), heaps, limits, start, stop)
    return heaps


@kernel
def _search_pairs(
    distances: np.ndarray, heaps: np.ndarray, limits: np.ndarray, start: int, stop: int
) -> None:
    for row in range(start, stop):
        origin = row_origin(len(heaps), row)
        for other in range(row + 1, len(heaps)):
            distance = distances[unsigned(origin + other)]
            for end in (unsigned(row), unsigned(other)):
                if distance < limits[end]:
                    _replace_farthest(heaps, end, distance)
                    limits[end] = heaps[end, 0]


def nearest_within(x: np.ndarray, queries: np.ndarray, eps: float) -> np.ndarray:
    """Return the lowest of the rows of `x` nearest to each query, or -1 if that is beyond `eps`."""
    rows = np.full(len(queries), -1)
    if len(x) and len(queries):
        tree, asking = build(x), build(queries)
        run_slices(
            lambda a, b: _search_queries(tree, asking, eps * eps, np.empty((2, PANEL)), rows, a, b),
            len(asking.panels),
            len(asking.panels) * search_work(tree),
            "predict",
        )
    return rows


@inline
def _leaf_beside(tree: Tree, panels: np.ndarray, panel: int) -> int:
    node = 1
    while node < leaf_node(tree, 0):
        node *= 2
        if tree.members[node + 1]:
            left = lane(squared_gaps(panels, panel, tree, node), 0)
            node += lane(squared_gaps(panels, panel, tree, node + 1), 0) < left
    return node - leaf_node(tree, 0)


@kernel
def _search_queries(
    tree: Tree,
    asking: Tree,
    limit: float,
    scratch: np.ndarray,
    rows: np.ndarray,
    start: int,
    stop: int,
) -> None:
    limits, least = scratch[0], scratch[1]
    for panel in range(start, stop):
        for point in range(PANEL):
            limits[point], least[point] = limit, np.inf
        home = _leaf_beside(tree, asking.panels, panel)
        step, seekers = 0, asking.members[leaf_node(asking, panel)]
        while True:
            reach = load(limits, 0, PANEL)
            leaf, near, step = next_leaf(tree, asking.panels, panel, home, step, seekers, reach)
            if not near:
                break
            while near:
                point, near = lowest_bit(near), near & (near - 1)
                position = panel * PANEL + point
                query = asking.order[position]
                found, squares = within(asking.points, position, tree, leaf, limits[point])
                while found:
                    other, found = lowest_bit(found), found & (found - 1)
                    square, row = lane(squares, other), tree.order[leaf * PANEL + other]
                    if rows[query] < 0 or (np.sqrt(square), row) < (least[point], rows[query]):
                        least[point], rows[query] = np.sqrt(square), row
                        limits[point] = min(limit, square * _SAME_ROOT)
