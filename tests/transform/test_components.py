import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rstats_cluster as rs
from rstats_cluster.transform.principal_axes import singular_axes
from tests.oracle.compare import assert_same
from tests.oracle.replay import assert_replays, evaluate
from tests.oracle.stored import stored_cases
from tests.oracle.values import attribute, classes, elements, strings
from tests.strategies import make, seeds

THROUGH_LAPACK = {"sdev", "rotation", "x", "importance", "loadings", "scores", "scale"}
TOLERANCE = 1e-11


def same_to_rounding(ours, theirs):
    """Numbers are R's, signs included, to a share of the largest. All else is exact."""
    if theirs is None or theirs["type"] not in ("list", "double"):
        assert_same(ours, theirs)
    elif theirs["type"] == "double":
        expected, values = elements(theirs), np.asarray(ours)
        largest = np.nan_to_num(abs(expected)).max()
        np.testing.assert_allclose(values, expected, 0, TOLERANCE * largest, strict=True)
        assert getattr(ours, "r_class", ()) == classes(theirs)
        words = ["NA" if np.isnan(each) else repr(each) for each in values.ravel("F").tolist()]
        nans = [word for word in theirs["data"].split() if word in ("NA", "NaN")]
        words = [nans.pop(0) if word == "NA" else word for word in words]
        assert_same(ours, theirs | {"data": " ".join(words)})
    else:
        assert (ours.r_class, ours.keys()) == (classes(theirs), strings(attribute(theirs, "names")))
        for (name, value), expected in zip(ours.items(), theirs["data"], strict=True):
            inexact = name in THROUGH_LAPACK and (name != "scale" or "loadings" in ours)
            (same_to_rounding if inexact else assert_same)(value, expected)


@stored_cases("components")
def test_matches_stored_r(case, inputs):
    assert_replays(case, inputs, same_to_rounding)


KINDS = st.sampled_from(["normal", "blobs", "chain", "tenths", "integers"])


@given(
    kind=KINDS,
    seed=seeds,
    shape=st.tuples(st.integers(9, 200), st.integers(1, 9)),
    scaled=st.booleans(),
)
def test_prcomp_has_the_signs_of_live_r(r, kind, seed, shape, scaled):
    code = "prcomp(x, scale. = scaled, tol = 1e-3)"
    r.check(
        code, printed=False, compare=same_to_rounding, x=make(kind, *shape, seed), scaled=scaled
    )


@given(
    kind=KINDS,
    seed=seeds,
    shape=st.tuples(st.integers(20, 200), st.integers(1, 12)),
    cor=st.booleans(),
)
def test_princomp_matches_live_r(r, kind, seed, shape, cor):
    code = "summary(princomp(x, cor = cor), loadings = TRUE)"
    r.check(code, printed=False, compare=same_to_rounding, x=make(kind, *shape, seed), cor=cor)


@pytest.mark.parametrize(
    ("code", "options"),
    [
        ("princomp(mtcars, cor = TRUE)$loadings", {"digits": 2, "cutoff": 0.3, "sort": True}),
        ("princomp(USArrests)$loadings", {"digits": 5, "cutoff": 0}),
        ("summary(princomp(USArrests), loadings = TRUE)", {"digits": 2}),
        ("summary(prcomp(USArrests))", {"digits": 7}),
        ("prcomp(USArrests)", {"digits": 3, "print_x": True}),
        ("princomp(USArrests)$sdev", {"digits": 3}),
        ("fanny(USArrests, 2, memb.exp = 1.23456)", {"digits": 2}),
    ],
)
def test_print_options_match_live_r(r, code, options, capsys):
    listed = ", ".join(
        f"{name.replace('_', '.')} = {str(v).upper()}" for name, v in options.items()
    )
    expected = r.record(f"print({code}, {listed})", printed=False)[0]["printed"]
    rs.print_r(evaluate(r.record(code, printed=False)[0]["replay"], {}), **options)
    assert capsys.readouterr().out.splitlines() == expected


@pytest.mark.parametrize("shape", [(10_000, 1), (2_000, 7), (150, 75), (75, 150), (5, 6_000)])
def test_reducing_oblong_data_first_keeps_the_signs(shape):
    x = make("blobs", *shape)
    _, values, rows = np.linalg.svd(x, full_matrices=False)
    np.testing.assert_allclose(singular_axes(x).values, values, rtol=1e-12)
    np.testing.assert_allclose(singular_axes(x).directions, rows.T, atol=1e-11)


@given(kind=KINDS, seed=seeds, shape=st.tuples(st.integers(9, 100), st.integers(10, 40)))
def test_many_columns_match_live_r_but_for_the_odd_sign(r, kind, seed, shape):
    """Here a last bit of the data, or another release of LAPACK, can mirror an axis in R too."""

    def compare(ours, theirs):
        signs = np.sign((ours.rotation * elements(theirs["data"][1])).sum())
        ours.rotation, ours.x = ours.rotation * signs, ours.x * signs
        same_to_rounding(ours, theirs)

    code = "prcomp(x, scale. = TRUE, tol = 1e-3)"
    r.check(code, printed=False, compare=compare, x=make(kind, *shape, seed))


@pytest.mark.parametrize("shape", [(1_100, 10), (10, 1_100)])
def test_large_data_have_the_signs_of_live_r(r, shape):
    r.check(
        "prcomp(x, rank. = 9)", printed=False, compare=same_to_rounding, x=make("blobs", *shape)
    )


def test_scaled_data_are_not_scaled_twice():
    z = rs.scale(rs.data("USArrests"))
    with pytest.warns(rs.RWarning, match="R differs here: it takes the 'scale' that scale"):
        fit = rs.prcomp(z)
    assert fit.scale is False
    assert rs.predict(fit, z).loc["Alabama", "PC1"] == pytest.approx(-0.9756604)


@pytest.mark.parametrize("method", [rs.prcomp, rs.princomp])
@pytest.mark.parametrize("index", [pd.RangeIndex(50), pd.RangeIndex(100, 0, -2, name="id")])
def test_scores_line_up_with_the_data(method, index):
    x = rs.data("USArrests").set_axis(index)
    fit = method(x)
    scores = rs.predict(fit)
    pd.testing.assert_index_equal(scores.index, index)
    pd.testing.assert_frame_equal(rs.predict(fit, x.iloc[5:9, ::-1]), scores.iloc[5:9])
    np.testing.assert_allclose(rs.predict(fit, x.iloc[7]), scores.iloc[7:8])
    np.testing.assert_allclose(rs.predict(fit, x.to_numpy()), scores)


def test_a_subset_keeps_its_rows_of_the_index():
    x = rs.data("USArrests").reset_index(drop=True)
    chosen = x["Murder"] > 8
    assert rs.princomp(x, subset=chosen).scores.index.equals(x[chosen].index)


@pytest.mark.parametrize(
    ("subset", "message"),
    [
        ([True, False], "2 logicals for 50 rows"),
        ([0, 1], "0 is not a position in 1…50"),
        ([3, -4], "-4 is not a position"),
        ([1, None], "element 2 is NA"),
        (["Ohio", "Oz"], "no row is called 'Oz'"),
    ],
)
def test_a_bad_subset_is_named(subset, message):
    with pytest.raises(ValueError, match=message):
        rs.princomp(rs.data("USArrests"), subset=subset)


def test_loadings_are_a_frame_that_prints_as_in_r():
    loadings = rs.princomp(rs.data("USArrests")).loadings
    assert repr(pickle.loads(pickle.dumps(loadings))).startswith("\nLoadings:\n")
    assert type(loadings.iloc[:, :2]) is type(loadings**2) is pd.DataFrame


def test_flipping_signs_as_textbooks_do_carries_over_to_predictions():
    x = rs.data("USArrests")
    fit = rs.prcomp(x, scale=True)
    fit.rotation = -fit.rotation
    pd.testing.assert_frame_equal(rs.predict(fit, x), -fit.x)


@pytest.mark.parametrize("method", [rs.prcomp, rs.princomp])
def test_a_missing_value_is_named(method):
    x = rs.data("USArrests")
    x.loc["Ohio", "Rape"] = np.nan
    with pytest.raises(ValueError, match=r"row 35 \('Ohio'\), column 4 \('Rape'\)"):
        method(x)


@pytest.mark.parametrize("rows", range(3, 13))
def test_a_constant_column_has_no_correlations_however_its_mean_rounds(rows):
    with pytest.raises(ValueError, match="constant variable: column 1"):
        rs.princomp(np.c_[np.full(rows, 0.1), np.arange(rows)], cor=True)


@pytest.mark.parametrize("factor", [1e-200, 1e200])
def test_shares_of_variance_survive_extreme_scales(factor):
    importance = rs.summary(rs.prcomp(rs.data("USArrests") * factor)).importance
    assert importance.iloc[1].tolist() == [0.96553, 0.02782, 0.0058, 0.00085]


@pytest.mark.parametrize("method", [rs.prcomp, rs.princomp])
@pytest.mark.parametrize("name", ["sdev", "center", "scale"])
def test_an_altered_component_is_named(method, name):
    fit = method(rs.data("USArrests"))
    fit[name] = [1.0]
    with pytest.raises(ValueError, match=f"invalid Pr.*'{name}'"):
        rs.summary(fit)
