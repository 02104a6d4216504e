"""What a row of the benchmark is, and how it is measured."""

import time
import tracemalloc
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

_ROUNDS = 7
_SECONDS_A_SIDE = 1.0
_SECONDS_A_ROUND = 0.02


class Timed(NamedTuple):
    seconds: float  # for one call
    answer: Any


# Makes the same call this many times.
Runner = Callable[[int], Timed]


class Contest(NamedTuple):
    ours: Runner
    peers: dict[str, Runner]  # the fastest counts
    agree: Callable[[Any, Any], bool] = lambda a, b: np.array_equal(a, b, equal_nan=True)


class Row(NamedTuple):
    name: str
    target: float | None  # how many times faster than the peer we mean to be
    prepare: Callable[[], Contest]


class Result(NamedTuple):
    row: Row
    seconds: float
    peer: str
    peer_seconds: float
    peak_bytes: int
    agrees: bool


FAMILIES: list[Callable[[], Iterator[Row]]] = []


def family(rows: Callable[[], Iterator[Row]]) -> Callable[[], Iterator[Row]]:
    FAMILIES.append(rows)
    return rows


def in_python(
    call: Callable[[], Any], answer: Callable[[Any], Any] = lambda value: value
) -> Runner:
    """Time `call`. The `answer` to compare is taken from its result afterwards."""

    def run(times: int) -> Timed:
        start = time.perf_counter()
        for _ in range(times):
            value = call()
        return Timed((time.perf_counter() - start) / times, answer(value))

    return run


def measure(row: Row) -> Result:
    """Take each side's best round. The sides take turns, so that they share any noise."""
    contest = row.prepare()
    contest.ours(1)  # compile
    tracemalloc.start()
    answer = contest.ours(1).answer
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()

    best, agrees = {"": contest.ours(1).seconds}, True
    for name, peer in contest.peers.items():
        best[name], theirs = peer(1)
        agrees &= bool(contest.agree(answer, theirs))
        del theirs
    del answer
    for done in range(1, _ROUNDS):
        for name, run in {"": contest.ours, **contest.peers}.items():
            if done * best[name] < _SECONDS_A_SIDE:
                times = 1 + int(_SECONDS_A_ROUND / best[name])
                best[name] = min(best[name], run(times).seconds)
    seconds = best.pop("")
    fastest = min(best, key=best.__getitem__)
    return Result(row, seconds, fastest, best[fastest], peak, agrees)
