import copy
import pickle
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rstats_cluster as rs
from tests.oracle.compare import assert_same
from tests.oracle.replay import assert_replays
from tests.oracle.stored import stored_cases
from tests.oracle.values import attribute, classes, dimnames, elements
from tests.strategies import make, matrices, seeds


def same_silhouette(ours, theirs):
    if classes(theirs) == ("silhouette",):
        np.testing.assert_array_equal(ours, elements(theirs), strict=True)
        rows = None if ours.row_names is None else list(map(str, ours.row_names))
        assert [rows, list(ours.to_pandas())] == dimnames(theirs)
        for name in ("Ordered", "codes", "iOrd"):
            assert_same(getattr(ours, name), attribute(theirs, name), name)
        ours.call = "CALL"
    elif classes(theirs) == ("summary.silhouette",):
        for table in theirs["data"][1:3]:  # one-dimensional arrays are named vectors here
            table["attributes"] = {"names": attribute(table, "dimnames")["data"][0]}
        assert_same(ours, theirs)
    else:
        assert np.isnan(ours)
        assert np.isnan(elements(theirs)).all()


def with_masked_call(case):
    printed = case["printed"]
    if 'attr(,"call")' in printed:
        start, stop = printed.index('attr(,"call")'), printed.index('attr(,"class")')
        printed = [*printed[: start + 1], "CALL", *printed[stop:]]
    return {**copy.deepcopy(case), "printed": printed}


@stored_cases("silhouette")
def test_matches_stored_r(case, inputs):
    assert_replays(with_masked_call(case), inputs, same_silhouette)


@given(x=matrices(rows=(3, 70), columns=(1, 4)), k=st.integers(2, 40), seed=seeds)
def test_matches_live_r(r, x, k, seed):
    labels = np.random.default_rng(seed).integers(-1, k, len(x))
    code = "silhouette(labels, dist(x))"
    r.check(code, printed=False, compare=same_silhouette, labels=labels, x=x)
    r.check(
        f"s <- {code}; summary(silhouette(pam(x, 2)))", compare=same_silhouette, labels=labels, x=x
    )


@pytest.mark.parametrize("method", ["euclidean", "man", "minkowski", "binary"])
def test_data_gives_the_bits_of_its_dist(method):
    x, labels = make("tenths", 101, 5), np.arange(101) % 7
    x[::3, 0] = np.nan
    from_data = rs.silhouette(labels, data=x, method=method, p=3)
    assert np.array_equal(from_data, rs.silhouette(labels, rs.dist(x, method, p=3)))


@pytest.mark.parametrize("method", ["sqeuclidean", "cosine", "correlation", "mahalanobis"])
def test_data_refuses_the_added_methods_and_says_what_to_do(method):
    with pytest.raises(ValueError, match=rf'six distance methods.* dist\(data, "{method}"\)'):
        rs.silhouette(np.arange(9) % 2, data=make("normal", 9, 3), method=method)


def test_data_needs_no_table_of_distances():
    x, labels = make("normal", 6000, 2), np.arange(6000) % 3
    earlier = rs.options(threads=2)
    rs.silhouette(labels[:9], data=x[:9])
    tracemalloc.start()
    rs.silhouette(labels, data=x)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    rs.options(**earlier)
    assert peak < 6000 * 1000


@pytest.mark.parametrize(
    "labels",
    [
        np.array([2, 2, 1, 1, 1], np.uint8),
        [2.0, 2.0, 1.0, 1.0, 1.0],
        pd.Series([2, 2, 1, 1, 1], list("edcba"), "Int32"),
        pd.DataFrame({"cluster": [2, 2, 1, 1, 1]}),
        pd.Categorical([2, 2, 1, 1, 1]),
        pd.Categorical(list("aabbb"), ["b", "a"]),
        list("yyxxx"),
        {"cluster": [2, 2, 1, 1, 1]},
    ],
)
def test_labels_in_any_form(labels):
    d = rs.dist([1, 2, 4, 8, 9])
    assert np.array_equal(rs.silhouette(labels, d), rs.silhouette([2, 2, 1, 1, 1], d))


def test_distances_in_any_form():
    d, labels = rs.dist(make("integers", 90, 3), "manhattan"), np.arange(90) % 4
    square = np.array(rs.as_matrix(d))
    forms = [
        np.asarray(d).tolist(),
        square.T,
        square.astype(np.int16),
        rs.as_matrix(d),
        square.copy(),
    ]
    for form in forms:
        assert np.array_equal(rs.silhouette(labels, form), rs.silhouette(labels, d))


def test_result_converts_and_pickles():
    widths = rs.silhouette(rs.pam(rs.data("agriculture"), 2))
    frame = widths.to_pandas()
    assert frame.loc["B", "cluster"] == 1
    assert frame.dtypes.tolist() == [int, int, float]
    assert np.array_equal(frame.sil_width, widths[:, "sil_width"])
    assert repr(pickle.loads(pickle.dumps(widths))) == repr(widths)
    assert rs.summary(widths, FUN=np.median).avg_width == np.median(widths[:, 2])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"x": [1, 1, 2], "dist": rs.Dist(np.ones(6), Size=4)}, "3 labels for 4 objects"),
        ({"x": [1, 2, 3], "data": [1, 2]}, "3 labels for 2 objects"),
        ({"x": [1, None, 2], "data": [1, 2, 3]}, "label 2 is NA"),
        ({"x": [1, 1, 2], "dist": [1, 2, np.nan]}, "objects 2 and 3 is NA"),
        ({"x": [1, 1, 2], "dist": [1, np.inf, 2]}, "objects 1 and 3 is infinite"),
        ({"x": [1, 1, 2], "dist": [1, 1e308, 1e308]}, "overflows"),
        ({"x": [1, 1, 2], "dist": np.ones((3, 2))}, "pass raw data as data="),
        ({"x": [1, 1, 2], "dist": [1, 2, 3], "data": [1, 2, 3]}, "got dist and data"),
        ({"x": [1, 1, 2], "dist": [1, 2, 3], "full": True}, "apply to a clara fit"),
        ({"x": {"merge": []}, "dist": [1, 2, 3]}, "cut a tree first"),
    ],
)
def test_errors_name_the_cause(arguments, message):
    with pytest.raises((ValueError, TypeError), match=message):
        rs.silhouette(**arguments)
