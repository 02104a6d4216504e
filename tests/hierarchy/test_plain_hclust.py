"""The kernels against the plain version, which needs no R; and the plain version against R."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rstats_cluster as rs
from rstats_cluster.hierarchy.agglomeration import merging
from tests.hierarchy.plain_hclust import LINKAGES, plain_hclust
from tests.oracle.values import elements
from tests.strategies import make, matrices, seeds

METHODS = [*LINKAGES, "ward.D2"]


def square_of(x):
    return np.asarray(rs.as_matrix(rs.dist(x)))


@st.composite
def arbitrary_ties(draw):
    size, levels = draw(st.integers(2, 50)), draw(st.integers(2, 12))
    lower = np.tril(np.random.default_rng(draw(seeds)).integers(levels, size=(size, size)), -1)
    return (lower + lower.T) / 10


@st.composite
def hubs(draw):
    """A growing cluster is many others' partner. Rounding makes it tie with their rivals."""
    square = square_of(
        make("chain", draw(st.integers(20, 90)), draw(st.integers(2, 60)), draw(seeds))
    )
    return (np.round(square / 4) if draw(st.booleans()) else square) ** 2


squares = matrices().map(square_of) | arbitrary_ties() | hubs()


@pytest.mark.parametrize("method", METHODS)
@given(square=squares, weighted=st.booleans(), compacted_from=st.sampled_from([4, 25, 700]))
def test_kernels_match_the_plain_version(method, square, weighted, compacted_from):
    members = 1 + np.arange(len(square)) % 5 / 2 if weighted else None
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(merging, "_WORTH_COMPACTING", compacted_from)
        tree = rs.hclust(rs.as_dist(square), method, members)
    assert (tree.merge.tolist(), tree.height.tolist()) == plain_hclust(square, method, members)


@pytest.mark.parametrize("objects", [[0, 1, 2, 3, 4, 5, 6], [0, 1, 2, 3, 4, 6, 7, 8]])
def test_a_chain_that_ties_with_a_deferred_partner_loses(objects):
    """1 absorbs 3, 2 and 4, and is then as near to 0 as 6 is. It absorbs 5, or 7 and 8 merge."""
    square = np.full((9, 9), 100.0)
    square[0, 1:7] = 10, 11, 30, 14, 15, 13
    square[1, 2:6], square[2, 3:6], square[3, 4:6] = (5, 4, 6, 7), (5, 5, 6), (6, 7)
    square[4, 5] = square[7, 8] = 5
    square = np.minimum(square, square.T)[np.ix_(objects, objects)]
    tree = rs.hclust(rs.as_dist(square), "median")
    assert [-1, -1 - objects.index(6)] in tree.merge.tolist()
    assert (tree.merge.tolist(), tree.height.tolist()) == plain_hclust(square, "median")


@given(square=squares, method=st.sampled_from(METHODS))
@settings(max_examples=settings().max_examples // 2)
def test_the_plain_version_matches_live_r(r, square, method):
    record, _ = r.record("hclust(as.dist(square), method)", False, square=square, method=method)
    merge, height = (elements(each).tolist() for each in record["value"]["data"][:2])
    assert (merge, height) == plain_hclust(square, method)
    r.agreed()
