"""R's `cophenetic`."""

import numpy as np

from ..._inputs.aliases import Tree
from ..._rbase.condensed import allocate_pairs, row_origin
from ..._rbase.dist_object import Dist
from ..._runtime.kernel import kernel
from ..._runtime.threads import run_slices
from ..conversion import as_hclust
from ..dendrogram import Dendrogram, nodes_of
from ..nodes import Nodes
from ..tree import checked_labels, nodes_of_tree


def cophenetic(x: Tree) -> Dist:
    """Return, for each pair of observations, the height at which a tree first joins them.

    Parameters
    ----------
    x
        A tree. As in R, the objects of the result are in the order of the data, except that a
        dendrogram gives them in the order of its leaves.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.cophenetic(rs.hclust(rs.dist([0, 1, 5])))
      1 2
    2 1
    3 5 5
    """
    labels: np.ndarray | None
    if isinstance(x, Dendrogram):
        nodes = nodes_of(x, "cophenetic")
        order, labels = np.arange(x.members), nodes.leaf_labels()
    else:
        tree = as_hclust(x)
        nodes = nodes_of_tree(tree)
        order = nodes.number[nodes.is_leaf] - 1
        labels = checked_labels(tree, len(order))
    distances, size = join_heights(nodes, order), len(order)
    return Dist(distances, Size=size, Labels=labels, Diag=False, Upper=False, call="cophenetic(x)")


def join_heights(nodes: Nodes, order: np.ndarray) -> np.ndarray:
    """Return condensed distances, in which the leaves are the objects at positions `order`."""
    size = len(order)
    # A leaf is followed by the right branch of the fork that joins it to the next leaf.
    joins = nodes.parents()[np.flatnonzero(nodes.is_leaf)[:-1] + 1]
    distances = allocate_pairs(size)

    def fill(start: int, stop: int) -> None:
        _fill(order, joins, nodes.height, np.empty(size), distances, start, stop)

    run_slices(fill, size, len(distances), "cophenetic")
    return distances


@kernel
def _fill(
    order: np.ndarray,
    joins: np.ndarray,
    height: np.ndarray,
    row: np.ndarray,
    distances: np.ndarray,
    start: int,
    stop: int,
) -> None:
    """Two leaves meet at the first, in preorder, of the `joins` between them.

    `row` holds the distances from the current leaf. A step to the next leaf changes them only
    under the fork that joins the two, so most of the work is copying.
    """
    size = len(order)
    for leaf in range(start, stop):
        top = joins[leaf - 1] if leaf > start else 0
        fork = len(height)
        for other in range(leaf - 1, -1, -1):
            fork = min(fork, joins[other])
            if fork < top:
                break
            row[order[other]] = height[fork]
        fork = len(height)
        for other in range(leaf + 1, size):
            fork = min(fork, joins[other - 1])
            if fork < top:
                break
            row[order[other]] = height[fork]
        first = order[leaf] + 1
        source, target = row[first:], distances[row_origin(size, order[leaf]) + first :]
        for column in range(len(source)):
            target[column] = source[column]
