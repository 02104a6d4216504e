import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import rstats_cluster as rs
from tests.oracle.replay import assert_replays
from tests.oracle.stored import stored_cases
from tests.oracle.values import elements
from tests.strategies import matrices

D = rs.dist(rs.scale(rs.data("USArrests")))
TREE = rs.hclust(D, "average")


def same_labels(ours, theirs):
    """R's are doubles or integers as it happens, and its names are left-over internal numbers."""
    assert ours.tolist() == elements(theirs).tolist()


@stored_cases("cutreeDynamic")
def test_matches_stored_r(case, inputs):
    assert_replays(case, inputs, same_labels)


def sometimes(values):
    return st.none() | st.none() | values


shares = st.integers(0, 20).map(lambda n: n / 20)


@given(
    x=matrices(rows=(3, 120), columns=(1, 4)),
    linkage=st.sampled_from(["average", "complete", "single", "ward.D2"]),
    heights=st.fixed_dictionaries(
        dict.fromkeys(
            ["cutHeight", "maxAbsCoreScatter", "minAbsGap", "minAbsSplitHeight", "maxPamDist"],
            sometimes(sometimes(shares)),
        )
    ),
    options=st.fixed_dictionaries(
        {
            "minClusterSize": st.integers(1, 12),
            "deepSplit": st.integers(0, 4) | shares.map(lambda share: 4 * share),
            **dict.fromkeys(["maxCoreScatter", "minGap", "minSplitHeight"], sometimes(shares)),
            **dict.fromkeys(["pamRespectsDendro", "useMedoids"], st.booleans()),
            **dict.fromkeys(["pamStage", "respectSmallClusters"], st.sampled_from([1, 1, 0])),
        }
    ),
)
def test_matches_live_r(r, x, linkage, heights, options):
    top = rs.hclust(rs.dist(x), linkage).height.max()
    options = options | {name: share and 1.1 * share * top for name, share in heights.items()}
    options = {name: value for name, value in options.items() if value is not None}
    named = ", ".join(f"{name} = {name}" for name in options)
    code = (
        f'd <- dist(x); dynamicTreeCut::cutreeDynamic(hclust(d, "{linkage}"), '
        f"distM = as.matrix(d), {named})"
    )
    # R can stop on a branch that lies exactly on a limit, which we leave out of the candidates.
    case, inputs = r.record(code, False, x=x, **options)
    assume("length zero" not in case.get("error", ""))
    # R also prints advice against one pair of options.
    printed = [line for line in case["printed"] if line.startswith((" ..", " cutHeight"))]
    assert_replays(case | {"printed": printed}, inputs, same_labels)
    r.agreed()


def cut(tree=TREE, **options):
    return rs.cutreeDynamic(tree, minClusterSize=5, verbose=0, **options)


def test_distances_in_any_form_and_order_give_the_same():
    expected, square = cut(distM=D), rs.as_matrix(D)
    assert expected.to_pandas().index.equals(square.index)
    for given_ in square, square.to_numpy(), np.asarray(D):
        assert np.array_equal(cut(distM=given_), expected)
    with pytest.warns(rs.RWarning, match="objects of 'distM' were matched by name"):
        assert np.array_equal(cut(distM=square.iloc[::-1, ::-1]), expected)


def test_errors_name_the_cause():
    with pytest.raises(TypeError, match="'distM' is needed"):
        cut()
    with pytest.raises(ValueError, match='"tree" is not available'):
        cut(method="tree")
    with pytest.raises(ValueError, match=r"objects 1 \('Alabama'\) and 2 \('Alaska'\) is NA"):
        cut(distM=D * np.nan)
    inverted = rs.hclust(d := rs.dist([[0, 0], [2, 0], [1, 1.8]]) ** 2, "centroid")
    with pytest.raises(ValueError, match="inversion across the cut: step 2"):
        rs.cutreeDynamic(inverted, 3.5, 1, distM=d, verbose=0)


def test_a_deep_tree_needs_no_recursion():
    d = rs.dist(np.arange(3000.0) ** 2)
    assert cut(rs.hclust(d, "single"), distM=d).max() == 1
