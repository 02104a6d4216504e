import pickle
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rstats_cluster as rs
from rstats_cluster.density import regions
from tests.oracle.replay import assert_replays
from tests.oracle.stored import stored_cases
from tests.strategies import make, matrices, seeds
from tests.whole_numbers import with_integers

compare = with_integers("minPts")


@stored_cases("dbscan")
def test_matches_stored_r(case, inputs):
    assert_replays(case, inputs, compare)


def a_distance(x, share):
    """A radius on which some pair lies exactly."""
    return float(np.quantile(rs.dist(x), share, method="lower"))


@given(
    x=matrices(rows=(2, 200), columns=(1, 6)),
    share=st.sampled_from([0.005, 0.02, 0.1]),
    least=st.integers(0, 8),
    border=st.booleans(),
    form=st.sampled_from(["x", "dist(x)"]),
    seed=st.none() | seeds,
)
def test_matches_live_r(r, x, share, least, border, form, seed):
    # Quarters add up exactly. Only for a dist is R's order of addition known.
    parts = 4 if form == "x" else 10
    w = None if seed is None else np.random.default_rng(seed).integers(-1, 12, len(x)) / parts
    code = f"dbscan::dbscan({form}, eps, least, w, border)"
    r.check(code, compare=compare, x=x, eps=a_distance(x, share), least=least, w=w, border=border)


@given(x=matrices(rows=(9, 150)), k=st.integers(1, 8), form=st.sampled_from(["x", "dist(x)"]))
def test_knn_distances_match_live_r(r, x, k, form):
    r.check(f"dbscan::kNNdist({form}, k, all = TRUE)", printed=False, x=x, k=k)


@given(x=matrices(rows=(30, 150), columns=(2, 5)))
def test_predict_matches_live_r(r, x):
    new, eps = (x + x[::-1]) / 2, a_distance(x, 0.05) * 1.001
    r.check("predict(dbscan::dbscan(x, eps, 2), new, x)", x=x, new=new, eps=eps)


def test_a_deep_tree_agrees_with_the_pairs_however_work_is_cut(monkeypatch):
    x = make("blobs", 3000, 3)
    d = rs.dist(x)
    expected = rs.dbscan(d, 0.4).cluster
    assert expected.max() > 5
    monkeypatch.setattr(regions, "SLICE_WORK", 100)
    for threads in (1, 3):
        old = rs.options(threads=threads)
        try:
            np.testing.assert_array_equal(rs.dbscan(x, 0.4).cluster, expected)
            np.testing.assert_array_equal(rs.kNNdist(x, 40), rs.kNNdist(d, 40))
        finally:
            rs.options(**old)


@pytest.mark.parametrize("eps", [0.01, 100])
def test_memory_does_not_grow_with_eps(eps):
    x = make("normal", 100_000, 2)
    rs.dbscan(x[:50], eps)
    tracemalloc.start()
    fit = rs.dbscan(x, eps)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert fit.cluster.any()
    assert peak < 100 * len(x)


def test_many_copies_of_one_point():
    x = np.zeros((100_000, 2))
    fit = rs.dbscan(x, 0)
    assert (fit.cluster == 1).all()
    assert not rs.kNNdist(x, 3).any()
    assert (rs.predict(fit, x, x) == 1).all()


def test_any_storage_gives_the_same_result():
    x = make("binary", 90, 5)
    expected = rs.dbscan(x, 0.5, 4).cluster
    frame = pd.DataFrame(x, index=np.arange(90)[::-1])
    strided = np.repeat(x, 2, axis=1)[:, ::2]
    arrays = [x.astype(bool), x.astype(">f4"), np.asfortranarray(x), strided, x.tolist()]
    for form in [*arrays, frame, frame.astype("Int8"), frame.to_dict("list")]:
        np.testing.assert_array_equal(rs.dbscan(form, 0.5, 4).cluster, expected)


def test_predict_answers_where_r_fails():
    x = [[0], [1], [5], [6]]
    fit = pickle.loads(pickle.dumps(rs.dbscan(x, 2, 2)))
    assert rs.predict(fit, [[3], [3.1], [9]], x).tolist() == [1, 2, 0]
    assert rs.predict(rs.dbscan(x, 0.1), x, x).tolist() == [0, 0, 0, 0]
    assert len(rs.predict(fit, np.empty((0, 1)), x)) == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"x": [[0, 1], [np.inf, 2]]}, "infinite values .* row 2, column 1"),
        ({"x": np.empty((3, 0))}, "0 columns"),
        ({"weights": [1, np.nan]}, "weight 2 is not"),
        ({"eps": np.nan}, "eps needs to be >=0"),
        ({"eps": [1, 2]}, ">=0. Expected one number"),
        ({"approx": 1}, "approx"),
    ],
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises((ValueError, TypeError), match=message):
        rs.dbscan(**{"x": [[0, 1], [1, 2]], "eps": 1} | arguments)
