import pickle
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from matplotlib import pyplot
from matplotlib.colors import to_hex

import rstats_cluster as rs
from rstats_cluster.plotting import draw
from tests.plotting.drawn import assert_legible, labels


def cells(result):
    return result.figure.axes[0].images[0].get_array().filled(np.nan)


def label_axes(result):
    return [ax for ax in result.figure.axes if ax.texts]


@pytest.mark.parametrize(("scale", "axis"), [("row", 1), ("column", 0)])
def test_cells_are_scaled_and_ordered_from_the_bottom_left(scale, axis):
    x = rs.data("USArrests")
    result = rs.heatmap(x, scale=scale)
    ordered = x.to_numpy(float)[np.ix_(result.rowInd - 1, result.colInd - 1)]
    centred = ordered - ordered.mean(axis, keepdims=True)
    np.testing.assert_allclose(cells(result), centred / ordered.std(axis, ddof=1, keepdims=True))
    assert result.figure.axes[0].axis() == (0.5, 4.5, 0.5, 50.5)
    for ax, names, order in zip(label_axes(result), x.axes, result.values(), strict=False):
        assert_legible(ax)
        assert [text.get_text() for text in labels(ax)] == list(names[order - 1])


def test_a_symmetric_matrix_has_its_diagonal_from_the_top_left():
    result = rs.heatmap(rs.data("mtcars").corr(), symm=True)
    assert (np.diag(cells(result)[::-1]) == 1).all()


def test_side_colours_and_labels_follow_their_rows():
    x = [[9, 9], [0, 1], [8, 9]]
    names, shades = ["$a", r"$\b$", "c"], ["#ff0000", "#00ff00", "#0000ff"]
    result = rs.heatmap(x, RowSideColors=shades, labRow=names, labCol=False, main=names[1])
    assert result.rowInd.tolist() == [2, 3, 1]
    strip = next(ax for ax in result.figure.axes[1:] if ax.images).images[0].get_array()
    assert [to_hex(colour) for colour in strip[:, 0]] == [shades[i] for i in (1, 2, 0)]
    (ax,) = label_axes(result)
    assert_legible(ax)
    assert [text.get_text() for text in labels(ax)] == [names[i] for i in (1, 2, 0)]
    assert np.isnan(cells(result)[2]).all()  # a constant row cannot be scaled


@pytest.mark.parametrize(
    "name", ["Rowv", "labRow", "RowSideColors", "Colv", "labCol", "ColSideColors"]
)
def test_a_series_is_matched_by_name(name):
    x = rs.data("USArrests")[:6]
    names = x.index if "Row" in name else x.columns
    values = pd.Series([4, 1, 6, 2, 5, 3][: len(names)], names)

    def picture(given):
        canvas = rs.heatmap(x, **{name: given}).figure.canvas
        canvas.figure.set_dpi(30)
        canvas.draw()
        return bytes(canvas.buffer_rgba())

    with pytest.warns(rs.RWarning, match=f"of '{name}' were matched by name"):
        matched = picture(values[::-1])
    assert matched == picture(values.tolist()) != picture(values.tolist()[::-1])
    with pytest.raises(ValueError, match=f"'{name}' lacks"):
        picture(values[1:])


def test_breaks_include_their_upper_ends():
    options = {"scale": "none", "col": ["red", "blue"], "breaks": [0, 1, 2]}
    image = rs.heatmap([[0, 1], [2, 3]], np.nan, np.nan, **options).figure.axes[0].images[0]
    drawn = [to_hex(each, True) for each in image.to_rgba(image.get_array()).reshape(-1, 4)]
    assert drawn == ["#ff0000ff", "#ff0000ff", "#0000ffff", "#00000000"]


def test_a_figure_that_the_first_release_pickled_still_draws_its_labels():
    with zipfile.ZipFile(Path(__file__).parents[1] / "stored" / "format_1.zip") as archive:
        result = pickle.loads(archive.read("heatmap.pickle"))
    for ax, tree in zip(label_axes(result), (result.Rowv, result.Colv), strict=True):
        assert_legible(ax)
        assert [text.get_text() for text in labels(ax)] == list(rs.labels(tree))


def test_a_colormap_can_be_named():
    result = rs.heatmap(rs.data("mtcars"), col="viridis")
    assert result.figure.axes[0].images[0].get_cmap().name == "viridis"


def test_the_steps_can_be_replaced():
    x = rs.data("mtcars")
    result = rs.heatmap(
        x,
        distfun=lambda m: rs.dist(m, "manhattan"),
        hclustfun=lambda d: rs.hclust(d, "single"),
        reorderfun=lambda d, weights: rs.rev(d),
    )
    assert result.rowInd.tolist() == rs.hclust(rs.dist(x, "man"), "single").order[::-1].tolist()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"Rowv": [1, 2]}, "or 50 weights"),
        ({"hclustfun": "ward"}, "must be functions, not 'ward'"),
        ({"labCol": ["a"]}, "invalid 'labCol'"),
        ({"breaks": [0, 1]}, "expected 13 increasing"),
        ({"ColSideColors": [1, 2, 3, "x"]}, "invalid color name 'x'"),
    ],
)
def test_bad_arguments_are_named_and_leave_no_figure(options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        rs.heatmap(rs.data("USArrests"), **options)
    assert not pyplot.get_fignums()


def test_the_key_spans_the_cells_values():
    result = rs.heatmap(rs.data("USArrests"), scale="column")
    (bar,) = result.figure.axes[-1].child_axes
    assert bar.get_ylim() == pytest.approx((cells(result).min(), cells(result).max()))
    assert bar.get_ylabel() == "Column z-score"
    assert not rs.heatmap(rs.data("USArrests"), legend=False).figure.axes[-1].child_axes


def test_a_grid_with_gaps_and_named_strips_fits_the_place_of_an_axes():
    left, right = pyplot.subplots(1, 2, layout="constrained")[1]
    rows = draw.Side(labels=[*"abcd"], strips={"Kind": draw.colours([2, 2, 3, 3])}, gaps=[1])
    values = np.arange(8.0).reshape(4, 2)
    shades = draw.colour_scale("viridis")
    grid = draw.heat_grid(right, values, rows, draw.Side(), draw.Par({}), shades, from_top=True)
    left.figure.canvas.draw()
    first, rest = grid.cells.images
    assert np.array_equal(np.vstack([first.get_array(), rest.get_array()]), values)
    assert first.get_extent()[3] < rest.get_extent()[2]
    assert grid.cells.yaxis_inverted()
    assert grid.cells.get_position().x0 > left.get_position().x1
    assert [text.get_text() for ax in right.child_axes for text in labels(ax)] == ["Kind", *"abcd"]
