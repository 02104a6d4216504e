"""Labels rows by the nearest centre or row, breaking ties with R's random draws."""

import numpy as np

from .._runtime.kernel import inline, kernel, read_only
from ..rng.stream import global_stream, spans
from ..rng.twister import uniform
from .euclidean import squared_distance

# Squared distances tie when they are this close, relative to their size.
_TOLERANCE = 1e-4


def by_nearest_centre(rows: np.ndarray, centers: np.ndarray) -> np.ndarray:
    """Near ties are drawn from the random stream."""
    rows, centers = read_only(rows), read_only(centers)
    votes, chosen = np.empty(len(centers), np.int64), np.empty(len(rows), np.int64)
    with global_stream as state:
        for start, stop in spans(len(rows), 5 + centers.size):
            _poll_centres(state, rows[start:stop], centers, votes, chosen[start:stop])
    return chosen


def by_nearest_row(rows: np.ndarray, known: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Equally near rows vote, and tied votes are drawn from the random stream."""
    rows, known, labels = read_only(rows), read_only(known), read_only(labels)
    votes, chosen = np.empty(labels.max() + 1, np.int64), np.empty(len(rows), np.int64)
    shortlist = np.empty(len(known)), np.empty(len(known), np.int64)
    with global_stream as state:
        for start, stop in spans(len(rows), 5 + known.size):
            _poll_rows(
                state, rows[start:stop], known, labels, *shortlist, votes, chosen[start:stop]
            )
    return chosen


@kernel
def _poll_centres(
    state: np.ndarray, rows: np.ndarray, centers: np.ndarray, votes: np.ndarray, chosen: np.ndarray
) -> None:
    """Each centre is compared with the last that led or tied, so ties can chain."""
    for row in range(len(rows)):
        nearest, leader, tied = np.inf, 0, False
        for center in range(len(centers)):
            distance = squared_distance(rows, row, centers, center)
            votes[center] = distance <= nearest * (1 + _TOLERANCE)
            if votes[center]:
                tied = distance >= nearest * (1 - _TOLERANCE)
                nearest, leader = distance, leader if tied else center
        if tied:
            _clear(votes, leader)
        chosen[row] = _most_voted(state, votes, -1) if tied else leader


@kernel
def _poll_rows(
    state: np.ndarray,
    rows: np.ndarray,
    known: np.ndarray,
    labels: np.ndarray,
    distances: np.ndarray,
    voters: np.ndarray,
    votes: np.ndarray,
    chosen: np.ndarray,
) -> None:
    """R lists as many nearest rows as have ever tied exactly for first. Near ties on it vote."""
    for row in range(len(rows)):
        distances[0], listed = np.inf, 1
        for other in range(len(known)):
            distance = squared_distance(rows, row, known, other)
            if distance == distances[0] == distances[listed - 1]:
                listed += 1
            elif distance >= distances[listed - 1]:
                continue
            place = listed - 1
            while place and distances[place - 1] > distance:
                distances[place], voters[place] = distances[place - 1], voters[place - 1]
                place -= 1
            distances[place], voters[place] = distance, labels[other]
        _clear(votes, len(votes))
        for i in range(listed):
            votes[voters[i]] += distances[i] <= distances[0] * (1 + _TOLERANCE)
        chosen[row] = _most_voted(state, votes, 0)


@inline
def _clear(votes: np.ndarray, count: int) -> None:
    for label in range(count):
        votes[label] = 0


@inline
def _most_voted(state: np.ndarray, votes: np.ndarray, most: int) -> int:
    """Draw once for each label that equals the `most` votes so far, even if that is none."""
    winner, level = 0, 1
    for label in range(len(votes)):
        if votes[label] > most:
            winner, most, level = label, votes[label], 1
        elif votes[label] == most:
            level += 1
            if level * uniform(state) < 1:
                winner = label
    return winner
