import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rstats_cluster as rs
from rstats_cluster._runtime.options import settings
from rstats_cluster.hierarchy.twins import division
from tests.oracle.replay import assert_replays
from tests.oracle.stored import stored_cases
from tests.strategies import make, matrices

METHODS = ["average", "single", "complete", "ward", "weighted", "flexible", "gaverage"]
both = pytest.mark.parametrize("build", [rs.agnes, rs.diana])


def assert_same_tree(one, other):
    for name in ("order", "height", "merge"):
        np.testing.assert_array_equal(one[name], other[name])


@stored_cases("twins")
def test_matches_stored_r(case, inputs):
    assert_replays(case, inputs)


@given(
    x=matrices(special=[np.nan]),
    method=st.sampled_from(METHODS),
    parameters=st.sampled_from([0.625, [0.6, 0.7, -0.3], [0.2, 0.3, 0.1, -0.1]]),
    metric=st.sampled_from(["euclidean", "manhattan"]),
)
def test_agnes_matches_live_r(r, x, method, parameters, metric):
    call = "agnes(x, metric = metric, method = method, par.method = p)"
    r.check(call, any_message=np.isnan(x).all(), x=x, method=method, p=parameters, metric=metric)


@given(
    x=matrices(),
    method=st.sampled_from(["flexible", "gaverage"]),
    parameters=st.sampled_from([-0.25, -1.0, 2.0, [0.5, 0.5, -1.5], [0.2, 0.3, 0.1, -0.9]]),
)
def test_agnes_stops_where_r_does(r, x, method, parameters):
    call = "agnes(x * 5, method = method, par.method = p)"
    r.check(call, x=x, method=method, p=parameters)


def test_heights_stay_with_their_merges_through_inversions():
    # The heights are 4, then 0.25 · (9 + 5), then 0.25 · (0.25 · (30 + 26) + 21).
    tree = rs.agnes([0, 4, 9, 30], method="flexible", par_method=[0.25, 0.25, 0])
    with pytest.warns(rs.RWarning, match="inversions"):
        steps = rs.as_hclust(tree)
    assert steps.merge.tolist() == [[-1, -2], [1, -3], [2, -4]]
    assert steps.height.tolist() == [4, 3.5, 8.75]
    with pytest.warns(rs.RWarning, match="inversions"):
        assert rs.cophenetic(tree).tolist() == [4, 3.5, 8.75, 3.5, 8.75, 8.75]


@pytest.mark.parametrize("method", ["flexible", "gaverage"])
@given(x=matrices())
def test_a_monotone_tree_converts_as_in_live_r(r, method, x):
    value = {"flexible": 0.625, "gaverage": 0}[method]
    r.check("as.hclust(agnes(x, method = m, par.method = p))", x=x, m=method, p=value)


def test_an_invalid_merge_is_reported_with_rs_figures():
    with pytest.raises(ValueError, match=r"invalid merge; step 3, D\(\.,\.\)=-17\.3563"):
        rs.agnes([0, 1, 3, 7, 20], method="flexible", par_method=-0.25)


def test_very_negative_dissimilarities_give_agnes_a_whole_tree():
    with pytest.warns(rs.RWarning, match="it fails at step 1"):
        tree = rs.agnes([-20, -19, -18], diss=True)
    assert tree.height.tolist() == [-20, -18.5]


@given(x=matrices(special=[np.nan]), metric=st.sampled_from(["euclidean", "manhattan"]))
def test_diana_matches_live_r(r, x, metric):
    r.check("diana(x, metric = metric)", any_message=np.isnan(x).all(), x=x, metric=metric)


@pytest.mark.parametrize("function", ["agnes", "diana"])
@pytest.mark.parametrize("kind", ["tenths", "outliers"])
def test_large_trees_match_live_r(r, function, kind):
    r.check(f"{function}(x, keep.data = FALSE)", printed=False, x=make(kind, 500, 3))


@pytest.mark.parametrize("repeats", [0, 15])
def test_diana_matches_live_r_among_equal_distances(r, repeats):
    corners = np.eye(60)[np.arange(60 + repeats) % 60]
    r.check("diana(x, keep.data = FALSE)", x=np.vstack([corners / 10, corners[::2] + 1]))


@pytest.mark.parametrize("kind", ["binary", "tenths"])
def test_threads_do_not_change_agnes(kind, monkeypatch):
    d = rs.dist(make(kind, 1900, 4))
    monkeypatch.setattr(settings, "threads", 1)
    alone = rs.agnes(d)
    monkeypatch.setattr(settings, "threads", 3)
    assert_same_tree(rs.agnes(d), alone)


def test_diana_resumes_where_it_stopped(monkeypatch):
    x = make("tenths", 80, 3)
    whole = rs.diana(x)
    monkeypatch.setattr(division, "SLICE_WORK", 5)
    assert_same_tree(rs.diana(x), whole)


@both
def test_storage_does_not_matter(build):
    x = make("integers", 30, 3)
    forms = [
        np.asfortranarray(x),
        np.repeat(x, 2, axis=1)[:, ::2],
        x.astype(np.int8),
        x.astype(">f4"),
        x.tolist(),
        pd.DataFrame(x, index=range(30, 0, -1)).astype("Int64"),
    ]
    for form in forms:
        assert_same_tree(build(form), build(x))
    d = rs.daisy(x)
    for form in (list(d), np.repeat(d, 2)[::2], rs.as_matrix(d), rs.as_matrix(d).to_numpy()):
        assert_same_tree(build(form, diss=True), build(x))


@both
def test_inputs_are_neither_changed_nor_shared(build):
    x = make("normal", 20, 2)
    d = rs.dist(x)
    before = d.copy()
    assert not np.shares_memory(build(d).diss, d)
    assert not np.shares_memory(build(x).data, x)
    np.testing.assert_array_equal(d, before)
    assert d.Metric is None


@both
def test_results_pickle(build):
    tree = build(rs.data("agriculture"), stand=True)
    assert repr(rs.summary(pickle.loads(pickle.dumps(tree)))) == repr(rs.summary(tree))


@both
def test_an_abbreviated_metric_means_what_it_says(build):
    x = [[0, 0], [3, 4]]
    with pytest.warns(rs.RWarning, match="R differs"):
        assert build(x, metric="man").height == [7]
    assert build(x, metric="euc").height == [5]
    with pytest.raises(ValueError, match="invalid 'metric': got 'gower'; choose from"):
        build(x, metric="gower")


def test_negative_dissimilarities_give_diana_a_whole_tree():
    assert sorted(rs.diana([-1, -2, -3, -4, -5, -6], diss=True).order) == [1, 2, 3, 4]


@both
def test_errors_name_the_cause(build):
    apart = pd.DataFrame([[1, None], [None, 2], [3, 4]], index=["a", "b", "c"])
    with pytest.raises(ValueError, match=r"1 \('a'\) and 2 \('b'\) share no column"):
        build(apart)
    with pytest.raises(ValueError, match="1 and 3 have no dissimilarity"):
        build([1, None, 3], diss=True)
    with pytest.raises(ValueError, match="row 2, column 1 is infinite"):
        build([1, np.inf, 3])
    with pytest.raises(ValueError, match=r"\(3, 2\) is not square"):
        build(np.ones((3, 2)), diss=True)


def test_overflow_is_an_error():
    with pytest.raises(ValueError, match="no finite height at step 2"):
        rs.agnes([1e200, 2e200, 3e200], diss=True, method="ward")
    with pytest.raises(ValueError, match="too large to add up"):
        rs.diana([1e308, 1e308, 1e308], diss=True)
