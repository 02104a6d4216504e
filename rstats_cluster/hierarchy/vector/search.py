"""Finds a cluster's nearest neighbour: float32 bounds rule out the rest, and float64 decides.

With u = 2⁻²⁴, rounding two points a and b, which are d apart, moves them by at most
u(|a| + |b|) ≤ u(2|a| + d). Since (x + y)² ≤ (1 + 2⁻⁸)x² + (1 + 2⁸)y², their squared distance in
float32 is under ``slack × (d² + 2⁻³⁷|a|²)``, where the slack is 1 + 2⁻⁸ with room for one rounding
a column and a few more. Underflow loses less than `_UNDERFLOW`. A box is no further than any
point in it, so the same holds for boxes.
"""

import math

import numpy as np

from ..._runtime.kernel import inline, kernel, unsigned
from ..._runtime.lanes import (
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
from ...distance.pairwise import PANEL
from .box_tree import BoxTree, Centres

NOBODY = -1

_UNDERFLOW = 2.0**-100
_MOST_LEVELS = 8


def search_work(centres: Centres) -> float:
    """Rough nanoseconds for a search in which the boxes rule out nothing."""
    return 200 + centres.anchors.size / 10


def new_trail() -> np.ndarray:
    """Return room for one thread's searches: at each level, the bounds of unvisited entries."""
    return np.empty((_MOST_LEVELS, PANEL), np.float32)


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
    slack = (1 + 2.0**-8) * math.exp((len(tree.origin) + 16) * 2.0**-23)
    length = 0.0
    for column in range(len(tree.origin)):
        length += _coordinate(tree, own, column) * _coordinate(tree, own, column)
    error = slack * 2.0**-37 * length + _UNDERFLOW

    found, best = NOBODY, ceiling
    limit = _in_tree_units(tree, best) * slack
    panel = level = 0
    entering = True
    while level >= 0 and best > floor:
        if entering:
            bounds = _lower_bounds(tree, own, panel, error)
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
                store(trail, level * PANEL, with_lane(bounds, place, np.float32(np.inf)))
                panel, level, entering = panel * PANEL + place + 1, level + 1, True
                continue
            while hopeful:
                other = (panel - tree.first_leaf) * PANEL + place
                height = _squared_height(centres, cluster, other)
                if height < best:
                    found, best = other, height
                    limit = _in_tree_units(tree, best) * slack
                hopeful &= bits(bounds < limit) & ~(1 << place)
                place = lowest_bit(hopeful)
        panel, level, entering = (panel - 1) // PANEL, level - 1, False
    return found, best


@inline
def _in_tree_units(tree: BoxTree, squared_height: float) -> float:
    return squared_height / (2 * tree.least_weight) * tree.scale * tree.scale


@inline
def _coordinate(tree: BoxTree, entry: int, column: int) -> float:
    return tree.lows[unsigned(entry // PANEL), unsigned(column), unsigned(entry % PANEL)]


@inline
def _lower_bounds(tree: BoxTree, own: int, panel: int, error: float) -> Lanes:
    columns = len(tree.origin)
    start = panel * columns * PANEL
    total = broadcast(np.float32(0), PANEL)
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
    return (total - error) / (load(tree.lightness, panel * PANEL, PANEL) + tree.lightness[own])
