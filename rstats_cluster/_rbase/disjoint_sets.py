"""Disjoint sets for kernels: each point names a parent, and a root names itself."""

import numpy as np

from .._runtime.kernel import inline


@inline
def root_of(parent: np.ndarray, point: int) -> int:
    """Find a point's root, halving the path to it on the way."""
    while parent[point] != point:
        parent[point] = parent[parent[point]]
        point = parent[point]
    return point
