"""Hoare's FIND (Algorithm 65, 1961), whose order of values decides a trimmed mean's last bit."""

import numpy as np

from ..._runtime.kernel import kernel


def middle_values(values: np.ndarray, dropped: int) -> np.ndarray:
    """Drop this many of the smallest and of the largest, in the order of R's partial sort."""
    values, last = np.array(values), len(values) - 1 - dropped
    _find(values, dropped)
    if last > dropped:
        _find(values[dropped + 1 :], last - dropped - 1)
    return values[dropped : last + 1]


@kernel
def _find(values: np.ndarray, rank: int) -> None:
    """Bring the value of this rank to its place, with none larger before it nor smaller after."""
    left, right = 0, len(values) - 1
    while left < right:
        pivot, i, j = values[rank], left, right
        while i <= j:
            while values[i] < pivot:
                i += 1
            while pivot < values[j]:
                j -= 1
            if i <= j:
                values[i], values[j] = values[j], values[i]
                i, j = i + 1, j - 1
        if j < rank:
            left = i
        if rank < i:
            right = j
