"""Splits the update after each merge between threads, whose cache misses then overlap.

The work is cut into *shares*, each of which any thread can claim. The caller never waits for a
thread that has not started, and on a busy machine it goes on alone.
"""

import contextlib
import functools
import time
from collections.abc import Callable
from typing import Any

import numpy as np

from ..._runtime.atomics import claim, observe, publish
from ..._runtime.kernel import inline, kernel
from ..._runtime.threads import helped_by
from ..minima import UNKNOWN, Minimum
from .partners import LiveClusters

_PATIENCE = 200_000  # how often an idle thread looks for work before it gives up its core

# Each share has a row of the *board*, with these fields on separate cache lines.
_POSTED, _A, _B = 0, 1, 2
_CLAIMED = 16
_FINISHED, _PARTNER, _NEAREST, _TO_RIVAL = 32, 33, 34, 35
_FIELDS = 48


def new_board(shares: int) -> np.ndarray:
    return np.zeros((shares, _FIELDS), np.int64)


def assisted(
    update: Callable[..., Minimum], clusters: LiveClusters, board: np.ndarray
) -> contextlib.AbstractContextManager[None]:
    """During the block, have another thread watch over each share but the first."""
    _, assist = sharing(update)
    unassisted = list(range(1, len(board)))
    stopped: list[bool] = []

    def assist_until_stopped() -> None:
        share = unassisted.pop()
        while not stopped:
            assist(clusters, board, share)
            time.sleep(1e-5)

    return helped_by(assist_until_stopped, len(unassisted), stop=lambda: stopped.append(True))


@functools.cache
def sharing(update: Callable[..., Minimum]) -> tuple[Any, Any]:
    """Build `update_together`, for the thread that merges, and `assist`, for the others."""

    @kernel
    def take(clusters: LiveClusters, board: np.ndarray, share: int, ticket: int) -> None:
        if claim(board, share * _FIELDS + _CLAIMED, ticket):
            fields, floats = board[share], board[share].view(np.float64)
            found = update(clusters, fields[_A], fields[_B], share, len(board))
            fields[_PARTNER], floats[_NEAREST], floats[_TO_RIVAL] = found
            publish(board, share * _FIELDS + _FINISHED, ticket)

    @inline
    def update_together(clusters: LiveClusters, a: int, b: int, board: np.ndarray) -> Minimum:
        ticket = board[0, _POSTED] + 1
        for share in range(len(board)):
            board[share, _A], board[share, _B] = a, b
            publish(board, share * _FIELDS + _POSTED, ticket)
        for share in range(len(board)):
            take(clusters, board, share, ticket)
        return _collect(board, ticket)

    @kernel
    def assist(clusters: LiveClusters, board: np.ndarray, share: int) -> None:
        """Update one share after each merge, until none has been posted for a while."""
        seen = idle = 0
        while idle < _PATIENCE:
            ticket = observe(board, share * _FIELDS + _POSTED)
            idle += 1
            if ticket > seen:
                take(clusters, board, share, ticket)
                seen, idle = ticket, 0

    return update_together, assist


@inline
def _collect(board: np.ndarray, ticket: int) -> Minimum:
    """Wait for every share, and return the best of the partners that they found."""
    partner, nearest, to_rival = UNKNOWN, np.inf, np.inf
    for share in range(len(board)):
        while observe(board, share * _FIELDS + _FINISHED) < ticket:
            pass
        name, floats = board[share, _PARTNER], board[share].view(np.float64)
        distance = floats[_NEAREST]
        to_rival = min(to_rival, floats[_TO_RIVAL], max(nearest, distance))
        if distance < nearest or (distance == nearest and name < partner):
            partner, nearest = name, distance
    return partner, nearest, to_rival
