import numpy as np
import pytest
from matplotlib import pyplot
from matplotlib.colors import to_hex

import rstats_cluster as rs
from tests.oracle.replay import assert_replays
from tests.oracle.stored import stored_cases
from tests.oracle.values import elements

ARRESTS = rs.data("USArrests")


def far_limits(ax):
    ax.figure.canvas.draw()
    top, right = ax.child_axes
    return np.array([*top.get_xlim(), *right.get_ylim()])


@stored_cases("biplot")
def test_biplot_has_the_coordinates_of_r(case, inputs, monkeypatch):
    def drawn(*arguments, **keywords):
        ax = rs.biplot(*arguments, **keywords)
        limits = far_limits(ax)
        places = np.array([text.get_position() for text in ax.texts])
        is_variable = np.array([to_hex(text.get_color()) != "#000000" for text in ax.texts])
        places[is_variable] *= limits[0] / ax.get_xlim()[0]
        return places, limits

    def compare(ours, theirs):
        for values, expected in zip(ours, theirs["data"], strict=True):
            np.testing.assert_allclose(values, elements(expected), rtol=1e-9, atol=1e-12)

    monkeypatch.setattr(rs, "biplotted", drawn, raising=False)
    assert_replays(case, inputs, compare)


def test_biplot_names_everything_and_stops_arrows_short():
    ax = rs.biplot(rs.princomp(ARRESTS.to_numpy()), [1, 3], cex=[0.5, 2], col=["grey", "blue"])
    assert [text.get_text() for text in ax.texts[49:51]] == ["50", "Var 1"]
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("Comp.1", "Comp.3")
    assert ax.texts[50].get_fontsize() == 4 * ax.texts[0].get_fontsize()
    tips = [arrow._posA_posB[1] for arrow in ax.patches]
    np.testing.assert_allclose(tips, [0.8 * np.array(t.get_position()) for t in ax.texts[50:]])
    assert not rs.biplot(rs.prcomp(ARRESTS), var_axes=False).patches


def test_many_rows_are_dots():
    ax = rs.biplot(rs.prcomp(np.random.default_rng(0).normal(size=(2_001, 3))))
    assert (len(ax.texts), len(ax.collections[0].get_offsets())) == (3, 2_001)


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda: rs.biplot(rs.prcomp(ARRESTS, rank_=2), [1, 3]), "3 is not a position in 1…2"),
        (lambda: rs.biplot(rs.prcomp(ARRESTS, retx=False)), "has no scores"),
        (lambda: rs.biplot(rs.prcomp(ARRESTS), xlabs=["a", "b"]), "invalid 'xlabs'"),
        (lambda: rs.biplot(rs.prcomp([[1, 0], [2, 0]])), "component 2 has no variance"),
        (lambda: rs.biplot(ARRESTS), '"y" is missing'),
        (lambda: rs.biplot(ARRESTS, ARRESTS), "'x' must hold points in two columns"),
        (lambda: rs.screeplot(ARRESTS), "not DataFrame"),
        (lambda: rs.screeplot(rs.prcomp(ARRESTS), type="pie"), "should be one of"),
    ],
)
def test_a_refusal_opens_no_figure(draw, message):
    with pytest.raises((ValueError, TypeError), match=message):
        draw()
    assert not pyplot.get_fignums()


def test_scree_plots_show_the_first_variances():
    fit = rs.prcomp(rs.data("mtcars"), scale_=True)
    assert [bar.get_height() for bar in fit.plot().patches] == (fit.sdev[:10] ** 2).tolist()
    fit = rs.princomp(ARRESTS)
    ax = rs.screeplot(fit, 3, "l")
    assert ax.lines[0].get_ydata().tolist() == (fit.sdev[:3] ** 2).tolist()
    assert [label.get_text() for label in ax.get_xticklabels()] == ["Comp.1", "Comp.2", "Comp.3"]


def test_the_banner_of_mona_runs_to_each_step():
    fit = rs.mona(rs.data("animals"))
    ax = fit.plot()
    spans = [path.get_extents().intervalx.tolist() for path in ax.collections[0].get_paths()]
    assert spans == [[0, step or 6] for step in fit.step]
    assert [text.get_text().strip() for text in ax.texts] == fit.variable[fit.step > 0].tolist()
    assert [label.get_text() for label in ax.get_yticklabels()] == fit.order_lab.tolist()
    assert not fit.plot(nmax_lab=10).texts


def test_fanny_draws_as_any_partition():
    x = rs.data("ruspini")
    clusters, widths = rs.fanny(x, 4).plot()
    assert (clusters.get_title(), len(clusters.patches)) == ("clusplot(fanny(x = x, k = 4))", 4)
    assert "0.74" in widths.get_xlabel()
    assert "Silhouette" in rs.fanny(rs.dist(x), 4).plot().get_title()
    assert len(rs.clusplot(rs.fanny(rs.dist(x), 4), dist=rs.dist(x)).patches) == 4
