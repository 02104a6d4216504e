"""vegan's distances between communities, each a formula in the same few sums.

x is the later row and y the earlier, which decides some last bits. The compiler drops the sums
that a formula does not use.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from .._rbase.missing import NAN
from .._runtime.kernel import inline
from .._runtime.lanes import Lanes, broadcast, sqrt, where
from .metrics import Metric
from .pairwise import PANEL

# The parameters: whether the data have any NA, and the distance below which all become 0.
_HAS_NA, _FLOOR = 0, 1


class Sums(NamedTuple):
    """Over the columns in which neither row has NA."""

    columns: Lanes
    x: Lanes
    y: Lanes
    both: Lanes  # x + y
    differences: Lanes  # |x − y|
    squared_differences: Lanes
    minima: Lanes
    xy: Lanes
    xx: Lanes
    yy: Lanes
    roots: Lanes  # √xy
    x_pairs: Lanes  # x(x − 1)
    y_pairs: Lanes
    occupied: Lanes  # columns that are not 0 in both
    relative_differences: Lanes  # |x − y| / (|x| + |y|)


@inline
def _no_sums(z: Lanes) -> Sums:
    return Sums(z, z, z, z, z, z, z, z, z, z, z, z, z, z, z)


@inline
def _shared(a: float, x: Lanes, parameters: np.ndarray, column: int) -> Any:
    """Two zeros add nothing to any sum, so they stand in where either row has NA."""
    y, counted = broadcast(a, PANEL), broadcast(1.0, PANEL)
    if parameters[_HAS_NA]:
        usable = (x == x) & (y == y)
        x, y, counted = where(usable, x, 0.0), where(usable, y, 0.0), where(usable, 1.0, 0.0)
    return (x, y, counted), 1.0


@inline
def _add(s: Sums, values: tuple[Lanes, Lanes, Lanes]) -> Sums:
    x, y, counted = values
    size = abs(x) + abs(y)
    return Sums(
        s.columns + counted,
        s.x + x,
        s.y + y,
        s.both + (x + y),
        s.differences + abs(x - y),
        s.squared_differences + (x - y) * (x - y),
        s.minima + where(x < y, x, y),
        s.xy + x * y,
        s.xx + x * x,
        s.yy + y * y,
        s.roots + sqrt(x * y),
        s.x_pairs + x * (x - 1),
        s.y_pairs + y * (y - 1),
        s.occupied + where(size > 0, 1.0, 0.0),
        s.relative_differences + where(size > 0, abs(x - y) / size, 0.0),
    )


# A formula returns the distance, and a number that must be positive or else the distance is NA.


@inline
def _manhattan(s: Sums) -> tuple[Lanes, Lanes]:
    return s.differences, s.columns


@inline
def _euclidean(s: Sums) -> tuple[Lanes, Lanes]:
    return sqrt(s.squared_differences), s.columns


@inline
def _gower(s: Sums) -> tuple[Lanes, Lanes]:
    return s.differences / s.columns, s.columns


@inline
def _canberra(s: Sums) -> tuple[Lanes, Lanes]:
    return s.relative_differences / s.occupied, s.occupied


@inline
def _bray(s: Sums) -> tuple[Lanes, Lanes]:
    return s.differences / s.both, s.columns


@inline
def _jaccard(s: Sums) -> tuple[Lanes, Lanes]:
    bray = s.differences / s.both
    return 2 * bray / (1 + bray), s.columns


@inline
def _kulczynski(s: Sums) -> tuple[Lanes, Lanes]:
    return 1 - s.minima / s.x / 2 - s.minima / s.y / 2, s.columns


@inline
def _horn(s: Sums) -> tuple[Lanes, Lanes]:
    return 1 - 2 * s.xy / (s.xx / s.x / s.x + s.yy / s.y / s.y) / s.x / s.y, s.columns


@inline
def _morisita(s: Sums) -> tuple[Lanes, Lanes]:
    dominance = s.x_pairs / s.x / (s.x - 1) + s.y_pairs / s.y / (s.y - 1)
    return where(s.xy <= 0, 1.0, 1 - 2 * s.xy / dominance / s.x / s.y), s.columns


@inline
def _chord_of(products: Lanes, squared_lengths: Lanes) -> tuple[Lanes, Lanes]:
    square = 2 * (1 - products / sqrt(squared_lengths))
    return sqrt(where(square < 0, 0.0, square)), squared_lengths


@inline
def _chord(s: Sums) -> tuple[Lanes, Lanes]:
    return _chord_of(s.xy, s.xx * s.yy)


@inline
def _hellinger(s: Sums) -> tuple[Lanes, Lanes]:
    return _chord_of(s.roots, s.x * s.y)


def _metric(formula: Callable[[Sums], tuple[Lanes, Lanes]], cost: float = 0.1) -> Metric:
    @inline
    def finish(sums: Sums, used: float, columns: float, parameters: np.ndarray) -> Lanes:
        distance, support = formula(sums)
        distance = where(distance < parameters[_FLOOR], 0.0, distance)
        return where(support > 0, where(distance == distance, distance, NAN), np.nan)

    return Metric(_shared, _add, finish, cost, finish_cost=1, start=_no_sums)


COMMUNITY_METRICS = {
    "manhattan": _metric(_manhattan),
    "euclidean": _metric(_euclidean),
    "gower": _metric(_gower),
    "canberra": _metric(_canberra, 0.3),
    "bray": _metric(_bray),
    "jaccard": _metric(_jaccard),
    "kulczynski": _metric(_kulczynski),
    "horn": _metric(_horn),
    "morisita": _metric(_morisita),
    "chord": _metric(_chord),
    "hellinger": _metric(_hellinger, 0.4),
}
