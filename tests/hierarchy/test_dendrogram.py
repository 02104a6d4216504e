import copy
import operator
import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rstats_cluster as rs
from tests.hierarchy.trees import chain, same_tree, tables
from tests.oracle.replay import assert_replays
from tests.oracle.stored import stored_cases
from tests.oracle.values import elements
from tests.strategies import costly

MONOTONE = ["single", "complete", "mcquitty"]
METHODS = st.sampled_from([*MONOTONE, "average", "ward.D2", "centroid", "median"])


@pytest.fixture(scope="module", autouse=True)
def _r_spellings():
    """Lets lines of R replay where Python has its own syntax or function."""
    spellings = {"[[": lambda d, path: d[np.ravel(path).tolist()], "str": rs.str_r}
    with pytest.MonkeyPatch.context() as patch:
        for name, function in (spellings | {"mean": np.mean, "max": np.max}).items():
            patch.setattr(rs, name, function, raising=False)
        yield


@stored_cases("dendrogram")
def test_matches_stored_r(case, inputs):
    assert_replays(case, inputs, same_tree)


@pytest.mark.parametrize(
    "code",
    [
        "d",
        "rev(d)",
        "reorder(d, w)",
        "reorder(d, w, mean)",
        "cut(d, h)",
        "rev(cut(reorder(d, w), h)$upper)",
        "labels(d[[2]])",
        "cophenetic(hc)",
        "cophenetic(rev(d))",
        "str(reorder(d, w), give.attr = TRUE)",
        "str(cut(d, h)$upper)",
    ],
)
@costly
@given(x=tables(), method=METHODS, hang=st.sampled_from([-1, 0, 0.1, 2]), data=st.data())
def test_matches_live_r(r, code, x, method, hang, data):
    weight = st.sampled_from([0.0, 0.1, 0.2, 0.3, np.nan, np.inf]) | st.floats(-1e6, 1e6)
    w = np.array(data.draw(st.lists(weight, min_size=len(x), max_size=len(x))))
    h = data.draw(st.sampled_from(rs.hclust(rs.dist(x), method).height.tolist()))
    code = f"hc <- hclust(dist(x), method); d <- as.dendrogram(hc, hang); {code}"
    r.check(code, "str(" not in code, compare=same_tree, x=x, method=method, hang=hang, w=w, h=h)


@given(x=tables(), method=st.sampled_from(MONOTONE))
def test_as_hclust_matches_live_r(r, x, method):
    code = "as.hclust(rev(as.dendrogram(hclust(dist(x), method))))"
    r.check(code, compare=same_tree, x=x, method=method)


@pytest.mark.parametrize("code", ["d", "rev(d)", "reorder(d, w)"])
@pytest.mark.parametrize("seed", range(4))
def test_midpoints_round_as_in_r_when_trees_are_deep(r, code, seed):
    rng = np.random.default_rng(seed)
    x = np.repeat(1.5 ** np.arange(70), rng.integers(1, 4, 70))
    code = f'd <- as.dendrogram(hclust(dist(x), "single")); {code}'
    r.check(code, compare=same_tree, x=rng.permutation(x), w=rng.normal(size=len(x)))


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("method", ["single", "average", "centroid"])
def test_cophenetic_is_the_height_of_the_first_step_that_joins_a_pair(method, threads):
    tree = rs.hclust(rs.dist(np.random.default_rng(0).normal(size=(900, 3))), method)
    expected, groups = np.zeros((900, 900)), []
    for step, height in zip(tree.merge, tree.height, strict=True):
        left, right = ([-i - 1] if i < 0 else groups[i - 1] for i in step)
        expected[np.ix_(left, right)] = expected[np.ix_(right, left)] = height
        groups.append(left + right)
    earlier = rs.options(threads=threads)
    try:
        np.testing.assert_array_equal(rs.as_matrix(rs.cophenetic(tree)), expected)
    finally:
        rs.options(**earlier)


def test_reported_leaf_order():
    x = [20, 0, 9, 1, 11, 4]
    d = rs.as_dendrogram(rs.hclust(rs.dist(x)))
    assert rs.order_dendrogram(d).tolist() == [6, 2, 4, 1, 3, 5]
    assert rs.order_dendrogram(rs.reorder(d, x)).tolist() == [2, 4, 6, 1, 3, 5]


@pytest.mark.parametrize("size", [3000, 100_000])
def test_no_tree_is_too_deep(size):
    tree = chain(size)
    d = pickle.loads(pickle.dumps(copy.deepcopy(rs.as_dendrogram(tree))))
    np.testing.assert_array_equal(rs.as_hclust(d).merge, tree.merge)
    np.testing.assert_array_equal(rs.order_dendrogram(rs.rev(d)), tree.order[::-1])
    np.testing.assert_array_equal(rs.labels(rs.reorder(d, -np.ones(size)))[2:], range(3, size + 1))
    parts = rs.cut(d, size / 8)
    assert parts.upper.members == len(parts.lower) == size // 2
    assert parts.lower[-1].members == size // 2 + 1
    assert d.to_newick().count("(") == size - 1


def test_inversions_survive_as_hclust():
    tree = rs.hclust(rs.dist(rs.data("USArrests")), "centroid")
    with pytest.warns(rs.RWarning, match="inversions"):
        back = rs.as_hclust(rs.as_dendrogram(tree))
    np.testing.assert_array_equal(rs.cophenetic(back), rs.cophenetic(tree))


def test_other_classes_register_on_as_hclust():
    class Wrapped:
        tree = chain(4)

    rs.as_hclust.register(Wrapped, operator.attrgetter("tree"))
    assert rs.as_dendrogram(Wrapped()).members == 4
    np.testing.assert_array_equal(rs.cophenetic(Wrapped()), rs.cophenetic(Wrapped.tree))


def test_branches():
    d = rs.as_dendrogram(chain(3))
    assert [branch.members for branch in d] == [1, 2]
    assert [branch.members for branch in reversed(d)] == [2, 1]
    assert (d.midpoint, d[1].midpoint, d[2, 2].label, d.value) == (0.75, None, 2, None)
    assert (rs.cut(d, 0.3).upper.x_member, rs.reorder(d, [1, 2, 4]).value) == (3, 7)
    for path in (0, 3, -1, "height", (1, 1)):
        with pytest.raises(IndexError, match="subscript out of bounds"):
            d[path]


def test_a_dendrogram_shares_nothing_that_can_be_altered():
    tree = rs.hclust(rs.dist(rs.data("USArrests")))
    d = rs.as_dendrogram(tree)
    before = d.to_nodes()
    rs.cut(d, 50)
    for array in (tree.height, tree.labels, rs.labels(d), rs.order_dendrogram(d)):
        array[:] = 0
    assert d.to_nodes() == before
    with pytest.raises(AttributeError):
        d.height = 1


@pytest.mark.parametrize(
    "index",
    [
        pd.date_range("2020-01-01", periods=3, unit="ns"),
        pd.MultiIndex.from_tuples([("a", 1), ("a", 2), ("b", 1)]),
        pd.Index([30, 10, 10]),
    ],
)
def test_labels_stay_the_callers_objects(index):
    d = rs.as_dendrogram({**chain(3), "labels": index})
    assert list(rs.labels(d)) == list(index[[2, 0, 1]])
    assert list(rs.as_hclust(d).labels) == list(index)


def test_nodes_round_trip_with_attributes_of_any_name():
    d = rs.cut(rs.reorder(rs.as_dendrogram(chain(6)), range(6)), 0.5).upper
    nodes = d.to_nodes()
    nodes[1][1]["edgePar"] = {"col": "red"}
    assert rs.Dendrogram.from_nodes(nodes).to_nodes() == nodes


@pytest.mark.parametrize(
    ("nodes", "message"),
    [
        ([], "make 0 trees"),
        ([(None, {"height": 1}), (1, {})], "node 1 has fewer than two branches"),
        ([(None, {"height": 1}), (1, {}), (2, {}), (3, {})], "exactly two branches"),
        ([(None, {}), (1, {}), (2, {})], "node 1, 'height'"),
        ([(None, {"height": np.nan}), (1, {}), (2, {})], "node 1 has NA"),
        ([(None, {"height": 1, "members": 3}), (1, {}), (2, {})], "has 2 leaves"),
        ([(0, {})], "node 1: expected a number from 1"),
        ([1], "node 1 must be"),
    ],
)
def test_inconsistent_nodes_are_refused(nodes, message):
    with pytest.raises((TypeError, ValueError), match=message):
        rs.Dendrogram.from_nodes(nodes)


@pytest.mark.parametrize("function", [rs.as_dendrogram, rs.cophenetic, rs.Hclust.to_newick])
@pytest.mark.parametrize(
    ("component", "value", "message"),
    [
        ("merge", [[-1, -2], [-3, 2]], "row 2"),
        ("merge", [[-1, -2], [-2, 1]], "row 2"),
        ("height", [1], "'height' .* length is 1, but 'merge' calls for 2"),
        ("height", [1, None], "step 2 is NA"),
        ("height", None, "'height' component"),
        ("labels", ["a", "b"], "'labels' .* 2 labels for 3 objects"),
        ("labels", "abc", "must be a vector"),
    ],
)
def test_altered_trees_are_refused(function, component, value, message):
    tree = chain(3)
    tree[component] = value
    with pytest.raises((TypeError, ValueError), match=message):
        function(tree)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda d: rs.reorder(d, [1, 2]), "2 weights, but the tree holds observation 3"),
        (lambda d: rs.reorder(d, list("abc")), "'wts' must be numeric"),
        (lambda d: rs.reorder(d, [1, 2, 3], "mean"), "must be a function"),
        (lambda d: rs.reorder(d, [1, 2, 3], np.abs), "invalid 'agglo_FUN'"),
        (lambda d: rs.cut(d, [1, 2]), "invalid 'h'"),
        (lambda d: rs.cut(rs.as_hclust(d), 1), "as_dendrogram"),
        (lambda d: rs.cutree(d.to_scipy(), 2), "as_hclust"),
        (lambda d: rs.as_hclust(d[1]), "single leaf"),
        (lambda d: rs.as_dendrogram(chain(3), hang=np.nan), "invalid 'hang'"),
        (lambda d: rs.as_dendrogram({**chain(3), "order": [1, 1, 2]}), "'order' component"),
        (lambda d: rs.cophenetic(rs.dist([1, 2])), "expected a tree"),
    ],
)
def test_bad_arguments_are_named(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call(rs.as_dendrogram(chain(3)))


@pytest.mark.parametrize("method", ["average", "centroid"])
def test_newick_for_ape_is_what_ape_writes(r, method):
    awkward = [" (a b) ", "a,b:c;d(e)f", "a\tb_", "中\u3000文", "a\xa0b", "it's", "[1]", "((", "É"]
    x = rs.data("USArrests") * [1e-7, 1, 1e9, 1 / 3]
    x.index = [*awkward, *x.index[len(awkward) :]]
    case, _ = r.record(f"ape::write.tree(ape::as.phylo(hclust(dist(x), '{method}')))", x=x)
    tree = rs.hclust(rs.dist(x), method)
    (written,) = elements(case["value"])
    assert tree.to_newick(ape=True) == rs.as_dendrogram(tree).to_newick(ape=True) == written


def test_newick_quotes_labels_that_need_it():
    tree = chain(5)
    tree.labels = ["it's", "a_b", "New York", "(x:1);", "É-1.5"]
    assert tree.to_newick() == (
        "(É-1.5:0.5,('(x:1);':0.375,('New York':0.25,('it''s':0.125,'a_b':0.125)"
        ":0.125):0.125):0.125);"
    )
    assert rs.as_dendrogram(tree)[1].to_newick() == "É-1.5;"
