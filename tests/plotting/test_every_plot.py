"""What every plot must do: take R's graphical arguments, follow the style, and keep text text."""

import numpy as np
import pytest
from matplotlib import pyplot
from matplotlib.colors import to_hex, to_rgba_array
from matplotlib.lines import Line2D
from matplotlib.text import Text

import rstats_cluster as rs

# Long, alike but for their ends, bad TeX, and with a letter that only a fallback font has.
LONG = "_$\\no{$ \U0001d49c " + "liver_tissue_from_the_first_cohort_" * 2
X = rs.scale(rs.data("USArrests").iloc[:12, :2])
X = X.set_axis([f"{LONG}rep{i:02}" for i in range(12)]).set_axis([f"{LONG}a", f"{LONG}b"], axis=1)


def tree():
    return rs.hclust(rs.dist(X))


def som():
    return rs.som(X, rs.somgrid(3, 2), 2)


PLOTS = {
    "hclust": lambda **par: tree().plot(**par),
    "dendrogram": lambda **par: rs.as_dendrogram(tree()).plot(k=2, **par),
    "pvclust": lambda **par: rs.pvclust(X.T, "ave", "euc", nboot=2, r=[1, 2, 3]).plot(**par),
    "pltree": lambda **par: rs.pltree(rs.agnes(X), **par),
    "banner": lambda **par: rs.diana(X).plot(which_plots=1, **par),
    "kmeans": lambda **par: rs.kmeans(X, 2).plot(X, **par),
    "elbow": lambda **par: rs.elbow_plot([3, 2, 1], **par),
    "gap": lambda **par: rs.clusGap(X, rs.kmeans, 2, B=2).plot(**par),
    "clusplot": lambda **par: rs.pam(X, 2).plot(1, labels=2, shade=True, **par),
    "silhouette": lambda **par: rs.silhouette(rs.pam(X, 2)).plot(**par),
    "neighbours": lambda **par: rs.kNNdistplot(X, 2, **par),
    "dbscan": lambda **par: rs.dbscan(X, 0.7, 3).plot(X, **par),
    "clique": lambda **par: rs.CLIQUE(X, 3).plot(X, **par),
    "bic": lambda **par: rs.Mclust(X, [1, 2], "EII").plot(**par),
    "mixture": lambda **par: rs.Mclust(X, 2, "EII").plot("classification", **par),
    "codes": lambda **par: som().plot(**par),
    "mapping": lambda **par: som().plot("mapping", labels=X.index, **par),
    "biplot": lambda **par: rs.biplot(rs.princomp(X), **par),
    "scree": lambda **par: rs.princomp(X).plot(type="lines", **par),
    "mona": lambda **par: rs.mona(X > 0).plot(**par),
    "heatmap": lambda **par: rs.heatmap(X, **par).figure.axes[0],
}
every_plot = pytest.mark.parametrize("name", PLOTS)


@pytest.fixture(autouse=True)
def _seed():
    rs.set_seed(1)


def shown_texts(figure):
    return [text for text in figure.findobj(Text) if text.get_visible() and text.get_text()]


def inks(figure):
    """The colours of all lines, marks and edges."""
    found = []
    for ax in figure.axes:
        for each in (*ax.collections, *ax.lines):
            if isinstance(each, Line2D):
                found.append(each.get_color())
            else:
                found += [*each.get_edgecolor(), *each.get_facecolor()]
    return {to_hex(rgba) for rgba in to_rgba_array(found) if rgba[3]}


@every_plot
def test_takes_r_graphical_arguments(name):
    titles = {"main": "Top", "sub": "Foot", "xlab": "Across", "ylab": "Up"}
    looks = {"cex_main": 2, "col_sub": "forest green", "font_lab": 3, "cex_axis": 0.5, "las": 2}
    marks = {"col": ["purple2"] * 2, "pch": 17, "lty": 2, "lwd": 2, "cex": 0.8, "cex_names": 0.7}
    ax = PLOTS[name](**titles, **looks, **marks, xlim=(0, 25), ylim=(0, 50), yaxt="n")
    texts = {text.get_text(): text for text in shown_texts(ax.figure)}
    assert texts["Top"].get_size() == 24
    assert to_hex(texts["Foot"].get_color()) == "#228b22"
    assert texts["Across"].get_style() == texts["Up"].get_style() == "italic"
    assert ax.axis() == (-1, 26, -2, 52)
    assert not len(ax.get_yticks())
    assert all((tick.get_rotation(), tick.get_size()) == (90, 5) for tick in ax.get_xticklabels())
    colours = {to_hex(ax.images[0].get_cmap()(0))} if name == "heatmap" else inks(ax.figure)
    assert "#912cee" in colours | {to_hex(text.get_color()) for text in ax.texts}


@every_plot
def test_can_go_without_axes_and_titles(name):
    ax = PLOTS[name](axes=False, ann=False, main="Top")
    assert len(ax.get_xticks()) == len(ax.get_yticks()) == 0
    assert not (ax.get_frame_on() and any(spine.get_visible() for spine in ax.spines.values()))
    assert not any(each.get_title() or each.get_xlabel() for each in ax.figure.axes)


@every_plot
def test_bad_graphical_arguments_leave_no_figure(name):
    for bad, message in [
        ({"col": "reddish"}, "invalid color name 'reddish'"),
        ({"cex_mian": 2}, "did you mean 'cex_main'"),
    ]:
        with pytest.raises((TypeError, ValueError), match=message):
            PLOTS[name](**bad)
    assert not pyplot.get_fignums()


@every_plot
def test_awkward_labels_on_a_dark_style(name, caplog):
    with pyplot.style.context("dark_background"):
        ax = PLOTS[name](main=LONG[:12])
        ax.figure.canvas.draw()
    assert not caplog.records  # of missing fonts
    # A banner parts its bars with the background, and a centre's disc is filled with it.
    assert name in ("banner", "mona", "kmeans") or "#000000" not in inks(ax.figure)
    texts = shown_texts(ax.figure)
    assert "#000000" not in {to_hex(text.get_color()) for text in texts}
    assert LONG[:12] in [text.get_text() for text in texts]
    rows = [text.get_text() for text in texts if "rep" in text.get_text()]
    named = ("hclust", "dendrogram", "pltree", "banner", "clusplot", "silhouette", "mapping")
    assert len(set(rows)) == (12 if name in (*named, "biplot", "mona", "heatmap", "pvclust") else 0)
    assert np.all(ax.get_position().size > (0.35 if name == "heatmap" else 0.5))


@pytest.mark.filterwarnings("error")
def test_group_labels_are_written_without_a_warning():
    ax = rs.color_branches(tree(), k=2, groupLabels=True).plot(leaflab="none")
    assert [text.get_text() for text in ax.texts] == ["1", "2"]
