"""One pool of threads for kernels that release the GIL.

Work is counted in rough nanoseconds on one core. The figure only decides how a job is cut up.
"""

import contextlib
import os
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import TypeVar

from .options import settings
from .progress import Progress

_Returned = TypeVar("_Returned")

# Below this, waking a thread costs more than it saves.
THREADED_WORK = 200_000
# The most that one kernel call should do, so that Ctrl-C is answered promptly.
SLICE_WORK = 20_000_000

_SLICES_PER_THREAD = 4
_MOST_THREADS = 1024  # the pool starts them only as they are needed
_CLOCK_TICK = 0.004  # how far a running thread's CPU time can lag


def _reset_pool() -> None:
    global _pool
    _pool = ThreadPoolExecutor(_MOST_THREADS, thread_name_prefix="rstats_cluster")
    _side_jobs.clear()


_pool: ThreadPoolExecutor
_side_jobs: set[Future] = set()  # those that `meanwhile` has running
_reset_pool()
if hasattr(os, "register_at_fork"):  # Windows cannot fork
    os.register_at_fork(after_in_child=_reset_pool)


def _start(job: Callable[[], _Returned]) -> Future[_Returned] | None:
    """Hand a job to the pool, unless Python has closed it.

    That happens when the main thread ends, while other threads and exit handlers still run.
    """
    try:
        return _pool.submit(job)
    except RuntimeError as error:
        if "shutdown" not in str(error):
            raise
        return None


@contextlib.contextmanager
def helped_by(job: Callable[[], object], count: int, stop: Callable[[], object]) -> Iterator[None]:
    """Run `job` on `count` other threads during the block; then call `stop` and wait for them."""
    helpers: list[Future[object]] = []
    try:
        helpers.extend(filter(None, (_start(job) for _ in range(count))))
        yield
    finally:
        stop()
        for helper in helpers:
            if not helper.cancel():
                helper.result()


def crowding(threads: int) -> Callable[[], bool]:
    """Return a test of whether `threads` busy threads have, from now on, been short of cores.

    Threads that wait for each other are then slower than one.
    """
    began, used = time.perf_counter(), time.process_time()

    def crowded() -> bool:
        owed = (time.perf_counter() - began - _CLOCK_TICK) * (threads - 0.4)
        return time.process_time() - used < owed

    return crowded


def run_slices(
    task: Callable[[int, int], object],
    count: int,
    work: float,
    label: str | None,
    most_threads: int = _MOST_THREADS,
) -> None:
    """Call ``task(start, stop)`` on slices that cover ``range(count)``, on several threads.

    Slices start in order, but how they are cut and who runs them must not affect the result.
    """
    if work < THREADED_WORK:
        task(0, count)
        return
    # A thread that shares its core holds up a short job by more than it helps.
    cores = settings.threads - (len(_side_jobs) if work < SLICE_WORK else 0)
    threads = max(1, min(cores, most_threads))
    pieces = min(count, max(threads * _SLICES_PER_THREAD, int(work // SLICE_WORK)))
    waiting = deque((count * i // pieces, count * (i + 1) // pieces) for i in range(pieces))

    def take_slices(report: Callable[[int], None] = lambda done: None) -> None:
        while True:
            try:
                start, stop = waiting.popleft()
            except IndexError:
                return
            task(start, stop)
            report(stop)

    with (
        Progress(label, count) as progress,
        helped_by(take_slices, min(threads, pieces) - 1, stop=waiting.clear),
    ):
        take_slices(progress.reach)


def meanwhile(job: Callable[[], _Returned], work: float) -> Callable[[], _Returned]:
    """Start `job` on another thread if that pays, and return a function that gives its result."""
    running = _start(job) if work >= THREADED_WORK and settings.threads > 1 else None
    if running is None:
        return job
    _side_jobs.add(running)
    running.add_done_callback(_side_jobs.discard)
    return running.result


def run_watched(
    job: Callable[[], object], watch: Callable[[], object], stop: Callable[[], object]
) -> None:
    """Run a long `job` on another thread, so that this one can `watch` it and answer Ctrl-C.

    This serves kernels with too much state to resume: they poll a flag that `stop` sets.
    """
    running = _start(job)
    if running is None:
        job()
        return
    try:
        while not wait([running], timeout=0.1).done:
            watch()
    finally:
        stop()
        running.result()
