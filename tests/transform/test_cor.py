import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rstats_cluster as rs
from tests.awkward_data import awkward_matrices
from tests.oracle.replay import assert_replays
from tests.oracle.stored import stored_cases

USES = ["everything", "complete.obs", "pairwise.complete.obs"]
matrices = awkward_matrices(
    st.integers(1, 30) | st.sampled_from([256, 300, 520]),
    st.sampled_from([2, 3, 5, 6, 8, 12, 16, 17, 35]),
)


@stored_cases("cor")
def test_matches_stored_r(case, inputs):
    assert_replays(case, inputs)


@pytest.mark.parametrize("method", ["pearson", "kendall", "spearman"])
@pytest.mark.parametrize("use", USES)
@given(x=matrices, split=st.integers(0, 3))
def test_matches_live_r(r, use, method, x, split):
    y = None
    if 0 < split < x.shape[1]:
        x, y = x[:, :split], x[:, split:]
    r.check("cor(x, y, use, method)", printed=x.shape[1] < 6, x=x, y=y, use=use, method=method)


@pytest.mark.parametrize("use", USES)
def test_votes_match_live_r(r, use):
    r.check("cor(votes.repub, use = use)", use=use)


@pytest.mark.parametrize("method", ["pearson", "kendall", "spearman"])
@pytest.mark.parametrize("use", USES)
def test_threads_change_nothing(use, method):
    x = np.random.default_rng(1).normal(size=(900, 40))
    x[::50, ::7] = np.nan
    results = []
    for threads in 1, 2, 8:
        earlier = rs.options(threads=threads)
        results.append(rs.cor(x, use=use, method=method).tobytes())
        rs.options(**earlier)
    assert len(set(results)) == 1


@pytest.mark.parametrize("use", USES)
def test_the_input_is_not_modified(use):
    x = np.asfortranarray(np.random.default_rng(1).normal(size=(9, 20)))
    before = x.copy()
    rs.cor(x, use=use)
    np.testing.assert_array_equal(x, before)


@pytest.mark.parametrize("hold", [list, tuple, np.array, pd.Series, pd.array])
def test_two_vectors_give_a_float(hold):
    assert rs.cor(hold([1, 2, 3]), range(3, 0, -1)) == -1
    assert type(rs.cor(hold([1, 2, 3]), hold([1, 2, 4]))) is float


def test_messages_name_the_cause():
    x = pd.DataFrame({"a": [1, 2, 3], "b": [1, None, 2], "c": 5})
    with pytest.raises(ValueError, match=r"row 2, column 2 \('b'\)"):
        rs.cor(x, use="all.obs")
    with pytest.warns(rs.RWarning, match=r"columns 1 \('a'\) and 3 \('c'\)"):
        rs.cor(x)
    with pytest.raises(MemoryError, match="the correlations"):
        rs.cor(np.zeros((2, 10**6)))
