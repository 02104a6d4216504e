"""The state of an agglomeration, and `hclust`'s rule for which clusters merge next.

A cluster is named by its lowest member. It remembers a *partner*: its nearest cluster with a
higher name, the lowest on ties. R searches again when the partner merges, and otherwise switches
only to a strictly nearer cluster, so that a tie can leave an older, higher partner in place.

Searching at once takes cubic time on chains. Here the partner is marked unknown instead, and its
old distance stays as a lower bound. The search waits until that bound is the smallest, or until
a tie could arise that a later search would break differently from R. None is needed while the
merged partner stays nearer than a bound for all the others.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from .._rbase.condensed import row_origins
from .._runtime.kernel import inline, kernel, signed
from .._runtime.lanes import bits, load, lowest_bit, smallest, where
from .linkages import Parameters

UNKNOWN = -1

WIDTH = 16


class Clusters(NamedTuple):
    distances: np.ndarray  # condensed, and updated in place
    origins: np.ndarray  # the distance between a < b is at ``origins[a] + b``
    sizes: np.ndarray
    parameters: Parameters  # of the linkage
    penalty: np.ndarray  # 0 while a cluster lives, then infinity, which hides it from searches
    partner: np.ndarray
    nearest: np.ndarray  # the distance to the partner, or a lower bound if that is unknown
    others: np.ndarray  # a lower bound for the distances to all but the partner
    outranked: np.ndarray  # whether a lower name may be tied with the partner


class TieRule(NamedTuple):
    """The compiled steps of an agglomeration that depend on how ties are broken."""

    find_partners: Callable[..., None]
    next_to_merge: Callable[..., int]
    review_partner: Callable[..., None]
    highest_wins: bool  # among equally near partners


def singletons(distances: np.ndarray, sizes: np.ndarray, parameters: Parameters) -> Clusters:
    count = len(sizes)
    return Clusters(
        distances,
        row_origins(count),
        sizes,
        parameters,
        penalty=np.zeros(count),
        partner=np.empty(count, np.int64),
        nearest=np.full(count, -np.inf),
        others=np.empty(count),
        outranked=np.empty(count, bool),
    )


@inline
def first_minimum(
    values: np.ndarray, origin: int, penalty: np.ndarray, start: int, floor: float
) -> tuple[int, float]:
    """Find the live name from `start` on with the least ``values[origin + name]``.

    The search ends early at `floor`, below which no value lies.
    """
    name, least = UNKNOWN, np.inf
    while start + WIDTH <= len(penalty):
        candidates = load(values, origin + start, WIDTH) + load(penalty, start, WIDTH)
        if bits(candidates < least):
            least = smallest(where(candidates < least, candidates, least))
            name = start + lowest_bit(bits(candidates == least))
            if least <= floor:
                return name, least
        start += WIDTH
    while start < len(penalty):
        if values[origin + start] + penalty[start] < least:
            name, least = start, values[origin + start]
        start += 1
    return name, least


@inline
def set_partner(clusters: Clusters, name: int, partner: int, distance: float) -> None:
    clusters.partner[name] = partner
    clusters.nearest[name] = clusters.others[name] = distance
    clusters.outranked[name] = False


def searches(minimum: Callable[..., tuple[int, float]]) -> tuple[Any, Any]:
    """Build `find_partners` and `next_to_merge`, which break ties as `minimum` does."""

    @kernel
    def find_partners(clusters: Clusters, start: int, stop: int) -> None:
        for name in range(start, stop):
            partner, distance = minimum(
                clusters.distances,
                clusters.origins[name],
                clusters.penalty,
                name + 1,
                clusters.nearest[name],
            )
            set_partner(clusters, name, partner, distance)

    @inline
    def next_to_merge(clusters: Clusters) -> int:
        """Return the name with the nearest partner, or UNKNOWN if no distance is finite."""
        least = -np.inf
        while True:
            name, least = minimum(clusters.nearest, signed(0), clusters.penalty, signed(0), least)
            if name == UNKNOWN or clusters.partner[name] != UNKNOWN:
                return name
            find_partners(clusters, name, name + 1)

    return find_partners, next_to_merge


_find_partners, _next_to_merge = searches(first_minimum)


@inline
def _review_partner(
    clusters: Clusters, name: int, a: int, b: int, to_a: float, to_b: float, to_union: float
) -> None:
    """Apply R's rule to a cluster below `a`, before its distance to the union is stored."""
    partner = clusters.partner[name]
    may_tie = (partner == UNKNOWN) & (to_union < to_a) & (to_union <= to_b)
    if not ((to_union <= clusters.others[name]) | (partner == a) | (partner == b) | may_tie):
        return
    if may_tie and to_union >= clusters.nearest[name]:
        _find_partners(clusters, name, name + 1)
        partner = clusters.partner[name]
        if partner in (a, b):
            clusters.others[name] = _nearest_besides(clusters, name, a, b)

    nearest, others = clusters.nearest[name], clusters.others[name]
    if partner in (a, b):
        if to_union < others or (to_union == nearest and not clusters.outranked[name]):
            set_partner(clusters, name, a, to_union)
            clusters.others[name] = others
        else:
            set_partner(clusters, name, UNKNOWN, others)
    elif to_union < nearest:
        set_partner(clusters, name, a, to_union)
        clusters.others[name] = nearest
    else:
        clusters.others[name] = min(others, to_union)
        clusters.outranked[name] |= to_union == nearest and a < partner


@inline
def _nearest_besides(clusters: Clusters, name: int, a: int, b: int) -> float:
    """The distances to `a` and `b` have been read for the last time, so they can be hidden."""
    origin = clusters.origins[name]
    clusters.distances[origin + a] = clusters.distances[origin + b] = np.inf
    floor = clusters.nearest[name]
    return first_minimum(clusters.distances, origin, clusters.penalty, name + 1, floor)[1]


LOWEST_NAMES = TieRule(_find_partners, _next_to_merge, _review_partner, highest_wins=False)
