import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rstats_cluster as rs
from tests.oracle.replay import assert_replays
from tests.oracle.stored import stored_cases

extents = st.integers(0, 12)


@stored_cases("matrix")
def test_matches_stored_r(case, inputs):
    assert_replays(case, inputs)


@pytest.mark.parametrize("shape", ["a, b", "nrow = a", "ncol = b"])
@given(length=st.integers(0, 24), a=extents, b=extents, by=st.booleans())
def test_matches_live_r(r, shape, length, a, b, by):
    r.check(f"matrix(x, {shape}, byrow = by)", x=np.arange(length) / 4, a=a, b=b, by=by)


@pytest.mark.parametrize(
    "data",
    [[1, None], pd.array([1, None]), pd.Series([1, None]), np.ma.array([1, 5], mask=[0, 1])],
)
def test_every_kind_of_na(data):
    np.testing.assert_array_equal(rs.matrix(data, 1), np.array([[1, np.nan]]), strict=True)


def test_the_result_is_a_copy():
    data = np.arange(4.0)
    assert not np.shares_memory(rs.matrix(data, 2), data)


def test_a_dict_names_the_axes():
    frame = rs.matrix(0, 1, 2, dimnames={"site": "a", "year": [2001, 2002]})
    assert (frame.index.name, frame.columns.name, frame.loc["a", 2002]) == ("site", "year", 0)


def test_too_large_a_matrix_is_refused():
    with pytest.raises(MemoryError, match="check 'nrow' and 'ncol'"):
        rs.matrix(0, 1e7, 1e7)
