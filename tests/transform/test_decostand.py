import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rstats_cluster as rs
from tests.apart import apart as apart
from tests.oracle.compare import assert_same
from tests.oracle.replay import assert_replays
from tests.oracle.stored import stored_cases
from tests.oracle.values import attribute, classes
from tests.strategies import make, matrices

METHODS = ["total", "max", "range", "standardize"]
FOR_ABUNDANCES = ["frequency", "normalize", "pa", "hellinger", "chi.square", "log", "clr"]


def assert_same_with_attrs(ours, theirs):
    assert_same(ours, theirs)
    if "data.frame" in classes(theirs):
        assert list(ours.attrs) == [
            name for name in ("parameters", "decostand") if attribute(theirs, name)
        ]
        for name, value in ours.attrs.items():
            assert_same(value, attribute(theirs, name), name)


@stored_cases("decostand")
def test_matches_stored_r(case, inputs):
    assert_replays(case, inputs, assert_same_with_attrs)


@given(
    x=matrices(rows=(1, 30), special=(np.nan, 0)),
    method=st.sampled_from(METHODS),
    margin=st.sampled_from([1.0, 2.0]),
    skip=st.booleans(),
)
def test_matches_live_r(apart, x, method, margin, skip):
    given = {"x": x, "method": method, "margin": margin, "skip": skip}
    apart.check("vegan::decostand(x, method, margin, na.rm = skip)", **given)


@given(
    x=matrices(rows=(1, 30), special=(np.nan, 0)),
    method=st.sampled_from(FOR_ABUNDANCES),
    margin=st.sampled_from([1.0, 2.0]),
    skip=st.booleans(),
    base=st.sampled_from([2.0, 10.0, 1.5]),
)
def test_abundances_match_live_r(apart, x, method, margin, skip, base):
    # R takes whole numbers beyond its integers for fractions.
    given = {"x": abs(x) % 2**31, "method": method, "skip": skip, "base": base}
    code = "vegan::decostand(x, method, margin, logbase = base, na.rm = skip, pseudocount = 0.5)"
    apart.check(code, margin=1.0 if method == "chi.square" else margin, **given)


def test_chi_square_by_columns_keeps_the_shape():
    x = rs.data("USArrests")
    with pytest.warns(rs.RWarning, match="R differs.* transposed"):
        result = rs.decostand(x, "chi.square", 2)
    pd.testing.assert_frame_equal(result, rs.decostand(x.T, "chi.square").T, check_exact=True)


@given(x=matrices(special=(np.nan, np.inf)), ties=st.sampled_from(["average", "dense"]))
def test_unit_ranks_match_live_r(apart, x, ties):
    x[0], x[1] = 0.1, 0.2
    apart.check("unit_ranks(x, ties)", x=x, ties=ties)


@pytest.mark.parametrize("method", METHODS)
def test_frames_keep_their_axes_and_layout_changes_nothing(method):
    x = make("integers", 600, 20) + 3
    frame = pd.DataFrame(x, index=np.arange(600)[::-1]).astype("Int8")
    result = rs.decostand(frame, method)
    np.testing.assert_array_equal(result, rs.decostand(x, method))
    assert result.index.equals(frame.index)
    assert pd.concat([result, result]).shape == (1200, 20)


def test_undefined_results_are_named():
    with pytest.warns(rs.RWarning, match=r"contains NaN.* column 2 \('b'\)"):
        rs.decostand({"a": [1, 2], "b": [3, 3]}, "range")
    with pytest.warns(rs.RWarning, match=r"column 2 \('b'\) has a single rank"):
        assert rs.unit_ranks({"a": [1, 2], "b": [3, None]})["b"].isna().all()


def test_ordered_factors_rank_among_all_their_levels():
    grade = pd.Categorical(["b", None, "a", "c"], list("cbade"), ordered=True)
    frame = pd.DataFrame({"grade": grade, "age": [9, 1, 4, 4]})
    expected = [[0.25, 1], [np.nan, 0], [0.5, 0.5], [0, 0.5]]
    np.testing.assert_array_equal(rs.unit_ranks(frame), expected)
    np.testing.assert_array_equal(rs.unit_ranks(grade), np.array(expected)[:, :1])
    assert frame["grade"].dtype == "category"


def test_dense_ranks_give_daisy_for_ordered_factors():
    x = rs.data("mtcars")
    ordered = x.apply(lambda column: pd.Categorical(column, ordered=True))
    d = rs.dist(rs.unit_ranks(x, "dense"), "manhattan") / x.shape[1]
    np.testing.assert_allclose(d, rs.daisy(ordered), rtol=1e-14)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda x: rs.decostand(x, "rank"), '"rank" is not supported.* unit_ranks'),
        (lambda x: rs.decostand(x, "max", range_global=x), "serves the method"),
        (lambda x: rs.decostand(x, "range", range_global=[1, 2]), "does not match"),
        (lambda x: rs.decostand(x, "log", logbase=1), "positive and not 1"),
        (lambda x: rs.decostand(-x, "log"), "or a positive value"),
        (lambda x: rs.decostand(x, "clr", pseudocount=-1), r"row 34 \('North Dakota'\)"),
        (lambda x: rs.decostand(x, "clr", pseudocount=np.nan), "finite number"),
        (lambda x: rs.decostand(x[:0], "max"), "is empty"),
        (lambda x: rs.decostand(x.assign(k="a"), "max"), r"column 5 \('k'\)"),
        (lambda x: rs.unit_ranks(rs.data("iris")), r"numeric or ordered: column 5 \('Species'\)"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call(rs.data("USArrests"))
