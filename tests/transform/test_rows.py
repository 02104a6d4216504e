import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rstats_cluster as rs
from tests.oracle.replay import assert_replays
from tests.oracle.stored import stored_cases

FLOWER = rs.data("flower")


@stored_cases("rows")
def test_matches_stored_r(case, inputs):
    assert_replays(case, inputs)


@given(
    st.lists(st.floats(0, 6.9), min_size=1)
    | st.lists(st.integers(-9, 0), min_size=1)
    | st.lists(st.booleans(), min_size=1, max_size=6)
)
def test_matches_live_r(r, i):
    case, _ = r.record("c(1:6)[i]", i=np.array(i))
    expected = [int(word) for word in case["value"]["data"].split()]
    assert rs.rows(pd.DataFrame({"a": range(1, 7)}), i)["a"].tolist() == expected
    r.agreed()


@pytest.mark.parametrize(
    "index",
    [
        pd.RangeIndex(18),
        pd.Index(np.arange(18)[::-1]),
        pd.RangeIndex(2, 20),
        pd.Index(list("abcdefghijklmnopqr")),
        pd.date_range("2020", periods=18),
        pd.MultiIndex.from_product([range(6), list("abc")]),
    ],
    ids=lambda index: repr(index[0]),
)
def test_a_fits_rows_are_found_under_any_index(index):
    flower = FLOWER.set_axis(index)
    fit = rs.pam(rs.daisy(flower), 3)
    for i in fit.medoids, fit.id_med, flower.index[fit.id_med - 1]:
        pd.testing.assert_frame_equal(rs.rows(flower, i), flower.iloc[fit.id_med - 1])


def test_rows_without_names_answer_to_rs_numbers():
    assert rs.rows(FLOWER, ["3", "1"]).index.tolist() == [2, 0]


def test_a_logical_series_counts_by_position():
    keep = pd.Series([True, False, False], index=[2, 1, 0])
    with pytest.warns(rs.RWarning, match="another order"):
        assert rs.rows(pd.Series([7, 8, 9]), keep).tolist() == [7]


def test_a_silhouette_keeps_its_columns_and_a_table_its_class():
    widths = rs.silhouette(rs.pam(rs.data("USArrests"), 3))
    assert rs.rows(widths, "Iowa")["sil_width"].item() == widths[:, "sil_width"]["Iowa"]
    counts = rs.rows(rs.table([1, 2, 2], ["a", "a", "b"]), [2, 1])
    assert str(counts).splitlines() == ["   ", "    a b", "  2 1 1", "  1 1 0"]


@pytest.mark.parametrize(
    ("i", "cause"),
    [
        (19, "no row 19 among 18"),
        ([1, None], "NA at position 2"),
        (pd.array([True, None]), "NA at position 2"),
        ("rose", "no row is named 'rose'"),
        (slice(2), "invalid subscript type 'slice'"),
    ],
)
def test_no_row_is_made_up(i, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        rs.rows(FLOWER, i)
