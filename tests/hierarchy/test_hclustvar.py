import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rstats_cluster as rs
from tests.apart import apart as apart
from tests.oracle.compare import assert_same
from tests.oracle.replay import assert_replays
from tests.oracle.stored import stored_cases
from tests.oracle.values import attribute, elements, strings
from tests.strategies import make, seeds

CRITERIA = ["homogeneity", "correlation"]


def assert_same_components(ours, theirs):
    """The definition's components: eigenvalues and vectors come from LAPACK, the rest is exact."""
    for name, expected in zip(strings(attribute(theirs, "names")), theirs["data"], strict=True):
        if name in ("height", "wss", "E", "scores"):
            tolerance = 1e-12 if name in ("height", "wss") else 1e-10
            np.testing.assert_allclose(ours[name], elements(expected), rtol=0, atol=tolerance)
        elif name == "size":
            np.testing.assert_array_equal(ours[name], elements(expected))
        else:
            assert_same(ours[name], expected, name)


@stored_cases("hclustvar")
def test_matches_stored_brute_force(case, inputs):
    assert_replays(case, inputs, assert_same_components)


@given(
    kind=st.sampled_from(["normal", "blobs", "scales", "outliers"]),
    shape=st.tuples(st.integers(5, 30), st.integers(3, 11)),
    criterion=st.sampled_from(CRITERIA),
    seed=seeds,
)
def test_matches_live_brute_force(apart, kind, shape, criterion, seed):
    x = make(kind, *shape, seed)
    x[seed % shape[0], seed % shape[1]] = np.nan
    x = np.column_stack([x, -3 * x[:, : seed % 3]])
    code = "hclustvar(x, criterion = criterion)"
    apart.check(code, x=x, criterion=criterion, printed=False, compare=assert_same_components)


def test_mtcars_heights_are_those_of_clustofvar():
    heights = rs.hclustvar(rs.data("mtcars")).height
    assert heights[[0, -1]].round(8).tolist() == [0.09796713, 1.68113686]


@pytest.mark.parametrize("criterion", CRITERIA)
def test_duplicates_merge_first_at_zero(criterion):
    x = make("normal", 40, 4)[:, [0, 1, 2, 1, 3, 1, 0]] * [1, 1, 1, -0.3, 1, 7, 1e200]
    tree = rs.hclustvar(x, criterion=criterion)
    assert tree.merge[:3].tolist() == [[-1, -7], [-2, -4], [-6, 2]]
    assert tree.height[:3].tolist() == [0, 0, 0]


def test_tree_cuts_plots_prints_and_pickles():
    pyplot = pytest.importorskip("matplotlib.pyplot")
    cars = rs.data("mtcars")
    tree = pickle.loads(pickle.dumps(rs.hclustvar(cars)))
    assert rs.cutree(tree, h=1).max() == 2
    assert list(rs.labels(rs.as_dendrogram(tree))) == list(cars.columns[tree.order - 1])
    assert rs.cophenetic(tree).max() == tree.height[-1]
    ax = tree.plot(k=3)
    assert ax.get_title() == "Cluster Dendrogram"
    pyplot.close(ax.figure)
    assert "Number of variables: 11" in repr(tree)


@pytest.mark.parametrize("k", [1, 3, 11])
def test_partition_describes_its_scores(k):
    cars = rs.data("mtcars")
    part = rs.cutreevar(rs.hclustvar(cars), k, matsim=True)
    assert list(part.scores.index) == list(cars.index)
    assert {1: 0, 11: 100}.get(k, part.E) == part.E
    for name, scores in part.scores.items():
        own, table = cars[part.coef[name].names[1:]], part.var[name]
        np.testing.assert_allclose(
            part.coef[name][0] + own @ part.coef[name][1:], scores, atol=1e-12
        )
        np.testing.assert_allclose(table["correlation"], own.corrwith(scores)[table.index])
        np.testing.assert_allclose(table["squared loading"].sum(), scores.var(ddof=0))
        assert table["squared loading"].round(9).is_monotonic_decreasing
        np.testing.assert_allclose(part.sim[name], own.corr() ** 2)
    assert "Gain in cohesion" in repr(part)


def test_layout_and_dtype_change_nothing():
    x = make("integers", 30, 8)
    expected = rs.hclustvar(x).height
    for same in np.asfortranarray(x), x.astype("i1"), x.tolist():
        np.testing.assert_array_equal(rs.hclustvar(same).height, expected)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda x: rs.hclustvar(x.assign(k=0.1)), r"column 5 \('k'\) is constant"),
        (lambda x: rs.hclustvar(x.assign(k=np.nan)), r"column 5 \('k'\) is constant"),
        (lambda x: rs.hclustvar(x.assign(k=np.inf)), r"infinite value in row 1 .* \('k'\)"),
        (lambda x: rs.hclustvar(x.assign(k="a")), r"must be numeric: column 5"),
        (lambda x: rs.hclustvar(x.iloc[:, :2]), "at least 3: there are 2"),
        (lambda x: rs.hclustvar(x[:1]), "at least 2 rows: there are 1"),
        (lambda x: rs.hclustvar(x[:0]), "at least 2 rows: there are 0"),
        (lambda x: rs.hclustvar(x, x), "not supported"),
        (lambda x: rs.hclustvar(x, criterion="ward"), "should be one of"),
        (lambda x: rs.cutreevar(rs.hclustvar(x)), "'k' must be the number"),
        (lambda x: rs.cutreevar(rs.hclustvar(x), 5), "between 1 and 4"),
        (lambda x: rs.cutreevar(rs.hclust(rs.dist(x)), 2), "result of hclustvar"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call(rs.data("USArrests"))
