import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rstats_cluster as rs
from tests.oracle.replay import assert_replays
from tests.oracle.stored import stored_cases
from tests.strategies import make, matrices


@stored_cases("arithmetic")
def test_matches_stored_r(case, inputs):
    assert_replays(case, inputs)


@given(x=matrices(rows=(1, 300), special=(np.nan,)), na_rm=st.booleans())
def test_totals_match_live_r(r, x, na_rm):
    for name in "sum", "mean", "sd", "var", "colSums", "colMeans", "rowSums", "rowMeans":
        r.check(f"{name}(x, na.rm = na_rm)", printed=False, x=x, na_rm=na_rm)


@given(x=matrices(columns=(1, 20), special=(np.nan,)), use=st.sampled_from(["ev", "na", "pair"]))
def test_cov_matches_live_r(r, x, use):
    r.check("cov(x, use = use)", printed=False, x=x, use=use)
    r.check("cov(x, x[, 1], use = use)", printed=False, x=x, use=use)


@pytest.mark.parametrize("trim", [0, 0.1, 0.3])
def test_means_match_live_r_where_the_order_and_the_type_show(r, trim):
    """A full sort, or a second pass over integers, misses one mean in a few hundred."""
    from rpy2 import robjects

    from tests.oracle.live import to_r

    for x in make("normal", 60, 1500), (make("normal", 999, 1500) * 1e8).astype(int)[:60]:
        theirs = robjects.r["apply"](to_r(x), 2, "mean", trim=trim)
        assert [rs.mean(column, trim) for column in x.T] == list(theirs)


def test_row_totals_do_not_depend_on_layout_or_threads():
    x = make("scales", 30_000, 9)
    expected = rs.colMeans(x.T)
    for form in x, np.asfortranarray(x), np.repeat(x, 2, axis=1)[:, ::2], pd.DataFrame(x):
        assert (rs.rowMeans(form) == expected).all()


@pytest.mark.parametrize(
    "x",
    [
        [3, None, 4],
        pd.Series([3, None, 4], dtype="Int64"),
        np.ma.array([3, 9, 4], mask=[0, 1, 0]),
        {"a": pd.array([3, None]), "b": [4, 0]},
    ],
)
def test_integers_stay_integers_in_any_form(x):
    assert np.isnan(rs.sum(x))
    assert repr(rs.sum(x, na_rm=True)) == "7"


def test_a_sum_beyond_integers_does_not_wrap():
    assert rs.sum(np.full(4, 2**62)) == 2.0**64


def test_row_totals_carry_the_index():
    x = pd.DataFrame({"a": [1, 2], "b": [3, 4]}, index=[7, 5])
    assert rs.rowSums(x).to_pandas().to_dict() == {7: 4, 5: 6}


def test_a_frame_counts_as_a_matrix():
    x = rs.data("USArrests")
    assert (rs.mean(x), rs.sd(x)) == (rs.mean(x.to_numpy()), rs.sd(x.to_numpy()))


def test_the_mean_of_text_is_an_error():
    with pytest.raises(TypeError, match=r"not numeric or logical: column 5 \('Species'\)"):
        rs.mean(rs.data("iris"))
