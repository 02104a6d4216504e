"""Merges the two nearest clusters until one is left.

A merge reads two columns of the matrix, one cache miss a cluster, so the time goes on waiting for
memory. Prefetching overlaps the misses, and threads overlap more: the clusters are dealt into
*shares*, each of which any thread can claim and update. The caller never waits for a thread that
has not started, so a busy machine slows it no further than to working alone.
"""

import functools
import time
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from .._runtime.atomics import claim, observe, publish
from .._runtime.kernel import inline, kernel, signed, unsigned
from .._runtime.lanes import prefetch
from .._runtime.options import settings
from .._runtime.progress import Progress
from .._runtime.threads import SLICE_WORK, helped_by, run_slices
from .linkages import Parameters
from .partners import LOWEST_NAMES, UNKNOWN, Clusters, TieRule, set_partner, singletons

_SMALLEST_SHARE = 600  # with fewer clusters each, threads spend more on meeting than they save
_DEAL = 64  # consecutive names that go to one share, so that shares write to different cache lines
_AHEAD = 64  # how many clusters ahead to prefetch
_PATIENCE = 200_000  # how often an idle thread looks for work before it gives up its core

# Each share has a row of the `board`, with these fields on separate cache lines.
_POSTED, _A, _B = 0, 1, 2
_CLAIMED = 16
_FINISHED, _COUNT, _PARTNER = 32, 33, 34
_FIELDS = 48


class Shares(NamedTuple):
    live: np.ndarray  # each share's live names in order, padded with a name above them all
    board: np.ndarray


class Merges(NamedTuple):
    """At each step, the two names that merged, lower first, and their distance."""

    pairs: np.ndarray
    heights: np.ndarray


def agglomerate(
    distances: np.ndarray,
    sizes: np.ndarray,
    linkage: Callable[..., float],
    parameters: Parameters = (),
    ties: TieRule = LOWEST_NAMES,
    label: str = "hclust",
) -> Merges:
    """Build the tree, overwriting `distances` and `sizes`.

    If the linkage leaves no finite distance, the remaining heights are NaN.
    """
    count = len(sizes)
    clusters = singletons(distances, sizes, parameters)
    run_slices(functools.partial(ties.find_partners, clusters), count, len(distances) / 3, label)
    shares = _deal(count, max(1, min(settings.threads, count // _SMALLEST_SHARE)))
    merges = Merges(np.empty((count - 1, 2), np.int64), np.full(count - 1, np.nan))
    merge, assist = _kernels(linkage, ties)
    steps = max(1, SLICE_WORK // (10 * count))
    if len(shares.live) == 1 and steps >= count:
        merge(clusters, shares, merges, 0, count - 1)
        return merges

    unassisted = list(range(1, len(shares.live)))
    stopped: list[bool] = []

    def assist_until_stopped() -> None:
        share = unassisted.pop()
        while not stopped:
            assist(clusters, shares, share)
            time.sleep(1e-5)

    with (
        Progress(label, count**2) as progress,
        helped_by(assist_until_stopped, len(unassisted), stop=lambda: stopped.append(True)),
    ):
        for start in range(0, count - 1, steps):
            progress.reach(count**2 - (count - start) ** 2)
            merge(clusters, shares, merges, start, min(start + steps, count - 1))
    return merges


def _deal(count: int, share_count: int) -> Shares:
    shares = Shares(
        np.full((share_count, count + _AHEAD + 1), count, np.uint32),
        np.zeros((share_count, _FIELDS), np.int64),
    )
    names = np.arange(count)
    for share in range(share_count):
        own = names if share_count == 1 else names[names // _DEAL % share_count == share]
        shares.live[share, : len(own)] = own
        shares.board[share, _COUNT] = len(own)
    return shares


@functools.cache
def _kernels(linkage: Callable[..., float], ties: TieRule) -> tuple[Any, Any]:
    _, next_to_merge, review_partner, highest_wins = ties

    @kernel
    def update(clusters: Clusters, shares: Shares, share: int, step: int) -> None:
        """Claim a share and bring it up to date with the posted merge of `b` into `a`."""
        if not claim(shares.board, share * _FIELDS + _CLAIMED, step):
            return
        distances, sizes, origins = clusters.distances, clusters.sizes, clusters.origins
        live, board = shares.live[share], shares.board[share]
        a, b, count = board[_A], board[_B], board[_COUNT]
        row_a, row_b = origins[a], origins[b]
        height, size_a, size_b = distances[row_a + b], sizes[a], sizes[b]
        partner, nearest, parameters = UNKNOWN, np.inf, clusters.parameters

        # Below a, both distances lie in the cluster's own row.
        i = signed(0)
        while live[unsigned(i)] < a:
            name, coming = live[unsigned(i)], live[unsigned(i + _AHEAD)]
            prefetch(distances, origins[coming] + a)
            prefetch(distances, origins[coming] + b)
            at_a, at_b = unsigned(origins[name] + a), unsigned(origins[name] + b)
            to_a, to_b = distances[at_a], distances[at_b]
            to_union = linkage(to_a, to_b, height, size_a, size_b, sizes[name], parameters)
            review_partner(clusters, signed(name), a, b, to_a, to_b, to_union)
            distances[at_a] = to_union
            i += 1
        i += signed(live[i] == a)

        # Between them, one lies in a's row.
        while live[unsigned(i)] < b:
            name, coming = live[unsigned(i)], live[unsigned(i + _AHEAD)]
            prefetch(distances, row_a + coming)
            prefetch(distances, origins[coming] + b)
            at_a, at_b = unsigned(row_a + name), unsigned(origins[name] + b)
            to_union = linkage(
                distances[at_a], distances[at_b], height, size_a, size_b, sizes[name], parameters
            )
            distances[at_a] = to_union
            if to_union <= nearest if highest_wins else to_union < nearest:
                partner, nearest = signed(name), to_union
            if clusters.partner[name] == b:
                clusters.partner[name] = UNKNOWN
            i += 1

        # Above b, the other lies in b's row. If b is in this share, its gap closes on the way.
        gap = signed(live[i] == b)
        while i + gap < count:
            name, coming = live[unsigned(i + gap)], live[unsigned(i + _AHEAD)]
            live[unsigned(i)] = name
            prefetch(distances, row_a + coming)
            prefetch(distances, row_b + coming)
            at_a, at_b = unsigned(row_a + name), unsigned(row_b + name)
            to_union = linkage(
                distances[at_a], distances[at_b], height, size_a, size_b, sizes[name], parameters
            )
            distances[at_a] = to_union
            if to_union <= nearest if highest_wins else to_union < nearest:
                partner, nearest = signed(name), to_union
            i += 1
        live[i] = len(sizes)

        board[_COUNT], board[_PARTNER] = count - gap, partner
        publish(shares.board, share * _FIELDS + _FINISHED, step)

    @kernel
    def merge(clusters: Clusters, shares: Shares, merges: Merges, start: int, stop: int) -> None:
        for step in range(start, stop):
            a = next_to_merge(clusters)
            if a == UNKNOWN:
                return
            b = clusters.partner[a]
            row_a = clusters.origins[a]
            merges.pairs[step, 0], merges.pairs[step, 1] = a, b
            merges.heights[step] = clusters.distances[row_a + b]
            for share in range(len(shares.live)):
                shares.board[share, _A], shares.board[share, _B] = a, b
                publish(shares.board, share * _FIELDS + _POSTED, step + 1)
            for share in range(len(shares.live)):
                update(clusters, shares, share, step + 1)
            _collect_partner(clusters, shares, a, step + 1, highest_wins)
            clusters.sizes[a] += clusters.sizes[b]
            clusters.penalty[b] = np.inf

    @kernel
    def assist(clusters: Clusters, shares: Shares, share: int) -> None:
        """Update one share after each merge, until none has been posted for a while."""
        seen = idle = 0
        while idle < _PATIENCE:
            step = observe(shares.board, share * _FIELDS + _POSTED)
            idle += 1
            if step > seen:
                update(clusters, shares, share, step)
                seen, idle = step, 0

    return merge, assist


@inline
def _collect_partner(
    clusters: Clusters, shares: Shares, a: int, step: int, highest_wins: bool
) -> None:
    """Wait for every share, and give the new cluster the best of the partners that they found."""
    partner, nearest = UNKNOWN, np.inf
    for share in range(len(shares.live)):
        while observe(shares.board, share * _FIELDS + _FINISHED) < step:
            pass
        name = shares.board[share, _PARTNER]
        if name != UNKNOWN:
            distance = clusters.distances[clusters.origins[a] + name]
            if distance < nearest or (distance == nearest and (name > partner) == highest_wins):
                partner, nearest = name, distance
    set_partner(clusters, a, partner, nearest)
