"""`table`, `summary` of a frame, `coef`, `round`, and subscripts of several names."""

import copy
import pickle

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rstats_cluster as rs
from tests.oracle.replay import assert_replays
from tests.oracle.stored import stored_cases
from tests.strategies import matrices

IRIS, ARRESTS = rs.data("iris"), rs.data("USArrests")


def printed_by(r, code, **variables):
    return r.record(f"{code}; NULL", printed=False, **variables)[0]["printed"]


@stored_cases("views")
def test_matches_stored_r(case, inputs):
    assert_replays(case, inputs)


@given(x=matrices(columns=(2, 3), rows=(2, 25), special=(np.nan,)), useNA=st.sampled_from("nia"))
def test_table_matches_live_r(r, x, useNA):
    r.check("table(x[, 1], useNA = useNA)", x=x, useNA=useNA)
    r.check("table(a = x[, 1], b = x[, 2], useNA = useNA)", x=x, useNA=useNA)


@given(x=matrices(special=(np.nan,)), digits=st.integers(1, 9))
def test_summary_and_round_match_live_r(r, x, digits):
    r.check("summary(x)", x=x)
    r.check("summary(x, digits = digits)", x=x, digits=digits)
    r.check("round(x, digits - 3)", printed=False, x=x, digits=digits)


@given(x=matrices(), method=st.sampled_from(["single", "complete", "ward.D2"]))
def test_coef_matches_live_r(r, x, method):
    r.check("coef(hclust(dist(x), method))", x=x, method=method)


@pytest.mark.parametrize("days", [[0, 3, 10, 400], [0, np.nan, 10, 5]])
def test_summary_of_dates_matches_live_r(r, days):
    frame = pd.DataFrame({"day": pd.Timestamp("2020-01-01") + pd.to_timedelta(days, "D")})
    code = 'print(summary(data.frame(day = as.Date("2020-01-01") + days)))'
    assert str(rs.summary(frame)).splitlines() == printed_by(r, code, days=np.array(days))


@pytest.mark.parametrize("hours", [[24, 48, 168], [0.5, 3, 9]])
def test_summary_of_durations_matches_live_r(r, hours):
    frame = pd.DataFrame({"wait": pd.to_timedelta(hours, "h")})
    code = "print(summary(data.frame(wait = .POSIXct(3600 * hours) - .POSIXct(0))))"
    assert str(rs.summary(frame)).splitlines() == printed_by(r, code, hours=np.array(hours))


@pytest.mark.parametrize("function", ["dist", "daisy"])
@pytest.mark.parametrize(("diag", "upper"), [(True, None), (None, True), (True, True)])
def test_a_dist_prints_its_other_parts_as_in_live_r(r, capsys, function, diag, upper):
    d = getattr(rs, function)(ARRESTS[:4])
    before = str(d)
    rs.print_r(d, diag=diag, upper=upper)
    code = f"print({function}(USArrests[1:4, ]), diag = flags$diag, upper = flags$upper)"
    expected = printed_by(r, code, flags={"diag": diag, "upper": upper})
    assert (capsys.readouterr().out.splitlines(), str(d)) == (expected, before)


@pytest.mark.parametrize("view", [rs.print_r, rs.str_r, lambda x: print(rs.summary(x))])
def test_views_take_the_tables_of_other_libraries(view, capsys):
    printed = []
    for x in IRIS.iloc[:, :4], pl.from_pandas(IRIS.iloc[:, :4]), pa.table(IRIS.iloc[:, :4]):
        view(x)
        printed.append(capsys.readouterr().out)
    assert "Petal.Width" in printed[0] == printed[1] == printed[2]


def test_a_table_is_a_pandas_table():
    clusters = rs.cutree(rs.hclust(rs.dist(IRIS.iloc[:, :4])), 3)
    counts = rs.table(clusters, IRIS["Species"])
    np.testing.assert_array_equal(counts, pd.crosstab(clusters, IRIS["Species"]))
    assert counts.idxmax(axis=1).to_dict() == {1: "setosa", 2: "virginica", 3: "versicolor"}
    assert rs.colSums(counts)["setosa"] == counts.loc[1, "setosa"] == 50
    assert rs.table(clusters).to_dict() == {1: 50, 2: 72, 3: 28}


@pytest.mark.parametrize("count", [1, 2, 3])
def test_a_table_pickles_and_copies(count):
    counts = rs.table(*[["a", None, "b"]] * count, useNA="ifany")
    for twin in pickle.loads(pickle.dumps(counts)), copy.deepcopy(counts), counts * 1:
        assert (type(twin), str(twin)) == (type(counts), str(counts))


@pytest.mark.parametrize("dtype", ["Int64", "uint8", "category", object, float])
def test_a_table_is_the_same_for_any_type(dtype):
    assert str(rs.table(pd.Series([3, 1, 3], [5, 4, 0], dtype))) == "\n1 3 \n1 2 "


def test_the_rand_index_of_a_table_is_that_of_its_labels():
    first, second = IRIS["Species"], IRIS["Petal.Width"]
    assert rs.adjustedRandIndex(rs.table(first, second)) == rs.adjustedRandIndex(first, second)
    with pytest.raises(TypeError, match='"y" is missing'):
        rs.adjustedRandIndex(np.ones((3, 2)))
    with pytest.raises(ValueError, match="must hold counts"):
        rs.adjustedRandIndex(rs.table(first, second) / 150)


def test_the_text_nan_is_counted():
    with pytest.warns(rs.RWarning, match="R differs"):
        assert rs.table(["NaN", "a"]).to_dict() == {"NaN": 1, "a": 1}


def test_series_in_another_order_are_not_paired_in_silence():
    with pytest.warns(rs.RWarning):
        rs.table(ARRESTS["Murder"] > 9, ARRESTS["Rape"].sort_values() > 20)


def test_a_misspelt_option_is_named():
    with pytest.raises(ValueError, match="got 2, 1 for 'useNa'"):
        rs.table([1, 2], useNa="ifany")


def test_an_enormous_table_is_refused():
    with pytest.raises(ValueError, match=r"2\^31 elements"):
        rs.table(range(50_000), range(50_000))


def test_pythons_round_is_rs_for_our_objects():
    d = rs.dist([0, 0.15, 0.45])
    assert (round(d, 1).tolist(), round(d, 1).Size) == ([0.1, 0.4, 0.3], 3)
    assert round(rs.table([1]) * 0.15, 1).tolist() == [0.1]


def test_several_components_print_as_in_live_r(r):
    picked = rs.kmeans(ARRESTS, ARRESTS[:2])[["tot_withinss", "size"]]
    expected = printed_by(r, 'print(kmeans(x, x[1:2, ])[c("tot.withinss", "size")])', x=ARRESTS)
    for twin in picked, pickle.loads(pickle.dumps(picked)), copy.copy(picked):
        assert (str(twin) + "\n").splitlines() == expected
        assert twin.tot_withinss == twin["tot.withinss"]
    with pytest.raises(KeyError, match="did you mean 'size'"):
        picked["size", "sizes"]


def test_several_names_of_a_vector():
    groups = rs.cutree(rs.hclust(rs.dist(ARRESTS)), 3)
    for names in ["Texas", "Iowa"], np.array(["Texas", "Iowa"]), pd.Index(["Texas", "Iowa"]):
        assert groups[names].to_pandas().to_dict() == {"Texas": 2, "Iowa": 3}
    groups[["Texas", "Iowa"]] = 9
    assert list(groups[groups == 9].names) == ["Iowa", "Texas"]
    with pytest.raises(KeyError, match="no element is named 'Ontario'"):
        groups[["Iowa", "Ontario"]]


@pytest.mark.parametrize("columns", ["sil_width", ["sil_width", "cluster"]])
def test_a_silhouettes_columns_print_as_in_live_r(r, capsys, columns):
    widths = rs.silhouette(rs.pam(ARRESTS, 4))
    rs.print_r(widths[widths[:, "sil_width"] < 0.3, columns])
    s = "silhouette(pam(USArrests, 4))"
    code = f'print({s}[{s}[, "sil_width"] < 0.3, columns])'
    assert capsys.readouterr().out.splitlines() == printed_by(r, code, columns=np.array(columns))


def test_shares_of_a_table_print_as_a_table():
    counts = rs.table(a=[1, 1, 2, 2], b=["x", "y", "y", "y"])
    shares = counts.div(rs.rowSums(counts), axis=0)
    assert str(shares).splitlines() == ["   b", "a     x   y", "  1 0.5 0.5", "  2 0.0 1.0"]
    assert str(counts.mul(2)) == str(counts * 2)
