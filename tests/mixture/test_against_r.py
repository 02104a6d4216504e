import numpy as np
import pandas as pd
import pytest

import rstats_cluster as rs
from rstats_cluster.mixture.starts import merge_order
from tests.mixture.agreement import assert_close
from tests.oracle.replay import assert_replays
from tests.oracle.stored import stored_cases
from tests.oracle.values import attribute, elements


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


def ratings(seed, columns):
    rs.set_seed(seed)
    return rs.matrix(rs.sample(5, 100 * columns, True), 100)


@pytest.mark.parametrize("seed", range(12))
def test_ties_in_the_tree_fall_as_in_live_r(mclust, seed):
    x = ratings(seed, 2 + seed % 4)
    case, _ = mclust.record('hc(x, use = "SVD")', printed=False, x=x)
    merges = merge_order(elements(attribute(case["value"], "data")), np.zeros(1, np.int64))
    np.testing.assert_array_equal(merges.T + 1, elements(case["value"]))


def test_ratings_get_rs_model():
    fit = rs.Mclust(ratings(7, 3))
    assert (fit.modelName, fit.G) == ("EEI", 2)


@pytest.mark.parametrize("seed", [0, 1])
def test_a_choice_that_rounding_decides_is_reported_and_can_be_settled(mclust, seed):
    x = ratings(seed, 2)
    with pytest.warns(rs.RWarning, match=r"rounding decides between \w+,\d and \w+,\d"):
        rs.Mclust(x)
    case, _ = mclust.record('hc(x, use = "SVD")', printed=False, x=x)
    ours = rs.Mclust(x, initialization={"hcPairs": elements(case["value"])})
    theirs, _ = mclust.record("Mclust(x, verbose = FALSE)$classification", printed=False, x=x)
    assert ours.classification.tolist() == elements(theirs["value"]).tolist()


@pytest.mark.parametrize(
    ("rows", "columns", "subset"), [(90, 3, None), (90, 1, None), (90, 2, 40), (2001, 2, None)]
)
def test_a_given_tree_is_the_start_as_in_live_r(mclust, rows, columns, subset):
    x = clouds(2, rows, columns)
    start = {} if subset is None else {"subset": np.arange(rows, rows - subset, -1)}
    chosen = x if subset is None else x.iloc[start["subset"] - 1]
    tree, model = ('hc(chosen, "E")', "V") if columns == 1 else ('hc(chosen, "EII")', "VVV")
    pairs, _ = mclust.record(tree, printed=False, chosen=chosen)
    code = f"Mclust(x, 2:4, model, initialization = c(start, list(hcPairs = {tree})))$loglik"
    theirs, _ = mclust.record(code, printed=False, x=x, model=model, start=start, chosen=chosen)
    ours = rs.Mclust(
        x, [2, 3, 4], model, initialization=start | {"hcPairs": elements(pairs["value"])}
    )
    assert_close(ours.loglik, theirs["value"])
