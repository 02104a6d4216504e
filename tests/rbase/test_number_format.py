import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rstats_cluster._rbase.missing import NAN
from rstats_cluster._rbase.printing.number_format import (
    format_number,
    format_numbers,
    label_text,
    r_round,
    signif,
)
from tests.oracle.values import elements

DIGITS = st.integers(1, 22)


@st.composite
def decimals(draw, exponents):
    """Short decimals, ties and runs of nines, and the doubles next to them."""
    figures = draw(st.from_regex(r"[1-9][0-9]{0,5}0{0,9}5?|9{1,17}[456]?", fullmatch=True))
    value = float(f"{draw(st.sampled_from('+-'))}0.{figures}e{draw(exponents)}")
    return value + float(np.spacing(value)) * draw(st.sampled_from([0, 0, 1, -1]))


ORDINARY = decimals(st.integers(-6, 16))
WIDE = decimals(st.integers(-300, 300))


def in_r(r, code, **variables):
    return elements(r.record(code, printed=False, **variables)[0]["value"])


@pytest.mark.parametrize(
    ("value", "digits", "text"),
    [
        (100000.0, 7, "1e+05"),
        (100000, 7, "100000"),
        (-0.0, 7, "0"),
        (0.0001, 7, "1e-04"),
        (0.00012, 7, "0.00012"),
        (9996.0, 3, "9996"),
        (99999.5, 1, "1e+05"),
        (0.1, 22, "0.1000000000000000055511"),
        (5e-324, 7, "4.940656e-324"),
        (np.nan, 7, "NA"),
        (NAN, 7, "NaN"),
        (-np.inf, 7, "-Inf"),
        # Exact decimal rounding would give other text than R's for these.
        (4.05e27, 2, "4e+27"),
        (9.91295e-19, 5, "9.9130e-19"),
        (896.48422833395, 13, "896.484228334"),
        (9.999999999999995e-09, 15, "1e-08"),
        (9.999999999999995e38, 15, "9.99999999999999e+38"),
    ],
)
def test_one_number(value, digits, text):
    assert format_number(value, digits) == text


def test_nsmall_applies_to_fixed_notation_only():
    assert format_numbers([1, 10.5, np.nan], nsmall=2) == [" 1.00", "10.50", "   NA"]
    assert format_numbers([1e5], nsmall=2) == ["1e+05"]


@pytest.mark.parametrize("digits", [0, 23, np.nan, "7", None])
def test_invalid_digits(digits):
    with pytest.raises(ValueError, match="invalid digits argument"):
        format_numbers([1.0], digits)


def test_rounding_keeps_shapes_and_values_that_are_not_finite():
    assert type(signif(2.012461, 5)) is float
    assert r_round([[0.15, 2.5], [-0.35, 1]], 1).tolist() == [[0.1, 2.5], [-0.3, 1]]
    for rule in (signif, r_round):
        texts = format_numbers(rule([NAN, np.nan, np.inf, 0], 2))
        assert texts == ["NaN", " NA", "Inf", "  0"]
    assert signif(1.797e308, 2) == pytest.approx(1.7e308)


@pytest.mark.parametrize(
    ("label", "text"),
    [
        (np.str_("a"), "a"),
        (b"a", "a"),
        (np.int8(3), "3"),
        (1 / 3, "0.333333333333333"),
        (np.float32(0.1), "0.1"),
        (np.False_, "FALSE"),
        (pd.NA, "<NA>"),
        (pd.NaT, "<NA>"),
        (("a", 1, None), "a.1.<NA>"),
        (pd.Timestamp("2020-01-02"), "2020-01-02"),
        (np.datetime64("2020-01-02", "us"), "2020-01-02"),
        (pd.Timestamp("2020-01-02 03:04", tz="UTC"), "2020-01-02 03:04:00+00:00"),
        (pd.Interval(0, 1), "(0, 1]"),
    ],
)
def test_label_text(label, text):
    assert label_text(label) == text


@given(
    x=st.lists(ORDINARY, min_size=1, max_size=30) | st.lists(WIDE | st.floats(), min_size=1),
    digits=DIGITS,
    nsmall=st.sampled_from([0, 0, 2]),
)
def test_format_matches_live_r(r, x, digits, nsmall):
    x = np.array(x)
    theirs = in_r(r, f"format(x, digits = {digits}, nsmall = {nsmall})", x=x)
    assert format_numbers(x, digits, nsmall) == theirs.tolist()
    r.agreed()


@given(
    seed=st.integers(0, 2**32),
    places=st.integers(-3, 8),
    digits=DIGITS,
    odd_one=ORDINARY | st.sampled_from([0.0, np.nan, -np.inf]),
)
def test_one_value_among_many_sets_the_format_as_in_live_r(r, seed, places, digits, odd_one):
    generator = np.random.default_rng(seed)
    x = np.round(generator.exponential(10.0 ** generator.integers(-2, 7), 300), places)
    x[generator.integers(x.size)] = odd_one
    assert format_numbers(x, digits) == in_r(r, f"format(x, digits = {digits})", x=x).tolist()
    r.agreed()


@given(x=st.lists(ORDINARY | WIDE, min_size=1), digits=st.integers(-8, 25))
def test_rounding_matches_live_r(r, x, digits):
    x = np.array(x)
    assert signif(x, digits).tolist() == in_r(r, f"signif(x, {digits})", x=x).tolist()
    r.agreed()
    assert r_round(x, digits).tolist() == in_r(r, f"round(x, {digits})", x=x).tolist()
    r.agreed()
