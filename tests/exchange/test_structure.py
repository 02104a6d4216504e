import contextlib
import io
import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rstats_cluster as rs
from tests.oracle.replay import evaluate
from tests.oracle.stored import stored_cases
from tests.oracle.values import to_python
from tests.stored.kinds import KINDS
from tests.strategies import matrices


def without_calls(lines):
    return [re.sub(" language .*", " language", line) for line in lines]


@stored_cases("str")
def test_matches_stored_r(case, inputs, capsys):
    rs.set_seed(0)
    evaluate(case["replay"], {name: to_python(value) for name, value in dict(inputs).items()})
    assert without_calls(capsys.readouterr().out.splitlines()) == without_calls(case["printed"])


@given(
    x=matrices(rows=(2, 18), columns=(1, 1), special=(np.nan, 0)).map(np.ravel)
    | st.lists(st.text("ab", max_size=9), min_size=2, max_size=30).map(np.array)
    | st.lists(st.booleans(), min_size=2, max_size=12).map(np.array)
    | st.lists(st.integers(-99, 99), min_size=2, max_size=18).map(np.array)
)
def test_matches_live_r(r, x):
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        rs.str_r(x)
        rs.str_r({"x": x})
    case, _ = r.record("str(x); str(list(x = x))", printed=False, x=x)
    assert printed.getvalue().splitlines() == case["printed"]
    r.agreed()


def test_times_match_live_r(r, capsys):
    days, seconds = (pd.date_range("2020-01-01", periods=9, freq=step) for step in "Ds")
    for x in days, seconds, pd.DataFrame({"d": days, "s": seconds}), {"d": days[:1]}:
        rs.str_r(x)
    code = """d <- as.Date("2020-01-01") + 0:8; s <- as.POSIXct("2020-01-01", "UTC") + 0:8
        str(d); str(s); str(data.frame(d, s)); str(list(d = d[1]))"""
    case, _ = r.record("eval(parse(text = code))", printed=False, code=code)
    assert capsys.readouterr().out.splitlines() == case["printed"]


@pytest.mark.parametrize("kind", [k for k in KINDS if not re.search("dask|estimator|all_equal", k)])
def test_every_result_that_r_could_hold_has_a_structure(kind, capsys):
    result = KINDS[kind]()
    rs.str_r(result)
    printed = capsys.readouterr().out
    assert printed.endswith("\n")
    if isinstance(result, rs.Kmeans.__base__):
        assert re.findall(r"^ \$ (.*?) *:", printed, re.MULTILINE) == result.keys()
