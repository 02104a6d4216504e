"""The state of R's generator, and the one stream that the whole package shares."""

import contextlib
import os
import secrets
import threading
from collections.abc import Iterator
from contextvars import ContextVar

import numpy as np

from .._runtime.threads import SLICE_WORK
from .twister import WORDS, seed_state


class _Generator:
    """Unless it is seeded, its first use takes entropy."""

    def __init__(self) -> None:
        self.state = np.zeros(WORDS + 1, np.uint32)
        self.rounding = False
        self.started = False
        self.repeatable = False  # whether the user chose the seed
        self.lock = threading.RLock()

    def seed(self, seed: int | None) -> None:
        with self.lock:
            seed_state(self.state, secrets.randbits(32) if seed is None else seed)
            self.started, self.repeatable = True, seed is not None

    def after_fork(self) -> None:
        self.lock = threading.RLock()  # the thread that held it is gone
        self.started = self.repeatable


_shared = _Generator()
_in_use = ContextVar("generator", default=_shared)
if hasattr(os, "register_at_fork"):  # Windows cannot fork
    os.register_at_fork(after_in_child=_shared.after_fork)


class Stream:
    """The generator that this thread draws from: the shared one, except within `own_stream`.

    ``with stream as state`` gives one thread at a time the array that kernels draw from, so
    that each call takes an unbroken run of the stream.
    """

    @property
    def rounding(self) -> bool:
        """Whether samples are drawn as before R 3.6."""
        return _in_use.get().rounding

    @rounding.setter
    def rounding(self, value: bool) -> None:
        _in_use.get().rounding = value

    def seed(self, seed: int | None) -> None:
        _in_use.get().seed(seed)

    def __enter__(self) -> np.ndarray:
        generator = _in_use.get()
        if not generator.started:
            with generator.lock:
                if not generator.started:
                    generator.seed(None)
        generator.lock.acquire()
        return generator.state

    def __exit__(self, *exception: object) -> None:
        _in_use.get().lock.release()


global_stream = Stream()


@contextlib.contextmanager
def own_stream(seed: int, *, as_set_seed: bool) -> Iterator[None]:
    """Let this thread draw from `seed`, whatever other threads draw or seed meanwhile.

    With `as_set_seed`, the chosen sampler applies, and the stream continues afterwards from where
    the block stopped. Otherwise the sampler is R's default, and the stream is not touched.
    """
    outer, own = _in_use.get(), _Generator()
    own.seed(seed)
    own.rounding = as_set_seed and outer.rounding
    token = _in_use.set(own)
    try:
        yield
    finally:
        _in_use.reset(token)
        if as_set_seed:
            with outer.lock:
                outer.state[:], outer.rounding = own.state, own.rounding
                outer.started, outer.repeatable = True, own.repeatable


def spans(count: int, work_each: int = 20) -> Iterator[tuple[int, int]]:
    """Cut ``range(count)`` into runs short enough for Ctrl-C, given nanoseconds an item."""
    length = max(1, SLICE_WORK // work_each)
    for start in range(0, count, length):
        yield start, min(count, start + length)
