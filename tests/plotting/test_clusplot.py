import numpy as np
import pytest

import rstats_cluster as rs


def test_plane_and_ellipses_are_those_of_r():
    iris = rs.data("iris")
    ax = rs.clusplot(iris.iloc[:, :4], iris.Species)
    assert "95.81 %" in ax.get_xlabel()
    np.testing.assert_allclose(ax.collections[0].get_offsets()[0], [-2.264703, 0.4800266], 1e-6)
    outline = ax.patches[2].get_xy()
    corners = [[0.2674804, -2.080441], [3.723942, 2.800768]]
    np.testing.assert_allclose([outline.min(0), outline.max(0)], corners, atol=0.02)
    lengths = [np.hypot(*(b - a)) for a, b in ax.collections[-1].get_segments()]
    np.testing.assert_allclose(lengths, [1.432485, 2.260847], atol=0.02)


@pytest.mark.parametrize("span", [True, False])
def test_lines_and_lone_points(span):
    ax = rs.clusplot([1, 2, 4, 8, 9, 12, 20], [1, 1, 1, 2, 2, 2, 3], span=span, shade=True)
    ax.figure.canvas.draw()
    np.testing.assert_allclose(ax.collections[-1].get_segments()[0], [[4, 0], [8, 0]])


def test_dissimilarities_explain_what_they_do_in_r():
    fit = rs.pam(rs.daisy(rs.data("flower")), 3, keep_diss=True)
    assert "40.29 %" in rs.clusplot(fit).get_xlabel()


def test_mismatched_lengths():
    with pytest.raises(ValueError, match="2 for 3 objects"):
        rs.clusplot([1, 2, 3], [1, 2])
