import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rstats_cluster as rs
from rstats_cluster.rng import stream
from rstats_cluster.rng.sampling import draw_rows
from tests.oracle.replay import assert_replays
from tests.oracle.stored import stored_cases

seeds = st.integers(0, 10**6)
samplers = st.sampled_from(["Rejection", "Rounding"])
near_powers_of_two = st.builds(
    lambda power, step: 2.0**power + step, st.integers(1, 51), st.sampled_from([-1, 0, 0.5, 1, 2])
)
SEED = "set.seed(seed, sample.kind = kind);"


@stored_cases("sample")
def test_matches_stored_r(case, inputs):
    assert_replays(case, inputs)


@given(seed=seeds, kind=samplers, n=near_powers_of_two, k=st.integers(0, 300), again=st.booleans())
def test_equal_chances_match_live_r(r, seed, kind, n, k, again):
    code = f"{SEED} sample.int(n, k, again) / 1"
    r.check(code, printed=False, seed=seed, kind=kind, n=n, k=k, again=again)


@given(
    seed=seeds, kind=samplers, n=st.integers(1, 9000), share=st.floats(0, 1), hashed=st.booleans()
)
def test_pools_and_hashing_match_live_r(r, seed, kind, n, share, hashed):
    code = f"{SEED} sample.int(n, k, useHash = hashed)"
    r.check(code, printed=False, seed=seed, kind=kind, n=n, k=int(n * share**3), hashed=hashed)


@given(
    seed=seeds,
    kind=samplers,
    n=st.integers(1, 30) | st.integers(195, 600),
    levels=st.sampled_from([1, 2, 5, 10**6]),
    skew=st.sampled_from([1, 8]),
    again=st.booleans(),
)
def test_weights_match_live_r(r, seed, kind, n, levels, skew, again):
    rng = np.random.default_rng(seed)
    prob = (rng.integers(seed % 2, levels + 1, n) / 10) ** skew
    k = 300 if again else np.count_nonzero(prob)
    code = f"{SEED} sample.int(n, k, again, prob)"
    r.check(code, printed=False, seed=seed, kind=kind, n=n, k=k, again=again, prob=prob)


@pytest.mark.parametrize(
    "arguments",
    [
        "500",
        "5000, 300",
        "500, 250, useHash = TRUE",
        "50, 200, TRUE",
        "90, prob = rep(1:9, 10)",
        "90, 200, TRUE, rep(1:9, 10)",
        "900, 200, TRUE, rep(1:9, 100)",
    ],
)
def test_draws_carry_on_across_kernel_calls(r, monkeypatch, arguments):
    monkeypatch.setattr(stream, "SLICE_WORK", 700)
    r.check(f"sample.int({arguments})")


@pytest.mark.parametrize(("n", "k"), [(1, 1), (150, 3), (5000, 300), (10**7, 5), (10**7 + 1, 5)])
def test_draw_rows_is_repeated_sample_int(n, k):
    rs.set_seed(3)
    expected = np.array([rs.sample_int(n, k) - 1 for _ in range(4)]), rs.runif(1)
    rs.set_seed(3)
    np.testing.assert_equal((draw_rows(n, k, 4), rs.runif(1)), expected)


@pytest.mark.parametrize(
    "hold", [list, tuple, np.array, np.ma.array, pd.Series, pd.Index, pd.Categorical, lambda x: x]
)
def test_any_container_gives_the_same_sample(hold):
    rs.set_seed(7)
    assert list(rs.sample(hold(range(10, 101, 10)), 4)) == [100, 30, 70, 40]


def test_series_are_drawn_by_position_and_keep_their_labels():
    rs.set_seed(7)
    drawn = rs.sample(pd.Series(range(10), index=range(9, -1, -1)), 4)
    assert drawn.to_dict() == {0: 9, 7: 2, 3: 6, 6: 3}


def test_weights_are_not_modified():
    prob = np.array([0.25, 0.25, 0.5])
    rs.sample(3, prob=prob)
    assert prob.tolist() == [0.25, 0.25, 0.5]


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: rs.sample({1, 2}), TypeError, "not set"),
        (lambda: rs.sample(1e14), MemoryError, "the sample"),
        (lambda: rs.sample(2, prob=[1e308, 1e308]), ValueError, "overflows"),
        (lambda: rs.sample_int(0.5, 1, True), ValueError, "nothing to draw"),
        (lambda: draw_rows(3, 4), ValueError, "asked for 4 of 3"),
    ],
)
def test_impossible_draws_are_refused(call, error, message):
    with pytest.raises(error, match=message):
        call()
