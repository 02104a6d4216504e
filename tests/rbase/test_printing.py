import numpy as np
import pandas as pd
import pytest

import rstats_cluster as rs
from rstats_cluster._rbase.printing.layout import vector_text
from rstats_cluster._rbase.printing.print_r import to_text
from tests.oracle.stored import stored_cases
from tests.oracle.values import to_python


@stored_cases("print")
def test_matches_stored_r(case, inputs):
    value = to_python(case["value"])
    assert to_text(value).split("\n") == case["printed"]


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (True, "[1] TRUE"),
        (np.float32(0.5), "[1] 0.5"),
        (np.array(2.0), "[1] 2"),
        (pd.NA, "[1] NA"),
        (range(3), "[1] 0 1 2"),
        ((1, 2.5, None), "[1] 1.0 2.5  NA"),
        ([100000, None], "[1] 100000     NA"),
        (["a", np.nan], '[1] "a" NA '),
        (np.array(["a", "bc"]), '[1] "a"  "bc"'),
        (np.array([1.5, 2], dtype=">f8"), "[1] 1.5 2.0"),
        (np.ma.array([1, 2], mask=[0, 1]), "[1]  1 NA"),
        (pd.Index([1, 2]), "[1] 1 2"),
        (pd.Series([1.5, None], dtype="Float64"), "[1] 1.5  NA"),
        (pd.Series(["a", None], dtype="string"), '[1] "a" NA '),
        (pd.Series([], dtype=int), "integer(0)"),
        (pd.Series([1, 2], index=[5, 0]), "5 0 \n1 2 "),
        (pd.Series([1], index=pd.MultiIndex.from_tuples([("a", 2)])), "a.2 \n  1 "),
        (pd.Series(["a", None], ["x", "y"], "category"), "   x    y \n   a <NA> \nLevels: a"),
        (pd.DataFrame([[1, 2]]), "     [,1] [,2]\n[1,]    1    2"),
        (pd.DataFrame([[1, "a"]]), "  V1 V2\n1  1  a"),
        (pd.DataFrame({"a": [1, None]}, dtype="Int64"), "      a\n[1,]  1\n[2,] NA"),
        (pd.DataFrame({"to_text": [True]}), "     to_text\n[1,]    TRUE"),
        (
            pd.DataFrame({"d": pd.to_datetime(["2020-01-01", None])}),
            "           d\n1 2020-01-01\n2       <NA>",
        ),
        (pd.array([True, None, False]), "[1]  TRUE    NA FALSE"),
        (pd.DataFrame(index=range(1)), "data frame with 0 columns and 1 row"),
        (pd.DataFrame(index=range(2)), "data frame with 0 columns and 2 rows"),
        ({}, "named list()"),
    ],
)
def test_python_values(value, text):
    assert to_text(value) == text


def test_empty_named_vector():
    assert vector_text(np.zeros(0), names=[]) == "named numeric(0)"


def test_scaling_attributes_follow_the_matrix():
    frame = pd.DataFrame({"a": [-1.0, 1.0]})
    frame.attrs = {"scaled:scale": pd.Series({"a": 1 / 3}), "scaled:center": [2.5], "unit": "m"}
    assert to_text(frame, digits=3).split("\n") == [
        "      a",
        "[1,] -1",
        "[2,]  1",
        'attr(,"scaled:center")',
        "[1] 2.5",
        'attr(,"scaled:scale")',
        "    a ",
        "0.333 ",
    ]


def test_print_r_hands_digits_to_results_inside_lists(capsys):
    rs.print_r({"v": rs.NamedVector([1 / 3])}, digits=2)
    assert capsys.readouterr().out == "$v\n[1] 0.33\n\n"


def test_values_that_r_has_no_object_for_are_refused():
    with pytest.raises(TypeError, match="cannot print a set"):
        rs.print_r({1})
    with pytest.raises(ValueError, match="3 dimensions"):
        rs.print_r(np.zeros((1, 1, 1)))


def test_a_matrix_without_rows_still_omits_columns():
    assert to_text(np.zeros((0, 100_000))).endswith("-- omitted 1 column ]")


def test_a_huge_vector_shows_its_start():
    lines = to_text(np.broadcast_to(1.5, 10**10)).split("\n")
    assert lines[0] == "    [1]" + " 1.5" * 18
    assert lines[-1].endswith("-- omitted 9999900001 entries ]")
