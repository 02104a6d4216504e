"""Draws the samples of `clara`."""

import itertools
from collections.abc import Iterator

import numpy as np

from ..rng.distributions import runif

_PERIOD = 2**16


def _own_uniforms() -> Iterator[float]:
    state = 0
    while True:
        state = (5761 * state + 999) % _PERIOD
        yield state / _PERIOD


class Sampler:
    """Draws `count` of `size` rows, from R's stream or else from clara's own generator."""

    def __init__(self, size: int, count: int, from_stream: bool) -> None:
        if not from_stream and min(count, size - count) > _PERIOD // 2:
            raise ValueError(
                f"'sampsize' = {count} needs rngR=True: clara's own generator repeats after "
                f"{_PERIOD} draws"
            )
        self._size, self._count = size, count
        self._own = None if from_stream else _own_uniforms()

    def draw(self, kept: list[int]) -> np.ndarray:
        """Return ascending rows, among which are those `kept`."""
        size, count = self._size, self._count
        if size >= 2 * count:
            return np.array(sorted(self._grow(set(kept), count)))
        left_out = self._grow(set(kept), len(kept) + size - count).difference(kept)
        return np.delete(np.arange(size), list(left_out))

    def _grow(self, rows: set[int], count: int) -> set[int]:
        # A draw adds one row at most, so these batches never take a number too many.
        while missing := count - len(rows):
            own = self._own
            uniforms = runif(missing).tolist() if own is None else itertools.islice(own, missing)
            rows.update([int(self._size * uniform) for uniform in uniforms])
        return rows
