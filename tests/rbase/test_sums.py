import sys
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rstats_cluster._rbase.arithmetic import column_totals, moments, sums, wide_totals
from rstats_cluster._rbase.missing import NAN, is_nan_proper
from tests.awkward_data import awkward_matrices
from tests.oracle.values import elements
from tests.strategies import costly

LARGEST = sys.float_info.max
ON_VECTORS = {
    "sum(x)": sums.r_sum,
    "mean(x)": sums.r_mean,
    "mean(x, na.rm = TRUE)": lambda x: sums.r_mean(x, na_rm=True),
    "var(x)": sums.r_var,
}
ON_MATRICES = {
    "colSums(x)": sums.column_sums,
    "colSums(x, na.rm = TRUE)": lambda x: sums.column_sums(x, na_rm=True),
    "colMeans(x)": sums.column_means,
    "colMeans(x, na.rm = TRUE)": lambda x: sums.column_means(x, na_rm=True),
    "sum(scale(x, scale = FALSE)^2)": sums.total_sum_of_squares,
}
lengths = st.integers(1, 40) | st.sampled_from([256, 257, 512, 513, 1100])


def assert_matches(r, code, function, x):
    expected = elements(r.record(code, False, x=x)[0]["value"])
    ours = np.atleast_1d(function(x))
    np.testing.assert_array_equal(ours, expected)
    if not (np.isnan(x).any() and np.isinf(x).any()):  # R leaves NA plus NaN to the hardware
        np.testing.assert_array_equal(is_nan_proper(ours), is_nan_proper(expected))
    r.agreed()


@pytest.mark.parametrize("code", ON_VECTORS)
@given(x=awkward_matrices(lengths, st.just(1)))
def test_vectors_match_live_r(r, code, x):
    assert_matches(r, code, ON_VECTORS[code], x[:, 0])


@pytest.mark.parametrize("code", ON_MATRICES)
@given(x=awkward_matrices(lengths, st.integers(1, 4)))
def test_matrices_match_live_r(r, code, x):
    assert_matches(r, code, ON_MATRICES[code], x)


wide_matrices = awkward_matrices(st.integers(256, 700), st.integers(16, 70)).map(
    np.ascontiguousarray
)


@pytest.mark.parametrize("code", ON_MATRICES)
@costly
@given(x=wide_matrices, finite=st.sampled_from([True, True, False]))
def test_wide_matrices_match_live_r(r, code, x, finite):
    assert wide_totals.is_wide(x)
    assert_matches(
        r, code, ON_MATRICES[code], np.nan_to_num(x, posinf=1, neginf=1) if finite else x
    )


@given(x=wide_matrices)
def test_wide_totals_agree_in_all_64_bits(x):
    """A wrong tie moves the last of 64 bits, which R's double seldom shows."""
    x = np.nan_to_num(x, posinf=1, neginf=1).clip(-1e100, 1e100)
    means = sums.column_means(x)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(wide_totals, "SLICE_WORK", 5000)
        wide = wide_totals.wide_column_totals(x, False), wide_totals.wide_chained_squares(x, means)
    in_order = column_totals.column_totals(x, False), column_totals.chained_total(x, means)
    for ours, expected in zip(np.vstack(wide), np.vstack(in_order), strict=True):
        assert sum(map(Fraction, ours[:2])) == sum(map(Fraction, expected[:2]))


@pytest.mark.parametrize("code", [*ON_VECTORS, *ON_MATRICES])
@pytest.mark.parametrize(
    "values",
    [
        [],
        [np.nan],
        [np.inf, -np.inf],
        [LARGEST, LARGEST],
        [LARGEST, LARGEST, LARGEST],
        [LARGEST, 2.0**969],
        [LARGEST, LARGEST, -LARGEST, -LARGEST, 1e-320],
        [5e-324, 0, 5e-324],
    ],
    ids=str,
)
def test_edges_match_live_r(r, code, values):
    x = np.array(values, float)
    if code in ON_VECTORS:
        assert_matches(r, code, ON_VECTORS[code], x)
    else:
        assert_matches(r, code, ON_MATRICES[code], x.reshape(-1, 1))


@pytest.mark.parametrize("code", [*ON_VECTORS, *ON_MATRICES])
def test_totals_carry_on_across_kernel_calls(r, monkeypatch, code):
    monkeypatch.setattr(column_totals, "_CELLS_PER_CALL", 300)
    monkeypatch.setattr(moments, "TERMS_PER_CALL", 300)
    monkeypatch.setattr(sums, "TERMS_PER_CALL", 300)
    x = np.random.default_rng(1).normal(size=(1300, 3))
    assert_matches(r, code, (ON_VECTORS | ON_MATRICES)[code], x[:, 1] if code in ON_VECTORS else x)


def test_sums_keep_64_bits_and_no_more():
    assert sums.r_sum([1, 2.0**-63, -1]) == 2.0**-63
    assert sums.r_sum([1, 2.0**-64, -1]) == 0


def test_na_outranks_nan():
    results = [sums.r_sum([1, NAN]), sums.r_sum([NAN, np.nan]), sums.r_mean([NAN, np.nan])]
    assert np.isnan(results).all()
    assert is_nan_proper(np.array(results)).tolist() == [True, False, False]


@pytest.mark.parametrize("function", ["colSums", "colMeans"])
def test_a_column_gives_the_first_of_na_and_nan_as_live_r(r, function):
    r.check(f"{function}(cbind(c(Inf, -Inf, NA), c(Inf, NA, -Inf), c(NA, 1, 2)))")
