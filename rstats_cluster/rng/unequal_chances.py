"""Draws of 0-based indices with given probabilities, which sum to 1 and are overwritten."""

import numpy as np

from .._runtime.kernel import kernel
from .equal_chances import index_bits
from .stream import Stream, spans
from .twister import index_below, uniform

# R turns to Walker's method when more than this many items have a chance above 0.1/n.
_MOST_WITHOUT_ALIASES = 200


def draw_weighted(stream: Stream, chances: np.ndarray, replace: bool, out: np.ndarray) -> None:
    n = len(chances)
    if replace and np.count_nonzero(n * chances > 0.1) > _MOST_WITHOUT_ALIASES:
        _draw_by_aliases(stream, n * chances, out)
        return
    items = np.arange(n)
    for start, stop in spans(n // 2 + n, work_each=200):
        _heapsort_steps(chances, items, start, stop)
    with stream as state:
        if replace:
            cumulative = chances.cumsum()
            for start, stop in spans(len(out)):
                _fill_by_search(state, cumulative, items, out[start:stop])
        else:
            mass = 1.0
            for start, stop in spans(len(out), work_each=n):
                mass = _fill_by_removal(
                    state, chances[start:], items[start:], mass, out[start:stop]
                )


@kernel
def _heapsort_steps(chances: np.ndarray, items: np.ndarray, start: int, stop: int) -> None:
    """Carry on a descending heapsort, which is unstable and so decides the order of ties."""
    n = len(chances)
    for step in range(start, stop):
        parent, size = max(n // 2 - 1 - step, 0), min(n, n + n // 2 - 1 - step)
        source = parent if size == n else size
        chance, item = chances[source], items[source]
        chances[source], items[source] = chances[parent], items[parent]
        while 2 * parent + 1 < size:
            child = 2 * parent + 1
            child += chances[min(child + 1, size - 1)] < chances[child]
            if not chances[child] < chance:
                break
            chances[parent], items[parent] = chances[child], items[child]
            parent = child
        chances[parent], items[parent] = chance, item


@kernel
def _fill_by_search(
    state: np.ndarray, cumulative: np.ndarray, items: np.ndarray, out: np.ndarray
) -> None:
    for i in range(len(out)):
        target = uniform(state)
        first, length = 0, len(items)
        while length > 1:
            half = length // 2
            # The sign bit as a mask, since a branch here would be mispredicted half the time.
            beyond = np.float64(cumulative[first + half - 1] - target).view(np.int64) >> 63
            first += half & int(beyond)
            length -= half
        out[i] = items[first]


@kernel
def _fill_by_removal(
    state: np.ndarray, chances: np.ndarray, items: np.ndarray, mass: float, out: np.ndarray
) -> float:
    """Each draw frees the front place, by moving up the items it passes. Return the mass left."""
    for i in range(len(out)):
        target = mass * uniform(state)
        chance, item = chances[i], items[i]
        passed = chance
        for j in range(np.uintp(i + 1), np.uintp(len(items))):
            if passed >= target:
                break
            chance, chances[j] = chances[j], chance
            item, items[j] = items[j], item
            passed += chance
        out[i] = item
        mass -= chance
    return mass


def _draw_by_aliases(stream: Stream, shares: np.ndarray, out: np.ndarray) -> None:
    """Walker's alias method (ACM Transactions on Mathematical Software 3, 1977)."""
    n = len(shares)
    short = np.flatnonzero(shares < 1)
    aliases = np.arange(n)
    if 0 < len(short) < n:
        queue = np.concatenate([short, np.flatnonzero(shares >= 1)[::-1]])
        _assign_aliases(queue, len(short), shares, aliases)
    shares += np.arange(n)
    with stream as state:
        for start, stop in spans(len(out)):
            _fill_by_alias(state, stream.rounding, index_bits(n), shares, aliases, out[start:stop])


@kernel
def _assign_aliases(queue: np.ndarray, donor: int, shares: np.ndarray, aliases: np.ndarray) -> None:
    for item in queue[:-1]:
        aliases[item] = queue[donor]
        shares[queue[donor]] += shares[item] - 1
        donor += shares[queue[donor]] < 1
        if donor == len(queue):
            break


@kernel
def _fill_by_alias(
    state: np.ndarray,
    rounding: bool,
    bits: int,
    limits: np.ndarray,
    aliases: np.ndarray,
    out: np.ndarray,
) -> None:
    n = float(len(limits))
    for i in range(len(out)):
        if rounding:
            point = n * uniform(state)
            item = int(point)
        else:
            item = index_below(state, rounding, n, bits)
            point = item + uniform(state)
        out[i] = item if point < limits[item] else aliases[item]
