"""Chooses the origins from which the screen's float32 copies are measured.

float32 cannot rank nearby centres from far away. So where the data lie in tight groups far apart,
each group has an origin of its own, which is the *home* of the points and centres nearest to it.
The choice affects only the speed.
"""

import math
from typing import NamedTuple

import numpy as np

from .._runtime.kernel import kernel, read_only
from ..distance.metrics import SQUARED_EUCLIDEAN
from ..distance.pairwise import pairwise
from .estimates import SLACK, TINY_ROOT, estimate
from .nearest_centers import nearest_centers

_LEAST_SCALED = 1e-130  # scaling up smaller data would magnify R's underflow too much
_FEWEST_SAMPLED, _MOST_SAMPLED, _ROWS_A_SAMPLED = 32, 256, 128
_SAMPLED_A_GROUP = 4  # on average, at least
_FAR_APART = 8  # times the radius of the groups


class Frame(NamedTuple):
    """A row is copied as ``(row − origins[home]) * scale``."""

    origins: np.ndarray
    scale: float
    moat: float  # scaled: no centre is this near to an origin that is not its home


def frame_for(rows: np.ndarray, k: int, largest: float) -> Frame:
    """No value of a row or of the `k` centres may be above `largest` in size."""
    count = min(max(len(rows) // _ROWS_A_SAMPLED, _FEWEST_SAMPLED), _MOST_SAMPLED)
    sample = read_only(rows[:: 1 + len(rows) // count])
    scale = 2.0 ** -math.frexp(2 * max(largest, _LEAST_SCALED))[1]
    leaders = np.zeros(1 + min(k, len(sample) // _SAMPLED_A_GROUP), np.int64)
    groups = _spread_out(sample, leaders, np.full(len(sample), np.inf))
    if groups == 1:
        return Frame(
            np.array([_middle(sample[:: len(sample) // _FEWEST_SAMPLED or 1])]), scale, math.inf
        )
    homes = nearest_centers(sample, sample[leaders[:groups]])[0]
    origins = np.array([_middle(sample[homes == home]) for home in range(groups)])
    apart = math.sqrt(pairwise(origins, SQUARED_EUCLIDEAN).min())
    return Frame(origins, scale, (apart / 2 / SLACK - TINY_ROOT) * scale)


def homes_of(rows: np.ndarray, frame: Frame) -> np.ndarray:
    if len(frame.origins) == 1:
        return np.zeros(len(rows), np.int8)
    return nearest_centers(rows, frame.origins)[0].astype(np.int8)


def _middle(rows: np.ndarray) -> np.ndarray:
    quarter = len(rows) // 4  # is left out at each end, so that outliers cannot drag the origin
    return np.sort(rows, axis=0)[quarter : len(rows) - quarter].mean(axis=0)


@kernel
def _spread_out(sample: np.ndarray, leaders: np.ndarray, nearest: np.ndarray) -> int:
    """Make each leader the row furthest from those before (Gonzalez, 1985).

    Return how many of them lead tight groups, or 1.
    """
    groups, apart = 1, 0.0
    for count in range(1, len(leaders)):
        radius = 0.0
        for row in range(len(sample)):
            nearest[row] = min(nearest[row], estimate(sample, row, sample, leaders[count - 1]))
            if nearest[row] > radius:
                leaders[count], radius = row, nearest[row]
        if 0 < radius * _FAR_APART**2 < apart:
            groups = count
        apart = radius
    return groups
