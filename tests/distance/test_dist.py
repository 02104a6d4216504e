import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import squareform

import rstats_cluster as rs
from rstats_cluster.distance.metrics import _count_ratio
from tests.oracle.replay import assert_replays
from tests.oracle.stored import stored_cases
from tests.strategies import make, matrices

METHODS = ["euclidean", "maximum", "manhattan", "canberra", "binary", "minkowski"]
powers = st.sampled_from([0.02, 0.3, 0.5, 1.0, 1.5, 1.7, 2.0, 3.0, 4.0, 7.0, 20.2, 50.0])


@stored_cases("dist")
def test_matches_stored_r(case, inputs):
    assert_replays(case, inputs)


@pytest.mark.parametrize("special", [(np.nan,), (np.nan, np.inf, -np.inf, 0, 1e-310, 1e308)])
@given(data=st.data(), method=st.sampled_from(METHODS), p=powers)
def test_matches_live_r(r, special, data, method, p):
    x = data.draw(matrices(rows=(1, 70), special=special))
    r.check("dist(x, method, p = p)", x=x, method=method, p=p, printed=len(x) < 12)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("shape", [(32, 3), (64, 129), (97, 700), (450, 2), (700, 5)])
def test_matches_live_r_across_panels_and_threads(r, method, shape):
    x = make("tenths", *shape)
    if shape[0] % 2:
        x[x == 0.3] = np.nan
    r.check("dist(x, method, p = 3)", x=x, method=method, printed=False)


@pytest.mark.parametrize("columns", [3, 7, 49, 107, 200])
def test_every_share_of_missing_columns_matches_live_r(r, columns):
    counts = np.arange(columns + 1)
    x = np.where(np.arange(columns) < counts[:, None], make("normal", len(counts), 1), np.nan)
    r.check('dist(x, "manhattan")', x=x, printed=False)


def test_counts_are_divided_exactly():
    for columns in *range(1, 2000), 2**20 - 1, 2**20, 2**20 + 1:
        used = np.arange(columns + 1.0)
        np.testing.assert_array_equal(_count_ratio.py_func(used, float(columns)), used / columns)


@pytest.mark.parametrize("p", [0.3, 1, 1.7, 2, 2.5, 9.1])
@pytest.mark.parametrize("name", ["USArrests", "mtcars", "votes.repub"])
def test_minkowski_matches_live_r_on_real_data(r, name, p):
    r.check('dist(x, "minkowski", p = p)', x=rs.data(name), p=float(p), printed=False)


@pytest.mark.parametrize("p", [0.5, 1.5, 1.7, 2, 3, 4, 7.5, 32])
def test_power_shortcut_gives_the_bits_of_pow(p):
    x = make("normal", 400, 1)[:, 0] * np.geomspace(1e-300, 1e300, 400) ** (1 / max(p, 1))
    x[::2] = make("normal", 200, 1)[:, 0]

    def r_power(base, exponent):
        return base * base if exponent == 2 else math.pow(base, exponent)

    expected = [r_power(r_power(gap, p), 1 / p) for gap in rs.dist(x, "maximum").tolist()]
    np.testing.assert_array_equal(rs.dist(x, "minkowski", p=p), expected)


@pytest.mark.parametrize("shape", [(31, 1), (65, 9), (130, 131)])
@pytest.mark.parametrize("last", [1.0, np.nan, np.inf])
def test_either_layout_and_a_gap_in_the_last_cell_match_live_r(r, shape, last):
    x = make("normal", *shape)
    x[-1, -1] = last
    r.check("dist(x)", x=x, printed=False)
    np.testing.assert_array_equal(rs.dist(np.asfortranarray(x)), rs.dist(np.ascontiguousarray(x)))


@given(x=matrices(rows=(1, 70), columns=(1, 2), special=(np.nan,)))
def test_conversions_match_live_r(r, x):
    r.check("as.dist(as.matrix(dist(x)))", x=x, printed=False)


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("size", [2, 33, 700])
def test_conversions_use_the_lower_triangle(size, order):
    square = np.array(make("normal", size, size), order=order)
    d = rs.as_dist(square)
    np.testing.assert_array_equal(d, square.T[np.triu_indices(size, 1)])
    np.testing.assert_array_equal(rs.as_matrix(d), squareform(d))


def test_as_dist_refuses_data():
    with pytest.raises(ValueError, match=r"50 × 4 .* use dist\(\)"):
        rs.as_dist(rs.data("USArrests"))


def test_text_column_is_named_and_numbers_keep_their_digits():
    with pytest.warns(rs.RWarning, match=r"column 2 \('b'\)") as caught:
        d = rs.dist({"a": [1.00000001, 1.00000002], "b": ["u", "v"]}, "maximum")
    assert d[0] == 1.00000002 - 1.00000001
    assert caught[0].filename == __file__


@pytest.mark.parametrize(
    ("attribute", "value", "message"),
    [
        ("Size", 900, "900 objects make"),
        ("Size", -3, "'Size' is -3"),
        ("Labels", ["a"], "1 'Labels'"),
    ],
)
@pytest.mark.parametrize("function", [rs.as_matrix, rs.as_dist, rs.hclust, rs.dist, repr])
def test_altered_dist_is_refused(function, attribute, value, message):
    d = rs.dist([1, 2, 4])
    setattr(d, attribute, value)
    with pytest.raises(ValueError, match=message):
        function(d)


def test_job_that_cannot_fit_is_refused():
    with pytest.raises(MemoryError, match=r"36,000\.0 GB for the distances between 3,000,000"):
        rs.dist(np.zeros(3_000_000))
