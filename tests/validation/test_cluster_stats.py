import tracemalloc
import warnings

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rstats_cluster as rs
from rstats_cluster._rbase.arithmetic import x87
from tests.exchange.plain_lists import assert_crosses
from tests.oracle.compare import assert_same
from tests.oracle.replay import assert_replays
from tests.oracle.stored import stored_cases
from tests.oracle.values import attribute, strings

# R's type for these depends on its input. Ours are always integers.
COUNTS = ("cluster.number", "cluster.size", "min.cluster.size", "noisen")

ARRESTS = rs.scale(rs.data("USArrests"))
D = rs.dist(ARRESTS)
GROUPS = np.asarray(rs.cutree(rs.hclust(D), 3))


def assert_same_stats(ours, theirs):
    def as_ours(name, part):
        if part and name == "clus.avg.silwidths":  # a 1-D array, with its names in dimnames
            return {**part, "attributes": {"names": attribute(part, "dimnames")["data"][0]}}
        return {**part, "type": "integer"} if name in COUNTS else part

    parts = map(as_ours, strings(attribute(theirs, "names")), theirs["data"])
    assert_same(ours, {**theirs, "data": list(parts)})


@stored_cases("cluster_stats")
def test_matches_stored_r(case, inputs):
    assert_replays(case, inputs, assert_same_stats)


@settings(max_examples=settings().max_examples // 2)
@given(
    seed=st.integers(0, 2**32),
    count=st.integers(10, 70),
    k=st.integers(3, 7),
    tied=st.booleans(),
    noise=st.booleans(),
    with_noise=st.booleans(),
)
def test_matches_live_r(r, seed, count, k, tied, noise, with_noise):
    rng = np.random.default_rng(seed)
    x = rng.integers(0, 4, (count, 2)) / 10 if tied else rng.lognormal(size=(count, 3))
    first, second = (
        rng.permutation([1, *range(1, k + 1), *rng.integers(1, k + 1, count - k - 1)]) for _ in "ab"
    )
    r.check(
        "fpc::cluster.stats(dist(x), first, second, noise, G2 = TRUE, G3 = TRUE, sepwithnoise = w)",
        printed=False,
        compare=assert_same_stats,
        **{"x": x, "first": first, "second": second, "noise": noise, "w": with_noise},
    )


@pytest.mark.parametrize(
    ("labels", "noise"), [([1] * 8, False), (range(1, 9), False), ([1, 2] * 4, True)]
)
def test_one_cluster_or_all_singletons_match_live_r(r, labels, noise):
    x, labels = ARRESTS[:8], np.array(labels)
    code = "fpc::cluster.stats(dist(x), labels, labels, noise, FALSE, TRUE, TRUE)"
    case, _ = r.record(code, x=x, labels=labels, noise=noise)
    with pytest.warns(rs.RWarning, match="standard deviation is zero"):
        ours = rs.cluster_stats(rs.dist(x), labels, labels, noise, False, True, True)
    assert_same_stats(ours, case["value"])
    assert repr(ours).split("\n") == case["printed"]


def test_labels_and_distances_come_in_any_form():
    expected, square = rs.cluster_stats(D, GROUPS), rs.as_matrix(D)
    words = np.array(list("abc"))[GROUPS - 1]
    for d, labels in (
        (np.asarray(D), words),
        (square, pd.Categorical(words)),
        (D, {"cluster": GROUPS}),
    ):
        assert rs.all_equal(rs.cluster_stats(d, labels), expected, tolerance=0)


def test_labels_that_r_fails_to_renumber():
    labels = [0, 0, 1, 1, 3, 3]
    with pytest.warns(rs.RWarning, match="R differs"):
        stats = rs.cluster_stats(clustering=labels, alt_clustering=labels, compareonly=True)
    assert (stats.corrected_rand, stats.vi) == (1, 0)


def test_noise_labelled_0_is_pointed_out():
    with warnings.catch_warnings(record=True, action="always") as caught:
        stats = rs.cluster_stats(D, GROUPS - 1, noisecluster=True)
    assert "the noise is the highest label, 2; if it is 0" in str(caught[-1].message)
    assert stats.noisen == (GROUPS == 3).sum()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"clustering": None}, '"clustering" is missing'),
        ({"d": None}, "'d' is needed"),
        ({"d": ARRESTS}, "use dist"),
        ({"d": np.r_[np.nan, D[1:]]}, "objects 1 and 2 is NA"),
        ({"d": D * 1e200}, "would overflow"),
        ({"clustering": np.r_[np.nan, GROUPS[1:]]}, "NA label for row 1"),
        ({"alt_clustering": [1, 2]}, "2 labels for 50 rows"),
        ({"clustering": [1] * 50, "noisecluster": True}, "every object is noise"),
        ({"sepprob": 2}, "from 0 to 1"),
    ],
)
def test_bad_input(arguments, message):
    with pytest.raises((TypeError, ValueError), match=message):
        rs.cluster_stats(**{"d": D, "clustering": GROUPS, **arguments})


def test_one_copy_of_the_distances_is_made_and_they_are_not_changed():
    d, labels = rs.dist(np.random.default_rng(1).normal(size=(1500, 2))), np.arange(1500) % 3 + 1
    before, expected = d.copy(), rs.cluster_stats(d, labels, G2=True, G3=True)
    tracemalloc.start()
    stats = rs.cluster_stats(d, labels, G2=True, G3=True)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < d.nbytes + 1500 * 300 * (rs.options()["threads"] + 2)
    assert np.array_equal(d, before)
    assert rs.all_equal(stats, expected, tolerance=0)


def test_files_cross_in_both_directions(r, tmp_path):
    code = "fpc::cluster.stats(dist(x), labels)"
    assert_crosses(r, tmp_path, rs.cluster_stats(D, GROUPS), code, x=ARRESTS, labels=GROUPS)


def test_sums_in_software_give_the_same_bits(monkeypatch):
    d, labels = rs.dist(np.random.default_rng(1).lognormal(size=(300, 2))), np.arange(300) % 4 + 1
    expected = rs.cluster_stats(d, labels)
    monkeypatch.setattr(x87, "AVAILABLE", False)
    assert rs.all_equal(rs.cluster_stats(d, labels), expected, tolerance=0)
