"""Inputs on which R is silently wrong, or refuses although the meaning is plain."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

import rstats_cluster as rs

NA = np.nan
COLUMN = {"a": [1, 2, 10]}
NAMESAKES = pd.DataFrame([[0, 1], [0, 10], [0, 1000]], columns=["a", "a"])

# The data, the arguments, the right values and the warning's subject.
CORRECTED = [
    ({**COLUMN, "b": [3, 4, 5]}, {"type": {"ordratio": [1, 2]}}, [0.5, 1, 0.5], "together"),
    ([[1], [10], [1000]], {"type": {"logratio": 1}}, [1, 3, 2], "without column names"),
    ([[1], [2], [10]], {"type": {"ordratio": 1}}, [0.5, 1, 0.5], "without column names"),
    (NAMESAKES, {"type": {"logratio": 2}}, [1, 3, 2], "same name"),
    (COLUMN, {"type": {"factor": 1}}, [1, 1, 1], "ignores"),
    ({"a": [0.1, 0.2, 0.1]}, {"type": {"factor": "a"}}, [1, 0, 1], "ignores"),
    (COLUMN, {"type": {"ordered": 1}}, [0.5, 1, 0.5], "ignores"),
    ({"a": pd.Categorical(list("abc"))}, {"type": {"ordered": 1}}, [0.5, 1, 0.5], "ignores"),
    ({"a": pd.Categorical(["1", "2", "10"])}, {"type": {"numeric": 1}}, [1, 9, 8], "ignores"),
    ({"a": [True, False, False]}, {"type": {"integer": 1}}, [1, 1, 0], "ignores"),
    (
        {"a": [0, 1, 1], "b": [0, 0, 1]},
        {"type": {"asymm": 1, "asymmetric": 2}},
        [1, 1, 0.5],
        "two ways",
    ),
    ({"a": [True, True], "b": [True, False]}, {"warnAsym": False}, [0.5], "always present"),
    ({"a": pd.Categorical([1, 1], [0, 1])}, {"type": {"asymm": 1}}, [0], "always present"),
    ([[0], [0], [NA]], {}, [0, NA, NA], "the only value"),
    ({"a": pd.Categorical(["u", "u", None])}, {}, [0, NA, NA], "the only value"),
    ([[np.inf, 1], [1, 2], [NA, 3]], {"metric": "manhattan"}, [np.inf, 4, 2], "confuses Inf"),
    ({"a": pd.Categorical([0, None], [0, 1])}, {"type": {"symm": 1}}, [NA], "the only value"),
    ({"a": [0, 1], "b": [0, 0]}, {"metric": "gower", "weights": np.array([-1, 2])}, [-1], "of -1"),
    ([[1e308], [-1e308], [0]], {"metric": "gower"}, [1, 0.5, 0.5], "overflows"),
]


@pytest.mark.parametrize(("x", "arguments", "expected", "subject"), CORRECTED)
def test_right_answer_with_a_warning(x, arguments, expected, subject):
    with pytest.warns(rs.RWarning, match=f"^R differs: .*{subject}") as caught:
        assert_array_equal(rs.daisy(x, **arguments), expected)
    assert caught[0].filename == __file__


@pytest.mark.parametrize(("x", "arguments", "expected", "subject"), CORRECTED)
def test_r_does_differ(r, x, arguments, expected, subject):
    data = np.array(x, float) if isinstance(x, list) else pd.DataFrame(x)
    if x is NAMESAKES:
        code, data = "setNames(x, c('a', 'a'))", data.set_axis(["a", "b"], axis=1)
    else:
        code = "x"
    listed = "".join(f", {name} = {name}" for name in arguments)
    case, _ = r.record(f"as.vector(daisy({code}{listed}))", x=data, **arguments)
    theirs = [float(word.replace("NA", "nan")) for word in case["value"]["data"].split()]
    assert not np.array_equal(theirs, expected, equal_nan=True)


def test_no_warning_where_joint_ranks_do_no_harm():
    d = rs.daisy({**COLUMN, "b": [10, 2, 1]}, type={"ordratio": [1, 2]})
    assert_array_equal(d, [0.5, 1, 0.5])


@pytest.mark.parametrize("dtype", ["int64", "Int64", "uint64"])
def test_long_identifiers_stay_distinct_as_a_factor(dtype):
    x = pd.DataFrame({"id": [2**62, 2**62 + 1, 2**62]}, dtype=dtype)
    with pytest.warns(rs.RWarning, match="ignores"):
        assert_array_equal(rs.daisy(x, type={"factor": "id"}), [1, 0, 1])


def test_weights_outside_gower_are_unused():
    x = [[1, 3], [2, 4], [3, 5]]
    with pytest.warns(rs.RWarning, match="'weights' are unused"):
        assert_array_equal(rs.daisy(x, weights=[100, 1]), rs.daisy(x))


@pytest.mark.parametrize(
    ("x", "arguments", "message"),
    [
        (COLUMN, {"type": {"nominal": 1}}, "got 'nominal'; choose from asymm"),
        (COLUMN, {"type": {"factor": 1, "ordered": 1}}, "two types"),
        ({"a": ["1", "x"]}, {"type": {"numeric": 1}}, "holds 'x'"),
        ({"a": [0, 1]}, {"type": {"symm": 1, "logratio": 1}}, "no logarithm"),
        ({"a": [1, 0]}, {"metric": "gower", "type": {"logratio": 1}}, r"row 2, column 1 \('a'\)"),
        ({"a": [1, np.inf]}, {"metric": "gower"}, "no finite range"),
        ({"a": [1, np.inf]}, {"stand": True}, "cannot be standardized: row 2"),
        ({"a": [1.7e308, 1.7e308, -1.7e308]}, {"stand": True}, "overflows"),
        (COLUMN, {"metric": "gower", "weights": NA}, "weight 1 is nan"),
        (COLUMN, {"metric": "gower", "weights": np.inf}, "weight 1 is inf"),
        (COLUMN, {"metric": "gower", "weights": "a"}, "'weights' must be numeric"),
    ],
)
def test_error_where_there_is_no_right_answer(x, arguments, message):
    with pytest.raises((TypeError, ValueError), match=message):
        rs.daisy(x, **arguments)
