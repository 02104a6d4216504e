"""The state of an agglomeration, and `hclust`'s rule for which clusters merge next.

A cluster is named by its lowest member. It remembers a *partner*: its nearest cluster with a
higher name, the lowest on ties. R searches again when the partner merges, and otherwise switches
only to a strictly nearer cluster, so that a tie can leave an older, higher partner in place.

Searching at once takes cubic time on chains. So each cluster also has a *rival*, a name and a
distance: all but the partner are farther, or as far and named no lower. A merged partner that
still beats the rival needs no search. Otherwise the partner is marked unknown, and the search
waits until the rival's distance is the smallest of all, or until a tie could arise that a later
search would break differently from R.

On a chain that could be at every merge, but the next merge then takes the union away again. So a
partner can also be *deferred*: unknown, and not the latest union unless that is strictly nearest.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ..._runtime.kernel import inline, signed
from ..._runtime.lane_sets import each_lane
from ..._runtime.lanes import Lanes, bits, load, store_where, where
from ..linkages import Parameters
from ..minima import BLOCK, UNKNOWN, Minimum, first_minimum

PADDING = 64  # names after the last, so that a vector can start at any name
DEFERRED = UNKNOWN - 1  # so neither is a name, and both are negative


class LiveClusters(NamedTuple):
    name_count: int  # living or dead
    distances: np.ndarray  # condensed, and updated in place
    parameters: Parameters  # of the linkage
    # The distance between a < b is at ``origins[a] + b``. Blocks also read and write there for
    # dead and padding names, so those too must lead into the matrix as first allocated.
    origins: np.ndarray
    sizes: np.ndarray
    penalty: np.ndarray  # 0 while a cluster lives, then infinity, which hides it from searches
    partner: np.ndarray
    nearest: np.ndarray  # the distance to the partner, or to the rival if that is unknown
    rival: np.ndarray
    to_rival: np.ndarray
    latest: np.ndarray  # one name: that of the last union
    work_done: np.ndarray  # one rough count of nanoseconds, since searches can outweigh merges


class TieRule(NamedTuple):
    """The compiled steps of an agglomeration that depend on how ties are broken."""

    next_to_merge: Callable[..., int]
    review_partners: Callable[..., None]
    settle: Callable[..., None]  # gives a new cluster its partner, from the first of its nearest


def singletons(
    distances: np.ndarray, sizes: np.ndarray, parameters: Parameters = ()
) -> LiveClusters:
    """Return clusters that are yet to be given their first partners."""
    count = len(sizes)
    length = count + PADDING
    clusters = LiveClusters(
        count,
        distances,
        parameters,
        origins=np.zeros(length, np.int64),
        sizes=np.zeros(length),
        penalty=np.zeros(length),
        partner=np.zeros(length, np.int32),
        nearest=np.zeros(length),
        rival=np.zeros(length, np.int32),
        to_rival=np.zeros(length),
        latest=np.zeros(1, np.int64),
        work_done=np.zeros(1, np.int64),
    )
    clusters.sizes[:count] = sizes
    return clusters


@inline
def set_partner(clusters: LiveClusters, name: int, minimum: Minimum) -> None:
    partner, nearest, to_rival = minimum
    clusters.partner[name], clusters.nearest[name] = partner, nearest
    # A search does not name the runner-up, so the rival's name is only a bound.
    clusters.rival[name] = partner if to_rival == nearest else name
    clusters.to_rival[name] = to_rival


@inline
def forget_partner(clusters: LiveClusters, first: int, among: Lanes, dead: int) -> None:
    """Leave those of a block whose partner is `dead` with only their rivals."""
    orphaned = among & (load(clusters.partner, first, BLOCK) == dead)
    if bits(orphaned):
        store_where(clusters.partner, first, orphaned, UNKNOWN)
        store_where(clusters.nearest, first, orphaned, load(clusters.to_rival, first, BLOCK))


@inline
def _pass_over_partner(clusters: LiveClusters, name: int) -> None:
    """Take the next name that is as near, which must exist. The partner stays on as the rival."""
    origin, other = clusters.origins[name], clusters.partner[name] + 1
    while clusters.distances[origin + other] + clusters.penalty[other] != clusters.nearest[name]:
        other += 1
    clusters.partner[name] = other


def searches(minimum: Callable[..., Minimum]) -> tuple[Any, Any]:
    """Build `find_partner` and `next_to_merge`, which break ties as `minimum` does."""

    @inline
    def find_partner(clusters: LiveClusters, name: int) -> None:
        origin, floor = clusters.origins[name], clusters.nearest[name]
        found = minimum(
            clusters.distances, origin, clusters.penalty, name + 1, clusters.name_count, floor
        )
        deferred = clusters.partner[name] == DEFERRED
        set_partner(clusters, name, found)
        if deferred and found[0] == clusters.latest[0] and found[1] == found[2]:
            _pass_over_partner(clusters, name)
        clusters.work_done[0] += clusters.name_count // 2

    @inline
    def next_to_merge(clusters: LiveClusters) -> int:
        """Return the name with the nearest partner, or UNKNOWN if no distance is finite."""
        zero, least = signed(0), -np.inf
        while True:
            name, least, _ = minimum(
                clusters.nearest, zero, clusters.penalty, zero, clusters.name_count, least
            )
            if name == UNKNOWN or clusters.partner[name] >= 0:
                return name
            find_partner(clusters, name)

    return find_partner, next_to_merge


_find_partner, _nearest_pair = searches(first_minimum)


@inline
def _next_to_merge(clusters: LiveClusters) -> int:
    """Deferred searches are made now, unless the latest union is about to merge again."""
    a, latest = _nearest_pair(clusters), clusters.latest[0]
    if a != latest and clusters.partner[a] != latest:
        for first in range(0, latest, PADDING):
            for lane in each_lane(bits(load(clusters.partner, first, PADDING) == DEFERRED)):
                if clusters.penalty[first + lane] == 0:
                    _recover_partner(clusters, first + lane)
    return a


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
    """Apply R's rule to a block of clusters below `a`, before their new distances are stored."""
    partner, to_rival = load(clusters.partner, first, BLOCK), load(clusters.to_rival, first, BLOCK)
    # The union can tie with a higher partner only by coming nearer than `a` was.
    may_tie = (partner < 0) & (to_union < to_a) & (to_union <= to_b)
    involved = (partner == a) | (partner == b) | (partner == DEFERRED)
    if not bits(live & ((to_union <= to_rival) | involved | may_tie)):
        return
    # Who would win that tie is known if the union is strictly nearer than both of its parts.
    defers = may_tie & (to_union < to_b) & (to_union > to_rival)
    may_tie |= (partner == DEFERRED) & (to_union == to_a) & (to_union <= to_b)
    for lane in each_lane(bits(live & may_tie & ~defers & (to_union >= to_rival))):
        _recover_partner(clusters, first + lane)

    partner, nearest = load(clusters.partner, first, BLOCK), load(clusters.nearest, first, BLOCK)
    rival, to_rival = load(clusters.rival, first, BLOCK), load(clusters.to_rival, first, BLOCK)
    merged = live & ((partner == a) | (partner == b))
    beats_rival = live & ((to_union < to_rival) | ((to_union == to_rival) & (rival >= a)))
    wins = beats_rival & (merged | (to_union < nearest))
    unknown = where(defers, DEFERRED, UNKNOWN)
    store_where(
        clusters.partner, first, wins | merged | (live & (partner < 0)), where(wins, a, unknown)
    )
    store_where(clusters.nearest, first, wins | merged, where(wins, to_union, to_rival))
    # A partner that the union displaces becomes the rival, unless a lower name may tie with it.
    displaced = where((partner >= 0) & ((nearest < to_rival) | (partner < rival)), partner, rival)
    store_where(clusters.rival, first, beats_rival & ~merged, where(wins, displaced, a))
    store_where(clusters.to_rival, first, beats_rival & ~merged, where(wins, nearest, to_union))


@inline
def _recover_partner(clusters: LiveClusters, name: int) -> None:
    """A rival that is still as near as it was takes the unknown partner's place."""
    rival = clusters.rival[name]
    alive = rival > name and clusters.penalty[rival] == 0
    if alive and clusters.distances[clusters.origins[name] + rival] == clusters.nearest[name]:
        clusters.partner[name] = rival
    else:
        _find_partner(clusters, name)


@inline
def _settle(clusters: LiveClusters, name: int, minimum: Minimum) -> None:
    set_partner(clusters, name, minimum)
    clusters.latest[0] = name


LOWEST_NAMES = TieRule(_next_to_merge, _review_partners, _settle)
