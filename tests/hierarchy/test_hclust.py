import tracemalloc
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import pdist

import rstats_cluster as rs
from rstats_cluster.hierarchy.agglomeration import merging
from tests.oracle.replay import assert_replays
from tests.oracle.stored import stored_cases
from tests.strategies import KINDS, make, matrices, seeds

METHODS = ["ward.D", "ward.D2", "single", "complete", "average", "mcquitty", "median", "centroid"]
methods = st.sampled_from(METHODS)


def assert_same_tree(ours, theirs):
    for name in ("merge", "height", "order"):
        np.testing.assert_array_equal(ours[name], theirs[name])


@stored_cases("hclust")
def test_matches_stored_r(case, inputs):
    assert_replays(case, inputs)


@given(x=matrices(), method=methods, metric=st.sampled_from(["euclidean", "manhattan", "binary"]))
def test_matches_live_r(r, x, method, metric):
    r.check("hclust(dist(x, metric), method)", x=x, method=method, metric=metric)


@given(size=st.integers(2, 60), levels=st.integers(2, 12), method=methods, seed=seeds)
def test_arbitrary_ties_match_live_r(r, size, levels, method, seed):
    """Distances that no points could have, which provoke every case of the partner rule."""
    square = np.random.default_rng(seed).integers(-1, levels, (size, size)) / (1 + seed % 2 * 9)
    r.check("hclust(as.dist(square), method)", square=square, method=method)


@given(x=matrices(rows=(3, 150), columns=(1, 3)), steps=st.sampled_from([1, 4, 16, 64]))
def test_single_linkage_of_rounded_distances_matches_live_r(r, x, steps):
    """Clusters of all sizes tie, so that what a host remembers depends on many earlier merges."""
    d = rs.dist(x)
    square = np.round(steps * np.asarray(rs.as_matrix(d)) / (np.median(d) or 1))
    r.check('hclust(as.dist(square), "single")', square=square)


@pytest.mark.parametrize("method", METHODS)
@given(size=st.integers(20, 120), columns=st.integers(2, 60), seed=seeds)
@settings(max_examples=settings().max_examples // 6)
def test_tied_hubs_match_live_r(r, method, size, columns, seed):
    """A growing cluster is many others' partner, and keeps trading places with their rivals."""
    square = np.round(np.asarray(rs.as_matrix(rs.dist(make("chain", size, columns, seed)))) / 4)
    r.check("hclust(as.dist(square^2), method)", square=square, method=method)


@given(x=matrices(), method=methods, seed=seeds)
def test_members_match_live_r(r, x, method, seed):
    members = np.random.default_rng(seed).integers(1, 9, len(x)) / 2
    r.check("hclust(dist(x), method, members)", x=x, method=method, members=members)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("kind", "size"), [("normal", 1199), ("integers", 1200), ("blobs", 2000), ("tenths", 3001)]
)
def test_sliced_and_threaded_sizes_match_live_r(r, method, kind, size):
    r.check("hclust(dist(x), method)", x=make(kind, size, 4), method=method)


@pytest.mark.parametrize("method", METHODS)
def test_hubs_match_live_r(r, method):
    r.check("hclust(dist(x), method)", x=make("chain", 300, 100), method=method)


@given(kind=st.sampled_from(list(KINDS)), method=methods, threads=st.integers(2, 8), seed=seeds)
def test_sharing_the_merges_changes_nothing(kind, method, threads, seed):
    d = rs.dist(make(kind, 200, 3, seed))
    alone = rs.hclust(d, method)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(merging, "_SMALLEST_SHARE", 20)
        patch.setattr(merging.settings, "threads", threads)
        assert_same_tree(rs.hclust(d, method), alone)


@given(x=matrices(rows=(10, 120)), method=methods, smallest=st.integers(4, 30))
def test_compacting_at_any_size_matches_live_r(r, x, method, smallest):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(merging, "_WORTH_COMPACTING", smallest)
        r.check("hclust(dist(x), method)", x=x, method=method)
        r.check("cluster::agnes(x, method = 'weighted')$merge", x=x)


@pytest.mark.parametrize("method", ["median", "centroid"])
def test_compacting_tied_hubs_matches_live_r(r, method, monkeypatch):
    """Rivals die with no living name above them, and are fallen back on after the renaming."""
    monkeypatch.setattr(merging, "_WORTH_COMPACTING", 4)
    for size, columns, step in (60, 10, 4), (100, 40, 8):
        for seed in range(35):
            square = np.asarray(rs.as_matrix(rs.dist(make("chain", size, columns, seed))))
            square = np.round(square / step) ** 2
            r.check("hclust(as.dist(square), method)", square=square, method=method)


@pytest.mark.parametrize("size", [10, 1500])
def test_running_out_of_finite_distances_names_the_step(size):
    d = rs.dist(np.arange(size) ** 2)
    with pytest.raises(ValueError, match=f"no finite height at step {size // 2 + 1}:"):
        rs.hclust(d, "average", members=np.zeros(size))


@pytest.mark.parametrize("convert", [np.asarray, list, pd.Series, lambda v: v.astype(">f4")])
def test_takes_a_condensed_vector(convert):
    x = make("integers", 20, 3)
    tree = rs.hclust(convert(pdist(x, "cityblock")))
    assert_same_tree(tree, rs.hclust(rs.dist(x, "manhattan")))
    assert tree.labels is tree.dist_method is None


@pytest.mark.parametrize("method", METHODS)
def test_overwrite(method):
    d = rs.dist(make("normal", 40, 3))
    before = d.copy()
    expected = rs.hclust(d, method)
    np.testing.assert_array_equal(d, before)
    assert_same_tree(rs.hclust(d, method, overwrite=True), expected)
    assert np.isnan(d).all()


@pytest.mark.parametrize("method", ["single", "ward.D2"])
@pytest.mark.parametrize(("value", "word"), [(np.nan, "NA"), (-np.inf, "infinite")])
def test_a_bad_distance_is_found_anywhere(method, value, word):
    good = pdist(make("normal", 19, 2))
    for position, (first, second) in enumerate(combinations(range(1, 20), 2)):
        d = good.copy()
        d[position] = value
        with pytest.raises(ValueError, match=f"objects {first} and {second} is {word}"):
            rs.hclust(d, method)


def test_single_linkage_with_ties_makes_no_copy():
    d = rs.dist(make("integers", 2000, 4))
    rs.hclust(d, "single")  # compile
    tracemalloc.start()
    rs.hclust(d, "single")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 0.05 * d.nbytes


@pytest.mark.parametrize("method", ["single", "ward.D2"])
def test_overwrite_leaves_bad_input_whole(method):
    d = rs.dist([1, 2, np.nan, 8])
    before = d.copy()
    with pytest.raises(ValueError, match="objects 1 and 3 is NA"):
        rs.hclust(d, method, overwrite=True)
    np.testing.assert_array_equal(d, before)


@pytest.mark.parametrize("d", [[1.0, 2.0, 3.0], np.arange(3), np.arange(6.0)[::2]])
def test_overwrite_needs_a_float_array(d):
    with pytest.raises(ValueError, match="writable, contiguous float64"):
        rs.hclust(d, overwrite=True)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("scale", [2.0**700, 2.0**1018])
def test_huge_distances_give_the_scaled_tree(method, scale):
    d = rs.dist([1, 2, 4, 8, 16])
    expected = rs.hclust(d, method)
    expected.height *= scale
    assert_same_tree(rs.hclust(d * scale, method), expected)


@pytest.mark.parametrize(
    ("d", "arguments", "error", "message"),
    [
        (np.eye(3), {}, TypeError, r"as_dist\(\)"),
        (np.ones(4), {}, ValueError, "improper length"),
        ([1, 1, 2], {"method": "average", "members": [0, 0, 1]}, ValueError, "add up to zero"),
        ([1, 1, 2], {"members": [1, None, 1]}, ValueError, "for object 2"),
        ([1, 1, 2], {"method": "m"}, ValueError, '"mcquitty", "median"'),
    ],
)
def test_errors_name_the_cause(d, arguments, error, message):
    with pytest.raises(error, match=message):
        rs.hclust(d, **arguments)


def test_missing_distance_names_the_pair():
    x = pd.DataFrame([[3, 4], [1, None], [None, 2]], index=["a", "b", "c"])
    with pytest.raises(ValueError, match=r"objects 2 \('b'\) and 3 \('c'\) is NA"):
        rs.hclust(rs.dist(x))
