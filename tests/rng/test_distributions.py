import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rstats_cluster as rs
from rstats_cluster._runtime.kernel import kernel
from rstats_cluster.rng import stream
from rstats_cluster.rng.normal_quantile import normal_quantile
from tests.oracle.replay import assert_replays
from tests.oracle.stored import stored_cases

parameters = st.lists(
    st.floats(-1e3, 1e3) | st.sampled_from([0.0, 1.0, np.nan, np.inf, -np.inf]),
    min_size=1,
    max_size=5,
).map(np.array)


@stored_cases("runif")
def test_runif_matches_stored_r(case, inputs):
    assert_replays(case, inputs)


@stored_cases("rnorm")
def test_rnorm_matches_stored_r(case, inputs):
    assert_replays(case, inputs)


@pytest.mark.parametrize("function", ["runif", "rnorm"])
@given(seed=st.integers(0, 10**6), n=st.integers(0, 700), a=parameters, b=parameters)
def test_matches_live_r(r, function, seed, n, a, b):
    r.check(f"set.seed(seed); {function}(n, a, b)", printed=False, seed=seed, n=n, a=a, b=b)


def test_recycling_carries_on_across_kernel_calls(r, monkeypatch):
    monkeypatch.setattr(stream, "SLICE_WORK", 20 * 997)
    r.check("rnorm(50000, 1:3, 1:7)", printed=False)


@kernel
def quantile(p):
    return normal_quantile(p)


def test_far_tails_which_draws_rarely_reach(r):
    from rpy2 import robjects

    tails = np.r_[np.geomspace(2.0**-59, 0.5, 500), 1 - np.geomspace(2.0**-53, 0.5, 500)]
    assert [quantile(p) for p in tails] == list(robjects.r["qnorm"](robjects.FloatVector(tails)))


def test_too_many_draws_are_refused():
    with pytest.raises(MemoryError, match="random numbers"):
        rs.rnorm(1e14)
