"""Trees to test with, and their comparison with R's."""

import numpy as np
import pandas as pd
from hypothesis import strategies as st

import rstats_cluster as rs
from tests.oracle.compare import assert_same
from tests.oracle.values import attribute, classes, elements, strings


def same_nodes(ours, theirs):
    waiting = [theirs]
    for number, held in ours.to_nodes():
        node = waiting.pop()
        if node["type"] == "list":
            assert number is None
            waiting += node["data"][::-1]
        else:
            assert [number] == elements(node).tolist()
        assert set(held) == set(node["attributes"]) - {"class"}
        for name, value in held.items():
            if isinstance(value, dict):
                same_settings(value, attribute(node, name))
            else:
                assert_same(value, attribute(node, name), name)
    assert not waiting


def same_settings(ours, theirs):
    """Each is one value. R leaves a label's name on a colour that it sets twice."""
    assert list(ours) == strings(attribute(theirs, "names"))
    for (name, value), expected in zip(ours.items(), theirs["data"], strict=True):
        if value is pd.NA:
            assert pd.isna(elements(expected)).all(), name
        else:
            assert_same(value, {**expected, "attributes": {}}, name)


def same_tree(ours, theirs):
    if theirs and "dendrogram" in classes(theirs):
        same_nodes(ours, theirs)
    elif theirs and "dendlist" in classes(theirs):
        assert ours.names == strings(attribute(theirs, "names"))
        for tree, expected in zip(ours, theirs["data"], strict=True):
            same_nodes(tree, expected)
    elif theirs and strings(attribute(theirs, "names")) == ["upper", "lower"]:
        upper, lower = theirs["data"]
        for branch, expected in zip(
            [ours.upper, *ours.lower], [upper, *lower["data"]], strict=True
        ):
            same_nodes(branch, expected)
    elif theirs and "rowInd" in (strings(attribute(theirs, "names")) or ()):
        assert ours.keys() == strings(attribute(theirs, "names"))
        for component, expected in zip(ours.values(), theirs["data"], strict=True):
            same_tree(component, expected)
    elif theirs and "hclust" in classes(theirs):
        assert np.isnan([ours.method, ours.dist_method]).all()
        missing = np.array([None])  # how R's missing text is decoded
        assert_same(rs.Hclust(**vars(ours) | {"method": missing, "dist_method": missing}), theirs)
    else:
        assert_same(ours, theirs)


@st.composite
def tables(draw):
    """Few distinct values make ties; many make none."""
    rng = np.random.default_rng(draw(st.integers(0, 10**6)))
    size, levels = draw(st.integers(2, 25)), draw(st.sampled_from([2, 4, 1000]))
    x = rng.integers(levels, size=(size, 2)) / 3
    return pd.DataFrame(x, [f"r{i}" for i in range(size)], ["u", "v"]) if draw(st.booleans()) else x


def chain(size):
    steps = np.arange(1, size)
    merge = np.column_stack([-steps - 1, steps - 1])
    merge[0] = -1, -2
    return rs.as_hclust({"merge": merge, "height": steps / 4})
