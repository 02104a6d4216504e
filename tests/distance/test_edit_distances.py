import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import squareform

import rstats_cluster as rs
from rstats_cluster.distance.text import edits
from tests.oracle.replay import assert_replays
from tests.oracle.stored import stored_cases

METHODS = ["osa", "lv", "hamming"]
texts = st.text("abAé\U0001f600", max_size=7) | st.text("ab", min_size=60, max_size=70)
vectors = st.lists(texts | st.none(), min_size=1, max_size=8).map(
    lambda items: np.array([*items, "ab"], object)
)
prices = st.sampled_from([1.0, 0.5, 0.1, 0.3, 0.7])
weights = st.just([1.0] * 4) | st.lists(prices, min_size=4, max_size=4)


@stored_cases("edit_distances")
def test_matches_stored_r(case, inputs):
    assert_replays(case, inputs)


@given(a=vectors, b=vectors, method=st.sampled_from(METHODS), raw=st.booleans(), weight=weights)
def test_stringdistmatrix_matches_live_r(r, a, b, method, raw, weight):
    given = {"a": a, "b": b, "method": method, "raw": raw, "weight": weight}
    for inputs in "a", "a, b":
        options = "method = method, useBytes = raw, weight = weight"
        r.check(f"stringdist::stringdistmatrix({inputs}, {options})", **given)


@given(x=vectors, y=vectors, lower=st.booleans(), raw=st.booleans(), weight=weights)
def test_adist_matches_live_r(r, x, y, lower, raw, weight):
    costs = dict(zip(["ins", "del", "sub"], weight, strict=False))
    given = {"x": x, "y": y, "costs": costs, "lower": lower, "raw": raw}
    for inputs in "x", "x, y":
        r.check(f"adist({inputs}, costs = costs, ignore.case = lower, useBytes = raw)", **given)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("weight", [(1, 1, 1, 1), (0.5, 0.3, 1, 0.2)])
def test_blocks_change_nothing(method, weight, monkeypatch):
    words = [f"{number**3 % 1009:b}" for number in range(150)]
    words[40] = None
    calls = [
        lambda: rs.stringdistmatrix(words, method=method, weight=weight),
        lambda: rs.stringdistmatrix(words, words[:3], method, weight=weight),
        lambda: rs.stringdistmatrix(words[:70], words, method, weight=weight),
        lambda: rs.adist(words),
    ]
    monkeypatch.setattr(edits, "THREADED_WORK", 10**12)
    whole = [call() for call in calls]
    monkeypatch.setattr(edits, "_LONGEST_SIDE", 17)
    for call, expected in zip(calls, whole, strict=True):
        np.testing.assert_array_equal(call(), expected)


@pytest.mark.parametrize(
    "convert",
    [
        tuple,
        iter,
        pd.Series,
        pd.Index,
        pd.Categorical,
        pd.DataFrame,
        lambda words: np.array(words, object),
        lambda words: pd.Series(words, dtype="string"),
        lambda words: pd.Series(words, dtype="category"),
        lambda words: np.ma.masked_equal([word or "?" for word in words], "?"),
        lambda words: [word.encode() if word else np.nan for word in words],
    ],
)
def test_any_container_gives_the_same(convert):
    d = rs.stringdistmatrix(convert(["été", None, "ete", "et"]))
    np.testing.assert_array_equal(d, [np.nan, 2, 2, np.nan, np.nan, 1])


def test_no_strings_give_empty_results():
    assert rs.stringdistmatrix([]).Size == 0
    assert rs.adist("a", []).shape == (1, 0)


def test_hclust_and_pam_take_the_result():
    words = ["colour", "color", "colours", "centre", "center", "centres"]
    d = rs.stringdistmatrix(words, method="lv", useNames="strings")
    np.testing.assert_array_equal(squareform(d), rs.adist(words))
    assert rs.cutree(rs.hclust(d), 2).tolist() == [1, 1, 1, 2, 2, 2]
    assert rs.pam(d, 2).clustering.tolist() == [1, 1, 1, 2, 2, 2]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: rs.stringdistmatrix(["a"], method="jw"), '"jw" is not supported'),
        (lambda: rs.stringdistmatrix(["a"], weight=[1, 1, 1]), "has 3 costs"),
        (lambda: rs.stringdistmatrix(["a"], weight={"i": 0.5}), "in the order d, i, s, t"),
        (lambda: rs.stringdistmatrix(["a", ["b"]]), "element 2 is a list"),
        (lambda: rs.stringdistmatrix({"a", "b"}), "not set"),
        (lambda: rs.stringdistmatrix(rs.data("iris")), "one column of strings, not 5"),
        (lambda: rs.adist(None), "not NoneType"),
        (lambda: rs.adist("a", costs=[1, 2, 3]), "must have names"),
        (lambda: rs.adist("a", costs={"swap": 1}), "unknown cost component"),
        (lambda: rs.adist("a", counts=True), "not supported"),
        (lambda: rs.adist("a", partial=True), "not supported"),
        (lambda: rs.adist("a", fixed=False), "not supported"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()
