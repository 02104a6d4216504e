import importlib
import os
import signal
import threading
import time
import tracemalloc
from types import SimpleNamespace
from unittest import mock

import numpy as np
import pandas as pd
import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rstats_cluster as rs
from rstats_cluster.hierarchy.vector import centre_linkage
from tests.oracle.compare import assert_same
from tests.oracle.replay import assert_replays
from tests.oracle.stored import stored_cases
from tests.oracle.values import elements
from tests.strategies import make, matrices, seeds

METHODS = ["single", "ward", "centroid", "median"]
TOLERANCE = 1e-12

methods = st.sampled_from(METHODS)
every_method = pytest.mark.parametrize("method", METHODS)


def as_if_large():
    """Send small data down the paths that large data takes."""
    module = importlib.import_module("rstats_cluster.hierarchy.vector.hclust_vector")
    return mock.patch.object(module, "_WORTH_INDEXING", 0)


def same_but_for_rounding(ours, theirs):
    if isinstance(ours, rs.Hclust):
        heights = elements(theirs["data"][1])
        np.testing.assert_allclose(ours.height, heights, rtol=TOLERANCE)
        ours.height = heights
    assert_same(ours, theirs)


def from_the_matrix(x, method, members=None):
    """The equivalent calls that the manual gives."""
    d = rs.dist(x)
    if method == "single":
        return rs.hclust(d, method)
    if method == "ward":
        if members is not None:
            a, b = (members[each] for each in np.triu_indices(len(x), 1))
            d = d * np.sqrt(2 * a * b / (a + b))
        return rs.hclust(d, "ward.D2", members)
    tree = rs.hclust(d**2, method, members)
    tree.height = np.sqrt(tree.height)
    return tree


def assert_same_tree(ours, theirs, tolerance=TOLERANCE):
    np.testing.assert_array_equal(ours.merge, theirs.merge)
    np.testing.assert_array_equal(ours.order, theirs.order)
    np.testing.assert_allclose(ours.height, theirs.height, rtol=tolerance)


def assert_always_merges_a_nearest_pair(x, tree):
    """Replay the merges on the full matrix, by Lance and Williams's formulas."""
    d = np.array(rs.as_matrix(rs.dist(x))) ** 2
    rounding = 1e-14 * d.max()
    np.fill_diagonal(d, np.inf)
    sizes, row_of = np.ones(len(x)), {-1 - row: row for row in range(len(x))}
    for step, (pair, height) in enumerate(zip(tree.merge, tree.height, strict=True), 1):
        i, j = (row_of.pop(node) for node in pair)
        np.testing.assert_allclose([d[i, j], height**2], d.min(), rtol=TOLERANCE, atol=rounding)
        a, b, between = sizes[i], sizes[j], d[i, j]
        d[i] = d[:, i] = {
            "single": np.minimum(d[i], d[j]),
            "ward": ((a + sizes) * d[i] + (b + sizes) * d[j] - sizes * between) / (a + b + sizes),
            "centroid": (a * d[i] + b * d[j] - a * b * between / (a + b)) / (a + b),
            "median": (d[i] + d[j] - between / 2) / 2,
        }[tree.method]
        d[i, i] = d[j] = d[:, j] = np.inf
        sizes[i], row_of[step] = a + b, i


@st.composite
def tie_free(draw):
    kind = draw(st.sampled_from(["normal", "blobs", "outliers"]))
    return make(kind, draw(st.integers(2, 150)), draw(st.integers(1, 12)), draw(seeds))


def random_members(x):
    return np.random.default_rng(len(x)).uniform(0.1, 30, len(x))


@stored_cases("hclust_vector")
def test_matches_stored_r(case, inputs):
    assert_replays(case, inputs, same_but_for_rounding)


@given(x=tie_free(), method=methods, weighted=st.booleans())
def test_matches_live_r(r, x, method, weighted):
    members = random_members(x) if weighted else None
    with as_if_large():
        code = f'fastcluster::hclust.vector(x, "{method}", m)'
        r.check(code, compare=same_but_for_rounding, x=x, m=members)


@given(x=tie_free(), method=methods, weighted=st.booleans())
def test_equals_hclust(x, method, weighted):
    members = random_members(x) if weighted else None
    assert_same_tree(rs.hclust_vector(x, method, members), from_the_matrix(x, method, members))


@every_method
@pytest.mark.parametrize("kind", ["blobs", "chain", "offset", "scales", "outliers"])
def test_equals_hclust_on_data_deep_enough_to_index(kind, method):
    x = make(kind, 2100, 6)
    with as_if_large():
        tree = rs.hclust_vector(x, method)
    assert_same_tree(tree, from_the_matrix(x, method), 0 if method == "single" else TOLERANCE)


@every_method
@pytest.mark.parametrize("scale", [1e-140, 1, 1e140])
@pytest.mark.parametrize("far", [20, 200], ids=["screened in float32", "screened in float64"])
def test_a_tight_cluster_far_away_loses_no_digits(method, scale, far):
    x = make("normal", 500, 4)
    x[:far] += 1e10
    x *= scale
    with as_if_large():
        assert_same_tree(rs.hclust_vector(x, method), from_the_matrix(x, method))


def test_members_of_very_different_sizes():
    x = make("normal", 200, 3)
    members = 10 ** np.random.default_rng(0).uniform(-30, 30, len(x))
    tree = rs.hclust_vector(x, "ward", members)
    centres = {-1 - row: (x[row], members[row]) for row in range(len(x))}
    for step, pair in enumerate(tree.merge, 1):
        points, sizes = map(np.array, zip(*centres.values(), strict=True))
        a, b = (sizes[each] for each in np.triu_indices(len(sizes), 1))
        least = np.min(rs.dist(points) * np.sqrt(2 * a * b / (a + b)))
        assert tree.height[step - 1] == pytest.approx(least, rel=TOLERANCE, abs=0)
        (u, a), (v, b) = (centres.pop(node) for node in pair)
        centres[step] = (a * u + b * v) / (a + b), a + b


@given(x=matrices(rows=(2, 90)), method=methods)
def test_ties_and_duplicates_give_a_valid_tree(x, method):
    with as_if_large():
        tree = rs.hclust_vector(x, method)
    assert_always_merges_a_nearest_pair(x, tree)
    assert method in ("centroid", "median") or (np.diff(tree.height) >= 0).all()


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "binary"])
@given(x=matrices(special=[np.nan, 0]))
def test_single_has_the_bits_of_hclust_even_with_ties_and_gaps(metric, x):
    d = rs.dist(x, metric)
    if np.isnan(d).any():
        with pytest.raises(ValueError, match=r"NaN dissimilarity value.* rows \d+ and \d+"):
            rs.hclust_vector(x, metric=metric)
    else:
        ours, theirs = rs.hclust_vector(x, metric=metric), rs.hclust(d, "single")
        np.testing.assert_array_equal(rs.cophenetic(ours), rs.cophenetic(theirs))


@pytest.mark.parametrize("kind", ["integers", "duplicates", "tenths"])
def test_indexed_single_has_the_bits_of_hclust_with_ties(kind):
    x = make(kind, 2100, 4)
    with as_if_large():
        ours = rs.hclust_vector(x)
    assert np.array_equal(rs.cophenetic(ours), rs.cophenetic(from_the_matrix(x, "single")))


@pytest.mark.parametrize("method", METHODS[1:])
@pytest.mark.parametrize(
    "x",
    [
        np.zeros((900, 2)),
        make("binary", 900, 3),
        make("chain", 900, 300),
        make("normal", 900, 300),
        np.eye(300),
        1.1 ** np.arange(900),
    ],
    ids=["equal", "few values", "hub", "wide", "simplex", "geometric"],
)
def test_a_merge_takes_only_a_few_searches(x, method, monkeypatch):
    monkeypatch.setattr(centre_linkage, "SLICE_WORK", 0)  # one search a call
    with mock.patch.object(centre_linkage, "_merge", wraps=centre_linkage._merge) as merge:
        rs.hclust_vector(x, method)
    assert len(x) - 1 <= merge.call_count < 8 * len(x)


@every_method
def test_threads_do_not_affect_ties(method):
    x, trees = make("tenths", 6000, 5), []
    for threads in (1, 3):
        old = rs.options(threads=threads)
        try:
            trees.append(rs.hclust_vector(x, method))
        finally:
            rs.options(**old)
    assert_same_tree(*trees, tolerance=0)


@every_method
@pytest.mark.parametrize("rows", [60, 4100])
def test_any_storage_gives_the_same_tree(method, rows):
    x = np.random.default_rng(0).integers(0, 250, (rows, 3)).astype(float)
    members = np.arange(1.0, rows + 1)
    x.flags.writeable = members.flags.writeable = False
    expected = rs.hclust_vector(x, method, members)
    frame = pd.DataFrame(x, index=np.arange(rows)[::-1]).astype("Int64")
    forms = np.asfortranarray(x), x.repeat(2, 1)[:, ::2], x.astype("u1"), x.astype(">f4")
    for form in (*forms, x.tolist(), frame):
        tree = rs.hclust_vector(form, method, pd.Series(members, frame.index, "int32"))
        assert_same_tree(tree, expected, tolerance=0)
    assert list(tree.labels) == list(frame.index)


@pytest.mark.parametrize("method", ["single", "ward"])
def test_passes_the_limit_of_r_in_linear_memory(method):
    x = make("blobs", 70_000, 3)
    rs.hclust_vector(x[:5000], method)  # compile
    tracemalloc.start()
    tree = rs.hclust_vector(x, method)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < len(x) * (48 * 3 + 200)  # what the memory guard asks for
    assert np.array_equal(np.sort(tree.order), np.arange(1, len(x) + 1))
    if method == "ward":
        assert np.sum(tree.height**2) / 2 == pytest.approx(len(x) * x.var(axis=0).sum(), rel=1e-12)


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot signal its own process")
@pytest.mark.parametrize("arguments", [["ward"], ["single"], ["single", None, "manhattan"]])
def test_ctrl_c_stops_it(arguments):
    x = make("normal", 100_000, 40)
    rs.hclust_vector(x[:4000, :2], *arguments)  # compile
    timer = threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT))
    start = time.monotonic()
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            rs.hclust_vector(x, *arguments)
    finally:
        timer.cancel()
    assert time.monotonic() - start < 3


@pytest.mark.parametrize(
    ("x", "arguments", "message"),
    [
        ([[1, 2], [3, None]], {"method": "ward"}, "is NA in row 2, column 2"),
        (pd.Series([1, -np.inf], ["a", "b"]), {"method": "median"}, r"infinite in row 2 \('b'\)"),
        ([0, 1e200, 1], {"method": "centroid"}, "overflow.*row 2"),
        ([0, np.inf], {}, "Infinite dissimilarity value.*rows 1 and 2"),
        ([1, 2], {"method": "ward", "members": [1, 0]}, "positive.*0.0 for row 2"),
        ([1, 2], {"method": "ward", "members": [None, 1]}, "positive.*nan for row 1"),
        ([1, 2], {"metric": "minkowski", "p": -1}, "finite and positive"),
        ([1, 2], {"method": "{ward}"}, "Invalid clustering method '{ward}'"),
        (np.empty((3, 0)), {}, "no columns"),
    ],
)
def test_bad_input_is_named(x, arguments, message):
    with pytest.raises(ValueError, match=message):
        rs.hclust_vector(x, **arguments)


def test_jobs_that_cannot_fit_give_the_way_out(monkeypatch):
    d = rs.dist(np.arange(5000))
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=10**6))
    with pytest.raises(MemoryError, match="hclust_vector"):
        rs.dist(np.arange(5000))
    with pytest.raises(MemoryError, match="hclust_vector"):
        rs.hclust(d)
    with pytest.raises(MemoryError, match="a tree of 500,000 rows"):
        rs.hclust_vector(np.zeros(500_000))
