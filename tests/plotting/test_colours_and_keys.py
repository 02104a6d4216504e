import numpy as np
import pandas as pd
import pytest
from matplotlib import pyplot
from matplotlib.colors import to_hex

import rstats_cluster as rs
from rstats_cluster.plotting import draw
from tests.oracle.values import elements
from tests.plotting.drawn import legend_texts

RUSPINI = rs.data("ruspini")


def hexes(col):
    return [to_hex(rgba, keep_alpha=True) for rgba in draw.colours(col)]


def test_colours_are_those_of_r(r):
    others = "'Forest Green', '#F008', '3', '10', 'gray50'"
    names = elements(r.record(f"c(colors(), {others})")[0]["value"])
    channels = elements(r.record(f"c(col2rgb(c(colors(), {others}), TRUE))")[0]["value"])
    assert np.array_equal(np.round(255 * draw.colours(names)).ravel(), channels)


def test_a_factor_gives_its_codes_unless_it_holds_colours():
    species = pd.Series(["b2", "a1", None, "b2"], dtype="category")
    assert hexes(species) == hexes([2, 1, 0, 2])
    assert hexes(species.map({"a1": "red", "b2": "blue"})) == hexes(["blue", "red", 0, "blue"])
    assert hexes(np.array([1.0, 2, 3, 4])) == hexes([1, 2, 3, 4])


@pytest.mark.parametrize("style", ["default", "dark_background", "grayscale"])
def test_any_number_of_clusters_have_distinct_colours(style):
    with pyplot.style.context(style):
        many = draw.cluster_colours(3000)
        assert len({*hexes(many), *hexes(draw.ink()), *hexes(draw.paper())}) == 3002
        assert np.array_equal(draw.cluster_colours(10), many[:10])
    assert rs.dist(draw.cluster_colours(20)).min() > 0.15


def test_clusters_take_the_colours_of_the_users_style():
    with pyplot.style.context("tableau-colorblind10"):
        assert hexes(draw.cluster_colours(2)) == ["#006ba4ff", "#ff800eff"]


def test_the_key_gives_each_cluster_its_points_colour():
    rs.set_seed(1)
    ax = rs.kmeans(RUSPINI, 10).plot(RUSPINI)
    assert legend_texts(ax) == [str(number) for number in range(1, 11)]
    keyed = [to_hex(handle.get_edgecolor()) for handle in ax.get_legend().legend_handles]
    assert keyed == [to_hex(points.get_edgecolor()) for points in ax.collections[:10]]
    assert len(set(keyed)) == 10
    assert legend_texts(rs.dbscan(RUSPINI, 15).plot(RUSPINI)) == ["1", "2", "3", "4", "noise"]
    assert rs.kmeans(RUSPINI, 2).plot(RUSPINI, legend=False).get_legend() is None


def test_very_many_clusters_share_one_collection():
    x = np.r_[np.repeat(np.arange(100.0), 2), 500][:, None]
    ax = rs.dbscan(x, 0.5, 2).plot(x)
    points, noise = ax.collections
    assert np.array_equal(points.get_facecolors(), draw.cluster_colours(100).repeat(2, axis=0))
    assert noise.get_offsets().tolist() == [[201, 500]]
    assert ax.child_axes[0].get_ylim() == (100.5, 0.5)


def test_very_many_clusters_are_keyed_along_a_bar():
    (bar,) = rs.hclust(rs.dist(RUSPINI)).plot(k=70).child_axes
    bar.figure.canvas.draw()
    assert [label.get_text() for label in bar.get_yticklabels()][::11] == ["1", "70"]
    assert np.array_equal(bar.collections[-1].get_facecolor(), draw.cluster_colours(70))


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ({"pch": 27}, "invalid plotting symbol"),
        ({"lty": "wavy"}, "invalid line type"),
        ({"las": 4}, "invalid 'las': expected 0 to 3"),
        ({"xaxt": "no"}, "invalid 'xaxt'"),
        ({"bty": "x"}, "invalid 'bty'"),
        ({"legendArgs": {"x": "middle"}}, "invalid 'legendArgs' x"),
        ({"legendArgs": {"colour": 1}}, "colour"),
    ],
)
def test_bad_graphical_arguments_are_named(bad, message):
    with pytest.raises(ValueError, match=message):
        rs.elbow_plot([2, 1], **bad)
    assert not pyplot.get_fignums()


def test_symbols_and_lines_reach_a_curve():
    (line,) = rs.elbow_plot([2, 1], pch="x", lty="dotted", lwd=2, frame=False).lines
    assert np.array_equal(line.get_marker().vertices, draw.symbols(ord("x"))[0].path.vertices)
    assert (line.get_linewidth(), line.is_dashed()) == (1.5, True)
    assert not line.axes.spines["top"].get_visible()
    assert draw.dashes([2, "44", 8, 1]) == [(0, (4, 4))] * 3 + ["solid"]
