import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rstats_cluster as rs
from rstats_cluster.centroids.partition import new_partition
from rstats_cluster.centroids.scoring import borrow_withinss
from tests.oracle.replay import assert_replays
from tests.oracle.stored import stored_cases
from tests.strategies import KINDS, make, matrices, seeds

ALGORITHMS = ["Hartigan-Wong", "Lloyd", "MacQueen"]
RUN = "set.seed(seed); kmeans(x, k, iterations, nstart, algorithm, trace = 2)"
settings = {"seed": seeds, "iterations": st.sampled_from([1, 3, 30]), "nstart": st.integers(1, 4)}


@stored_cases("kmeans")
def test_matches_stored_r(case, inputs):
    assert_replays(case, inputs)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@given(x=matrices(rows=(2, 200), columns=(1, 18)), k=st.integers(1, 12), **settings)
def test_matches_live_r(r, algorithm, x, k, seed, iterations, nstart):
    r.check(RUN, x=x, k=k, seed=seed, iterations=iterations, nstart=nstart, algorithm=algorithm)


@given(x=matrices(rows=(9, 99), columns=(2, 4)), algorithm=st.sampled_from(ALGORITHMS), seed=seeds)
def test_given_centers_match_live_r(r, x, algorithm, seed):
    """Centres that are not data points can leave clusters empty."""
    centers = x.mean(axis=0) + make("integers", 2 + seed % 5, x.shape[1], seed) / 2
    r.check("kmeans(x, centers, algorithm = algorithm)", x=x, centers=centers, algorithm=algorithm)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@given(sides=st.lists(st.integers(3, 9), min_size=1, max_size=3), k=st.integers(2, 3), seed=seeds)
def test_starts_with_equal_scores_match_live_r(r, algorithm, sides, k, seed):
    """On a grid, mirror images tie but for rounding, which then picks the winner."""
    x = np.indices(sides).reshape(len(sides), -1).T / 10
    code = "set.seed(seed); kmeans(x, k, 30, 40, algorithm)"
    r.check(code, x=x, k=k, seed=seed, algorithm=algorithm, printed=False)


def test_sums_of_squares_are_borrowed_only_from_the_same_clusters():
    def partition(own, centers):
        made = new_partition(len(own), 1, len(centers))
        made.own[: len(own)], made.centers[:, 0], made.sizes[:] = own, centers, np.bincount(own)
        return made

    scored, renumbered = partition([0, 0, 1, 2], [1, 5, 7]), partition([2, 2, 0, 1], [5, 7, 1])
    scored.withinss[:] = 10, 20, 30
    assert borrow_withinss(4, scored, renumbered)
    assert renumbered.withinss.tolist() == [20, 30, 10]
    assert not borrow_withinss(4, scored, partition([2, 0, 2, 1], [5, 7, 1]))
    assert not borrow_withinss(4, scored, partition([2, 2, 0, 1], [5, 7, 1.5]))
    assert not borrow_withinss(4, scored, partition([0, 1, 2, 2], [1, 1, 7]))


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("shape", "k", "nstart"), [((20_000, 3), 9, 1), ((1500, 40), 35, 3)])
def test_large_runs_match_live_r(r, algorithm, kind, shape, k, nstart):
    arguments = {"k": k, "seed": 1, "iterations": 100, "nstart": nstart, "algorithm": algorithm}
    r.check(RUN, x=make(kind, *shape), printed=False, **arguments)


def test_exhausted_quick_transfer_stage_matches_live_r(r):
    x = np.linspace(0, 1, 10_000)
    code = "kmeans(x, x[1:30 * 166], trace = 1)"
    assert "Quick-TRANSfer" in r.record(code, x=x)[0]["warnings"][0]
    r.check(code, x=x)


def test_every_start_warns():
    rs.set_seed(1)
    with pytest.warns(rs.RWarning, match="did not converge in 1 iteration") as caught:
        rs.kmeans(make("normal", 500, 2), 9, 1, 5, "Lloyd")
    assert len(caught) == 5


@pytest.mark.parametrize(
    ("x", "arguments", "message"),
    [
        ({"a": [1, 2], "b": [3, None]}, [1], r"'x' is NA in row 2, column 2 \('b'\)"),
        ([1, 2, 3], [[1, -np.inf]], "'centers' is -inf in row 2, column 1"),
        ([1e200, 2e200, 4e200], [1], "would overflow: 'x' is 1e[+]200 in row 1"),
        ([1, 2, 3], [2, 10, 0], "'nstart' must be positive"),
        ([0, 1, 2, 3], [[1, 50]], "cluster 2 is empty"),
    ],
)
def test_errors_name_the_cause(x, arguments, message):
    with pytest.raises(ValueError, match=message):
        rs.kmeans(x, *arguments)


def test_centers_are_indexed_by_cluster():
    x = rs.data("USArrests")
    fit = rs.kmeans(x, x.iloc[:3])
    assert fit.centers.loc[fit.cluster].set_axis(x.index).equals(rs.fitted(fit))
    fit.cluster = fit.cluster - 1
    with pytest.raises(ValueError, match="must lie in 1…3"):
        rs.fitted(fit)


def test_centres_come_in_any_form_that_data_does():
    x = rs.data("USArrests")
    assert repr(rs.kmeans(x, x.head(3).to_dict("list"))) == repr(rs.kmeans(x, x.head(3)))
    with pytest.raises(ValueError, match="rows of the data differ in length"):
        rs.kmeans(x, [[1, 2, 3, 4], [1, 2]])


def test_refusing_na_leaves_the_stream_alone():
    rs.set_seed(1)
    before = rs.get_random_seed()
    with pytest.raises(ValueError, match="NA/NaN/Inf"):
        rs.kmeans([1, np.nan, 2, 5], 2)
    np.testing.assert_array_equal(rs.get_random_seed(), before)
