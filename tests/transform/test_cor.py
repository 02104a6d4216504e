from unittest import mock

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import rstats_cluster as rs
from rstats_cluster._rbase.arithmetic import x87
from tests.awkward_data import awkward_matrices
from tests.oracle.replay import assert_replays
from tests.oracle.stored import stored_cases
from tests.strategies import costly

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
@costly
@given(x=matrices, split=st.integers(0, 3))
def test_matches_live_r(r, use, method, x, split):
    y = None
    if 0 < split < x.shape[1]:
        x, y = x[:, :split], x[:, split:]
    r.check("cor(x, y, use, method)", printed=x.shape[1] < 6, x=x, y=y, use=use, method=method)


@pytest.mark.parametrize("method", ["pearson", "kendall", "spearman"])
@given(x=matrices)
def test_covariances_match_live_r(r, method, x):
    r.check("cov(x, method = method)", printed=False, x=x[:40], method=method)


@pytest.mark.parametrize("shift", [0, 3, np.nan])
def test_long_vectors_match_live_r(r, shift):
    """A guessed mean serves if it is R's. That of centred values is not."""
    x, y = np.random.default_rng(1).normal(size=(2, 150_001))
    r.check("cor(x, y)", x=x - x.mean() + shift, y=x + y + 3)


@pytest.mark.skipif(not x87.AVAILABLE, reason="this CPU has only the software form")
@pytest.mark.filterwarnings("ignore::rstats_cluster.RWarning")
@given(x=matrices, use=st.sampled_from(USES), method=st.sampled_from(["pearson", "spearman"]))
def test_software_gives_the_bits_of_the_80_bit_registers(x, use, method):
    def results():
        made = rs.cor(x, use=use[0], method=method), rs.cov(x, use=use[0]), rs.cor(*x.T[:2])
        return [np.asarray(each).tobytes() for each in (*made, rs.var(x[:, 0]), rs.mean(x))]

    assume(not np.isnan(x).any(axis=1).all())
    expected = results()
    with mock.patch.object(x87, "AVAILABLE", False):
        assert results() == expected


@pytest.mark.filterwarnings("ignore::rstats_cluster.RWarning")
@pytest.mark.parametrize("use", ["everything", "pairwise.complete.obs"])
@given(x=awkward_matrices(st.sampled_from([2, 3, 8, 64, 500]), st.just(70)), narrow=st.booleans())
def test_the_screen_changes_no_bit(use, x, narrow):
    """Single precision and 2ⁿ rows make the exact ties and powers of two that it must notice."""
    x = np.clip(x, -1e30, 1e30).astype(np.float32) if narrow else x
    by_pairs = [rs.cor(x, x[:, first : first + 7], use) for first in range(0, 70, 7)]
    assert rs.cor(x, x, use).tobytes() == np.hstack(by_pairs).tobytes()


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
