import numpy as np
import pandas as pd
import pytest

import rstats_cluster as rs
from rstats_cluster.plotting.draw import colours
from tests.plotting.drawn import assert_legible, labels


def test_bars_are_the_sorted_widths():
    widths = rs.silhouette([2, 1, 2, 1, 1], rs.dist([1, 2, 4, 8, 9]))
    ax = widths.plot(col=[2, 3, 4, 5, 6])
    bars, ordered = ax.collections[0], rs.sortSilhouette(widths)
    assert [path.vertices[1, 0] for path in bars.get_paths()] == ordered[:, 2].tolist()
    assert np.array_equal(bars.get_facecolor(), colours(ordered.iOrd + 1))
    assert ax.get_xlim() == (ordered[:, 2].min(), 1)
    assert ax.yaxis_inverted()


def test_labels_are_not_markup():
    x = pd.DataFrame({"a": [1, 2, 8, 9], "b": [0, 1, 0, 2]}, index=["$\\x$", "$_$", "<b>", "d"])
    left, right = rs.pam(x, 2).plot(labels=2, main="$\\y$")
    left.figure.canvas.draw()
    assert {text.get_text() for text in right.get_yticklabels()} == set(x.index)
    assert {text.get_text() for text in left.texts} == {*x.index, "1", "2"}


def test_a_fit_draws_what_it_kept():
    d = rs.dist(rs.data("agriculture"))
    assert rs.pam(d, 2).plot().get_title().startswith("Silhouette plot of pam")
    assert len(rs.pam(d, 2).plot(dist=d)) == 2
    with pytest.raises(ValueError, match="pass dist="):
        rs.pam(d, 2).plot(1)


@pytest.mark.parametrize("size", [(7, 7), (5, 3.5)])
def test_captions_of_tiny_clusters_do_not_overprint(size):
    clusters = np.r_[[1] * 200, 2:13, [13] * 100]
    ax = rs.silhouette(clusters, rs.dist(np.arange(len(clusters)))).plot()
    ax.figure.set_size_inches(size)
    (margin,) = ax.child_axes
    assert_legible(margin)
    assert [text.get_text().split()[0] for text in labels(margin)] == [*map(str, range(1, 14)), "j"]
