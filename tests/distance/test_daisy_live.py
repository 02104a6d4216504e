import warnings

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import rstats_cluster as rs

# Either side of the warning about binary columns, and of one and two panels.
SIZES = st.sampled_from([1, 2, 3, 5, 9, 10, 31, 32, 33, 65])
SEEDS = st.integers(0, 2**32 - 1)
GAPS = st.sampled_from([0, 0, 0.1, 0.6])
METRICS = st.sampled_from([None, "euclidean", "manhattan", "gower"])

# Each kind of column, and the `type` keys that it may be given.
KEYS = {
    "real": ["ordratio", "logratio", "numeric"],
    "count": ["ordratio", "logratio"],
    "binary": ["asymm", "symm", "ordratio"],
    "logical": ["asymm", "symm", "ordratio"],
    "two levels": ["asymm", "symm", "factor"],
    "factor": ["ordratio", "logratio", "factor"],
    "ordered": ["ordratio", "logratio", "ordered"],
}


def column(kind, size, gaps, rng):
    levels = list("dbeac")
    values = {
        "real": lambda: rng.normal(2, size=size) * 10.0 ** rng.integers(-3, 6),
        "count": lambda: pd.array(rng.integers(1, 5, size)),
        "binary": lambda: rng.integers(0, 2, size).astype(float),
        "logical": lambda: pd.array(rng.random(size) < 0.4),
        "two levels": lambda: pd.Categorical(rng.choice(["y", "n"], size), ["y", "n"]),
        "factor": lambda: pd.Categorical(rng.choice(levels, size), levels),
        "ordered": lambda: pd.Categorical(rng.choice(levels, size), levels, ordered=True),
    }[kind]()
    return pd.Series(values).mask(rng.random(size) < gaps)


def frame(kinds, size, gaps, rng):
    return pd.DataFrame({f"v{i}": column(kind, size, gaps, rng) for i, kind in enumerate(kinds)})


def check(r, x, printed=True, **arguments):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        rs.daisy(x, **arguments)
    assume(not any(str(each.message).startswith("R differs") for each in caught))
    given = {name: value for name, value in arguments.items() if value is not None}
    listed = "".join(f", {name} = {name}" for name in given)
    r.check(f"daisy(x{listed})", printed, x=x, **given)


@given(st.data(), st.lists(st.sampled_from(list(KEYS)), min_size=1, max_size=9), SIZES, GAPS, SEEDS)
def test_mixed_frames(r, data, kinds, size, gaps, seed):
    rng = np.random.default_rng(seed)
    types = {}
    for position, kind in enumerate(kinds, 1):
        if rng.random() < 0.4:
            types.setdefault(str(rng.choice(KEYS[kind])), []).append(position)
    count = len(kinds)
    weights = [None, rng.random(count), rng.integers(-1, 3, count), 0.1][rng.integers(4)]
    check(
        r,
        frame(kinds, size, gaps, rng),
        metric="gower" if weights is not None else data.draw(METRICS),
        type=types or None,
        weights=weights,
        stand=data.draw(st.booleans()),
        warnType=data.draw(st.booleans()),
    )


@given(SIZES, st.sampled_from([1, 2, 7, 130]), GAPS, METRICS, st.booleans(), st.booleans(), SEEDS)
def test_numeric_matrices(r, size, columns, gaps, metric, stand, tied, seed):
    rng = np.random.default_rng(seed)
    x = rng.normal(5, 1, (size, columns))
    x = x.round() if tied else x
    x[rng.random(x.shape) < gaps] = np.nan
    check(r, x, metric=metric, stand=stand)


@given(SIZES, st.sampled_from(["euclidean", "manhattan"]), SEEDS)
def test_infinities_and_overflow(r, size, metric, seed):
    values = [np.inf, -np.inf, 1e200, 1e-200, 0, 1, 2.5]
    check(r, np.random.default_rng(seed).choice(values, (size, 3)), metric=metric)


@given(st.lists(st.integers(0, 8), min_size=1, max_size=4), GAPS, METRICS, SEEDS)
def test_columns_of_few_and_nearly_equal_values(r, chosen, gaps, metric, seed):
    rng = np.random.default_rng(seed)
    values = np.array([0, -1, 1e-300, 0.3, 0.1 + 0.2, 1, 1 + 2e-16, 1 + 1.2e-14, 1 + 1e-13])
    x = rng.choice(values[chosen], (12, 2))
    x[rng.random(x.shape) < gaps] = np.nan
    check(r, x, metric=metric)


@pytest.mark.parametrize("size", [120, 900])  # on one thread, and on several
@pytest.mark.parametrize("gaps", [0, 0.2])
@pytest.mark.parametrize("kinds", [list(KEYS), ["real", "factor", "ordered"] * 5, ["real"] * 25])
def test_either_side_of_the_thread_threshold(r, size, gaps, kinds):
    r.check("daisy(x)", False, x=frame(kinds, size, gaps, np.random.default_rng(size)))
