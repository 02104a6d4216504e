"""`agnes`'s rule among equally near pairs a < b: the highest a merges, with the highest b."""

import numpy as np

from ..._runtime.kernel import inline
from ..._runtime.lanes import Lanes, bits, load, store_where, where
from ..agglomeration.partners import LiveClusters, TieRule, searches, set_partner
from ..minima import BLOCK, UNKNOWN, Minimum, first_minimum


def forget_tied_partners(clusters: LiveClusters) -> None:
    """The first partners are the lowest on ties, so those must be searched for again."""
    clusters.partner[clusters.nearest == clusters.to_rival] = UNKNOWN


@inline
def _last_minimum(
    values: np.ndarray, origin: int, penalty: np.ndarray, start: int, stop: int, floor: float
) -> Minimum:
    first, least, others = first_minimum(values, origin, penalty, start, stop, floor)
    if first == UNKNOWN or least < others:
        return first, least, others
    block = stop - BLOCK
    while block > first and not bits(
        load(values, origin + block, BLOCK) + load(penalty, block, BLOCK) == least
    ):
        block -= BLOCK
    name = block + BLOCK - 1
    while name > first and values[origin + name] + penalty[name] != least:
        name -= 1
    return name, least, others


@inline
def _review_partners(
    clusters: LiveClusters,
    first: int,
    live: Lanes,
    a: int,
    b: int,
    to_a: Lanes,
    to_b: Lanes,
    to_union: Lanes,
) -> None:
    """Keep the partners of a block of clusters below `a` right, or else mark them unknown."""
    partner, to_rival = load(clusters.partner, first, BLOCK), load(clusters.to_rival, first, BLOCK)
    merged = live & ((partner == a) | (partner == b))
    near = live & (to_union <= to_rival)
    if not bits(merged | near):
        return
    nearest = load(clusters.nearest, first, BLOCK)
    bound = where(merged, to_rival, nearest)  # of all but the union
    outranks = (to_union == nearest) & (partner != UNKNOWN) & (partner <= a)
    wins = near & ((to_union < bound) | outranks)
    store_where(clusters.partner, first, wins | merged, where(wins, a, UNKNOWN))
    store_where(clusters.nearest, first, wins | merged, where(wins, to_union, to_rival))
    store_where(clusters.to_rival, first, near, where(wins, bound, to_union))


@inline
def _settle(clusters: LiveClusters, name: int, minimum: Minimum) -> None:
    """The first of the nearest is the partner only if no other ties with it."""
    partner, nearest, to_rival = minimum
    set_partner(clusters, name, (partner if nearest < to_rival else UNKNOWN, nearest, to_rival))


_, _next_to_merge = searches(_last_minimum)

HIGHEST_NAMES = TieRule(_next_to_merge, _review_partners, _settle)
