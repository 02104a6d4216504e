import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import rstats_cluster as rs
from rstats_cluster._runtime import threads
from tests.apart import apart as apart
from tests.oracle.replay import assert_replays
from tests.oracle.stored import stored_cases
from tests.strategies import KINDS, make, matrices, seeds

METHODS = ["within", "pairmedian"]
methods = st.sampled_from(METHODS)


@stored_cases("pooled_linkages")
def test_matches_stored_brute_force(case, inputs):
    assert_replays(case, inputs)


@given(x=matrices(rows=(2, 30)), method=methods, metric=st.sampled_from(["euclidean", "manhattan"]))
def test_matches_live_brute_force(apart, x, method, metric):
    apart.check("hclust(dist(x, metric), method)", x=x, method=method, metric=metric)


@given(size=st.integers(2, 30), levels=st.integers(1, 8), method=methods, seed=seeds)
@example(size=29, levels=7, method="within", seed=10162565)  # a sum that all but cancels
def test_arbitrary_ties_match_live_brute_force(apart, size, levels, method, seed):
    square = np.random.default_rng(seed).integers(-1, levels, (size, size)) / (1 + seed % 2 * 9)
    apart.check("hclust(as.dist(square), method)", square=square, method=method)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(("kind", "shape"), [("integers", (128, 3)), ("chain", (135, 60))])
def test_several_spans_match_live_brute_force(apart, method, kind, shape):
    apart.check("hclust(dist(x), method)", x=make(kind, *shape), method=method)


def test_brute_force_breaks_ties_as_hclust_does(apart):
    code = """
        ours <- agglomerate(25, function(a, b) min(square[a, b]), partner_rule(25))
        all.equal(ours, stats::hclust(as.dist(square), "single")[names(ours)], tolerance = 0)
    """
    for seed in range(10):
        square = np.tril(np.random.default_rng(seed).integers(0, 20, (25, 25)))
        case, _ = apart.record(f"eval(str2expression({code!r}))", square=square + square.T)
        assert case["printed"] == ["[1] TRUE"]


@pytest.mark.parametrize(
    ("method", "heights"), [("within", [1, 2, 23 / 6, 7.2]), ("pairmedian", [1, 2.5, 6, 13])]
)
def test_heights_worked_by_hand(method, heights):
    assert rs.hclust(rs.dist([0, 1, 3, 7, 15]), method).height.tolist() == heights


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("method", METHODS)
def test_heights_rise_to_the_statistic_of_the_last_merge(method, kind, monkeypatch):
    monkeypatch.setattr(threads, "THREADED_WORK", 20_000)
    d = rs.dist(make(kind, 300, 4))
    tree = rs.hclust(d, method)
    assert (np.diff(tree.height) >= 0).all()
    first = np.asarray(rs.cutree(tree, 2)) == 1
    if method == "within":
        assert tree.height[-1] == pytest.approx(d.mean(), rel=1e-14)
    else:
        assert tree.height[-1] == np.median(rs.as_matrix(d).to_numpy()[first][:, ~first])


@pytest.mark.parametrize("method", METHODS)
def test_huge_distances_and_overwriting_change_nothing(method):
    d = rs.dist(make("tenths", 40, 3))
    tree, huge = rs.hclust(d, method), rs.hclust(d * 2.0**1022, method, overwrite=True)
    np.testing.assert_array_equal(huge.merge, tree.merge)
    np.testing.assert_array_equal(huge.height, tree.height * 2.0**1022)


@pytest.mark.parametrize("method", METHODS)
def test_refuses_prefixes_members_and_gaps(method):
    with pytest.raises(ValueError, match=f'invalid clustering method .* "{method}"'):
        rs.hclust([1, 2, 3], method[:-1])
    with pytest.raises(ValueError, match="takes no 'members'"):
        rs.hclust([1, 2, 3], method, [1, 1, 2])
    with pytest.raises(ValueError, match="objects 1 and 3 is NA"):
        rs.hclust([1, None, 3], method)
