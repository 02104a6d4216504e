"""Where R puts the nodes of a tree. Leaves are one unit apart, starting at 1."""

from typing import NamedTuple

import numpy as np

from ..hierarchy.nodes import Nodes


class Layout(NamedTuple):
    """The position and height of each row of `nodes`, and the range that positions may take."""

    nodes: Nodes
    x: np.ndarray
    y: np.ndarray
    span: tuple[float, float]

    def edges(self, triangle: bool) -> np.ndarray:
        """Return the line that leads to each node from its parent, or from itself for the root."""
        parents = self.nodes.parents()
        corner = [] if triangle else [(self.x, self.y[parents])]
        points = [(self.x[parents], self.y[parents]), *corner, (self.x, self.y)]
        return np.array(points).transpose(2, 0, 1)


def hclust_layout(nodes: Nodes, order: np.ndarray, drop: float | None) -> Layout:
    """Leaves stand in `order` and hang by `drop`. Each fork is midway between its children."""
    leaves = nodes.is_leaf
    y = _finite_heights(nodes)
    x = np.where(leaves, np.argsort(order)[nodes.number - 1] + 1.0, 0).tolist()
    for fork, left, right in np.column_stack(nodes.forks())[::-1].tolist():
        x[fork] = (x[left] + x[right]) / 2
    if drop is not None:
        y = np.where(leaves, y[nodes.parents()] - drop, y)
    return Layout(nodes, np.array(x), y, (1, len(order)))


def dendrogram_layout(nodes: Nodes, center: bool) -> Layout:
    """A fork stands at its midpoint, or in the middle of its leaves if `center`."""
    widths = nodes.widths
    starts = [1] * len(widths)
    forks, left, right = nodes.forks()
    for fork, first, second, width in np.column_stack([forks, left, right, widths[left]]).tolist():
        starts[first], starts[second] = starts[fork], starts[fork] + width
    offsets = (widths - 1) / 2 if center else np.nan_to_num(nodes.midpoint)
    return Layout(nodes, starts + offsets, _finite_heights(nodes), (0.5, widths[0] + 0.5))


def node_clusters(nodes: Nodes, trunk: np.ndarray) -> np.ndarray:
    """Number the branches below the forks in `trunk` as `cutree` does, but from 0. Those are −1."""
    groups, leaves = nodes.groups_below(trunk), nodes.is_leaf
    firsts = np.flatnonzero(np.diff(groups[leaves], prepend=-1))
    ranks = np.minimum.reduceat(nodes.number[leaves], firsts).argsort().argsort()
    return np.where(trunk, -1, ranks[groups])


def _finite_heights(nodes: Nodes) -> np.ndarray:
    if not np.isfinite(nodes.height).all():
        raise ValueError("invalid dendrogram input: an infinite height cannot be drawn")
    return nodes.height
