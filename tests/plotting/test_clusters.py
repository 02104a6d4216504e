import numpy as np
import pandas as pd
import pytest
from matplotlib import pyplot
from matplotlib.colors import to_hex

import rstats_cluster as rs
from rstats_cluster.plotting import draw


def fit(x, k=3):
    rs.set_seed(1)
    return rs.kmeans(x, k)


def test_points_centres_and_segments():
    x = rs.data("ruspini")
    km, ax = fit(x), pyplot.subplots()[1]
    assert km.plot(x, segments=True, ax=ax) is ax
    *clusters, segments, centres = ax.collections
    assert len(clusters) == 3
    for number, points in enumerate(clusters, 1):
        np.testing.assert_array_equal(points.get_offsets(), x[km.cluster == number])
    assert [to_hex(each.get_edgecolor()) for each in clusters] == ["#df536b", "#61d04f", "#2297e6"]
    assert [text.get_position() for text in ax.texts] == list(map(tuple, km.centers.to_numpy()))
    assert [text.get_text() for text in ax.texts] == ["1", "2", "3"]
    np.testing.assert_array_equal(centres.get_offsets(), km.centers)
    np.testing.assert_array_equal(segments.get_segments(), np.stack([x, rs.fitted(km)], axis=1))
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("x", "y")


@pytest.mark.parametrize("columns", [(3, 1), ["Petal.Length", "Sepal.Length"]])
def test_chosen_columns_of_a_frame_that_holds_others_too(columns):
    iris = rs.data("iris")
    km = fit(iris.iloc[:, :4])
    ax = km.plot(iris, columns)
    np.testing.assert_array_equal(ax.collections[-1].get_offsets(), km.centers.iloc[:, [2, 0]])
    assert ax.get_xlabel() == "Petal.Length"


def test_wide_data_are_drawn_on_their_principal_components():
    x = rs.data("iris").iloc[:, :4]
    km = fit(x)
    ax = km.plot(x)
    scores = rs.cmdscale(rs.dist(x))[km.cluster == 1]
    np.testing.assert_allclose(abs(ax.collections[0].get_offsets()), abs(scores), atol=1e-9)
    np.testing.assert_allclose(abs(ax.collections[-1].get_offsets()[0]), abs(scores.mean(axis=0)))
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("PC1 (92.5%)", "PC2 (5.3%)")


def test_one_column_is_drawn_against_its_index_even_with_an_empty_cluster():
    with pytest.warns(rs.RWarning, match="empty cluster"):
        km = rs.kmeans([0, 1, 2, 3], [1, 50], algorithm="Lloyd")
    ax = km.plot([0, 1, 2, 3], xlab=r"$\x$")
    ax.figure.canvas.draw()
    assert ax.collections[0].get_offsets().tolist() == [[1, 0], [2, 1], [3, 2], [4, 3]]


def test_colours_and_symbols_can_be_given_for_each_row():
    iris = rs.data("iris")
    km = fit(iris.iloc[:, :4])
    ax = km.plot(iris, col=km.cluster, pch=iris.Species)
    for number, points in enumerate(ax.collections[:3], 1):
        assert (points.get_edgecolor() == draw.colours(number)).all()
        shapes = [symbol.path for symbol in draw.symbols(iris.Species[km.cluster == number])]
        assert points.get_paths() in (shapes, shapes[:1])
    assert len({id(path) for points in ax.collections[:3] for path in points.get_paths()}) == 3


def test_elbow_of_fits_numbers_and_a_tree():
    fits = [fit(rs.data("ruspini"), k) for k in (4, 2, 3)]
    expected = [[len(km.size), km.tot_withinss] for km in fits]
    assert rs.elbow_plot(fits).lines[0].get_xydata().tolist() == sorted(expected)
    assert rs.elbow_plot([9, 4]).lines[0].get_xydata().tolist() == [[1, 9], [2, 4]]
    assert rs.elbow_plot(pd.Series({3: 9, 5: 4})).lines[0].get_xdata().tolist() == [3, 5]
    tree = rs.hclust(rs.dist([0, 1, 5]))
    assert rs.elbow_plot(tree).lines[0].get_xydata().tolist() == [[1, 5], [2, 1]]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda km, x: km.plot(x[:10]), "the data that were clustered"),
        (lambda km, x: km.plot(x.where(x > 4)), r"row 1, column 1 \('x'\)"),
        (lambda km, x: km.plot(x, (0, 1)), "position from 1 to 2"),
        (lambda km, x: km.plot(x, "x"), "two names or positions"),
        (lambda km, x: type(km)(**{**vars(km), "cluster": km.cluster - 1}).plot(x), "from 1 to 3"),
        (lambda km, x: rs.elbow_plot(km), "list of kmeans results"),
        (lambda km, x: rs.elbow_plot([3, 2], k=[1]), "lengths differ"),
    ],
)
def test_bad_arguments_are_named(call, message):
    x = rs.data("ruspini").reset_index(drop=True)
    with pytest.raises((TypeError, ValueError), match=message):
        call(fit(x), x)


def test_takes_asp_and_ask():
    x = rs.data("ruspini")
    ax = rs.kmeans(x, 4).plot(x, asp=2)
    ax.figure.canvas.draw()
    across, up = ax.transData.transform((1, 1)) - ax.transData.transform((0, 0))
    assert up / across == pytest.approx(2)
    assert rs.agnes(x).plot(which_plots=2, ask=False).get_ylabel() == "Height"
