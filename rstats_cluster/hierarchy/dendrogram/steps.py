"""Lists the forks of a dendrogram as the steps of an `hclust` tree."""

import numpy as np

from ..._rbase.conditions import warn
from ..nodes import Nodes


def steps_of(nodes: Nodes) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return R's `merge`, `height` and `order`."""
    count = int(nodes.members[0])
    if count == 1:
        raise ValueError('a single leaf cannot be coerced to "hclust", which needs two or more')
    order = nodes.number[nodes.is_leaf]
    if order.max() > count or len(np.unique(order)) < count:
        raise ValueError(
            f"dendrogram entries must be 1,2,..,{count} (in any order), to be coercible to "
            f'"hclust": they run from {order.min()} to {order.max()}, as in a branch of a tree'
        )
    merge, heights = _merge_and_heights(nodes, order)
    if (heights[1:] < heights[:-1]).any():
        warn("the tree has inversions, so its heights stay unsorted; R gives no valid tree here")
    return merge, heights, order


def steps_to_cut(nodes: Nodes) -> dict[str, np.ndarray]:
    """Return the components of an `hclust` tree, for a branch too: leaves count by their ranks."""
    if nodes.members[0] == 1:
        raise ValueError("a single leaf cannot be cut: the tree needs two or more")
    by_number = np.argsort(nodes.number[nodes.is_leaf], kind="stable")
    order = np.empty_like(by_number)
    order[by_number] = np.arange(1, len(order) + 1)
    merge, heights = _merge_and_heights(nodes, order)
    warn_of_inversions(nodes)
    labels = nodes.leaf_labels()[by_number]
    return {"merge": merge, "height": heights, "order": order, "labels": labels}


def warn_of_inversions(nodes: Nodes) -> None:
    if (nodes.step_heights() > nodes.height[~nodes.is_leaf]).any():
        warn(
            "the dendrogram has inversions, so each fork is split before those within it; "
            "R differs, finding the wrong number of groups for some k"
        )


def _merge_and_heights(nodes: Nodes, order: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    forks, left, right = nodes.forks()
    steps = nodes.step_order()
    names = np.empty_like(nodes.number)
    names[nodes.is_leaf], names[forks[steps]] = -order, np.arange(1, len(order))
    return np.column_stack([names[left[steps]], names[right[steps]]]), nodes.height[forks[steps]]
