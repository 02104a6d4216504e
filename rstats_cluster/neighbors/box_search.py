"""Finds a cluster's nearest neighbour: rounded bounds rule out most, and exact sums decide.

Let u be the tree's `rounding`. Rounding two points a and b, which are d apart, moves them by at
most u(|a| + |b|) ≤ u(2|a| + d). So their rounded distance is under ``slack × (d + blur)``, where
the blur is 2u|a| plus what underflow loses, and the slack allows for one rounding a column and a
few more. A box is no further than any point in it, so the same holds for boxes.
"""

import math

import numpy as np

from .._runtime.kernel import inline, kernel, unsigned
from .._runtime.lane_sets import only
from .._runtime.lanes import (
    Lanes,
    bits,
    broadcast,
    load,
    lowest_bit,
    multiply_add,
    smallest,
    store,
    where,
    with_lane,
)
from ..distance.pairwise import PANEL
from .box_tree import BoxTree, Centres

NOBODY = -1

_MOST_LEVELS = 8


def search_work(centres: Centres) -> float:
    """Rough nanoseconds for a hard search. With many columns, it visits every leaf."""
    count, columns = centres.anchors.shape
    leaves = count / PANEL
    return 300 + 3 * columns * min(leaves, 4 * leaves ** (1 - 1 / columns))


def new_trail(tree: BoxTree) -> np.ndarray:
    """Return room for one thread's searches: at each level, the bounds of unvisited entries."""
    return np.empty((_MOST_LEVELS, PANEL), tree.lows.dtype)


@inline
def difference(centres: Centres, a: int, b: int, column: int) -> float:
    first, second = (unsigned(a), unsigned(column)), (unsigned(b), unsigned(column))
    anchors, offsets = centres.anchors, centres.offsets
    return (anchors[first] - anchors[second]) + (offsets[first] - offsets[second])


@inline
def _squared_height(centres: Centres, a: int, b: int) -> float:
    """Between two points of weight 1, this has the bits of the sum in `dist`."""
    total = 0.0
    for column in range(centres.anchors.shape[1]):
        gap = difference(centres, a, b, column)
        total += gap * gap
    return total * (2 / (1 / centres.weights[a] + 1 / centres.weights[b]))


@kernel
def nearest(
    tree: BoxTree,
    centres: Centres,
    cluster: int,
    last_skipped: float,
    floor: float,
    ceiling: float,
    trail: np.ndarray,
) -> tuple[int, float]:
    """Return the nearest cluster and the squared height to it, or else NOBODY and `ceiling`.

    Tags from the cluster's own to `last_skipped` are passed over. The caller knows that nothing
    is nearer than `floor`, and wants nothing as far as `ceiling`.
    """
    own = tree.first_leaf * PANEL + cluster
    slack = math.exp((len(tree.origin) + 16) * tree.rounding)
    length = 0.0
    for column in range(len(tree.origin)):
        length += np.float64(_coordinate(tree, own, column)) ** 2
    blur = (2 * tree.rounding * math.sqrt(length) + tree.underflow) / math.sqrt(tree.lightness[own])

    found, best = NOBODY, ceiling
    limit = _limit(tree, best, slack, blur)
    panel = level = 0
    entering = True
    while level >= 0 and best > floor:
        if entering:
            bounds = _lower_bounds(tree, own, panel)
            if bits(bounds < limit):
                before = load(tree.first_tags, panel * PANEL, PANEL) < centres.tags[cluster]
                after = load(tree.last_tags, panel * PANEL, PANEL) > last_skipped
                bounds = where(before | after, bounds, np.inf)
        else:
            bounds = load(trail, level * PANEL, PANEL)
        hopeful = bits(bounds < limit)
        if hopeful:
            place = lowest_bit(bits(bounds == smallest(bounds)))
            if panel < tree.first_leaf:
                store(trail, level * PANEL, with_lane(bounds, place, np.inf))
                panel, level, entering = panel * PANEL + place + 1, level + 1, True
                continue
            while hopeful:
                other = (panel - tree.first_leaf) * PANEL + place
                height = _squared_height(centres, cluster, other)
                if height < best:
                    found, best = other, height
                    limit = _limit(tree, best, slack, blur)
                hopeful &= bits(bounds < limit) & ~only(place)
                place = lowest_bit(hopeful)
        panel, level, entering = (panel - 1) // PANEL, level - 1, False
    return found, best


@inline
def _limit(tree: BoxTree, squared_height: float, slack: float, blur: float) -> float:
    """Return what the lower bound of any cluster within this height stays under."""
    distance = math.sqrt(squared_height / (2 * tree.least_weight)) * tree.scale
    return (slack * (distance + blur)) ** 2


@inline
def _coordinate(tree: BoxTree, entry: int, column: int) -> float:
    return tree.lows[unsigned(entry // PANEL), unsigned(column), unsigned(entry % PANEL)]


@inline
def _lower_bounds(tree: BoxTree, own: int, panel: int) -> Lanes:
    """Return squared distances over the sum of both lightnesses, which ranks as heights do."""
    columns = len(tree.origin)
    start = panel * columns * PANEL
    total = broadcast(tree.lows.dtype.type(0), PANEL)
    if panel < tree.first_leaf:
        for column in range(columns):
            value = _coordinate(tree, own, column)
            below = load(tree.lows, start + column * PANEL, PANEL) - value
            above = value - load(tree.highs, start + column * PANEL, PANEL)
            gap = where(below > above, below, above)
            gap = where(gap > 0, gap, 0)
            total = multiply_add(gap, gap, total)
    else:
        for column in range(columns):
            gap = load(tree.lows, start + column * PANEL, PANEL) - _coordinate(tree, own, column)
            total = multiply_add(gap, gap, total)
    return total / (load(tree.lightness, panel * PANEL, PANEL) + tree.lightness[own])
