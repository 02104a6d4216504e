import numpy as np
import pytest
from matplotlib import pyplot

import rstats_cluster as rs


@pytest.fixture(scope="module")
def fit():
    return rs.Mclust(rs.data("iris").iloc[:, :4])


def test_bic_curves_hold_the_table(fit):
    for ax in (fit.plot(), fit.BIC.plot()):
        assert [text.get_text() for text in ax.get_legend().texts] == list(fit.BIC)
        np.testing.assert_array_equal([line.get_ydata() for line in ax.lines], fit.BIC.T)
        assert list(ax.lines[0].get_xdata()) == list(range(1, 10))
        assert len({tuple(line.get_color()) for line in ax.lines}) == 14


def test_ellipses_lie_one_standard_deviation_out(fit):
    ax, shown = fit.plot("class", ["Petal.Length", 1]), [2, 0]
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("Petal.Length", "Sepal.Length")
    for k, (points, outline) in enumerate(zip(ax.collections[:-1], ax.patches, strict=True)):
        members = fit.data.iloc[np.asarray(fit.classification) == k + 1, shown]
        np.testing.assert_array_equal(points.get_offsets(), members)
        gaps = outline.get_xy() - fit.parameters.mean.to_numpy()[shown, k]
        inverse = np.linalg.inv(fit.parameters.variance.sigma[shown][:, shown, k])
        np.testing.assert_allclose((gaps @ inverse * gaps).sum(axis=1), 1)
    assert not fit.plot("class", [1, 2], addEllipses=False).patches


def test_doubtful_rows_are_larger():
    fit = rs.Mclust(rs.data("faithful"), 3, "EEE")
    sizes = np.concatenate([points.get_sizes() for points in fit.plot("unc").collections[:3]])
    doubts = np.asarray(fit.uncertainty)[np.argsort(fit.classification, kind="stable")]
    assert np.corrcoef(sizes, doubts)[0, 1] == pytest.approx(1)


def test_pairs_put_each_variable_on_its_row_and_column(fit):
    grid = fit.plot("classification")
    assert [ax.texts[0].get_text() for ax in grid.diagonal()] == list(fit.data)
    np.testing.assert_array_equal(
        grid[3, 1].collections[0].get_offsets(), fit.data.iloc[:50, [1, 3]]
    )


def test_one_variable():
    waiting = rs.data("faithful")["waiting"]
    fit = rs.Mclust(waiting)
    x, density = fit.plot("density").lines[0].get_data()
    assert np.trapezoid(density, x) == pytest.approx(1, abs=0.01)
    bars = np.concatenate([lines.get_segments() for lines in fit.plot("unc").collections[:2]])
    assert sorted(map(tuple, bars[:, 1])) == sorted(zip(waiting, fit.uncertainty, strict=True))
    second = np.array(fit.plot("classification").collections[1].get_segments())
    np.testing.assert_allclose(second[:, :, 1].mean(axis=1), 2)


@pytest.mark.parametrize(("what", "dimens"), [("density", [1, 2]), ("uncertainty", None)])
def test_labels_are_not_markup(what, dimens):
    names = [r"$\bad{$", "$a_$", "<b>"]
    fit = rs.Mclust(rs.data("USArrests").iloc[:, :3].set_axis(names, axis=1), 2)
    figure = np.ravel(fit.plot(what, dimens, main="$^$"))[0].figure
    figure.canvas.draw()
    assert {*names[:2], "$^$"} <= {text.get_text() for text in figure.findobj(pyplot.Text)}


def test_bad_arguments_leave_no_figure(fit):
    for what, dimens in [
        ("pie", None),
        ("BIC", 1),
        ("class", 0),
        ("class", "x"),
        ("class", [1, 1]),
    ]:
        with pytest.raises(ValueError, match=r"'dimens'|should be one of"):
            fit.plot(what, dimens)
    assert not pyplot.get_fignums()
    with pytest.raises(ValueError, match="need one panel"):
        fit.plot("class", ax=pyplot.subplot())


def test_wide_ellipses_leave_the_data_their_range():
    x = rs.data("faithful").to_numpy()
    fit = rs.Mclust(x, 2, "VVV")
    fit.parameters.variance.sigma *= 50
    margins = 0.04 * np.ptp(x, axis=0)
    limits = np.c_[x.min(axis=0) - margins, x.max(axis=0) + margins].ravel()
    np.testing.assert_allclose(fit.plot("classification").axis(), limits)


def test_the_bic_plot_takes_mclusts_arguments(fit):
    ax = fit.plot(G=[2, 3], modelNames=["VEV", "EII"], legendArgs={"x": "topleft", "cex": 2})
    np.testing.assert_array_equal(ax.lines[0].get_ydata(), fit.BIC.loc[[2, 3], "VEV"])
    ax.figure.canvas.draw()
    legend = ax.get_legend()
    assert [(text.get_text(), text.get_size()) for text in legend.texts] == [
        ("VEV", 20),
        ("EII", 20),
    ]
    box = legend.get_window_extent().transformed(ax.transAxes.inverted())
    assert box.x0 < 0.05 < 0.95 < box.y1
    with pytest.raises(ValueError, match="invalid 'G'"):
        fit.plot(G=12)


def test_types_of_density(fit):
    rows = fit.data.to_numpy()[:, [0, 2]]
    regions = fit.plot("density", [1, 3], type="hdr").collections
    shares = [region.get_paths()[0].contains_points(rows).mean() for region in regions]
    np.testing.assert_allclose(shares, [0.75, 0.5, 0.25], atol=0.02)
    ax = fit.plot("density", [1, 3], type="image")
    area = np.ptp(ax.get_xlim()) * np.ptp(ax.get_ylim())
    assert ax.collections[0].get_array().mean() * area == pytest.approx(1, abs=0.05)
    surface = fit.plot("density", [1, 3], type="persp")
    assert surface.zz_dataLim.x1 == pytest.approx(ax.collections[0].get_array().max())


def test_long_names_fit_the_diagonal_of_a_grid():
    names = [f"the measured amount of substance {letter}" for letter in "ABCD"]
    grid = rs.Mclust(rs.data("USArrests").set_axis(names, axis=1), 2, "EII").plot("classification")
    grid[0, 0].figure.canvas.draw()
    for ax, letter in zip(grid.diagonal(), "ABCD", strict=True):
        assert ax.texts[0].get_text().endswith(letter)
        assert ax.texts[0].get_window_extent().width < ax.bbox.width
