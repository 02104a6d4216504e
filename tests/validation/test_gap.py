import functools
import pickle
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rstats_cluster as rs
from rstats_cluster._runtime.options import settings
from rstats_cluster.validation.gap.max_se import METHODS
from tests.oracle.compare import assert_same
from tests.oracle.replay import assert_replays
from tests.oracle.stored import stored_cases
from tests.oracle.values import elements
from tests.strategies import make, matrices


def assert_close(ours, theirs):
    """The rotated noise passes through LAPACK; the data's own dispersions do not."""
    expected = elements(theirs["data"][0])
    np.testing.assert_array_equal(ours.Tab["logW"], expected[:, 0])
    np.testing.assert_allclose(ours.Tab, expected, rtol=0, atol=1e-12)


def in_turn(x, k):
    return np.arange(len(x)) % k


def gap_table(x, cluster=rs.kmeans, **options):
    rs.set_seed(1)
    return rs.clusGap(x, cluster, 4, B=3, **options).Tab


@stored_cases("clusGap")
def test_matches_stored_r(case, inputs):
    rotated = case["code"].startswith("clusGap") and "original" not in case["code"]
    assert_replays(case, inputs, assert_close if rotated else assert_same)


@given(x=matrices(rows=(15, 90), columns=(1, 6)), power=st.sampled_from([1, 2, 1.5]))
def test_matches_live_r(r, x, power):
    call = 'clusGap(x, kmeans, 3, 3, power, "original", verbose = FALSE, nstart = 2)'
    r.check(call, printed=False, x=x, power=power)


def test_a_large_set_matches_live_r(r):
    r.check('clusGap(x, kmeans, 2, 2, 1, "original", verbose = FALSE)', x=make("blobs", 3200, 2))


@given(
    points=st.lists(st.tuples(st.integers(0, 6), st.integers(0, 3)), min_size=1, max_size=8),
    method=st.sampled_from(METHODS),
    factor=st.sampled_from([0, 0.5, 1, 2]),
)
def test_max_se_matches_live_r(r, points, method, factor):
    f, errors = np.array(points).T / 10
    r.check("maxSE(f, e, method, factor)", f=f, e=errors, method=method, factor=factor)


@pytest.mark.parametrize("keywords", [{}, {"nstart": 4, "iter_max": 30}])
def test_the_short_cut_for_kmeans_changes_nothing(keywords):
    x = make("integers", 60, 2)
    wrapped = gap_table(x, functools.partial(rs.kmeans, **keywords))
    assert gap_table(x, **keywords).equals(wrapped)
    with pytest.warns(rs.RWarning, match="did not converge in 1 iteration"):
        gap_table(x, iter_max=1)


def test_labels_may_come_in_any_form():
    x = make("blobs", 40, 2)
    forms = [
        lambda x, k: {"cluster": in_turn(x, k), "clustering": None},
        lambda x, k: {"clusinfo": None, "clustering": in_turn(x, k) - 1.0},
        lambda x, k: ["abcd"[label] for label in in_turn(x, k)],
        lambda x, k: pd.Series(in_turn(x, k), range(40, 0, -1), dtype="category"),
    ]
    for form in forms:
        assert gap_table(x, form).equals(gap_table(x, in_turn))


def test_a_function_that_overwrites_its_data_changes_nothing():
    def overwriting(x, k):
        x[:] = 0
        return in_turn(x, k)

    x = make("blobs", 40, 2)
    assert gap_table(x, overwriting).equals(gap_table(make("blobs", 40, 2), in_turn))
    np.testing.assert_array_equal(x, make("blobs", 40, 2))


def test_storage_and_threads_do_not_matter(monkeypatch):
    x = make("integers", 600, 3)
    expected = gap_table(x)
    for form in (
        np.asfortranarray(x),
        x.astype(np.int8),
        x.tolist(),
        pd.DataFrame(x, dtype="Int64"),
    ):
        assert gap_table(form).equals(expected)
    for threads in (1, 3):
        monkeypatch.setattr(settings, "threads", threads)
        assert gap_table(x).equals(expected)


def test_memory_is_linear():
    x = make("normal", 4000, 2)
    gap_table(x[:9], in_turn)
    tracemalloc.start()
    gap_table(x, in_turn)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1000 * len(x)


def test_the_printout_takes_a_rule_and_survives_missing_errors():
    rs.set_seed(1)
    gap = pickle.loads(pickle.dumps(rs.clusGap(rs.data("ruspini"), rs.kmeans, 4, B=5)))
    assert "(method 'Tibs2001SEmax', SE.factor=2): 3\n" in gap.to_text(method="Tibs", SE_factor=2)
    assert "(method 'globalmax'): 3\n" in gap.to_text(method="globalmax")
    assert "SE.factor=1): NA\n" in repr(rs.clusGap(rs.data("ruspini"), rs.kmeans, 2, B=1))


def test_a_bad_space_is_refused_before_any_clustering():
    with pytest.raises(ValueError, match="'arg' should be one of: got 'pca'"):
        gap_table(np.eye(5), lambda x, k: pytest.fail("it clustered"), spaceH0="pca")


@pytest.mark.parametrize(
    ("x", "cluster", "cause"),
    [
        ([[1, 2], [3, None]], in_turn, "missing values in 'x': row 2, column 2 is NA"),
        ([[1, 2], [1e200, 0]], in_turn, "would overflow in 'x': row 2, column 1"),
        (np.ones((0, 2)), in_turn, "has no values"),
        (rs.data("iris"), in_turn, "must be numeric: column 5"),
        (np.eye(5), lambda x, k: [1, 2], r"each of the 5 rows: for k = 2 .* shape \(2,\)"),
        (np.eye(5), lambda x, k: {"labels": 1}, r"no cluster labels: it has \['labels'\]"),
        (np.eye(5), lambda x, k: [1, 2, None, 1, 2], "an NA label for row 3"),
    ],
)
def test_errors_name_the_cause(x, cluster, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        gap_table(x, cluster)
