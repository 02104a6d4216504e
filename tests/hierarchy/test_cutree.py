import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rstats_cluster as rs
from tests.oracle.replay import assert_replays
from tests.oracle.stored import stored_cases
from tests.strategies import matrices


@pytest.fixture
def tree():
    return rs.hclust(rs.dist([0, 1, 3, 7, 12]))


@stored_cases("cutree")
def test_matches_stored_r(case, inputs):
    assert_replays(case, inputs)


@given(x=matrices(), method=st.sampled_from(["single", "average", "median"]), data=st.data())
def test_matches_live_r(r, x, method, data):
    tree = rs.hclust(rs.dist(x), method)
    k = data.draw(st.lists(st.integers(1, len(x)), min_size=1, max_size=3))
    r.check("cutree(hclust(dist(x), method), k)", x=x, method=method, k=k)
    r.check("cutree(hclust(dist(x), method), h = h)", x=x, method=method, h=tree.height[k[0] - 2])


def test_infinite_height_gives_one_group(tree):
    with pytest.warns(rs.RWarning, match="R differs"):
        assert list(rs.cutree(tree, h=np.inf)) == [1] * 5


def test_unsorted_heights_say_where_and_what_works():
    tree = rs.hclust(rs.as_dist(np.full((4, 4), 0.7)), "average")
    with pytest.raises(ValueError, match=r"from 0\.7 to 0\.69+8 at step 3; k= works"):
        rs.cutree(tree, h=0.5)


@pytest.mark.parametrize("value", [0, -6, 2, 99, -1, 1.5, np.nan, np.inf])
def test_altered_merge_is_refused(tree, value):
    tree.merge = tree.merge.astype(float)
    tree.merge[1, 0] = value
    with pytest.raises(ValueError, match=r"'merge' component\): row 2"):
        rs.cutree(tree, 2)


@pytest.mark.parametrize(
    ("name", "value"), [("height", [1, 2]), ("height", None), ("labels", ["a"]), ("merge", [1, 2])]
)
def test_other_altered_components_are_refused(tree, name, value):
    tree[name] = value
    with pytest.raises((ValueError, TypeError), match="invalid 'tree'"):
        rs.cutree(tree, h=2)


def test_reassigned_components_are_used(tree):
    tree.height = np.sqrt(tree.height)
    tree.labels = list("abcde")
    assert rs.cutree(tree, h=2).to_pandas().to_dict() == dict(a=1, b=1, c=1, d=2, e=3)  # noqa: C408
