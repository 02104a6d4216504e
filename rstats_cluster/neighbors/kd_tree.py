"""A k-d tree whose leaves are panels, searched by a whole panel of points at a time.

The distance to a box is summed in the same order as that to a point, and rounding is monotonic, so
pruning never loses a neighbour.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from .._runtime.kernel import inline, kernel, unsigned
from .._runtime.lane_sets import before, each_lane
from .._runtime.lanes import Lanes, bits, broadcast, lane, load, lowest_bit, store, where
from .._runtime.memory import require_memory
from .._runtime.threads import run_slices
from ..distance.pairwise import PANEL, pack
from .euclidean import to_panel
from .kd_order import kd_order

DONE = -1.0  # a limit that ends a point's search


class Tree(NamedTuple):
    """Node 1 is the root, node i has children 2i and 2i + 1, and the second half are leaves."""

    order: np.ndarray  # the row of the data at each position
    points: np.ndarray  # by position
    panels: np.ndarray
    boxes: np.ndarray  # [node, column, lower or upper]
    members: np.ndarray  # each leaf's set of points; for other nodes, nonzero if they hold any


def build(x: np.ndarray) -> Tree:
    """Index the rows of a finite matrix."""
    size, columns = x.shape
    require_memory(8 * size * (3 * columns + 6), "a search tree", "use a sample of the rows")
    order = kd_order(x)
    depth = ((size - 1) // PANEL).bit_length()
    points, panels = pack(x.take(order, axis=0))
    tree = Tree(
        order, points, panels, np.empty((2 << depth, columns, 2)), np.zeros(2 << depth, np.int64)
    )
    _enclose(tree)
    return tree


def _search_work(tree: Tree) -> float:
    """Rough nanoseconds for a search by one panel. More columns let fewer leaves be skipped."""
    leaves, columns, _ = tree.panels.shape
    return min(leaves, 4 << min(columns, 40)) * (100 + 50 * columns)


@kernel
def _enclose(tree: Tree) -> None:
    points, boxes, members = tree.points, tree.boxes, tree.members
    width = len(members) // 2
    for node in range(2 * width - 1, 0, -1):
        first = (node - width) * PANEL
        count = max(0, min(PANEL, len(points) - first))
        if node >= width:
            members[node] = before(count)
        else:
            members[node] = members[2 * node] | members[2 * node + 1]
        for column in range(points.shape[1]):
            low, high = np.inf, -np.inf
            if node >= width:
                for position in range(first, first + count):
                    value = points[unsigned(position), column]
                    low, high = min(low, value), max(high, value)
            else:
                for child in range(2 * node, 2 * node + 2):
                    low, high = (
                        min(low, boxes[child, column, 0]),
                        max(high, boxes[child, column, 1]),
                    )
            boxes[node, column, 0], boxes[node, column, 1] = low, high


@inline
def leaf_node(tree: Tree, leaf: int) -> int:
    return len(tree.members) // 2 + leaf


@inline
def within(
    points: np.ndarray, position: int, tree: Tree, leaf: int, limit: float
) -> tuple[int, Lanes]:
    """Return the members of a leaf within a squared `limit` of one point, and all the squares."""
    squares = to_panel(points, position, tree.panels, leaf, tree.boxes)
    return tree.members[leaf_node(tree, leaf)] & bits(squares <= limit), squares


@inline
def _squared_gaps(panels: np.ndarray, panel: int, tree: Tree, node: int) -> Lanes:
    """From the points of a panel to a node's box."""
    columns = panels.shape[1]
    total = broadcast(0.0, PANEL)
    for column in range(columns):
        values = load(panels, (panel * columns + column) * PANEL, PANEL)
        low, high = tree.boxes[unsigned(node), column, 0], tree.boxes[unsigned(node), column, 1]
        nearest = where(values > low, values, low)
        gap = values - where(nearest < high, nearest, high)
        total += gap * gap
    return total


@inline
def next_leaf(
    tree: Tree,
    panels: np.ndarray,
    panel: int,
    home: int,
    step: int,
    seekers: int,
    limits: Lanes,
) -> tuple[int, int, int]:
    """Go on with a search that spreads from the leaf `home`, starting at `step` 0.

    `seekers` are points of `panel`, and `limits` their squared radii. Returns the next leaf that
    has members and is within reach, the seekers that reach it (none when the search is over) and
    the step at which to go on.
    """
    width = len(tree.members) // 2
    while seekers and step < width:
        # Steps count through the leaves of ever larger subtrees around `home`.
        leaf, height = step ^ home, lowest_bit(step) if step else 0
        while tree.members[unsigned((width + leaf) >> height)]:
            gaps = _squared_gaps(panels, panel, tree, (width + leaf) >> height)
            near = seekers & bits(gaps <= limits)
            if not near:
                break
            if not height:
                return leaf, near, step + 1
            height -= 1
        step += 1 << height
    return 0, 0, width


def neighbour_search(meet: Callable[..., float]) -> Callable[..., None]:
    """Build a search that shows each point of `asking` the points of `tree` within its limit.

    It calls ``meet(notes, position, leaf, found, squares)`` for each leaf in which the point at
    `position` has `found` any. That updates the caller's `notes`, and returns the squared limit
    from then on. `search` takes the first limit, and the `work` that `meet` adds to a panel.
    """

    @kernel
    def search_panels(
        tree: Tree,
        asking: Tree,
        itself: bool,
        limit: float,
        notes: Any,
        limits: np.ndarray,
        start: int,
        stop: int,
    ) -> None:
        for panel in range(start, stop):
            store(limits, 0, broadcast(limit, PANEL))
            home = panel if itself else _leaf_beside(tree, asking.panels, panel)
            step, seekers = 0, asking.members[leaf_node(asking, panel)]
            while True:
                reach = load(limits, 0, PANEL)
                seekers &= bits(reach > DONE)
                leaf, near, step = next_leaf(tree, asking.panels, panel, home, step, seekers, reach)
                if not near:
                    break
                for point in each_lane(near):
                    position = panel * PANEL + point
                    found, squares = within(asking.points, position, tree, leaf, limits[point])
                    if found:
                        limits[point] = meet(notes, position, leaf, found, squares)

    def search(tree: Tree, asking: Tree, limit: float, notes: Any, work: float, label: str) -> None:
        def search_slice(start: int, stop: int) -> None:
            search_panels(tree, asking, asking is tree, limit, notes, np.empty(PANEL), start, stop)

        panels = len(asking.panels)
        run_slices(search_slice, panels, panels * (_search_work(tree) + work), label)

    return search


@inline
def _leaf_beside(tree: Tree, panels: np.ndarray, panel: int) -> int:
    node = 1
    while node < leaf_node(tree, 0):
        node *= 2
        if tree.members[node + 1]:
            left = lane(_squared_gaps(panels, panel, tree, node), 0)
            node += lane(_squared_gaps(panels, panel, tree, node + 1), 0) < left
    return node - leaf_node(tree, 0)


@inline
def remove(tree: Tree, leaf: int, points: int) -> None:
    """Hide some of a leaf's points from later searches."""
    members, node = tree.members, leaf_node(tree, leaf)
    members[node] &= ~points
    while node > 1 and not members[node]:
        node //= 2
        members[node] = members[2 * node] | members[2 * node + 1]
