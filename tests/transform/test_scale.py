import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rstats_cluster as rs
from tests.awkward_data import awkward_matrices
from tests.oracle.replay import assert_replays
from tests.oracle.stored import stored_cases


@stored_cases("scale")
def test_matches_stored_r(case, inputs):
    if "c(u = 2" in case["code"]:  # names that are not the columns', which R ignores
        case = case | {"warnings": ["the columns of 'scale' were taken in order"]}
    assert_replays(case, inputs)


@given(
    x=awkward_matrices(st.integers(1, 30) | st.just(600), st.integers(1, 5)),
    center=st.booleans(),
    divide=st.booleans(),
)
def test_matches_live_r(r, x, center, divide):
    r.check("scale(x, center, divide)", x=x, center=center, divide=divide)


@pytest.mark.parametrize("order", "CF")
def test_threads_and_layout_change_nothing(r, order):
    from rpy2 import robjects

    rs.set_seed(1)
    x = np.asarray(rs.matrix(rs.rnorm(7 * 30_011), ncol=7), order=order)
    expected = robjects.r("set.seed(1); c(scale(matrix(rnorm(7 * 30011), ncol = 7)))")
    np.testing.assert_array_equal(np.ravel(rs.scale(x), "F"), expected)


def test_a_long_constant_column_is_nan_where_r_gives_nearly_one():
    x = pd.DataFrame({"a": np.arange(10_001.0), "b": np.r_[np.nan, np.full(10_000, 0.1)]})
    with pytest.warns(rs.RWarning, match=r"R differs.*column 2 \('b'\)"):
        scaled = rs.scale(x)
    assert scaled["b"].isna().all()
    assert scaled["a"].notna().all()
    assert (scaled.attrs["scaled:center"]["b"], scaled.attrs["scaled:scale"]["b"]) == (0.1, 0)


def test_pandas_can_show_and_join_scaled_frames():
    x = rs.data("xclara")
    scaled, narrow = rs.scale(x), rs.scale(x[["V1"]])
    assert "3000 rows" in repr(scaled)
    assert scaled.describe().shape == (8, 2)
    assert pd.concat([scaled, rs.scale(x * 2)]).attrs == {}
    assert pd.concat([scaled, narrow, rs.scale(x.assign(V3=x.V1))], axis=1).shape == (3000, 6)


def test_attributes_scale_new_data_and_survive_pickling():
    x = rs.data("USArrests").to_numpy(float)
    scaled = pickle.loads(pickle.dumps(rs.scale(x)))
    again = rs.scale(x[:5], scaled.attrs["scaled:center"], scaled.attrs["scaled:scale"])
    np.testing.assert_array_equal(again, scaled[:5])


def test_the_input_and_its_axes_are_kept():
    index = pd.MultiIndex.from_product([["u", "v"], [1, 2]], names=["site", "visit"])
    x = pd.DataFrame({"a": pd.array([1, 2, None, 6]), "b": np.arange(4, dtype="f4")}, index)
    before = x.copy()
    scaled = rs.scale(x)
    pd.testing.assert_frame_equal(x, before)
    pd.testing.assert_index_equal(scaled.index, index)
    np.testing.assert_array_equal(scaled, rs.scale(x.to_numpy(float, na_value=np.nan)))


def test_only_the_whole_matrix_prints_its_attributes(capsys):
    def prints_them(x):
        rs.print_r(x)
        return "scaled:center" in capsys.readouterr().out

    frame = rs.scale(rs.data("USArrests"))
    array = rs.scale(rs.data("USArrests").to_numpy())
    assert all(map(prints_them, [frame, frame.T, frame * 2, array]))
    parts = [frame.head(), frame.iloc[:, :2], frame["Rape"], frame.T.iloc[:2], array[:3]]
    assert not any(map(prints_them, [*parts, pickle.loads(pickle.dumps(frame)).head()]))
