"""A tree as a *banner*: its objects in order, and the height that joins each to the next."""

from typing import NamedTuple

import numpy as np

from ..._rbase.missing import NAN
from ..._runtime.kernel import kernel
from ..merges import Merges


class Shape(NamedTuple):
    """R's components, counted from 1."""

    order: np.ndarray
    height: np.ndarray
    merge: np.ndarray


def shape_of(merges: Merges) -> Shape:
    """Describe merges of clusters that are named by their first objects, the left one first."""
    count = len(merges.heights) + 1
    shape = Shape(np.empty(count, np.int64), np.empty(count - 1), np.empty_like(merges.pairs))
    _chain(
        merges, np.arange(-1, -count - 1, -1), np.arange(count), np.empty(count, np.int64), shape
    )
    return shape


@kernel
def _chain(
    merges: Merges, node: np.ndarray, last: np.ndarray, joint: np.ndarray, shape: Shape
) -> None:
    """Each cluster has its `node` in `merge` and its `last` object.

    An object's `joint` is the step that put another cluster after it.
    """
    for step in range(len(merges.pairs)):
        left, right = merges.pairs[step, 0], merges.pairs[step, 1]
        shape.merge[step, 0], shape.merge[step, 1] = node[left], node[right]
        joint[last[left]] = step
        node[left], last[left] = step + 1, last[right]
    current, shape.order[0] = 0, 1
    for position in range(len(shape.height)):
        step = joint[current]
        current = merges.pairs[step, 1]
        shape.height[position], shape.order[position + 1] = merges.heights[step], current + 1


def gaps_closed(order: np.ndarray, merge: np.ndarray) -> list[int]:
    """Return the place in the banner's heights of each step of R's `merge`."""
    last = {-int(number): position for position, number in enumerate(order)}
    gaps = []
    for step, nodes in enumerate(np.asarray(merge).tolist(), 1):
        gap, last[step] = sorted(last[node] for node in nodes)
        gaps.append(gap)
    return gaps


def merges_of(order: np.ndarray, heights: np.ndarray) -> Merges:
    """Join neighbours in a banner from the lowest height up, the rightmost first on ties."""
    gaps = len(heights) - 1 - np.argsort(heights[::-1], kind="stable")
    pairs = np.empty((len(gaps), 2), np.int64)
    _join_runs(order, gaps, np.arange(len(order)), pairs)
    return Merges(pairs, heights[gaps])


@kernel
def _join_runs(
    order: np.ndarray, gaps: np.ndarray, other_end: np.ndarray, pairs: np.ndarray
) -> None:
    for step, gap in enumerate(gaps):
        first, last = other_end[gap], other_end[gap + 1]
        pairs[step, 0], pairs[step, 1] = order[first], order[gap + 1]
        other_end[first], other_end[last] = last, first


@kernel
def coefficient(height: np.ndarray) -> float:
    """Return the mean share of the banner's width that an object's bar covers."""
    width = total = 0.0
    for level in height:
        width = max(width, level)
    for position in range(len(height) + 1):
        above, below = height[max(position - 1, 0)], height[min(position, len(height) - 1)]
        total += 1 - min(above, below) / width
    return total / (len(height) + 1) if total == total else NAN
