"""Arguments that name the data's columns are matched to them."""

import dask.dataframe as dd
import numpy as np
import pandas as pd
import polars as pl
import pytest

import rstats_cluster as rs
from rstats_cluster.estimators import KMeans

X = rs.data("USArrests").astype(float)
MEANS, COVARIANCES, SQUARE = X.mean(), X.cov(), rs.as_matrix(rs.dist(X))
GRID = rs.somgrid(2, 1)

# A call, and an argument whose last axis names the columns.
CALLS = {
    "scale's center": (lambda given: rs.scale(X, given), MEANS),
    "scale's scale": (lambda given: rs.scale(X, True, given), MEANS),
    "a row for a vector": (lambda given: rs.scale(X, given), X[:1]),
    "mahalanobis's center": (lambda given: rs.mahalanobis(X, given, COVARIANCES), MEANS),
    "daisy": (lambda given: rs.daisy(X, "gower", weights=given), MEANS),
    "kmeans": (lambda given: rs.kmeans(X, given).cluster, X[:3]),
    "kmeans on Dask": (
        lambda given: rs.kmeans(dd.from_pandas(X), given, 99, algorithm="Lloyd").centers,
        X[:3],
    ),
    "KMeans": (lambda given: KMeans(3, init=given).fit(X).labels_, X[:3]),
    "decostand": (lambda given: rs.decostand(X, "range", range_global=given), X * 2),
    "som": (lambda given: rs.som(X, GRID, 2, init=given).codes[0], X[:2]),
    "predict of som": (lambda given: rs.predict(rs.som(X, GRID, 2), given).unit_classif, X),
    "predict of dbscan": (lambda given: rs.predict(rs.dbscan(X, 25), given, X), X),
    "predict of Mclust": (lambda given: rs.predict(rs.Mclust(X, 2, "EII"), given).z, X),
}


def run(call, given):
    rs.set_seed(1)
    return np.asarray(call(given))


@pytest.mark.parametrize(("call", "given"), CALLS.values(), ids=CALLS)
def test_arguments_are_matched_by_name(call, given):
    expected, axis = run(call, given), given.ndim - 1
    with pytest.warns(rs.RWarning, match="matched by name; R would take them in order"):
        assert np.array_equal(run(call, given[X.columns[::-1]]), expected)
    with_more = given.reindex(["more", *X.columns[::-1]], axis=axis)
    assert np.array_equal(run(call, with_more), expected)
    with pytest.raises(ValueError, match="lacks columns that the data have: 'Rape'"):
        run(call, with_more.drop("Rape", axis=axis))
    with pytest.warns(rs.RWarning, match="taken in order, as in R: none is called 'Murder'"):
        assert np.array_equal(run(call, given.set_axis(list("abcd"), axis=axis)), expected)


@pytest.mark.parametrize("columns", [X.columns, pd.RangeIndex(4)])
@pytest.mark.parametrize("library", [pd.DataFrame, lambda x: pl.from_pandas(x.rename(columns=str))])
def test_new_rows_are_scaled_and_placed_whatever_their_order(columns, library):
    x = X.set_axis(columns, axis=1)
    scaled = rs.scale(library(x))
    fit, (center, spread) = rs.kmeans(scaled, 4), scaled.attrs.values()
    with pytest.warns(rs.RWarning, match="matched by name"):
        new = rs.scale(library(x.iloc[:, ::-1]), center, spread)
    assert new.attrs["scaled:center"].tolist() == center.tolist()[::-1]
    assert rs.predict(fit, new).tolist() == fit.cluster.tolist()


def test_a_dict_names_its_values():
    assert rs.scale(X, MEANS.to_dict(), False).equals(X - MEANS)


def test_both_axes_of_a_covariance_are_matched():
    expected = rs.mahalanobis(X, MEANS, COVARIANCES)
    for given in COVARIANCES.iloc[::-1, ::-1], COVARIANCES.iloc[:, ::-1], COVARIANCES[::-1]:
        with pytest.warns(rs.RWarning, match="by name"):
            assert np.array_equal(rs.mahalanobis(X, MEANS, given), expected)
    with pytest.raises(ValueError, match="non-conformable"):
        rs.mahalanobis(X.iloc[:, :2], MEANS, COVARIANCES, inverted=True)


@pytest.mark.parametrize(
    "call",
    [
        rs.as_dist,
        rs.cmdscale,
        lambda m: rs.pam(m, 3, diss=True).clustering,
        lambda m: rs.silhouette(np.arange(50) % 3, dmatrix=m),
    ],
)
def test_the_columns_of_distances_are_matched_to_their_rows(call):
    with pytest.warns(rs.RWarning, match="matched to its rows by name"):
        assert np.array_equal(call(SQUARE.iloc[:, ::-1]), call(SQUARE))


def test_repeated_names_cannot_be_matched():
    x = X.set_axis(list("aabc"), axis=1)
    assert rs.scale(x, x.mean()).shape == x.shape
    with pytest.raises(ValueError, match="several are called 'a'"):
        rs.scale(x, x.mean()[::-1])
