import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rstats_cluster as rs
from tests.oracle.replay import assert_replays
from tests.oracle.stored import stored_cases
from tests.strategies import make, matrices, seeds


@stored_cases("pam")
def test_matches_stored_r(case, inputs):
    assert_replays(case, inputs)


@given(x=matrices(rows=(3, 70), columns=(1, 4)), k=st.integers(1, 12), stand=st.booleans())
def test_matches_live_r(r, x, k, stand):
    r.check("summary(pam(dist(x), k))", x=x, k=k)
    gappy = np.c_[x, np.arange(len(x)) % 5]
    gappy[1::4, 0] = np.nan
    r.check('pam(x, k, metric = "man", stand = stand)', printed=False, x=gappy, k=k, stand=stand)


@pytest.mark.parametrize("pamonce", range(7))
@pytest.mark.parametrize("kind", ["normal", "integers", "tenths"])
def test_variants_match_live_r(r, kind, pamonce):
    for seed in range(4):
        x = make(kind, 25 + 20 * seed, 3, seed)
        r.check("pam(dist(x), 9, nstart = 2, pamonce = v)", printed=False, x=x, v=pamonce)


@pytest.mark.parametrize("pamonce", range(7))
@given(size=st.integers(25, 60), k=st.integers(5, 14), seed=seeds)
def test_long_searches_break_ties_as_live_r_does(r, pamonce, size, k, seed):
    """A poor start takes many swaps, which shuffle the order in which medoids are tried."""
    x, start = make("integers", size, 4, seed), np.random.default_rng(seed).permutation(size)[:k]
    code = 'pam(dist(x, "manhattan"), k, medoids = start, pamonce = v)$id.med'
    r.check(code, x=x, k=k, start=start + 1, v=pamonce)


def test_tiny_dissimilarities_find_the_central_object():
    with pytest.warns(rs.RWarning, match="R differs"):
        assert rs.pam(np.array([1, 2, 4, 8, 16]) * 1e-20, 1).id_med == 3
    assert rs.pam(np.array([1, 2, 4, 8, 16]) * 1e-6, 1).id_med == 3


def test_a_cycle_of_rounding_errors_ends():
    rs.set_seed(0)
    fit = rs.pam(rs.dist(make("tenths", 67, 1, 25)), 10, nstart=1, pamonce=1)
    assert fit.clusinfo.max_diss.max() == 0


def test_random_medoids_need_no_nstart():
    fits = []
    for arguments in ({"medoids": "random"}, {"nstart": 1}):
        rs.set_seed(3)
        fits.append(rs.pam(rs.data("ruspini"), 5, do_swap=False, **arguments).id_med)
    assert np.array_equal(*fits)


@pytest.mark.parametrize("method", [rs.pam, rs.clara])
def test_storage_and_threads_change_nothing(method):
    x = make("integers", 900, 3)
    expected = method(x, 7)
    forms = [np.asfortranarray(x), x.astype(np.int8), x.tolist(), np.repeat(x, 2, 0)[::2]]
    forms.append(pd.DataFrame(x, index=np.arange(900)[::-1]).astype("Int16"))
    for threads, form in enumerate(forms, 1):
        earlier = rs.options(threads=threads)
        fit = pickle.loads(pickle.dumps(method(form, 7)))
        rs.options(**earlier)
        assert np.array_equal(fit.clustering, expected.clustering)
        assert np.array_equal(fit.clusinfo, expected.clusinfo)
        assert np.array_equal(fit.silinfo.widths, expected.silinfo.widths)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"x": [1, 2, 3], "k": 3}, "k = 3 for n = 3"),
        ({"x": [1, 2, 3], "k": np.nan}, "k = nan"),
        ({"x": [1, 2, np.nan], "k": 2, "diss": True}, "objects 2 and 3"),
        ({"x": [1, np.inf, 2], "k": 2, "diss": True}, "1 and 3 are infinitely far"),
        ({"x": [1, 1e308, 2], "k": 2, "diss": True}, "overflow"),
        ({"x": np.ones((4, 2)), "k": 2, "diss": True}, "not square"),
        ({"x": [1, np.inf, 2], "k": 2}, "row 2, column 1 is infinite"),
        ({"x": np.ones((4, 0)), "k": 2}, "no columns"),
        ({"x": [1, 2, 3], "k": 2, "medoids": [0, 1]}, "0 is not a position"),
        ({"x": [1, 2, 3], "k": 2, "pamonce": 7}, "0 to 6"),
    ],
)
def test_errors_name_the_cause(arguments, message):
    with pytest.raises(ValueError, match=message):
        rs.pam(**arguments)


def test_too_many_rows_are_refused():
    with pytest.raises(MemoryError, match="use clara"):
        rs.pam(np.arange(1e6), 2)
