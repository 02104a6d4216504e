import pickle

import numpy as np
import pytest
from matplotlib import pyplot
from matplotlib.colors import to_hex
from matplotlib.text import Text

import rstats_cluster as rs

STATES = rs.data("USArrests")[:20]


def trees():
    return rs.dendlist(
        raw=rs.hclust(rs.dist(STATES), "average"),
        scaled=rs.hclust(rs.dist(rs.scale(STATES)), "ward.D2"),
    )


def texts(artist):
    return [each for each in artist.findobj(Text) if each.get_visible() and each.get_text()]


def line_colours(drawn):
    return [to_hex(rgba).upper() for rgba in drawn.figure.axes[1].collections[0].get_colors()]


def test_lines_join_the_same_labels():
    drawn = rs.tanglegram(trees(), main="$a_{$")
    left, middle, right = drawn.figure.axes
    drawn.figure.canvas.draw()
    names = [{t.get_position()[1]: t.get_text() for t in ax.texts} for ax in (left, right)]
    lines = middle.collections[0].get_segments()
    assert [names[0][line[0, 1]] for line in lines] == rs.labels(drawn["dend1"]).tolist()
    assert [names[1][line[1, 1]] for line in lines] == rs.labels(drawn["dend1"]).tolist()
    assert (left.get_title(), right.get_title()) == ("raw", "scaled")
    assert drawn.figure.get_suptitle() == "$a_{$"
    assert not hasattr(pickle.loads(pickle.dumps(drawn)), "figure")


@pytest.mark.parametrize(
    ("options", "common", "others"),
    [
        ({}, ["#C15737", "#568600", "#CF3B92"], "#BEBEBE"),
        ({"common_subtrees_color_branches": True}, ["#CC476B", "#767F00", "#009681"], "#000000"),
        ({"faster": True}, ["#A9A9A9"] * 3, "#A9A9A9"),
    ],
)
def test_lines_have_the_colours_in_r_s_picture(options, common, others):
    expected = np.full(20, others)
    expected[[1, 2, 6, 7, 18, 19]] = np.repeat(common, 2)
    assert line_colours(rs.tanglegram(trees(), **options)) == expected.tolist()


def test_leaves_that_one_tree_lacks_are_dropped():
    whole, part = (rs.hclust(rs.dist(x), "single") for x in (STATES, STATES[::2]))
    with pytest.warns(rs.RWarning, match="trees were pruned"):
        pruned = rs.tanglegram(whole, part)[0]
    kept = [name for name in STATES.index[whole.order - 1] if name in STATES.index[::2]]
    expected = rs.as_matrix(rs.cophenetic(whole)).loc[kept, kept]
    assert rs.as_matrix(rs.cophenetic(pruned)).equals(expected)


@pytest.mark.parametrize(
    "options",
    [{"columns_width": [1, 2]}, {"color_lines": "nil"}, {"lwd": 0}, {"mian": ""}, {"k_labels": 99}],
)
def test_a_bad_argument_opens_no_figure(options):
    with pytest.raises((TypeError, ValueError)):
        rs.tanglegram(trees(), **options)
    assert not pyplot.get_fignums()


@pytest.mark.parametrize(
    "col", [pyplot.get_cmap("gray"), [(0, 0, 0), (1, 1, 1)], lambda k: ["#000000", "#FFFFFF"][:k]]
)
def test_colours_come_in_python_s_forms_too(col):
    tree = rs.color_branches(trees()[0], 2, col=col)
    assert [each.attributes["edgePar"]["col"] for each in tree] == ["#000000", "#FFFFFF"]


def test_coloured_labels_and_group_labels_are_drawn():
    tree = rs.color_branches(trees()[0], 2, groupLabels=["$low", "high"])
    ax = rs.color_labels(tree, labels="Iowa", col="red").plot()
    inks = {text.get_text(): to_hex(text.get_color(), keep_alpha=True) for text in texts(ax)}
    assert (inks["Iowa"], inks["Maine"]) == ("#ff0000ff", "#000000ff")
    assert {"$low", "high"} < inks.keys()
