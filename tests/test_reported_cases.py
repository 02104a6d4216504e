"""Small inputs on which other Python tools disagree with R. The values are R's, as it prints them.

Gower's cases are beside `daisy`'s tests; leaf order and deep trees, beside the dendrogram's.
"""

import numpy as np
import pytest
import scipy.sparse

import rstats_cluster as rs

NA = np.nan


def printed(values):
    return [float(f"{value:.7g}") for value in np.ravel(values)]


@pytest.mark.parametrize(
    ("method", "heights"),
    [
        ("ward.D", [1, 3, 5, 15]),
        ("ward.D2", [1, 2.886751, 5, 12.65175]),
        ("centroid", [1, 2.25, 5, 7.8125]),
        ("median", [1, 2.25, 4.5625, 6.140625]),
    ],
)
def test_only_ward_d2_squares_the_distances(method, heights):
    assert printed(rs.hclust(rs.dist([0, 1, 3, 7, 12]), method).height) == heights


@pytest.mark.parametrize(
    ("x", "k", "groups"), [([0, 4, 3, 2], 2, [1, 2, 2, 1]), ([0, 1, 10, 11], 3, [1, 1, 2, 3])]
)
def test_tied_distances_and_heights(x, k, groups):
    assert rs.cutree(rs.hclust(rs.dist(x)), k).tolist() == groups


def test_heights_unsorted_by_rounding_alone():
    tree = rs.hclust(rs.as_dist(np.full((4, 4), 0.7)), "average")
    with pytest.raises(ValueError, match=r"not sorted.*falls from 0\.7 to .* step 3; k= works"):
        rs.cutree(tree, h=0.5)


def test_hclust_refuses_a_square_matrix():
    with pytest.raises(TypeError, match="as_dist"):
        rs.hclust([[0, 1, 2], [1, 0, 3], [2, 3, 0]])


@pytest.mark.parametrize(("method", "distance"), [("euclidean", 6.123724), ("manhattan", 10.5)])
def test_dist_makes_up_for_missing_values(method, distance):
    assert printed(rs.dist([[1, NA, 3], [4, 5, 7]], method)) == [distance]


def test_hclust_names_the_pair_without_a_distance():
    with pytest.raises(ValueError, match="objects 1 and 2 is NA"):
        rs.hclust(rs.dist([[1, NA], [NA, 2], [3, 4]]))


def test_scale_divides_by_one_less_than_the_count():
    scaled = rs.scale([[1, 4], [2, 4], [6, 4]])
    assert printed(scaled[:, 0]) == [-0.7559289, -0.3779645, 1.133893]
    assert np.isnan(scaled[:, 1]).all()


@pytest.mark.parametrize(
    ("algorithm", "cluster", "within"), [("Hartigan-Wong", [1, 2, 2], 4.5), ("Lloyd", [1, 1, 2], 8)]
)
def test_hartigan_wong_is_not_lloyd(algorithm, cluster, within):
    fit = rs.kmeans([0, 4, 7], [2, 7], algorithm=algorithm)
    assert (fit.cluster.tolist(), fit.tot_withinss) == (cluster, within)


def test_an_empty_cluster():
    with pytest.raises(ValueError, match="empty cluster"):
        rs.kmeans([0, 1, 2, 3], [1, 50])
    with pytest.warns(rs.RWarning, match="empty cluster"):
        fit = rs.kmeans([0, 1, 2, 3], [1, 50], algorithm="Lloyd")
    np.testing.assert_array_equal(fit.centers, [[1.5], [NA]])


def test_more_centres_than_distinct_rows():
    with pytest.raises(ValueError, match="more cluster centers than distinct data points"):
        rs.kmeans([1, 1, 2, 2], 3)


@pytest.mark.parametrize(
    ("draw", "values"), [(rs.runif, [0.9889093, 0.3977455]), (rs.rnorm, [2.287247, -1.196772])]
)
def test_same_seed_same_stream(draw, values):
    rs.set_seed(7)
    assert printed(draw(2)) == values


def test_simulated_counts():
    rs.set_seed(4)
    assert rs.rbinom(6, 1, 0.3).tolist() == [0, 0, 0, 0, 1, 0]
    rs.set_seed(4)
    assert rs.rpois(6, 3).tolist() == [3, 0, 2, 2, 4, 2]


def test_samples_before_and_after_r_3_6():
    with pytest.warns(rs.RWarning, match="non-uniform"):
        rs.set_seed(7, sample_kind="Rounding")
    old = rs.sample(10, 4)
    rs.set_seed(7, sample_kind="Rejection")
    assert (old.tolist(), rs.sample(10, 4).tolist()) == ([10, 4, 1, 8], [10, 3, 7, 4])


def test_ties_in_pam():
    fit = rs.pam(rs.dist(range(5)), 2)
    assert (fit.id_med.tolist(), fit.clustering.tolist()) == ([2, 5], [1, 1, 1, 2, 2])


def test_signs_of_components():
    rs.set_seed(2)
    fit = rs.prcomp(rs.matrix(rs.rnorm(48), 12), scale_=True)
    assert printed(fit.x.iloc[0, :2]) == [-1.219343, 0.9755693]


def test_sparse_input():
    x = scipy.sparse.csr_matrix([[1, 0, 0, 2], [0, 0, 3, 0], [1, 0, 0, 3], [0, 1, 4, 0]])
    rs.set_seed(1)
    assert rs.kmeans(x, 2).cluster.tolist() == [2, 1, 2, 1]


def test_trees_on_kendalls_correlation():
    rs.set_seed(3)
    m = rs.matrix(rs.sample(range(5), 40, True), 8)
    tree = rs.hclust(rs.as_dist(1 - rs.cor(m, method="kendall")))
    assert tree.height.round(7).tolist() == [0.5477330, 0.9057191, 1.1714986, 1.4490731]


def test_bray_curtis():
    d = rs.vegdist([[3, 0, 1, 7], [0, 2, 2, 5], [4, 4, 0, 1], [1, 0, 9, 2]])
    assert printed(rs.hclust(d, "average").height) == [0.4, 0.6333333, 0.6935818]


def test_pheatmap_does_not_scale_as_scale_does():
    rs.set_seed(3)
    m = rs.matrix(rs.sample(range(5), 40, True), 8)
    drawn = rs.pheatmap(m, scale="row", silent=True)
    assert drawn.tree_row.order.tolist() == [5, 4, 6, 2, 8, 3, 1, 7]
