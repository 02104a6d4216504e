import warnings

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rstats_cluster as rs
from tests.oracle.replay import assert_replays
from tests.oracle.stored import stored_cases
from tests.oracle.values import elements
from tests.strategies import seeds

NA = np.nan


@stored_cases("mona")
def test_matches_stored_r(case, inputs):
    assert_replays(case, inputs)


def related_bits(seed, rows, columns, noise):
    rng = np.random.default_rng(seed)
    common = rng.random((rows, 1)) < 0.5
    flipped = (rng.random((rows, columns)) < noise) ^ (rng.random(columns) < 0.3)
    x = (common ^ flipped).astype(float)
    x[:2] = [[0], [1]]
    return x


tables = st.builds(
    related_bits, seeds, st.integers(2, 200), st.integers(2, 12), st.sampled_from([0.05, 0.5])
)


@given(x=tables)
def test_matches_live_r(r, x):
    r.check("mona(x)", x=x)


@given(x=tables, seed=seeds)
def test_fills_gaps_as_live_r_does_unless_it_says_otherwise(r, x, seed):
    rng = np.random.default_rng(seed)
    x[2:][(rng.random(x[2:].shape) < 0.15) & (rng.random(x.shape[1]) < 0.3)] = NA
    case, _ = r.record("mona(x)", x=x)
    if "error" not in case:
        with warnings.catch_warnings(record=True, action="always") as caught:
            filled = rs.mona(x).data
        differs = filled != elements(case["value"]["data"][0])
        assert differs.any() == bool(caught)
        if caught:
            columns = differs.any(axis=0)
            np.testing.assert_array_equal(differs[:, columns], np.isnan(x[:, columns]))
            x = filled
    r.check("mona(x)", x=x)


def test_a_gap_follows_the_sign_of_its_best_association():
    x = np.array([[1, 1, 0, 0, NA], [0, 0, 1, 1, 1], [1, 1, 0, 0, 0]]).T
    with pytest.warns(rs.RWarning, match="R differs here: it fills the NAs of column 1 with"):
        assert rs.mona(x).data[4, 0] == 0
    assert rs.mona(x[:, [0, 2, 1]]).data[4, 0] == 0


def test_associations_do_not_overflow():
    x = related_bits(1, 60_000, 14, 0.1)
    x[:, 4] = abs(x - (np.corrcoef(x.T)[0] < 0)).mean(axis=1) > 0.5
    with pytest.warns(rs.RWarning, match="its sums of associations overflow"):
        fit = rs.mona(x)
    assert fit.variable[fit.step == 1].tolist() == [5]
    distinct = len(np.unique(x @ 2.0 ** np.arange(14)))
    assert np.count_nonzero(fit.step) + 1 == distinct


def test_a_factor_needs_two_levels_in_use_and_may_have_more():
    x = pd.DataFrame({"a": pd.Categorical(list("zzxx"), list("zyx")), "b": [0, 1, 0, 1]})
    assert rs.mona(x).data["a"].tolist() == [0, 0, 1, 1]
    with pytest.raises(ValueError, match=r"count of values in column 1 \('a'\) is 1"):
        rs.mona(x[:2])


def test_data_keep_the_callers_index():
    x = rs.data("animals").reset_index(drop=True)
    fit = rs.mona(x)
    assert fit.data.index.equals(x.index)
    assert fit.order_lab.tolist() == fit.order.tolist()


def test_trace_counts_the_groups(capsys):
    rs.mona([[0, 0], [0, 1], [1, 1]], trace_lev=1)
    assert capsys.readouterr().out == "Step 1: 2 groups\nStep 2: 3 groups\n"
