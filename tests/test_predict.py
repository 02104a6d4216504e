"""`predict`: the nearest centre by R's own distances, and how new columns are matched."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rstats_cluster as rs
from tests.oracle.compare import assert_same
from tests.strategies import make, matrices

ARRESTS = rs.data("USArrests")
FITS = {
    "kmeans": lambda x: rs.kmeans(x, np.asarray(x)[:3], 50),
    "pam": lambda x: rs.pam(x, 3, stand=True),
    "clara": lambda x: rs.clara(x, 3, "manhattan"),
}
each_method = pytest.mark.parametrize("method", FITS.values(), ids=list(FITS))


@given(x=matrices(rows=(20, 90)), k=st.integers(2, 6))
def test_kmeans_takes_the_first_nearest_centre(r, x, k):
    fit = rs.kmeans(ARRESTS, k)
    fit.centers = x[:k]
    code = "apply(x, 1, function(row) which.min(apply((t(centers) - row)^2, 2, Reduce, f = `+`)))"
    case, _ = r.record(f"c({code})", False, x=x, centers=x[:k])
    assert_same(rs.predict(fit, x), case["value"])
    r.agreed()


@pytest.mark.parametrize("stand", [False, True])
@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
@pytest.mark.parametrize("method", [rs.pam, rs.clara])
@pytest.mark.parametrize("kind", ["normal", "integers", "tenths", "scales", "gaps"])
@pytest.mark.parametrize("rows", [60, 150])
def test_the_fitted_rows_keep_their_clusters(rows, kind, method, metric, stand):
    x = make("blobs" if kind == "gaps" else kind, rows, 4)
    if kind == "gaps":
        x[::3, 1] = np.nan
    quiet = {"correct_d": True} if method is rs.clara else {}
    fit = method(x, 5, metric=metric, stand=stand, **quiet)
    assert rs.predict(fit, x).tolist() == fit.clustering.tolist()


def test_pam_ignores_data_that_was_scaled_beforehand():
    for x in (rs.scale(ARRESTS), rs.scale(ARRESTS.to_numpy())):
        for fit in (rs.pam(x, 4), rs.clara(x, 4)):
            assert rs.predict(fit, x).tolist() == fit.clustering.tolist()


def test_jaccard_compares_what_is_present():
    x = np.tile([[1.0, 1, 0, 0], [0, 0, 1, 1]], (30, 1))
    fit = rs.clara(x, 2, "jaccard")
    assert rs.predict(fit, [[0.8, 0.8, 0.95, 0], [50, 1, 1, 0]]).tolist() == [2, 1]


def test_a_pam_that_hides_its_metric_asks_for_it():
    fit = rs.pam(np.tile([[2.0, 2], [3, 0]], (60, 1)), 2)
    with pytest.raises(ValueError, match="pass metric="):
        rs.predict(fit, [0, 0])
    assert rs.predict(fit, [0, 0], metric="euclidean").tolist() == [1]
    assert rs.predict(fit, [0, 0], metric="manhattan").tolist() == [2]


@each_method
def test_any_form_of_the_rows_gives_the_same(method):
    fit = method(ARRESTS)
    expected = rs.predict(fit)
    assert list(rs.predict(fit, ARRESTS).names) == list(ARRESTS.index)
    for form in (
        ARRESTS.iloc[:, ::-1].assign(region="text"),
        ARRESTS.convert_dtypes(),
        ARRESTS.astype(object),
        ARRESTS.to_dict("list"),
        ARRESTS.to_records(),
        ARRESTS.to_numpy().tolist(),
        np.repeat(ARRESTS.to_numpy(), 2, axis=1)[:, ::2],
        pd.DataFrame(ARRESTS.to_numpy()),
    ):
        assert rs.predict(fit, form).tolist() == expected.tolist()
    row = ARRESTS.iloc[14]
    for form in (row[::-1], row.to_dict(), row.tolist(), row.to_numpy()):
        assert rs.predict(fit, form).tolist() == [expected[14]]
    assert rs.predict(fit, ARRESTS.iloc[:0]).tolist() == []


@each_method
@pytest.mark.parametrize(
    ("newdata", "message"),
    [
        (ARRESTS.drop(columns="Rape"), "lacks columns that the fit uses: 'Rape'"),
        (ARRESTS.iloc[:, [0, 1, 2, 3, 0]], "several are called 'Murder'"),
        (np.ones((2, 3)), "has 3 columns, but the fit has 4"),
        (ARRESTS.assign(Rape="text"), "must be numeric: column 4"),
        (ARRESTS.assign(Rape=np.inf), r"row 1 \('Alabama'\), column 4 \('Rape'\) is inf"),
        (np.full((1, 4), np.nan), "row 1"),
        (np.full((1, 4), 1.7e308), "row 1 of 'newdata' has no finite distance"),
        (rs.dist(ARRESTS[:4]), "not distances"),
    ],
)
def test_bad_rows_are_named(method, newdata, message):
    with pytest.raises((ValueError, TypeError), match=message):
        rs.predict(method(ARRESTS), newdata)


def test_fits_without_data_are_refused():
    with pytest.raises(ValueError, match="pam of dissimilarities"):
        rs.predict(rs.pam(rs.dist(ARRESTS), 2), ARRESTS)
    with pytest.raises(ValueError, match="keep_data=True"):
        rs.predict(rs.clara(ARRESTS, 2, keep_data=False), ARRESTS)


def test_many_rows_on_several_threads():
    x = make("integers", 70_001, 7)
    fit = FITS["kmeans"](x[:500])
    squares = ((x[:, None] - fit.centers.to_numpy()) ** 2).cumsum(axis=2)[..., -1]
    np.testing.assert_array_equal(rs.predict(fit, x), squares.argmin(axis=1) + 1)


def test_dbscan_matches_reordered_columns_by_name():
    fit = rs.dbscan(ARRESTS, 25, 3)
    with pytest.warns(rs.RWarning, match="matched by name"):
        found = rs.predict(fit, ARRESTS.iloc[:, ::-1], ARRESTS)
    assert found.tolist() == rs.predict(fit, ARRESTS, ARRESTS).tolist()
    assert found.any()


@pytest.mark.parametrize("keep_data", [True, False])
def test_som_matches_reordered_columns_by_name(keep_data):
    rs.set_seed(1)
    fit = rs.som(ARRESTS, rs.somgrid(2, 2), rlen=5, keep_data=keep_data)
    with pytest.warns(rs.RWarning, match="matched by name"):
        found = rs.predict(fit, ARRESTS.iloc[:, ::-1]).unit_classif
    assert found.tolist() == rs.predict(fit, ARRESTS).unit_classif.tolist()
