import multiprocessing
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rstats_cluster as rs
from rstats_cluster.rng.stream import global_stream
from tests.oracle.replay import assert_replays
from tests.oracle.stored import stored_cases


@stored_cases("set_seed")
def test_matches_stored_r(case, inputs):
    assert_replays(case, inputs)


@given(seed=st.integers(1 - 2**31, 2**31 - 1), count=st.integers(0, 1300))
def test_seeds_and_reseeding_match_live_r(r, seed, count):
    r.check('set.seed(seed); runif(count); RNGkind("default"); runif(3)', seed=seed, count=count)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: rs.set_seed(2, "L'Ecuyer-CMRG"), 'choose from "Mersenne-Twister"'),
        (lambda: rs.RNGkind("default", "Box-Muller"), 'choose from "Inversion"'),
        (lambda: rs.RNGversion("1.6.2"), "predates Mersenne-Twister"),
        (lambda: rs.set_seed(np.nan, sample_kind="Rounding"), "not a valid integer"),
    ],
)
def test_a_refused_call_changes_nothing(call, message):
    rs.set_seed(7)
    with pytest.raises(ValueError, match=message):
        call()
    assert rs.sample(10, 4).tolist() == [10, 3, 7, 4]


def test_unseeded_streams_differ():
    command = [sys.executable, "-c", "import rstats_cluster as rs; print(rs.runif(3))"]
    assert subprocess.check_output(command) != subprocess.check_output(command)
    draws = set()
    for _ in range(2):
        rs.set_seed(1)
        rs.set_seed(None)
        draws.add(tuple(rs.runif(3)))
    assert len(draws) == 2


def test_each_thread_takes_an_unbroken_run_of_the_stream():
    length = 1_100_000  # more than one kernel call
    rs.set_seed(1)
    expected = {rs.runif(length).tobytes() for _ in range(6)}
    rs.set_seed(1)
    with ThreadPoolExecutor(3) as pool:
        assert {draws.tobytes() for draws in pool.map(rs.runif, [length] * 6)} == expected


def test_a_call_with_its_own_seed_ignores_other_threads():
    x = rs.data("ruspini")

    def meddled_with(data, k):
        with ThreadPoolExecutor(1) as other:
            other.submit(lambda: rs.set_seed(None) or rs.runif(3)).result()
        return rs.kmeans(data, k)

    def indices(method, seed):
        return rs.clusterboot(x, 6, clustermethod=method, k=6, seed=seed, count=False).bootresult

    expected = indices(lambda data, k: rs.kmeans(data, k), 1).tolist()
    following = rs.runif(2).tolist()
    with ThreadPoolExecutor(3) as pool:
        assert all(
            got.tolist() == expected for got in pool.map(indices, [meddled_with] * 3, [1] * 3)
        )
    assert rs.runif(2).tolist() == following


def _draws_of_forked_children():
    context = multiprocessing.get_context("fork")
    queue = context.SimpleQueue()
    for _ in range(2):
        child = context.Process(target=lambda: queue.put(rs.runif(1)[0]))
        child.start()
        child.join(60)
        assert child.exitcode == 0
    return {queue.get(), queue.get(), rs.runif(1)[0]}


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_forked_children_share_only_a_chosen_seed():
    rs.set_seed(None)
    rs.runif(1)
    rs.RNGkind("default")
    assert len(_draws_of_forked_children()) == 3
    rs.set_random_seed(rs.get_random_seed())
    assert len(_draws_of_forked_children()) == 1
    rs.set_seed(1)
    assert len(_draws_of_forked_children()) == 1


def test_a_zero_word_gives_a_positive_uniform(r):
    from rpy2 import robjects

    expected = robjects.r("set.seed(1); .Random.seed[c(2, 4)] <- 1:0; runif(1)")[0]
    with global_stream as state:
        state[[0, 2]] = 1, 0
    assert rs.runif(1)[0] == expected > 0
