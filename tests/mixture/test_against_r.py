import numpy as np
import pandas as pd
import pytest

from rstats_cluster.mixture.starts import merge_order
from tests.mixture.agreement import assert_close
from tests.oracle.replay import assert_replays
from tests.oracle.stored import stored_cases
from tests.oracle.values import elements


@stored_cases("Mclust")
def test_matches_stored_r(case, inputs):
    assert_replays(case, inputs, assert_close)


@pytest.fixture(scope="module")
def mclust(r):
    # Mclust needs its package attached. At the end of the search path it masks nothing.
    r.record("suppressMessages(library(mclust, pos = length(search()))); 0")
    return r


def clouds(seed, rows, columns):
    rng = np.random.default_rng(seed)
    own = rng.integers(3, size=rows)
    stretches = np.eye(columns) + rng.normal(size=(3, columns, columns)) / 3
    x = np.einsum("ij,ijk->ik", rng.normal(size=(rows, columns)), stretches[own])
    x = (x + 3 * rng.normal(size=(3, columns))[own]) * 10 ** rng.uniform(-1, 2, columns)
    return pd.DataFrame(x).add_prefix("v")


@pytest.mark.parametrize("seed", range(12))
def test_search_matches_live_r(mclust, seed):
    x = clouds(seed, 120 + 17 * seed, 1 + seed % 6)
    mclust.check("Mclust(x, 1:3, verbose = FALSE)$BIC", compare=assert_close, x=x)
    mclust.check("predict(Mclust(x, 3, verbose = FALSE))", printed=False, compare=assert_close, x=x)


@pytest.mark.parametrize("columns", [1, 3])
def test_subset_above_2000_rows_matches_live_r(mclust, columns):
    models = ["E", "V"] if columns == 1 else ["VEI", "EEE", "EVE", "EVV"]
    code = "set.seed(3); summary(Mclust(x, 2:3, models, verbose = FALSE), parameters = TRUE)"
    mclust.check(code, compare=assert_close, x=clouds(1, 2001, columns), models=models)


def test_many_columns_match_live_r(mclust):
    code = 'Mclust(x, 1:2, c("VVI", "EEE", "VEE", "VEV", "VVV"), verbose = FALSE)$BIC'
    mclust.check(code, compare=assert_close, x=clouds(0, 300, 40))


@pytest.mark.parametrize("seed", range(40))
def test_tree_matches_live_r(mclust, seed):
    # At this scale the determinants decide many merges.
    x = 3 * np.random.default_rng(seed).normal(size=(40, 2 + seed % 4))
    case, _ = mclust.record("c(hc(x))", printed=False, x=x)
    merges = merge_order(x, np.zeros(1, np.int64))
    np.testing.assert_array_equal(merges.ravel() + 1, elements(case["value"]))
