import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import rstats_cluster as rs
from tests.apart import apart as apart
from tests.oracle.compare import assert_same
from tests.oracle.replay import assert_replays
from tests.oracle.stored import stored_cases
from tests.oracle.values import elements
from tests.strategies import make, matrices, seeds

ADDITIONS = ["sqeuclidean", "cosine", "correlation", "mahalanobis"]


def within(**tolerance):
    """Compare values that R takes from BLAS or LAPACK within a tolerance, and the rest exactly."""

    def compare(ours, theirs):
        np.testing.assert_allclose(ours, elements(theirs), **tolerance)
        same = ours.copy()
        same[:] = elements(theirs)
        assert_same(same, theirs)

    return compare


CORRELATED, WHITENED = within(rtol=0, atol=2e-15), within(rtol=0, atol=1e-14)
INVERTED = within(rtol=1e-13)


@stored_cases("more_distances")
def test_matches_stored_r(case, inputs):
    code = case["code"].lower()
    exact = "cosine" in code or "sqeuclidean" in code
    assert_replays(
        case, inputs, assert_same if exact else INVERTED if "mahalanobis" in code else CORRELATED
    )


@given(x=matrices(special=(np.nan,)))
def test_sqeuclidean_matches_live_r(apart, x):
    apart.check('dist(x, "sqeuclidean")', x=x, printed=False)


@given(x=matrices(special=(np.nan, np.inf)), function=st.sampled_from(["dist", "proxy::simil"]))
def test_cosine_matches_live_r(apart, x, function):
    x[(np.nan_to_num(x) == 0).all(axis=1), 0] = 1
    apart.check(f'{function}(x, "cosine")', x=x, printed=False)


@given(x=matrices(rows=(2, 40), columns=(2, 12), special=(np.nan, np.inf)))
def test_correlation_matches_live_r(apart, x):
    # Far from the origin, proxy's own centring loses digits.
    assume(x[np.isfinite(x)].max(initial=0) < 1e8)
    x[np.fmin.reduce(x, axis=1) == np.fmax.reduce(x, axis=1), 0] = 9
    for function in "dist", "proxy::simil":
        apart.check(f'{function}(x, "correlation")', x=x, printed=False, compare=CORRELATED)


@given(kind=st.sampled_from(["normal", "integers"]), columns=st.integers(1, 8), seed=seeds)
def test_mahalanobis_matches_live_r(apart, kind, columns, seed):
    x = make(kind, 40, columns, seed)
    apart.check('dist(x, "mahalanobis")', x=x, printed=False, compare=WHITENED)
    given = {"x": x, "centre": x[0], "spread": np.atleast_2d(np.cov(x.T))}
    apart.check("mahalanobis(x, centre, spread)", printed=False, compare=INVERTED, **given)


def test_correlation_keeps_its_digits_far_from_the_origin():
    x = make("integers", 30, 20)
    np.testing.assert_array_equal(rs.dist(x + 1e12, "correlation"), rs.dist(x, "correlation"))


@pytest.mark.parametrize("gap", [1, np.nan])
def test_zero_vectors_are_named_and_follow_proxy(apart, gap):
    x = np.array([[1, 2, gap], [0, 0, 0], [3, -1, 2], [0, 0, 0]])
    with pytest.warns(rs.RWarning, match="zero vector .* row 2 and 1 more"):
        ours = rs.simil(x, "cosine")
    assert_same(ours, apart.record('proxy::simil(x, "cosine")', x=x)[0]["value"])


def test_constant_vectors_are_named():
    x = pd.DataFrame({"a": [0.1, 2, 3], "b": [0.1, 0.1, 0.1], "c": [0.1, 1, 0]}, list("uvw"))
    with pytest.warns(rs.RWarning, match=r"deviation is zero: row 1 \('u'\)"):
        assert np.isnan(rs.dist(x, "correlation")).tolist() == [True, True, False]
    with pytest.warns(rs.RWarning, match=r"deviation is zero: column 2 \('b'\)"):
        assert np.isnan(rs.simil(x, "correlation", by_rows=False)).tolist() == [True, False, True]


def test_correlation_is_signed_and_bounded():
    row = make("normal", 1, 9)
    assert rs.dist(np.vstack([row, row, -row]), "correlation").round(14).tolist() == [0, 2, 2]
    d = rs.dist(make("normal", 200, 2), "correlation")
    assert (d.min(), d.max()) == (0, 2)


def test_mahalanobis_ignores_units_and_keeps_duplicates_at_zero():
    x = make("duplicates", 700, 21)
    d = rs.dist(x, "mahalanobis")
    np.testing.assert_array_equal(d == 0, rs.dist(x) == 0)
    units = np.geomspace(1e-100, 1e100, 21)
    np.testing.assert_allclose(rs.dist(x * units, "mahalanobis"), d, rtol=1e-13)
    squares = rs.mahalanobis(x * units, x[0] * units, np.cov((x * units).T))
    np.testing.assert_allclose(squares[1:], d[:699] ** 2, rtol=1e-13)


@pytest.mark.parametrize(
    "function",
    [
        *(lambda x, method=method: rs.dist(x[:500], method) for method in ADDITIONS),
        lambda x: rs.simil(x, "correlation", by_rows=False),
        lambda x: rs.mahalanobis(x, 0.3, np.eye(12) + 0.1),
    ],
)
def test_layout_dtype_and_threads_change_nothing(function, monkeypatch):
    x = make("integers", 9000, 12)
    expected = function(x)
    monkeypatch.setattr("rstats_cluster._runtime.options.settings.threads", 3)
    for same in np.asfortranarray(x), x.astype("i1"), pd.DataFrame(x).astype("Int64"):
        np.testing.assert_array_equal(function(same), expected)


@pytest.mark.parametrize("method", ADDITIONS)
def test_additions_must_be_spelt_in_full(method):
    with pytest.raises(ValueError, match=f'invalid distance method.*"{method}"'):
        rs.dist([1, 2], method[:-1])
    assert rs.dist([1, 2], "c").method == "canberra"


@pytest.mark.parametrize(
    "function", [lambda x: rs.dist(x, "mahalanobis"), lambda x: rs.mahalanobis(x, 0, x.cov())]
)
@pytest.mark.parametrize(
    ("column", "message"),
    [
        (2, r"singular: column 3 \('k'\) is constant"),
        (lambda x: x.Murder, r"singular: column 3 \('k'\) is a linear combination"),
        (lambda x: x.Murder - x.Assault / 3, r"singular: column 3 \('k'\) is a linear combination"),
        (np.nan, r"covariance is undefined: .* column 3 \('k'\)"),
    ],
)
def test_singular_covariance_is_named(function, column, message):
    x = rs.data("USArrests").assign(k=column).iloc[:, [0, 1, 4, 2, 3]]
    with pytest.raises(ValueError, match=message):
        function(x)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda x: rs.dist(x[:4], "mahalanobis"), "needs at least 5 rows, not 4"),
        (lambda x: rs.dist(x * 1e160, "cosine"), "too large or too small .* row 1"),
        (lambda x: rs.dist(x * 1e-170, "correlation"), "too large or too small .* row 1"),
        (lambda x: rs.mahalanobis(x, [1, 2], x.cov()), "2 values for the 4 columns"),
        (lambda x: rs.simil(x), "Gower"),
        (lambda x: rs.simil(x, "cosine", diag=True), "not supported"),
        (lambda x: rs.simil(x, x, "cosine"), "not supported"),
        (lambda x: rs.simil(x, "cosine", pairwise=True), "not supported"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call(rs.data("USArrests"))
