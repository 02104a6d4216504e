"""factoextra's plots."""

import itertools
import tracemalloc
import warnings

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib import pyplot
from matplotlib.colors import to_hex, to_rgba_array
from matplotlib.patches import Rectangle

import rstats_cluster as rs
from rstats_cluster.plotting import draw
from rstats_cluster.validation.curves import curve
from tests.oracle.compare import assert_same
from tests.oracle.replay import assert_replays
from tests.oracle.stored import stored_cases
from tests.oracle.values import attribute, elements, strings
from tests.plotting.drawn import assert_legible, labels, legend_texts, segments
from tests.plotting.test_every_plot import LONG, X, shown_texts
from tests.strategies import make, matrices

ARRESTS = rs.scale(rs.data("USArrests"))
TREE = rs.hclust(rs.dist(ARRESTS))
# These pass through LAPACK.
CLOSE = {"x", "y", "coord", "uncertainty", "E.logW", "gap", "SE.sim", "ymin", "ymax"}


def hexes(colours):
    return [to_hex(colour).upper() for colour in colours]


def boxes(ax):
    return [patch for patch in ax.patches if isinstance(patch, Rectangle)]


def same_plot(ax, theirs):
    table, titles, line = theirs["data"]
    data = ax.data.copy()
    for name, column in zip(strings(attribute(table, "names")), table["data"], strict=True):
        if name in CLOSE and list(data) != ["clusters", "y"]:
            np.testing.assert_allclose(data[name], elements(column), rtol=0, atol=1e-12)
            data[name] = elements(column)
    if attribute(table, "row.names") is None:
        assert data.index.equals(pd.RangeIndex(len(data)))
    assert_same(data, table)
    assert [ax.get_title(), ax.get_xlabel(), ax.get_ylabel()] == titles["data"]
    upright = [each.get_xdata()[0] for each in ax.lines if list(each.get_ydata()) == [0, 1]]
    assert upright == elements(line).tolist()


def same_outlines(ax, theirs):
    """R draws fewer points of an ellipse, so both must lie on one conic."""
    for patch, outline in zip(ax.patches, theirs["data"], strict=True):
        ours, (corners, colour) = patch.get_xy(), map(elements, outline["data"])
        assert hexes([patch.get_edgecolor()]) == hexes(draw.colours(colour))
        if len(ours) < 100:
            assert {*map(tuple, ours)} == {*map(tuple, corners)}
        else:
            x, y = np.vstack([ours, corners]).T
            assert np.linalg.svd([x * x, x * y, y * y, x, y, x**0], compute_uv=False)[-1] < 1e-12


def same_tiles(ax, theirs):
    ours = ax.images[0].to_rgba(ax.data["value"].to_numpy())
    # An image has 256 shades.
    np.testing.assert_allclose(ours, to_rgba_array(elements(theirs)), atol=4 / 255)


def same_tree(ax, theirs):
    names, inks, lines, line_inks, corners = map(elements, theirs["data"])
    assert [text.get_text() for text in labels(ax)] == names.tolist()
    assert hexes(text.get_color() for text in labels(ax)) == inks.tolist()
    upright = segments(ax)[1::2]
    drawn = upright[:, 0, 1] != upright[:, 1, 1]
    assert np.array_equal(upright[drawn].reshape(-1, 4)[:, [0, 1, 3]], lines)
    assert hexes(ax.collections[0].get_colors()[drawn]) == line_inks.tolist()
    ours = np.reshape([box.get_bbox().get_points().T for box in boxes(ax)], (-1, 4))
    np.testing.assert_allclose(ours.ravel("F"), corners, rtol=1e-14)


READERS = {
    "plotted": same_plot,
    "outlined": same_outlines,
    "tiled": same_tiles,
    "branched": same_tree,
}


@stored_cases("fviz")
def test_matches_stored_r(case, inputs, monkeypatch):
    def without_notice(*arguments, fviz_dist=rs.fviz_dist, **keywords):
        with warnings.catch_warnings(action="ignore", category=rs.RWarning):
            return fviz_dist(*arguments, **keywords)

    monkeypatch.setattr(rs, "fviz_dist", without_notice)
    for name in READERS:
        monkeypatch.setattr(rs, name, lambda ax: ax, raising=False)
    assert_replays(case, inputs, READERS.get(case["replay"]["call"]))


@settings(max_examples=settings().max_examples // 6)
@given(x=matrices((12, 80), (1, 6)), method=st.sampled_from(["wss", "silhouette"]))
def test_curves_match_live_r(r, x, method):
    code = "factoextra::fviz_nbclust(x, cluster::pam, method, k.max = 4)$data$y"
    case, _ = r.record(code, False, x=x, method=method)
    assert_same(curve(x, rs.pam, method, None, 4, {}), case["value"])
    assert_same(curve(x, rs.pam, method, rs.dist(x), 4, {}), case["value"])
    r.agreed()


@pytest.mark.parametrize("method", ["wss", "silhouette"])
def test_curves_store_no_distances(method):
    x = make("blobs", 5_000, 3)
    with warnings.catch_warnings(action="ignore"):
        curve(x[:99], rs.kmeans, method, None, 4, {})
        tracemalloc.start()
        curve(x, rs.kmeans, method, None, 4, {})
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    assert peak < 0.2 * 4 * len(x) ** 2


def test_the_elbow_of_a_tree_starts_at_one_cluster():
    values = rs.fviz_nbclust(ARRESTS, rs.hcut, "wss", k_max=4).data["y"]
    groups = [ARRESTS.groupby(rs.cutree(rs.hcut(ARRESTS), k)) for k in range(1, 5)]
    expected = [((ARRESTS - each.transform("mean")) ** 2).sum().sum() for each in groups]
    np.testing.assert_allclose(values, expected, rtol=1e-14)


def test_a_cut_at_a_height_is_that_of_cutree():
    with pytest.warns(rs.RWarning, match="R differs: it draws 5 groups, though .* leaves 4"):
        data = rs.fviz_dend(TREE, h=4).data
    assert rs.adjustedRandIndex(data["group"][ARRESTS.index], rs.cutree(TREE, h=4)) == 1


def test_inversions_and_tied_levels():
    with pytest.warns(rs.RWarning, match="R differs: the tree has inversions"):
        ax = rs.fviz_dend(rs.hclust(rs.dist(ARRESTS), "centroid"), 3)
    assert set(ax.data["group"]) == {1, 2, 3}
    ax = rs.fviz_dend(rs.hclust(rs.dist([1, 2, 11, 12, 31, 32])), 4, rect=True)
    assert [box.get_bbox().y1 for box in boxes(ax)] == pytest.approx([1] * 4)
    # Two heights a last bit apart upset R's levels, so that its boxes come twice or too low.
    tree = rs.hclust(rs.dist([1, 2, 11, 12, 31, 32]))
    tree.height[2] = np.nextafter(1, 2)
    ax = rs.fviz_dend(tree, 2, rect=True)
    assert [box.get_bbox().y1 for box in boxes(ax)] == pytest.approx([21] * 2)


def test_a_circular_tree_runs_clockwise_from_the_top():
    ax = rs.fviz_dend(TREE, 3, type="circular")
    assert [text.get_text() for text in ax.texts] == list(ARRESTS.index[TREE.order - 1])
    tips = np.array([line[-1] @ [1, 1j] for line in ax.collections[0].get_segments()])
    leaves = tips[np.isclose(abs(tips), 1)]
    np.testing.assert_allclose(leaves, 1j * np.exp(-2j * np.pi * (np.arange(50) + 0.5) / 50))
    assert tips[0] == 0
    ax.figure.canvas.draw()
    corners = np.vstack([text.get_window_extent().corners() for text in ax.texts])
    assert all(ax.figure.bbox.contains(*corner) for corner in corners)


def test_a_tree_turns_with_its_titles():
    ax = rs.fviz_dend(TREE, 3, horiz=True, rect=True, lwd=2, sub="Below")
    assert (ax.get_xlabel(), ax.get_ylabel(), len(ax.get_yticks())) == ("Height", "", 0)
    assert "Below" in [text.get_text() for text in ax.texts]
    assert ax.collections[0].get_linewidth() > rs.fviz_dend(TREE).collections[0].get_linewidth()


def test_repel_keeps_names_apart_at_any_size():
    ax = rs.fviz_cluster(rs.hcut(ARRESTS, 4), repel=True)
    for inches, fewest in (7, 50), (3, 15):
        ax.figure.set_size_inches(inches, inches)
        assert_legible(ax)
        extents = [text.get_window_extent() for text in labels(ax)]
        assert len(extents) >= fewest
        assert not any(a.overlaps(b) for a, b in itertools.combinations(extents, 2))


def test_uncentred_data_are_centred():
    raw = rs.data("USArrests")
    with pytest.warns(rs.RWarning, match="R differs: with stand=False"):
        data = rs.fviz_cluster(rs.pam(raw, 3), stand=False, geom="point").data
    np.testing.assert_allclose(data[["x", "y"]], rs.prcomp(raw).x.iloc[:, :2], atol=1e-10)


def test_noise_centres_and_small_clusters():
    x = rs.data("ruspini")
    ax = rs.fviz_cluster(fit := rs.dbscan(x, 10), x, geom="point", outlier_color="red")
    assert legend_texts(ax) == ["1", "2", "3", "4", "noise"]
    noise, centres = ax.collections[-2:]
    assert len(noise.get_offsets()) == (fit.cluster == 0).sum() == 75 - len(ax.data)
    assert hexes(noise.get_facecolor()) == ["#FF0000"]
    means = ax.data.groupby("cluster", observed=True)[["x", "y"]].mean()
    np.testing.assert_allclose(centres.get_offsets(), means)
    assert len(rs.fviz_cluster(rs.pam(x, 4), geom="point").collections) == 4
    assert rs.fviz_cluster(rs.dbscan(x, 1), x, geom="point").data.empty
    with pytest.warns(rs.RWarning, match="Too few points to calculate an ellipse: cluster 1 has 2"):
        rs.fviz_cluster({"data": x, "cluster": [1] * 2 + [2] * 73}, ellipse_type="norm", geom="p")


def test_the_picture_of_distances_keeps_their_order():
    with pytest.warns(rs.RWarning, match="R differs: its picture sorts the objects"):
        ax = rs.get_clust_tendency(x := rs.data("ruspini"), 9).plot
    order = rs.hclust(rs.dist(x), "ward.D2").order - 1
    assert np.array_equal(ax.images[0].get_array(), rs.as_matrix(rs.dist(x)).iloc[order, order])


def test_hues_are_those_of_r():
    assert hexes(draw.hues(3)) == ["#F8766D", "#00BA38", "#619CFF"]


@pytest.mark.filterwarnings("ignore:R differs")
@pytest.mark.parametrize(
    "plot",
    [
        lambda: rs.fviz_cluster(rs.hcut(X), repel=True, subtitle=LONG[:12], legend_title=LONG),
        lambda: rs.fviz_silhouette(rs.hcut(X), label=True, title=LONG[:12]),
        lambda: rs.fviz_dend(rs.hcut(X, graph=False), rect=True),
        lambda: rs.fviz_dend(rs.hcut(X), type="circular"),
        lambda: rs.fviz_dist(rs.dist(X)),
    ],
)
def test_awkward_labels_on_a_dark_style(plot, caplog):
    with pyplot.style.context("dark_background"):
        (figure := plot().figure).canvas.draw()
    assert not caplog.records
    texts = shown_texts(figure)
    assert "#000000" not in {to_hex(text.get_color()) for text in texts}
    assert len({text.get_text() for text in texts if "rep" in text.get_text()}) == 12


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ({"pallete": "jco"}, "did you mean 'palette'"),
        ({"palette": "reddish"}, "invalid color name 'reddish'"),
        ({"palette": ["red", "blue"]}, "3 needed but only 2"),
        ({"ggtheme": "fancy"}, "invalid 'ggtheme'"),
        ({"legend": "middle"}, "invalid 'legend'"),
        ({"ellipse_type": "oval"}, "invalid 'ellipse_type'"),
        ({"ellipse_type": "t", "ellipse_level": 95}, "'ellipse_level' below 1"),
        ({"geom": "line"}, "invalid 'geom'"),
        ({"data": ARRESTS[:25]}, "has 50 labels for 25 rows"),
        ({"data": ARRESTS.assign(Rape=1)}, r"column 4 \('Rape'\) has no spread"),
        ({"choose_vars": ["Rape"]}, "The dimension of the data < 2"),
        ({"choose_vars": ["Rape", "Theft"]}, "Theft"),
    ],
)
def test_bad_arguments_leave_no_figure(bad, message):
    with pytest.raises((TypeError, ValueError), match=message):
        rs.fviz_cluster(rs.kmeans(ARRESTS, 3), **{"data": ARRESTS} | bad)
    assert not pyplot.get_fignums()
