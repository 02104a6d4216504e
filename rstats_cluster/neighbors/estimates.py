"""Distances summed in any order, which are faster, and the margins that make them safe to use.

In any order, a sum of p squares is within a relative (p + 3)·2⁻⁵³ of the truth, which is below
4e-6 for any p up to 3e10, plus less than 1e-310 lost to underflow. So where two
estimates differ by more than `SLACK` and `TINY`, R's own sums compare the same way.
"""

import numpy as np

from .._runtime.kernel import inline
from .._runtime.lanes import broadcast, lane, lane_sum, load

SLACK = 1 + 1e-5
TINY = 1e-300  # for squared distances
TINY_ROOT = 1e-150

_WIDTH = 8


@inline
def estimate(rows: np.ndarray, row: int, centers: np.ndarray, cluster: int) -> float:
    """Estimate the squared distance from a point to a centre."""
    columns = rows.shape[1]
    point, center, column, total = row * columns, cluster * columns, 0, 0.0
    if columns >= _WIDTH:
        totals = broadcast(0.0, _WIDTH)
        while column + _WIDTH <= columns:
            gaps = load(rows, point + column, _WIDTH) - load(centers, center + column, _WIDTH)
            totals += gaps * gaps
            column += _WIDTH
        total = lane_sum(totals)
    while column < columns:
        gap = lane(load(rows, point + column, 1) - load(centers, center + column, 1), 0)
        total += gap * gap
        column += 1
    return total
