"""Orders points as the leaves of a k-d tree, so that runs of 32, 32², … lie close together."""

from functools import partial

import numpy as np

from .._runtime.kernel import inline, kernel, read_only, unsigned
from .._runtime.threads import run_slices
from ..distance.pairwise import PANEL

_SAMPLE = 64  # enough points to tell which column varies most


def kd_order(points: np.ndarray) -> np.ndarray:
    """Halve every run of points along its widest column, until each run fits a panel."""
    count, points = len(points), read_only(points)
    order, keys = np.arange(count), np.empty(count)
    width = PANEL << ((count - 1) // PANEL).bit_length()
    while width > PANEL:
        halve = partial(_halve_runs, points, order, keys, width)
        run_slices(halve, -(-count // width), 15 * count, None)
        width //= 2
    return order


@kernel
def _halve_runs(
    points: np.ndarray, order: np.ndarray, keys: np.ndarray, width: int, start: int, stop: int
) -> None:
    for first in range(start * width, stop * width, width):
        middle, end = first + width // 2, min(first + width, len(order))
        if middle < end:
            column = _widest_column(points, order, first, end)
            for place in range(first, end):
                keys[place] = points[order[place], column]
            _select(keys, order, first, middle, end)


@inline
def _widest_column(points: np.ndarray, order: np.ndarray, first: int, end: int) -> int:
    widest, most = 0, 0.0
    for column in range(points.shape[1]):
        total = squares = taken = 0.0
        for place in range(first, end, 1 + (end - first - 1) // _SAMPLE):
            value = points[order[place], column] - points[order[first], column]
            total, squares, taken = total + value, squares + value * value, taken + 1
        spread = squares - total / taken * total
        if spread > most:
            widest, most = column, spread
    return widest


@inline
def _select(keys: np.ndarray, order: np.ndarray, low: int, target: int, end: int) -> None:
    """Move the smallest keys before `target`, by quickselect."""
    draw = 1
    while low < target < end:
        draw = draw * 48271 % 2147483647  # scattered pivots keep patterned data from being slow
        pivot = keys[low + draw % (end - low)]
        cut = _partition(keys, order, low, end, pivot)
        if cut == low:  # the pivot is the least key: set all its equals aside
            low = _partition(keys, order, low, end, np.nextafter(pivot, np.inf))
        elif cut <= target:
            low = cut
        else:
            end = cut


@inline
def _partition(keys: np.ndarray, order: np.ndarray, low: int, end: int, pivot: float) -> int:
    """Move the keys below `pivot` to the front, without branching, and say where they end."""
    for place in range(low, end):
        left, right = unsigned(low), unsigned(place)
        key = keys[right]
        keys[left], keys[right] = key, keys[left]
        order[left], order[right] = order[right], order[left]
        low += key < pivot
    return low
