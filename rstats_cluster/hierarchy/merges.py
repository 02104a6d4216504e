"""The steps of a tree, before they are described as R does."""

from typing import NamedTuple

import numpy as np

from .._rbase.disjoint_sets import root_of
from .._runtime.kernel import inline, kernel


class Merges(NamedTuple):
    """At each step, the two names that merged, lower first, and their distance."""

    pairs: np.ndarray
    heights: np.ndarray


def merges_along(edges: np.ndarray, heights: np.ndarray) -> Merges:
    """Turn edges, each between any members of the two clusters that it joins, into merges."""
    _name_by_lowest_member(edges, np.arange(len(edges) + 1, dtype=np.int32))
    return Merges(edges, heights)


@kernel
def _name_by_lowest_member(pairs: np.ndarray, parent: np.ndarray) -> None:
    for step in range(len(pairs)):
        pairs[step, 0], pairs[step, 1] = unite(parent, pairs[step, 0], pairs[step, 1])


@inline
def unite(parent: np.ndarray, first: int, second: int) -> tuple[int, int]:
    """Join two points' sets under the lower root, and return both roots in order."""
    first, second = root_of(parent, first), root_of(parent, second)
    low, high = min(first, second), max(first, second)
    parent[high] = low
    return low, high
