import io
import pickle
import subprocess
import sys

import numpy as np
import pytest
from matplotlib import pyplot
from matplotlib.colors import to_hex
from matplotlib.figure import Figure

import rstats_cluster as rs
from rstats_cluster.hierarchy.dendrogram import nodes_of
from rstats_cluster.plotting import draw
from rstats_cluster.plotting.tree_layout import dendrogram_layout
from tests.hierarchy.trees import chain
from tests.plotting.drawn import assert_legible, labels, legend_texts, segments

SIX = [20, 0, 9, 1, 11.5, 4]


@pytest.fixture
def tree():
    return rs.hclust(rs.dist(rs.data("USArrests")), "average")


@pytest.mark.parametrize("size", [None, (6.4, 4.8), (4, 4)])
@pytest.mark.parametrize(
    "plot",
    [
        lambda tree, ax: tree.plot(ax=ax),
        lambda tree, ax: tree.plot(hang=-1, cex=3, ax=ax),
        lambda tree, ax: rs.as_dendrogram(tree).plot(ax=ax),
        lambda tree, ax: rs.as_dendrogram(tree, hang=0.1).plot(horiz=True, ax=ax),
    ],
)
def test_fifty_labels_are_all_shown_in_order_and_legible(tree, plot, size):
    given = None if size is None else pyplot.subplots(figsize=size)[1]
    ax = plot(tree, given)
    assert given in (None, ax)
    assert_legible(ax)
    assert [text.get_text() for text in labels(ax)] == list(tree.labels[tree.order - 1])


def test_labels_follow_a_resized_figure(tree):
    ax = tree.plot()
    ax.figure.set_size_inches(4, 3)
    assert_legible(ax)


def test_long_labels_stay_on_the_figure(tree):
    ax = tree.plot(labels=[f"{name}\n" * 30 for name in tree.labels])
    assert_legible(ax)
    assert len(labels(ax)) == 50


def test_a_deep_tree_skips_labels_until_zoomed():
    ax = chain(3000).plot()
    assert_legible(ax)
    assert len(ax.collections[0].get_segments()) == 5999
    assert 50 < len(labels(ax)) < 300
    ax.set_xlim(0.5, 20.5)
    assert_legible(ax)
    assert [text.get_text() for text in labels(ax)] == [str(3000 - i) for i in range(20)]


def test_text_is_never_markup():
    text = [r"$\nonsense{$", "$5 to $10", "<b>&"]
    ax = rs.hclust(rs.dist([0, 1, 5])).plot(text, main=text[0], sub=text[0], ylab=text[0])
    with pyplot.rc_context({"svg.fonttype": "none"}):
        ax.figure.savefig(svg := io.StringIO(), format="svg")
    assert svg.getvalue().count(f">{text[0]}<") == 4
    assert ">$5 to $10<" in svg.getvalue()


def test_titles_and_switches(tree):
    ax = tree.plot()
    assert (ax.get_title(), ax.get_ylabel()) == ("Cluster Dendrogram", "Height")
    assert ax.get_xlabel() == 'dist (*, "euclidean")\nhclust (*, "average")'
    assert ax.get_yticks().tolist() == [0, 50, 100, 150]
    assert tree.plot(xlab="", sub="").get_xlabel() == ""
    bare = tree.plot(labels=False, axes=False, ann=False)
    assert (len(bare.texts), bare.get_title(), len(bare.get_yticks())) == (0, "", 0)
    assert not rs.as_dendrogram(tree).plot(leaflab="none").texts


def test_limits_leave_out_the_labels_beyond_them(tree):
    ax = rs.as_dendrogram(tree).plot(xlim=(1, 10), ylim=(20, 100))
    assert ax.axis() == pytest.approx((0.64, 10.36, 16.8, 103.2))
    assert not labels(ax)


def test_leaves_stand_in_the_trees_order_even_if_it_was_changed():
    tree = rs.hclust(rs.dist(SIX))
    tree.order = tree.order[::-1]
    placed = {text.get_position()[0]: int(text.get_text()) for text in labels(tree.plot())}
    assert [placed[x] for x in range(1, 7)] == tree.order.tolist()


@pytest.mark.parametrize("form", [rs.as_hclust, rs.as_dendrogram])
@pytest.mark.parametrize("k", [1, 4, 7])
def test_k_colours_each_cluster(tree, form, k):
    lines = form(tree).plot(k=k).collections[0]
    is_leaf = [number is not None for number, _ in rs.as_dendrogram(tree).to_nodes()]
    shades = [to_hex(colour) for colour in lines.get_colors()[is_leaf]]
    groups = rs.cutree(tree, k)[tree.order - 1]
    assert len(set(shades)) == k
    key = dict(zip(legend_texts(lines.axes), lines.axes.get_legend().get_patches(), strict=True))
    assert shades == [to_hex(key[str(group)].get_facecolor()) for group in groups]


def test_node_and_edge_settings_are_for_forks_then_leaves_unless_a_node_has_its_own():
    nodes = rs.as_dendrogram(rs.hclust(rs.dist([0, 1, 5]))).to_nodes()  # (3, (1, 2))
    nodes[3][1].update(edgePar={"lwd": 4}, nodePar={"lab.col": "red", "pch": None})
    ax = rs.Dendrogram.from_nodes(nodes).plot(
        nodePar={"col": "gold", "lab.col": "blue", "lab_font": 2, "cex": [2, 1]},
        edgePar={"col": ["tan", "cyan"], "lty": [1, 2]},
    )
    lines, points = ax.collections
    expected = ["tan", "cyan", "tan", "black", "cyan"]
    assert list(map(to_hex, lines.get_colors())) == list(map(to_hex, expected))
    assert list(lines.get_linewidths()) == [0.75, 0.75, 0.75, 3, 0.75]
    assert [dashes is not None for _, dashes in lines.get_linestyles()] == [0, 1, 0, 0, 1]
    circle, triangle, nothing = (symbol.path for symbol in draw.symbols([1, 2, None]))
    assert points.get_paths() == [circle, triangle, circle, nothing, triangle]
    assert (points.get_sizes() / points.get_sizes()[1]).tolist() == [4, 1, 4, 1, 1]
    assert points.get_offsets().tolist() == [[1.75, 5], [1, 0], [2.5, 1], [2, 0], [3, 0]]
    looks = [(to_hex(text.get_color()), text.get_weight()) for text in labels(ax)]
    assert looks == [("#0000ff", "bold"), ("#ff0000", "normal"), ("#0000ff", "bold")]


def test_yaxt_is_the_scale_of_heights_even_on_its_side(tree):
    assert len(rs.as_dendrogram(tree).plot(horiz=True, xaxt="n").get_xticks()) == 4
    assert len(rs.as_dendrogram(tree).plot(horiz=True, yaxt="n").get_xticks()) == 0


def test_textlike_labels_are_level_and_apart():
    ax = rs.as_dendrogram(rs.hclust(rs.dist(rs.data("USArrests")[:9]))).plot(leaflab="textlike")
    assert_legible(ax)
    assert [text.get_rotation() for text in labels(ax)] == [0] * 9


@pytest.mark.parametrize("root", ["top", "left", "right", "bottom"])
def test_the_root_can_be_at_any_edge(tree, root):
    layout = dendrogram_layout(nodes_of(rs.as_dendrogram(tree), "plot"), center=False)
    par = draw.Par({})
    ax = draw.tree(None, layout, draw.tree_style(layout.nodes, par), par, root=root)
    assert_legible(ax)
    x, y = ax.transLimits.transform(segments(ax)[0, 0])
    assert {"top": y, "left": 1 - x, "right": x, "bottom": 1 - y}[root] > 0.9
    assert len(labels(ax)) == 50


@pytest.mark.parametrize("points", [[0, 1], [2, 2, 2], [0, 1e-200, 3e-200], [0, 1e200, 3e200]])
def test_degenerate_trees_draw(points):
    tree = rs.hclust(rs.dist(points, "manhattan"))
    for each in (tree, rs.as_dendrogram(tree), rs.as_dendrogram(tree)[1]):
        assert_legible(each.plot())


def test_negative_heights_are_in_view():
    ax = rs.hclust(-rs.dist(SIX)).plot()
    low, high = ax.get_ylim()
    assert low < segments(ax)[..., 1].min() < segments(ax)[..., 1].max() < high


def test_a_figure_outside_pyplot_draws_and_pickles(tree):
    ax = tree.plot(ax=Figure().add_subplot())
    rs.rect_hclust(tree, 2, ax=ax)
    pickle.loads(pickle.dumps(ax.figure)).savefig(io.BytesIO())
    assert not pyplot.get_fignums()


def test_boxes_are_where_r_draws_them():
    tree = rs.hclust(rs.dist(SIX))
    first, other = pyplot.subplots(1, 2)[1]
    tree.plot(ax=other)
    tree.plot(ax=first)
    rs.rect_hclust(tree, 3, border=["gray50", 4])
    corners = [box.get_bbox().extents[[0, 2, 3]] for box in first.patches]
    np.testing.assert_allclose(corners, [[0.66, 3.33, 7.5], [3.66, 4.33, 7.5], [4.66, 6.33, 7.5]])
    assert [to_hex(box.get_edgecolor()) for box in first.patches[1:]] == ["#2297e6", "#7f7f7f"]
    assert not other.patches


def test_boxes_turn_with_the_tree():
    d = rs.as_dendrogram(rs.hclust(rs.dist(SIX)))
    ax = d.plot(horiz=True)
    rs.rect_hclust(d, 3, which=1)
    np.testing.assert_allclose(ax.patches[0].get_bbox().extents[1:], [0.66, 7.5, 3.33])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda tree: rs.rect_hclust(tree, 2), "plot the tree first"),
        (lambda tree: rs.rect_hclust(tree, 2, x=0), "'x' must lie above 0"),
        (lambda tree: rs.rect_hclust(tree, 2, cluster=[1, 2]), "each of 50 observations"),
        (lambda tree: tree.plot(labels=["a"]), "1 labels for 50"),
        (lambda tree: tree.plot(k=51), "between 1 and 50"),
        (lambda tree: tree.plot(col="reddish"), "invalid color name 'reddish'"),
        (lambda tree: tree.plot(cex=0), "invalid 'cex'"),
        (lambda tree: tree.plot(ax=Figure()), "one matplotlib Axes"),
        (lambda tree: rs.as_hclust({**tree, "order": [1] * 50}).plot(), "'order' component"),
        (lambda tree: rs.as_hclust({**tree, "height": [np.inf] * 49}).plot(), "infinite height"),
        (lambda tree: rs.as_dendrogram(tree).plot("fan"), "should be one of"),
        (lambda tree: rs.as_dendrogram(tree).plot(nodePar={"size": 2}), "invalid 'nodePar'"),
        (lambda tree: rs.as_dendrogram(tree).plot(edgePar={"lwd": -1}), "invalid 'lwd'"),
        (lambda tree: rs.as_dendrogram(tree).plot(xlim=3), "invalid 'xlim'"),
    ],
)
def test_bad_arguments_are_named_and_leave_no_figure(tree, call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call(tree)
    assert not pyplot.get_fignums()


def test_matplotlib_is_needed_only_to_plot():
    script = (
        "import sys; sys.modules['matplotlib'] = None; from rstats_cluster import *;"
        "help(Hclust); hclust(dist([1, 2, 4])).plot()"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert "How far each leaf hangs" in run.stdout
    assert run.stderr.endswith("plots need matplotlib: pip install matplotlib\n")
