import copy

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rstats_cluster as rs
from tests.exchange.objects import RESULTS, X, stored
from tests.oracle.values import elements
from tests.strategies import matrices, seeds


def components(report):
    return [each.component for each in report.differences]


@given(
    x=matrices(columns=(1, 3), special=(np.nan, np.inf, 0)),
    seed=seeds,
    noise=st.sampled_from([0, 1e-12, 1e-8, 3e-8, 1e-6]),
    share=st.sampled_from([0.1, 1]),
    size=st.sampled_from([1, 1e-9]),
)
def test_the_verdict_is_that_of_r(r, x, seed, noise, share, size):
    rng = np.random.default_rng(seed)
    x = x * size
    y = x + size * noise * rng.normal(size=x.shape) * (rng.random(x.shape) < share)
    case, _ = r.record("isTRUE(all.equal(x, y))", x=x, y=y)
    assert bool(rs.all_equal(x, y)) == elements(case["value"])[0]
    r.agreed()


@pytest.mark.parametrize("name", ["kmeans", "pam", "clara", "agnes", "diana", "hclust"])
def test_a_change_to_any_component_is_named(name):
    target = RESULTS[name]()
    for component in set(target) - {"call"}:
        current = copy.deepcopy(target)
        current[component] = None
        assert components(rs.all_equal(target, current)) == [f"${component}"]
    current = copy.deepcopy(target)
    if "call" in current:
        current.call = "another()"
    assert repr(rs.all_equal(target, current, 0)) == "TRUE"


def test_counts_places_and_sizes():
    d = rs.dist(X)
    other = d.copy()
    other[[12, 40]] += [0.5, 2]
    (found,) = rs.all_equal(d, other).differences
    assert (found.count, found.first, found.largest) == (2, (2, 4), 2)
    assert "first at objects 2 and 4" in found.text

    (found,) = rs.all_equal(np.eye(3), np.triu(np.ones((3, 3)))).differences
    assert (found.count, found.first, found.largest) == (3, (1, 2), 1)


def test_differences_are_gathered_across_a_long_vector():
    x = np.ones(600_000)
    y = x.copy()
    y[[300_000, 599_999]] = 4, 2
    (found,) = rs.all_equal(x, y).differences
    assert (found.count, found.first, found.largest) == (2, (300_001,), 3)


def test_the_same_partition_under_other_numbers():
    target, current = (rs.kmeans(X, X.iloc[rows]) for rows in ([0, 6], [6, 0]))
    assert rs.all_equal(target, current).causes == (
        "In $cluster, the partition is the same, under other numbers (target -> current): "
        "1 -> 2, 2 -> 1.",
    )
    assert "1 -> 0, 2 -> 1" in repr(rs.all_equal([1, 1, 2], [0, 0, 1]))
    assert rs.all_equal([1, 1, 2, 2], [1, 2, 2, 2]).causes == ()
    assert rs.all_equal([1, 2, 3], [3, 2, 1]).causes == ()


def test_last_bits():
    report = rs.all_equal(0.3, 0.1 + 0.2, tolerance=0)
    assert "0.29999999999999999 vs 0.30000000000000004" in repr(report)
    assert "last bits" in report.causes[0]
    assert "last bits" in rs.all_equal(rs.pam(X, 3), rs.pam(X + 1e-13, 3), 0).causes[0]
    assert rs.all_equal(0.3, 0.31).causes == ()
    assert rs.all_equal([0.3, np.nan], [0.1 + 0.2, 1], 0).causes == ()


@pytest.mark.parametrize("convert", [rs.as_hclust, rs.as_dendrogram])
def test_trees_that_part_at_a_tie(convert):
    target = rs.hclust(rs.Dist([1.0, 9, 1], Size=3))
    current = rs.hclust(rs.Dist([1 + 2**-52, 9, 1], Size=3))
    assert rs.all_equal(convert(target), convert(current)).causes == (
        "The trees part at merge 1: target joins object 1 and object 2, "
        "current joins object 2 and object 3. It was a tie, at height 1.",
    )


def test_other_ways_for_trees_to_part():
    def cause(first, second):
        return rs.all_equal(*(rs.hclust(rs.dist(x)) for x in (first, second))).causes[0]

    assert "tie but for the last bits" in cause([0, 0.1, 0.2], [0.1, 0.2, 0.3])
    assert "not a tie: the heights are 1 vs 2" in cause([0, 1, 5], [0, 3, 5])
    assert "same clusters, in another order" in cause([0, 1, 10, 12], [0, 2, 10, 11])
    assert "same clusters" not in cause([0, 1, 5], [0, 3, 5])
    d = RESULTS["dendrogram"]()
    assert "branches on the other side" in rs.all_equal(d, rs.rev(d)).causes[0]
    assert "not a tie" in rs.all_equal(rs.agnes([0, 1, 5]), rs.agnes([0, 3, 5])).causes[0]


def test_no_dendrogram_is_too_deep():
    d = rs.as_dendrogram(rs.hclust(rs.dist(np.arange(3000).cumsum()), "single"))
    assert rs.all_equal(d, d, 0)
    assert "$order" in components(rs.all_equal(d, rs.rev(d)))


@pytest.mark.parametrize(
    ("target", "current", "line"),
    [
        ([1, 2], [1, 2, 3], "object: target has 2 values, current has 3"),
        ([1], ["1"], "object: target is numeric, current is character"),
        ({"a": 1}, {"a": 1, "b": 2}, "$b: only current has it"),
        ([1.0, np.nan], [1, 2], "object: 1 of 2 values differ, first at [2] (NA vs 2)"),
        ([True, None], [True, False], "object: 1 of 2 values differ, first at [2] (NA vs FALSE)"),
        (pd.Series([1], ["a"]), [1], "names(object): only target has it"),
        (X, X.rename(index={"Alaska": "AK"}), "rownames(object): 1 of 12 values differ"),
        (pd.Categorical(["a"]), pd.Categorical(["a"], ["a", "b"]), "levels(object): target has 1"),
        (rs.Dist([1.0], Size=2), rs.Dist([1.0], Size=2, p=2), 'attr(object, "p"): only current'),
        ([10**9], [10**9 + 1], "object: 1 of 1 values differ"),
    ],
)
def test_what_is_reported(target, current, line):
    report = rs.all_equal(target, current)
    assert not report
    assert len(report.differences) == 1
    assert repr(report).startswith(line)


def test_what_is_not_a_difference():
    assert rs.all_equal([1, 2], np.float32([1, 2]), 0)
    assert rs.all_equal(pd.Series([1], [7]), pd.Series([1], ["7"]), 0)
    assert rs.all_equal(stored("data")["named_matrix"], X, 0)
    assert rs.all_equal(np.eye(2), pd.DataFrame(np.eye(2)), 0)
    assert rs.all_equal([np.inf, np.nan], [np.inf, np.nan], 0)


@pytest.mark.parametrize("tolerance", [-1, np.nan, "0"])
def test_bad_tolerance(tolerance):
    with pytest.raises((TypeError, ValueError), match="'tolerance' should be"):
        rs.all_equal(1, 1, tolerance)


def test_the_words_of_a_report_fit_any_console():
    many = np.arange(24) // 2
    reports = [rs.all_equal(many, many[::-1]), rs.all_equal(np.eye(2), np.eye(3))]
    assert "..." in repr(reports[0])
    assert all(repr(report).isascii() for report in reports)
