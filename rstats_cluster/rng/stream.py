"""The state of R's generator, and the one stream that the whole package shares."""

import os
import secrets
import threading
from collections.abc import Iterator

import numpy as np

from .._runtime.threads import SLICE_WORK
from .twister import WORDS, seed_state


class Stream:
    """A generator and its choice of sampler. Unless it is seeded, its first use takes entropy.

    ``with stream as state`` gives one thread at a time the array that kernels draw from, so
    that each call takes an unbroken run of the stream.
    """

    def __init__(self) -> None:
        self.rounding = False
        self._state = np.zeros(WORDS + 1, np.uint32)
        self._seeded = False
        self.reset_lock()

    def reset_lock(self) -> None:
        self._lock = threading.RLock()

    def seed(self, seed: int | None) -> None:
        with self._lock:
            seed_state(self._state, secrets.randbits(32) if seed is None else seed)
            self._seeded = True

    def __enter__(self) -> np.ndarray:
        if not self._seeded:
            with self._lock:
                if not self._seeded:
                    self.seed(None)
        self._lock.acquire()
        return self._state

    def __exit__(self, *exception: object) -> None:
        self._lock.release()


global_stream = Stream()
if hasattr(os, "register_at_fork"):  # the thread that holds the lock does not survive a fork
    os.register_at_fork(after_in_child=global_stream.reset_lock)


def spans(count: int, work_each: int = 20) -> Iterator[tuple[int, int]]:
    """Cut ``range(count)`` into runs short enough for Ctrl-C, given nanoseconds an item."""
    length = max(1, SLICE_WORK // work_each)
    for start in range(0, count, length):
        yield start, min(count, start + length)
