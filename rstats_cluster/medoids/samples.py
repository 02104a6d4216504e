"""Draws the samples of `clara`."""

import functools

import numpy as np

from ..rng.distributions import runif

_PERIOD = 2**16


@functools.cache
def _own_uniforms() -> np.ndarray:
    """Two periods of ``state = (5761 * state + 999) % _PERIOD``, from 0, as a geometric series."""
    factors = np.full(2 * _PERIOD, 5761, np.uint16)
    factors[0] = 999
    return factors.cumprod(dtype=np.uint16).cumsum(dtype=np.uint16) / _PERIOD


class Sampler:
    """Draws `count` of `size` rows, from R's stream or else from clara's own generator."""

    def __init__(self, size: int, count: int, from_stream: bool) -> None:
        if not from_stream and min(count, size - count) > _PERIOD // 2:
            raise ValueError(
                f"'sampsize' = {count} needs rngR=True: clara's own generator repeats after "
                f"{_PERIOD} draws"
            )
        self._size, self._count, self._drawn = size, count, 0
        self._from_stream = from_stream

    def draw(self, kept: list[int]) -> np.ndarray:
        """Return ascending rows, among which are those `kept`."""
        size, count = self._size, self._count
        if size >= 2 * count:
            rows = np.fromiter(self._grow(set(kept), count), int, count)
            rows.sort()
            return rows
        left_out = self._grow(set(kept), len(kept) + size - count).difference(kept)
        return np.delete(np.arange(size), list(left_out))

    def _grow(self, rows: set[int], count: int) -> set[int]:
        # A draw adds one row at most, so these batches never take a number too many.
        while missing := count - len(rows):
            rows.update((self._size * self._uniforms(missing)).astype(int).tolist())
        return rows

    def _uniforms(self, count: int) -> np.ndarray:
        if self._from_stream:
            return runif(count)
        start, self._drawn = self._drawn, (self._drawn + count) % _PERIOD
        return _own_uniforms()[start : start + count]
