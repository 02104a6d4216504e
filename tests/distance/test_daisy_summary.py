import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rstats_cluster as rs
from tests.oracle.replay import assert_replays
from tests.oracle.stored import stored_cases


@stored_cases("summary")
def test_matches_stored_r(case, inputs):
    assert_replays(case, inputs)


@given(st.integers(1, 60), st.integers(-9, 12), st.sampled_from([0, 0.3]), st.integers(0, 2**32))
def test_matches_live_r(r, size, exponent, gaps, seed):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=size) ** rng.choice([1, 2, 9]) * 10.0**exponent
    x[rng.random(size) < gaps] = np.nan
    r.check("summary(x)", x=x)
    r.check("summary(x)", x=rng.integers(-(10**9), 10**9, size))
    r.check("summary(daisy(x, warnBin = FALSE))", x=np.append(x, 1).reshape(-1, 1))


def test_count_of_nas_prints_as_a_double():
    assert str(rs.summary(np.append(np.full(100_000, np.nan), 1))).endswith(" 1   1e+05 ")


@pytest.mark.parametrize(
    "x",
    [
        [1, None, 2, 7],
        pd.Series([1, None, 2, 7], list("abcd"), "Int64"),
        np.array([1, np.nan, 2, 7], ">f4"),
        np.array([1, pd.NA, 2, 7], object),
        np.ma.masked_equal([1, 0, 2, 7], 0),
    ],
)
def test_storage_does_not_matter(x):
    assert rs.summary(x).tolist() == [1, 1.5, 2, 10 / 3, 4.5, 7, 1]


def test_input_is_not_modified():
    d = rs.dist([0, 5, 1])
    rs.summary(d)
    assert d.tolist() == [5, 1, 4]


def test_components_and_pickling():
    summary = pickle.loads(pickle.dumps(rs.summary(rs.daisy(rs.data("agriculture")))))
    assert (summary.n, summary.Metric, summary.summ["Max."]) == (66, "euclidean", 24.035)


@pytest.mark.parametrize(
    ("x", "cause"),
    [
        ({"a": 1}, "got dict"),
        (None, "got NoneType"),
        (np.ones((2, 2, 2)), "3 dimensions"),
        (rs.table([1], [1]), "got FrameTable"),
    ],
)
def test_other_objects_are_refused(x, cause):
    with pytest.raises(TypeError, match=f"no applicable method for 'summary': .*{cause}"):
        rs.summary(x)
