"""Threads, fork, Ctrl-C and progress bars."""

import io
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import numpy as np
import pytest

import rstats_cluster as rs
from rstats_cluster._runtime import progress
from rstats_cluster._runtime.threads import crowding, run_slices
from rstats_cluster.hierarchy.agglomeration import merging
from tests.strategies import make

unix_only = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork and signals")


@pytest.fixture(autouse=True)
def _restore_options():
    earlier = rs.options(threads=2)
    yield
    rs.options(**earlier)


def digest(seeded=False):
    """Results from every threaded path."""
    narrow, wide = make("blobs", 30_000, 3), make("normal", 2800, 40)
    d = rs.dist(wide)
    results = [d, rs.hclust(d, "average").merge, rs.hclust(d, "single").merge]
    results += [rs.kmeans(x, x[:12], 500, algorithm="Lloyd").withinss for x in (narrow, wide)]
    if seeded:
        rs.set_seed(1)
        results.append(rs.kmeans(wide, 7, 50, nstart=20).cluster)
    return [np.asarray(result).tobytes() for result in results]


@pytest.mark.parametrize("threads", [1, 8])
def test_results_do_not_depend_on_the_thread_count(threads):
    expected = digest(seeded=True)
    rs.options(threads=threads)
    assert digest(seeded=True) == expected


def test_several_threads_can_call_at_once():
    expected = digest()
    with ThreadPoolExecutor(4) as pool:
        assert all(result == expected for result in pool.map(digest, [False] * 4))


@unix_only
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_forked_child_has_its_own_threads():
    expected = digest()

    def child():
        same = digest() == expected
        os._exit(0 if same and threading.active_count() > 1 else 1)

    process = multiprocessing.get_context("fork").Process(target=child, daemon=True)
    process.start()
    process.join(60)
    assert process.exitcode == 0


def test_a_thread_can_outlive_the_main_one():
    script = """
import threading
import numpy as np
import rstats_cluster as rs

def work():
    threading.main_thread().join()
    rs.options(threads=2)
    x = np.random.default_rng(1).normal(size=(3000, 40))
    print(len(rs.hclust(rs.dist(x)).order), rs.kmeans(x, 8, 99, nstart=20).size.sum())

threading.Thread(target=work).start()
"""
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [b"3000", b"3000"]


def test_an_error_in_any_slice_reaches_the_caller():
    def task(start, stop):
        time.sleep(0.01)
        if start == 1:
            raise OverflowError

    with pytest.raises(OverflowError):
        run_slices(task, 8, 1e9, None)


def _lloyd(x):
    return rs.kmeans(x, min(len(x) // 2, 500), 10_000, algorithm="Lloyd")


def _searching_at_every_merge(x):
    """Every object is nearest to the last, and loses its two nearest in two merges."""
    return np.concatenate([np.arange(size, 0.0, -1) for size in range(len(x), 0, -1)])


def _texts(x):
    return ["".join(np.where(column > 0, "a", "b")) for column in x.T]


LONG_JOBS = {
    "one long pair": (lambda x: rs.adist(_texts(x), costs={"substitutions": 2}), (60_000, 2)),
    "many searches": (rs.hclust, (6000, 1)),
    "dist": (lambda x: rs.dist(x, "minkowski", p=1.7), (3000, 300)),
    "hclust": (lambda x: [rs.hclust(d, "average") for d in [rs.dist(x)] * 99], (9000, 2)),
    "single with ties": (
        lambda x: [rs.hclust(d, "single") for d in [rs.dist(x.argsort(axis=0))] * 99],
        (9000, 1),
    ),
    "Hartigan-Wong": (lambda x: rs.kmeans(x, len(x) // 100, 1000), (200_000, 20)),
    "short starts": (lambda x: rs.kmeans(x, 2, 1, 700), (1000, 1000)),
    "MacQueen": (lambda x: rs.kmeans(x, len(x) // 100, 1000, 4, "MacQueen"), (200_000, 20)),
    "Lloyd": (_lloyd, (400_000, 20)),
}


@unix_only
@pytest.mark.filterwarnings("ignore::rstats_cluster.RWarning")
@pytest.mark.parametrize("name", LONG_JOBS)
def test_ctrl_c_is_answered_within_half_a_second(name):
    job, shape = LONG_JOBS[name]
    x = make("normal", *shape)
    few = x[: len(x) // 50]
    if job is rs.hclust:  # built beforehand, since NumPy does not answer Ctrl-C
        x, few = map(_searching_at_every_merge, (x, few))
    job(few)  # compile
    sent = []

    def interrupt():
        sent.append(time.monotonic())
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)

    timer = threading.Timer(0.4, interrupt)
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            job(x)
        assert time.monotonic() - sent[0] < 0.5
    finally:
        timer.cancel()


@pytest.mark.parametrize(
    ("terminal", "wanted", "delay", "shown"),
    [
        (True, True, 0, True),
        (False, True, 0, False),
        (True, False, 0, False),
        (True, True, 60, False),
    ],
)
def test_progress_shows_for_slow_work_in_a_terminal(monkeypatch, terminal, wanted, delay, shown):
    class Stream(io.StringIO):
        def isatty(self):
            return terminal

    monkeypatch.setattr(sys, "stderr", Stream())
    monkeypatch.setattr(progress, "DELAY_SECONDS", delay)
    rs.options(progress=wanted)
    rs.hclust(rs.dist(make("normal", 2000, 2)))
    assert ("hclust:" in sys.stderr.getvalue()) == shown


@pytest.mark.parametrize(
    "bad", [{"threads": 0}, {"threads": 1.5}, {"threads": 1, "progress": "no"}]
)
def test_bad_options_change_nothing(bad):
    before = rs.options()
    with pytest.raises(ValueError, match="must be"):
        rs.options(**bad)
    assert rs.options() == before


def test_threads_that_get_no_cores_are_crowded(monkeypatch):
    clocks = SimpleNamespace(perf_counter=lambda: wall, process_time=lambda: cpu)
    monkeypatch.setattr("rstats_cluster._runtime.threads.time", clocks)
    wall = cpu = 5.0
    crowded = crowding(2)
    wall, cpu = 6.0, 6.9
    assert not crowded()
    cpu = 6.3
    assert crowded()


@pytest.mark.parametrize("slices", [0, 1, 9999])
def test_hclust_can_go_on_alone_at_any_point(monkeypatch, slices):
    d = rs.dist(make("normal", 2900, 2).round(1))
    rs.options(threads=1)
    expected = rs.hclust(d, "average")
    rs.options(threads=2)
    answers = iter([False] * slices)
    monkeypatch.setattr(merging, "crowding", lambda threads: lambda: next(answers, True))
    tree = rs.hclust(d, "average")
    assert np.array_equal(tree.merge, expected.merge)
    assert np.array_equal(tree.height, expected.height)
