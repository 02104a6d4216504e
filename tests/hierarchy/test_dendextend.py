import copy
import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rstats_cluster as rs
from rstats_cluster.plotting.tree_colours import rainbow
from tests.apart import apart  # noqa: F401
from tests.hierarchy.trees import chain, same_tree
from tests.oracle.replay import assert_replays
from tests.oracle.stored import stored_cases

ARRESTS = rs.data("USArrests")
MONOTONE = st.sampled_from(["single", "complete", "mcquitty"])


@pytest.fixture(scope="module", autouse=True)
def _r_spellings():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(rs, "[[", lambda d, side: d[int(side)], raising=False)
        yield


def dendrogram(x, method="complete"):
    return rs.as_dendrogram(rs.hclust(rs.dist(x), method))


@stored_cases("dendextend")
def test_matches_stored_r(case, inputs):
    assert_replays(case, inputs, same_tree)


@st.composite
def two_tables(draw):
    """The same rows, in two orders and with two sets of values. Few levels make ties."""
    rng = np.random.default_rng(draw(st.integers(0, 10**6)))
    size, levels = draw(st.integers(3, 16)), draw(st.sampled_from([2, 4, 1000]))
    names = np.array([f"r{i}" for i in range(size)])
    return [
        pd.DataFrame(rng.integers(levels, size=(size, 2)), rng.permutation(names), ["u", "v"])
        for _ in range(2)
    ]


@pytest.mark.parametrize(
    "code",
    [
        "cutree(a, ks, order_clusters_as_data = forward)",
        "color_branches(hx, k, col = colours)",
        "color_labels(a, k, col = colours)",
        "cor.dendlist(dendextend::dendlist(x = a, y = b, z = rev(a)))",
        'cor.dendlist(dendextend::dendlist(a, b), "baker")',
        "entanglement(a, b, L)",
        'entanglement(a, b, L, "order")',
        "cor_cophenetic(a, b)",
        "cor_bakers_gamma(a, b)",
        "cor_bakers_gamma(hx, hy)",
        "cor_bakers_gamma(a, hy)",
        "cor_bakers_gamma(hx, b)",
        "cor_cophenetic(a, hy)",
        'cor_cophenetic(a, stats::dist(y), "spearman")',
        "untangle(a, b)",
        'untangle(a, b, "ladderize")',
        'untangle(a, b, "random", R = 3)',
        'untangle(a, b, "step1side", L = L, k_seq = turns)',
        'untangle(a, b, "step2side", L = L, direction = direction)',
    ],
)
@settings(max_examples=max(8, settings().max_examples // 10))
@given(tables=two_tables(), method=MONOTONE, L=st.sampled_from([0, 1, 1.5, 2]), data=st.data())
def test_matches_live_r(apart, code, tables, method, L, data):  # noqa: F811
    x, y = tables
    groups, forward = st.integers(2, len(x)), data.draw(st.booleans())
    k = data.draw(groups)
    case, inputs = apart.record(
        "hx <- stats::hclust(stats::dist(x), method); hy <- stats::hclust(stats::dist(y)); "
        f"a <- rev(as.dendrogram(hx)); b <- as.dendrogram(hy); dendextend::{code}",
        False,
        **{"x": x, "y": y, "method": method, "L": L, "forward": forward, "k": k},
        ks=np.arange(1, len(x) + 1),
        colours=np.arange(k),
        turns=np.array(data.draw(st.lists(groups, min_size=1, max_size=12))),
        direction="forward" if forward else "backward",
    )
    # R lets this out of its own workings when all of a tree's heights are equal.
    warnings = [text for text in case["warnings"] if not text.startswith("no non-missing arg")]
    assert_replays(case | {"warnings": warnings}, inputs, same_tree)
    apart.agreed()


def plain_pass(tree, fixed, L):
    """Try each fork of a tree without ties, from the top down, on whole totals."""
    for height in np.sort(rs.as_hclust(tree).height)[::-1]:
        listed = tree.to_nodes()
        row = next(i for i, (_, held) in enumerate(listed) if held["height"] == height)
        middle = row + 2 * listed[row + 1][1]["members"]
        end = row + 2 * listed[row][1]["members"] - 1
        listed[row + 1 : end] = listed[middle:end] + listed[row + 1 : middle]
        turned = rs.Dendrogram.from_nodes(listed)
        if rs.entanglement(turned, fixed, L) < rs.entanglement(tree, fixed, L):
            tree = turned
    return tree


@pytest.mark.parametrize("L", [1e-13, 1.5, 40])
def test_gains_that_rounding_hides_are_not_taken(L):
    tree, fixed = map(dendrogram, np.random.default_rng(1).random((2, 60)))
    found = rs.untangle(tree, fixed, "step1side", L=L)[0]
    assert rs.labels(found).tolist() == rs.labels(plain_pass(tree, fixed, L)).tolist()


def test_deep_trees_need_no_recursion():
    size = 3000
    deep = rs.as_dendrogram(chain(size))
    assert np.bincount(rs.cutree(deep, 3)).tolist() == [0, size - 2, 1, 1]
    assert rs.entanglement(deep, rs.rev(deep)) == 1
    assert rs.entanglement(rs.untangle(deep, rs.rev(deep), "step2side")) == 0
    assert rs.cor_bakers_gamma(deep, rs.rev(deep)) == 1
    painted = rs.dendrapply(rs.color_labels(rs.color_branches(deep, 2), 2), lambda node: node)
    assert painted[1].attributes["nodePar"]["lab.col"] == "#CC476B"


def test_dendrapply_edits_a_copy_in_preorder():
    tree, seen = rs.color_labels(dendrogram([0, 1, 5]), col="red"), []

    def edit(node, colour):
        seen.append(node.members)
        if rs.is_leaf(node):
            node.attributes["nodePar"]["lab.col"] = colour
            del node.attributes["label"]
        else:
            node.attributes["height"] *= 2
        return node

    edited = rs.dendrapply(tree, edit, colour="blue")
    assert seen == [3, 1, 2, 1, 1]
    assert (edited.height, edited[2].height, edited[1].label) == (10, 2, None)
    assert edited[1].attributes["nodePar"]["lab.col"] == "blue"
    assert (tree.height, tree[1].attributes["nodePar"]["lab.col"]) == (5, "red")
    with pytest.raises(ValueError, match="node 1 has 3 leaves, but its 'members' is 1"):
        rs.dendrapply(tree, lambda node: tree[1])
    assert rs.dendrapply(tree, lambda node: node)[1].label == 3
    assert pickle.loads(pickle.dumps(rs.dendrapply(tree, lambda n: [n])))[0][0].label == 3


@pytest.mark.parametrize("function", ["rev", "identity"])
def test_dendrapply_matches_live_r(r, function, monkeypatch):
    monkeypatch.setattr(rs, "identity", lambda node: node, raising=False)
    code = f"dendrapply(as.dendrogram(hclust(dist(x))), {function})"
    r.check(code, compare=same_tree, x=ARRESTS)


@settings(max_examples=settings().max_examples // 6)
@given(tables=two_tables(), method=MONOTONE)
def test_dendrapply_matches_live_r_on_ties(r, tables, method):
    code = "dendrapply(as.dendrogram(hclust(dist(x), method)), rev)"
    r.check(code, compare=same_tree, x=tables[0], method=method)


def test_leaves_are_paired_where_r_misaligns_them():
    tree = rs.hclust(rs.dist(ARRESTS[:15]))
    with pytest.warns(rs.RWarning, match="paired by label; R differs"):
        assert rs.cor_cophenetic(tree, rs.as_dendrogram(tree)) == 1
    with pytest.warns(rs.RWarning, match="paired by label; R differs"):
        assert rs.cor_cophenetic(tree, rs.hclust(rs.dist(ARRESTS[14::-1]))) == 1

    one, other = (rs.hclust(rs.dist(ARRESTS.to_numpy()), each) for each in ("single", "ward.D"))
    with pytest.warns(rs.RWarning, match="R differs, giving 1"):
        gamma = rs.cor_bakers_gamma(one, other)
    assert gamma == rs.cor_bakers_gamma(*rs.dendlist(one, other)) < 1
    with pytest.warns(rs.RWarning, match="R differs, taking them for positions"):
        assert rs.entanglement(rs.untangle(one, rs.rev(rs.as_dendrogram(one)))) == 0


def test_repeated_labels_are_paired_by_row():
    repeated = ARRESTS.set_axis([name[0] for name in ARRESTS.index])
    expected = rs.entanglement(dendrogram(ARRESTS), dendrogram(ARRESTS, "single"))
    with pytest.warns(rs.RWarning, match="the label '.' is repeated"):
        assert rs.entanglement(dendrogram(repeated), dendrogram(repeated, "single")) == expected
    with pytest.raises(ValueError, match="cannot be paired"):
        rs.entanglement(dendrogram(repeated), dendrogram(repeated[::-1]))


def test_a_dendrogram_with_inversions_is_cut_into_k_groups():
    with pytest.warns(rs.RWarning, match="has inversions"):
        groups = rs.cutree(dendrogram(ARRESTS, "centroid"), range(1, 51))
    assert groups.nunique().tolist() == list(range(1, 51))


def test_clusters_in_the_order_of_the_data_are_noticed():
    tree = dendrogram(ARRESTS)
    with pytest.warns(rs.RWarning, match="rows in another order"):
        rs.color_branches(tree, clusters=rs.cutree(tree, 3))
    by_leaf = rs.cutree(tree, 3, order_clusters_as_data=False)
    assert rs.all_equal(rs.color_branches(tree, clusters=by_leaf), rs.color_branches(tree, 3))


def test_default_colours_match_live_r(apart):  # noqa: F811
    for count in (*range(1, 30), 100, 997):
        case, _ = apart.record(f"colorspace::rainbow_hcl({count}, c = 90, l = 50)", False)
        assert rainbow(count) == case["value"]["data"]


def test_untangle_keeps_the_names_of_a_list():
    a, b = dendrogram(ARRESTS), dendrogram(ARRESTS, "single")
    with pytest.warns(rs.RWarning, match="keeps its name"):
        trees = rs.untangle(rs.dendlist(x=a, y=b, z=a), "step1side", which=[3, 2])
    assert trees.names == ["x", "y", "z"]
    assert trees["x"] is a
    assert rs.dendlist(trees, w=b, which=[4, 2]).names == ["w", "y"]
    assert rs.entanglement(trees, [3, 2]) < rs.entanglement(a, b)
    for twin in copy.deepcopy(trees), pickle.loads(pickle.dumps(trees)):
        assert rs.all_equal(twin, trees)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda d: rs.entanglement(d), '"dend2" is missing'),
        (lambda d: rs.entanglement(d, d, -1), "invalid 'L'"),
        (lambda d: rs.entanglement(d, d, 999), "overflows"),
        (lambda d: rs.entanglement(rs.dendlist(d)), "2 is not a position"),
        (lambda d: rs.cor_cophenetic(d, d[1]), "'.*' is on 1 of the first's leaves and 0"),
        (lambda d: rs.cor_bakers_gamma(d[1], d), "labels do not match"),
        (lambda d: rs.untangle(d, d, "DendSer"), "should be one of"),
        (lambda d: rs.untangle(d, d, "step1side", k_seq=51), "between 1 and 50"),
        (lambda d: rs.cutree(d[1, 1, 1], 1), "single leaf"),
        (lambda d: rs.color_branches(d, [2, 3]), "invalid 'k'"),
        (lambda d: rs.color_labels(d, col=[]), "no colours"),
        (lambda d: rs.dendlist(d, 1), "cannot be coerced"),
        (lambda d: rs.dendrapply(d, "rev"), "must be a function"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call(dendrogram(ARRESTS))


@pytest.mark.parametrize(
    "what",
    [
        *("labels_cex", "labels_col", "leaves_pch", "leaves_cex", "leaves_col", "leaves_bg"),
        *("nodes_pch", "nodes_cex", "nodes_col", "branches_col", "branches_lwd", "branches_lty"),
    ],
)
def test_set_matches_live_r(apart, monkeypatch, what):  # noqa: F811
    monkeypatch.setattr(rs, "set", rs.Dendrogram.set, raising=False)
    case, inputs = apart.record(
        "d <- as.dendrogram(stats::hclust(stats::dist(x))); "
        'd <- dendextend::set(d, "branches_k_color", k = 3); '
        'dendextend::set(dendextend::set(d, what, value), "labels_cex", 0.5)',
        False,
        x=ARRESTS.iloc[:7],
        what=what,
        value=np.array([2.0, 3.0, 4.0]),
    )
    assert_replays(case, inputs, same_tree)


def test_set_recycles_over_the_leaves_of_a_copy():
    tree = dendrogram([0, 1, 5])
    changed = tree.set("labels_cex", [2, 3]).set("leaves_pch", 19)
    assert changed[1].attributes["nodePar"] == {"lab.cex": 2, "pch": 19}
    assert changed[2][1].attributes["nodePar"] == {"lab.cex": 3, "pch": 19}
    assert "nodePar" not in tree[1].attributes


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"what": "labels", "value": "a"}, "not supported"),
        ({"what": "hang_leaves"}, "invalid 'what'"),
        ({"what": "labels_cex"}, "needs a value"),
        ({"what": "branches_lwd", "value": 2, "k": 2}, "takes no cut"),
    ],
)
def test_set_refuses(arguments, message):
    with pytest.raises(ValueError, match=message):
        dendrogram([0, 1, 5]).set(**arguments)
