import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rstats_cluster as rs
from rstats_cluster._rbase.names import labels_of
from tests.oracle.replay import assert_replays
from tests.oracle.stored import stored_cases
from tests.oracle.values import attribute, dimnames, elements, strings
from tests.strategies import seeds


def recycled(usual):
    odd = st.sampled_from([0.0, 1.0, -1.0, np.nan, np.inf])
    return st.lists(usual | usual | odd, min_size=1, max_size=3).map(np.array)


def same_sample(ours, theirs):
    expected = elements(theirs)
    assert np.shape(ours) == expected.shape
    np.testing.assert_allclose(ours, expected, 0, 1e-12 * np.nanmax(np.abs(expected)))
    if expected.ndim == 1:
        names, wanted = ours.names, strings(attribute(theirs, "names"))
    else:
        names = labels_of(ours.columns) if isinstance(ours, pd.DataFrame) else None
        wanted = dimnames(theirs)[1]
    assert (None if names is None else list(names)) == wanted


@stored_cases("simulated")
def test_matches_stored_r(case, inputs):
    assert_replays(case, inputs)


@stored_cases("mvrnorm")
def test_mvrnorm_matches_stored_r(case, inputs):
    assert_replays(case, inputs, same_sample)


@given(
    seed=seeds,
    size=recycled(st.floats(0, 7).map(lambda power: float(round(10**power)))),
    prob=recycled(st.floats(0, 1)),
)
def test_rbinom_matches_live_r(r, seed, size, prob):
    r.check("set.seed(seed); rbinom(2000, size, prob)", False, seed=seed, size=size, prob=prob)


@pytest.mark.parametrize("function", ["rpois", "rexp"])
@given(seed=seeds, value=recycled(st.floats(0, 30) | st.floats(0, 1e10)))
def test_one_parameter_matches_live_r(r, function, seed, value):
    r.check(f"set.seed(seed); {function}(2000, value)", False, seed=seed, value=value)


@given(seed=seeds, size=st.integers(1, 12), empirical=st.booleans())
def test_mvrnorm_matches_live_r(r, seed, size, empirical):
    rng = np.random.default_rng(seed)
    root = rng.normal(size=(size, size + 2))
    given = {"mu": rng.normal(size=size), "Sigma": root @ root.T, "empirical": empirical}
    code = "MASS::mvrnorm(30, mu, Sigma, empirical = empirical)"
    r.check(code, False, compare=same_sample, **given)


def test_huge_binomials_have_the_right_variance_and_are_rs_until_its_overflow(r):
    rs.set_seed(1)
    with pytest.warns(rs.RWarning, match="R differs from position") as caught:
        counts = rs.rbinom(20_000, 2e9, 0.5)
    assert counts.dtype == np.int64
    assert counts.var() == pytest.approx(5e8, rel=0.03)  # R's is 16% more
    first = int(str(caught[0].message).split()[4])
    theirs = elements(r.record("set.seed(1); rbinom(20000, 2e9, 0.5)", False)[0]["value"])
    assert (counts != theirs).argmax() + 1 == first


def test_an_empirical_sample_has_the_given_moments():
    x = rs.data("USArrests")
    sample = rs.mvrnorm(9, x.mean(), x.cov(), empirical=True)
    pd.testing.assert_series_equal(sample.mean(), x.mean())
    pd.testing.assert_frame_equal(sample.cov(), x.cov())
    with pytest.raises(ValueError, match="more rows than its 4 variables"):
        rs.mvrnorm(4, x.mean(), x.cov(), empirical=True)


def test_a_singular_covariance_gives_collinear_draws():
    sample = rs.mvrnorm(9, [0, 5], np.ones((2, 2)))
    np.testing.assert_allclose(sample[:, 1] - sample[:, 0], 5)


def test_means_are_matched_by_name():
    x = rs.data("USArrests")
    rs.set_seed(1)
    expected = rs.mvrnorm(3, x.mean(), x.cov())
    rs.set_seed(1)
    with pytest.warns(rs.RWarning, match="matched by name"):
        pd.testing.assert_frame_equal(rs.mvrnorm(3, x.mean()[::-1], x.cov()), expected)


def test_an_asymmetric_covariance_is_reported():
    with pytest.warns(rs.RWarning, match="not symmetric at row 1, column 2"):
        rs.mvrnorm(3, [0, 0], [[1, 0.5], [0, 1]])
