import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rstats_cluster as rs
from tests.oracle.values import elements
from tests.strategies import matrices

ARRESTS = rs.data("USArrests")


def in_r(r, code, **variables):
    return elements(r.record(code, False, **variables)[0]["value"])


@given(x=matrices(rows=(8, 70), columns=(1, 5), special=[np.nan]), k=st.integers(1, 5))
def test_statistics_are_those_of_live_r(r, x, k):
    labels = np.arange(len(x)) % k
    describe = "function(v) if (length(v <- v[!is.na(v)])) c(length(v), mean(v), sd(v), range(v))"
    code = f"unlist(lapply(asplit(x, 2), function(v) lapply(split(v, labels), {describe})))"
    theirs = in_r(r, f"c(as.double({code}))", x=x, labels=labels)
    table = rs.cluster_profile(x, labels).sort_index(level=["variable", "cluster"])
    ours = table.loc[table["size"] > 0, ["size", "mean", "sd", "min", "max"]].to_numpy().ravel()
    np.testing.assert_array_equal(ours, theirs)
    r.agreed()


@pytest.mark.parametrize("name", ["USArrests", "mtcars", "faithful"])
def test_v_tests_are_those_of_catdes(r, name):
    x = rs.data(name)
    labels = np.asarray(rs.pam(x, 3).clustering)
    tables = "FactoMineR::catdes(data.frame(factor(labels), x), 1, proba = 1)$quanti"
    theirs = in_r(r, f"c(Reduce(rbind, {tables})[, c(1, 2, 3, 6)])", x=x, labels=labels)
    ours = rs.cluster_profile(x, labels)[["v_test", "mean", "overall_mean", "p_value"]]
    np.testing.assert_allclose(ours.to_numpy().ravel("F"), theirs, rtol=1e-12, atol=1e-14)


def test_a_small_table():
    x = pd.DataFrame({"flat": 5, "rising": [0, 2, 4, 6, np.nan]})
    table = rs.cluster_profile(x, pd.Categorical(list("bbaac"), categories=list("zbac")))
    assert table.index.tolist() == [
        *[("b", "rising"), ("b", "flat"), ("a", "rising"), ("a", "flat")],
        *[("c", "flat"), ("c", "rising")],
    ]
    assert table["size"].tolist() == [2, 2, 2, 2, 1, 0]
    np.testing.assert_allclose(table["v_test"][:3], [-(2.4**0.5), np.nan, 2.4**0.5], rtol=1e-15)


def test_any_form_gives_the_same():
    fit = rs.pam(ARRESTS, 3)
    expected = rs.cluster_profile(ARRESTS, fit)
    for x in (ARRESTS.convert_dtypes(), ARRESTS.to_dict("list"), ARRESTS.astype(object)):
        pd.testing.assert_frame_equal(rs.cluster_profile(x, fit.clustering.tolist()), expected)


@pytest.mark.parametrize(
    ("x", "labels", "message"),
    [
        (ARRESTS, [1, 2], "2 labels for 50 rows"),
        ([1, 2], [1, None], "NA label for row 2"),
        ([1, np.inf], [1, 2], "infinite in row 2"),
        (rs.data("iris"), [1] * 150, "'Species'"),
        (ARRESTS, rs.hclust(rs.dist(ARRESTS)), "holds no cluster labels"),
        (rs.dist(ARRESTS), [1] * 50, "not distances"),
        ([], [], "no values"),
    ],
)
def test_bad_input_is_named(x, labels, message):
    with pytest.raises((ValueError, TypeError), match=message):
        rs.cluster_profile(x, labels)
