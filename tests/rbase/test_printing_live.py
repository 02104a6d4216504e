"""Generated objects against live R, with `max.print` lowered on both sides to reach truncation."""

from unittest import mock

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rstats_cluster as rs
from rstats_cluster._rbase.printing import layout
from rstats_cluster._rbase.printing.layout import lower_triangle_text, matrix_text, vector_text
from rstats_cluster._rbase.printing.print_r import to_text

TEXT = st.text('ab Z9"\\\n\t中é\u0301😀', max_size=12)
DOUBLES = (
    st.builds(lambda whole, power: whole * 10.0**power, st.integers(-999, 9999), st.integers(-5, 4))
    | st.floats(-100, 100)
    | st.sampled_from([np.nan, np.inf, -np.inf])
)
ELEMENTS = {float: DOUBLES, int: st.integers(-(10**6), 10**6), bool: st.booleans(), object: TEXT}
LIMITS = st.sampled_from([99_999, 99_999, 12, 40])
DIGITS = st.sampled_from([7, 7, 1, 3, 15, 22])


def vectors(size, kinds=tuple(ELEMENTS)):
    def of_kind(kind):
        elements = ELEMENTS[kind] | st.none() if kind is object else ELEMENTS[kind]
        return st.lists(elements, min_size=size, max_size=size).map(lambda x: np.array(x, kind))

    return st.sampled_from(kinds).flatmap(of_kind)


def labels(size):
    return st.none() | vectors(size, [object]) if size else st.none()


def assert_prints(r, limit, ours, code, **variables):
    script = f"old <- options(max.print = {limit}); {code}; options(old); NULL"
    case, _ = r.record(script, printed=False, **variables)
    assert "error" not in case
    with mock.patch.object(layout, "MAX_PRINT", limit):
        assert ours().split("\n") == case["printed"]
    r.agreed()


def r_flags(**flags):
    return ", ".join(f"{name} = {str(value).upper()}" for name, value in flags.items())


@given(st.data(), st.integers(1, 45), LIMITS, DIGITS, st.booleans())
def test_vectors(r, data, size, limit, digits, quote):
    x, names = data.draw(vectors(size)), data.draw(labels(size))
    code = f"print(setNames(x, n), {r_flags(digits=digits, quote=quote)})"
    assert_prints(r, limit, lambda: vector_text(x, names, digits, quote), code, x=x, n=names)


@given(st.data(), st.integers(0, 11), st.integers(0, 14), LIMITS, DIGITS)
def test_matrices(r, data, rows, columns, limit, digits):
    x = data.draw(vectors(rows * columns)).reshape(rows, columns)
    down, across = data.draw(labels(rows)), data.draw(labels(columns))
    flags = {"digits": digits, "quote": data.draw(st.booleans()), "right": data.draw(st.booleans())}
    code = f"print(structure(x, dimnames = list(a, b)), {r_flags(**flags)})"
    assert_prints(
        r, limit, lambda: matrix_text(x, down, across, **flags), code, x=x, a=down, b=across
    )


@given(st.data(), st.integers(1, 15), LIMITS, DIGITS, st.booleans(), st.booleans())
def test_distances(r, data, size, limit, digits, diag, upper):
    x, names = data.draw(vectors(size * (size - 1) // 2, [float])), data.draw(labels(size))
    attributes = r_flags(Size=size, Diag=diag, Upper=upper)
    code = f'print(structure(x, Labels = n, {attributes}, class = "dist"), digits = {digits})'
    assert_prints(
        r,
        limit,
        lambda: lower_triangle_text(x, size, names, diag, upper, digits),
        code,
        x=x,
        n=names,
    )


@given(st.data(), st.integers(0, 11), st.integers(0, 9), LIMITS, DIGITS, st.booleans())
def test_data_frames(r, data, rows, columns, limit, digits, named):
    frame = pd.DataFrame({f"v{j}" * (j % 4 + 1): data.draw(vectors(rows)) for j in range(columns)})
    frame["f"] = pd.Categorical(data.draw(vectors(rows, [object])))
    if named and rows:
        frame.index = data.draw(st.lists(TEXT, min_size=rows, max_size=rows, unique=True))
    assert_prints(r, limit, lambda: to_text(frame, digits), f"print(x, digits = {digits})", x=frame)


@given(st.data(), st.integers(1, 45), LIMITS, st.booleans())
def test_factors(r, data, size, limit, ordered):
    x = pd.Categorical(data.draw(vectors(size, [object])), ordered=ordered)
    assert_prints(r, limit, lambda: to_text(x), "print(x)", x=x)


@pytest.mark.parametrize("last", ["1e-3", "-1", "NA", "1e7"])
def test_a_hidden_distance_sets_the_format_at_the_default_limit(r, last):
    size = 400
    x = np.arange(size * (size - 1) // 2) % 7.0
    x[-1] = float(last.replace("NA", "nan"))
    code = f'print(structure(c((0:{x.size - 2}) %% 7, {last}), Size = {size}, class = "dist"))'
    assert_prints(r, 99_999, lambda: lower_triangle_text(x, size, None, False, False), code)


@pytest.mark.parametrize("digits", [3, 6, 10])
@pytest.mark.parametrize(
    ("name", "k"), [("agnes", ()), ("diana", ()), ("pam", (2,)), ("clara", (2,)), ("fanny", (2,))]
)
def test_summaries_of_fits_with_other_digits(r, name, k, digits):
    x = rs.data("USArrests")[:9] * 1.23456789
    ours = rs.summary(getattr(rs, name)(x, *k))
    ours.call = "CALL"
    code = f"print(mask_call(summary({name}(x{', 2' * len(k)}))), digits = {digits})"
    assert_prints(r, 99_999, lambda: to_text(ours, digits), code, x=x)
