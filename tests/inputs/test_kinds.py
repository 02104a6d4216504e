"""Text, dates, similarities and distances, where a method expects something else."""

import datetime

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import xarray as xr
from scipy.spatial.distance import pdist, squareform
from sklearn.metrics import pairwise_distances

import rstats_cluster as rs
from rstats_cluster.estimators import KMedoids
from tests.stored.kinds import describe

U = rs.data("USArrests").reset_index(drop=True)
CODING = {
    "pam": lambda x: rs.pam(x, 3),
    "clara": lambda x: rs.clara(x, 3),
    "agnes": rs.agnes,
    "diana": rs.diana,
    "Mclust": lambda x: rs.Mclust(x, 2, "EII"),
}
MIXED = pd.DataFrame(
    {
        "number": [1.5, None, 4, 9, 2],
        "flag": pd.array([True, None, False, True, False]),
        "text": ["z", "a", None, "z", "k"],
        "kind": pd.Categorical(["v", "u", "v", None, "w"]),
        "grade": pd.Categorical(["lo", "hi", "mid", "lo", "hi"], ["lo", "mid", "hi"], True),
    }
)
DAYS = [datetime.date(2020, 1, day) for day in (1, 9, 3, 30, 2)]


@pytest.mark.parametrize("method", CODING.values(), ids=CODING)
def test_numbers_held_as_text_give_the_clean_result(method):
    whole, gappy = U[["Assault", "UrbanPop"]], U.astype(float).mask(np.eye(50, 4, dtype=bool))
    half_text = U.astype(object).apply(lambda column: column.where(U.index > 9, column.map(str)))
    for text, clean in (U.astype(str), U), (whole.astype(str), whole), (half_text, U):
        assert describe(method(text)) == describe(method(clean))
    if method in (rs.agnes, rs.diana):
        for word in "NA", "nan":
            text = gappy.astype(str).mask(gappy.isna(), word)
            assert np.array_equal(method(text).height, method(gappy).height)


@pytest.mark.parametrize("method", CODING.values(), ids=CODING)
def test_other_text_and_dates_are_refused_and_categories_count_as_codes(method):
    regions = pd.Series(["north", "south"] * 25)
    with pytest.raises(TypeError, match=r"5 \('region'\) holds text.*Drop it.*daisy.*category"):
        method(U.assign(region=regions))
    with pytest.raises(TypeError, match=r"5 \('day'\) holds dates"):
        method(U.assign(day=pd.date_range("2020", periods=50)))
    coded = method(U.assign(region=regions.astype("category")))
    assert describe(coded) == describe(method(U.assign(region=[1, 2] * 25)))


@pytest.mark.parametrize("form", [pdist, lambda x: squareform(pdist(x)), pairwise_distances])
@pytest.mark.parametrize("method", [lambda x, **given: rs.pam(x, 3, **given), rs.agnes, rs.diana])
def test_what_looks_like_distances_is_read_as_data_with_a_warning(form, method):
    x = form(U[:10])
    with pytest.warns(rs.RWarning, match="ambiguous.* 10 objects.*diss=True.*diss=False"):
        assert describe(method(x)) == describe(method(x, diss=False))
    method(x, diss=True)
    method(form(U[:9]))
    method(x - x.mean())


def test_other_readers_of_distances_warn_too():
    x = squareform(pdist(U))
    with pytest.warns(rs.RWarning, match="distances=True"):
        rs.clusterboot(x, 1, clustermethod=rs.kmeansCBI, k=2, count=False)
    KMedoids(2).fit(x)


@pytest.mark.parametrize(
    "method",
    [
        rs.hclust,
        rs.agnes,
        rs.diana,
        rs.cmdscale,
        lambda s: rs.pam(s, 2),
        lambda s: rs.dbscan(s, 0.1),
        lambda s: rs.silhouette([1, 2] * 25, s),
        lambda s: rs.clusterboot(s, 1, clustermethod=rs.claraCBI, k=2, count=False),
    ],
)
def test_similarities_are_refused_until_they_are_converted(method):
    s = rs.simil(U, "cosine")
    for similar in s, abs(s), s**2, s.round(2), (s + 1) / 2:
        with pytest.raises(TypeError, match=r"these are similarities.*1 - s"):
            method(similar)
    for distances in 1 - s, 1 - abs(s), np.sqrt(2 - 2 * s), 1 / s - 1, np.arccos(s), s * -1 + 1:
        method(distances)


def test_similarities_convert_as_in_proxy():
    x = np.array([[1, 2, 4], [3, 1, 0], [2, 2, 5], [0, 7, 1.0]])
    s = rs.simil(x - 2, "cosine")
    assert np.array_equal(rs.as_dist(s), 1 - abs(s))


@pytest.mark.parametrize("convert", [pl.from_pandas, pa.table, xr.Dataset.from_dataframe])
def test_other_libraries_keep_the_types_of_columns(convert):
    given = convert(MIXED)
    if convert is pl.from_pandas:
        given = given.cast({"grade": pl.Enum(["lo", "mid", "hi"])})
    assert describe(rs.daisy(given, warnType=False)) == describe(rs.daisy(MIXED, warnType=False))
    dated = pd.DataFrame({"x": [1.0, 2, 3, 4, 5], "day": DAYS})
    for x in dated, convert(dated):
        with pytest.warns(rs.RWarning, match="'day'"), pytest.raises(ValueError, match="'day'"):
            rs.kmeans(x, 2)


def test_what_is_no_table_in_another_library_is_refused():
    with pytest.raises(ValueError, match=r"dimensions .* is not a table"):
        rs.dist(xr.DataArray(np.ones((2, 2, 2))))
    with pytest.raises(TypeError, match=r"call \.compute"):
        rs.dist(xr.DataArray(np.ones((4, 2))).chunk(2))
    with pytest.raises(TypeError, match=r"column 1 \('a'\) holds complex numbers or sequences"):
        rs.dist(pl.DataFrame({"a": [[1, 2], [3, 4]]}))


def test_every_fit_stands_for_its_labels():
    d = rs.dist(U)
    fits = {
        "cluster": rs.kmeans(U, 3),
        "clustering": rs.pam(U, 3),
        "classification": rs.Mclust(U, 3, "EII"),
        "unit.classif": rs.som(U, rs.somgrid(3, 1), 5),
        "partition": rs.claraCBI(U, 3),
    }
    for component, fit in fits.items():
        labels = fit[component]
        assert rs.adjustedRandIndex(fit, labels) == 1
        assert rs.cluster_profile(U, fit).equals(rs.cluster_profile(U, labels))
        if not isinstance(fit, rs.Pam):
            assert np.array_equal(rs.silhouette(fit, d), rs.silhouette(labels, d))
    with pytest.raises(TypeError, match="cut a tree first"):
        rs.silhouette(rs.hclust(d), d)


@pytest.mark.parametrize(
    "factor",
    [
        pd.Categorical(["lo", "hi", "mid", "lo", "hi"], ["lo", "mid", "hi", "top"], ordered=True),
        pd.Categorical([10, 2, 2, 7, 7]),
    ],
)
def test_arrow_backed_categories_are_factors(factor, tmp_path):
    frame = pd.DataFrame({"kind": factor, "size": [1.0, 4, 2, 8, 5]}, list("vwxyz"))
    backed = pa.table(frame).to_pandas(types_mapper=pd.ArrowDtype)
    rs.write_rds(backed, tmp_path / "x.rds")
    assert rs.read_rds(tmp_path / "x.rds")["kind"].cat.codes.tolist() == factor.codes.tolist()
    for call in (
        rs.daisy,
        rs.summary,
        lambda x: rs.pam(x, 2).diss,
        lambda x: rs.table(x["kind"]),
        lambda x: rs.silhouette(x["kind"], rs.dist(x["size"])),
    ):
        assert str(call(backed)) == str(call(frame))


def test_polars_times_keep_their_zone():
    times = pd.DataFrame({"at": pd.date_range("2020-03-01", periods=3, tz="Asia/Tokyo")})
    assert str(rs.summary(pl.from_pandas(times))) == str(rs.summary(times))
