import numpy as np
import pandas as pd
import pytest
from matplotlib import pyplot

import rstats_cluster as rs


def bar_boxes(ax):
    return np.array([path.get_extents().extents for path in ax.collections[0].get_paths()])


def tick_texts(ax):
    return [label.get_text() for label in ax.get_yticklabels()]


@pytest.mark.parametrize(("build", "direction"), [(rs.agnes, 1), (rs.diana, -1)])
def test_a_bar_runs_from_each_height_to_the_largest(build, direction):
    tree = build(rs.data("USArrests")[:12])
    ax, top = tree.plot(which_plots=1), tree.height.max()
    expected = [(height, row, top, row + 1) for row, height in enumerate(tree.height, 1)]
    np.testing.assert_array_equal(bar_boxes(ax), expected)
    assert ax.get_xlim() == (0, top)[::direction]
    assert ax.get_ylim() == (12, 1)
    assert tick_texts(ax) == [label[:5] for label in tree.order_lab]


def test_a_long_banner_has_no_labels():
    tree = rs.agnes(rs.data("ruspini"))
    assert tick_texts(rs.bannerplot(tree)) == []
    assert len(tick_texts(rs.bannerplot(tree, nmax_lab=75))) == 75


def test_the_tree_is_that_of_as_hclust():
    tree = rs.diana(rs.data("agriculture"))
    given = pyplot.subplots(1, 2)[1]
    assert tree.plot(ax=given, hang=-1) == tuple(given)
    expected = rs.as_hclust(tree).plot(hang=-1).collections[0].get_segments()
    np.testing.assert_array_equal(given[1].collections[0].get_segments(), expected)
    assert given[0].get_xlabel() == "Height\nDivisive Coefficient = 0.87"


def test_equal_objects_can_be_drawn():
    banner, _ = rs.agnes([1, 1, 1]).plot()
    banner.figure.canvas.draw()
    assert banner.get_xlabel().endswith("NaN")


def test_labels_are_not_markup():
    text = r"$\no$"
    tree = rs.agnes(pd.Series([1, 2, 4], [text, "<b>", "c"]))
    banner, _ = tree.plot(main=text, sub=text)
    banner.figure.canvas.draw()
    assert tick_texts(banner)[0] == text
    ax = rs.clusGap(rs.data("ruspini"), rs.kmeans, 2, B=2).plot(main=text, xlab=text, ylab=text)
    ax.figure.canvas.draw()
    assert ax.get_ylabel() == text


def test_the_gap_curve_has_a_bar_of_one_error_each_way():
    gap = rs.clusGap(rs.data("ruspini"), rs.kmeans, 5, B=5)
    ax, values, errors = gap.plot(), gap.Tab["gap"], gap.Tab["SE.sim"]
    np.testing.assert_array_equal(ax.lines[0].get_xydata().T, [range(1, 6), values])
    ends = np.array(ax.collections[0].get_segments())[..., 1]
    np.testing.assert_array_equal(ends.T, [values - errors, values + errors])
    assert ax.get_ylim()[0] < ends.min() < ends.max() < ax.get_ylim()[1]
    assert not gap.plot(do_arrows=False).collections


def test_bad_arguments_are_named():
    tree, gap = rs.agnes([1, 2, 4]), rs.clusGap(rs.data("ruspini"), rs.kmeans, 2, B=2)
    for draw, cause in [
        (lambda: tree.plot(which_plots=3), "must be 1"),
        (lambda: tree.plot(ax=pyplot.gca()), "two axes"),
        (lambda: rs.bannerplot(tree, labels="ab"), "got 2 for 3"),
        (lambda: rs.bannerplot(rs.as_hclust(tree)), "not Hclust"),
        (lambda: gap.plot(type="x"), "invalid plot type"),
        (lambda: gap.plot(arrowArgs={"colour": 2}), "colour"),
    ]:
        with pytest.raises((TypeError, ValueError), match=cause):
            draw()
