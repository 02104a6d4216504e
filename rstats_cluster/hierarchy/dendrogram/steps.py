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
    forks, left, right = nodes.forks()
    steps = nodes.step_order()
    heights = nodes.height[forks[steps]]
    if (heights[1:] < heights[:-1]).any():
        warn("the tree has inversions, so its heights stay unsorted; R gives no valid tree here")
    names = -nodes.number
    names[forks[steps]] = np.arange(1, count)
    return np.column_stack([names[left[steps]], names[right[steps]]]), heights, order
