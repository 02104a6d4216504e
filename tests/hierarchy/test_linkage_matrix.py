import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster import hierarchy

import rstats_cluster as rs
from tests.strategies import make, matrices

_TREES = {
    "complete": lambda x: rs.hclust(rs.dist(x)),
    "centroid": lambda x: rs.hclust(rs.dist(x) ** 2, "centroid"),
    "reversed": lambda x: rs.rev(rs.as_dendrogram(rs.hclust(rs.dist(x), "single"))),
    "agnes": rs.agnes,
    "diana": rs.diana,
}


@given(x=matrices(), kind=st.sampled_from(list(_TREES)))
def test_scipy_sees_the_same_tree(x, kind):
    tree = _TREES[kind](x)
    matrix, hclust = tree.to_scipy(), rs.as_hclust(tree)
    assert hierarchy.is_valid_linkage(matrix, throw=True)
    assert (hierarchy.leaves_list(matrix) + 1).tolist() == hclust.order.tolist()
    assert hierarchy.cophenet(matrix).tolist() == rs.cophenetic(hclust).tolist()
    assert hierarchy.to_tree(matrix).count == len(x)  # which checks every size
    assert rs.as_hclust(matrix).to_scipy().tolist() == matrix.tolist()


def test_follows_an_order_that_was_reassigned():
    tree = rs.hclust(rs.dist(make("normal", 20, 2)))
    tree.order = tree.order[::-1]
    assert (hierarchy.leaves_list(tree.to_scipy()) + 1).tolist() == tree.order.tolist()


def test_a_linkage_of_untied_data_is_the_tree_of_r():
    d = rs.dist(make("normal", 40, 3))
    matrix = hierarchy.linkage(d, "complete")
    theirs, ours = rs.as_hclust(matrix), rs.hclust(d)
    for name in "merge", "height", "order":
        np.testing.assert_array_equal(theirs[name], ours[name], strict=True)
    assert not np.shares_memory(theirs.height, matrix)
    assert rs.cutree(theirs, 3).tolist() == rs.cutree(ours, 3).tolist()
    assert rs.as_dendrogram(matrix).members == 40


@pytest.mark.parametrize(
    "matrix",
    [
        np.empty((0, 4)),
        make("normal", 5, 4),
        np.array([[0, 3, 1, 2], [1, 2, 2, 3]]),
        np.array([[0, 1, 1, 2], [1, 3, 2, 3]]),
        np.array([[0, np.nan, 1, 2]]),
    ],
)
def test_refuses_what_is_no_linkage(matrix):
    with pytest.raises(ValueError, match="invalid linkage matrix"):
        rs.as_hclust(matrix)


def test_refuses_negative_heights():
    with pytest.raises(ValueError, match="no negative heights: step 1"):
        rs.hclust(-rs.dist([0, 1, 5])).to_scipy()
