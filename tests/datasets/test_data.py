import numpy as np
import pandas as pd
import pytest

from rstats_cluster import data
from rstats_cluster._rbase.printing.print_r import to_text
from tests.oracle.compare import assert_same
from tests.oracle.stored import stored_cases


@stored_cases("data")
def test_matches_stored_r(case, inputs):
    ours, theirs = data(case["code"]), case["value"]
    if theirs["type"] == "integer":  # R keeps UScitiesD in integers, and a Dist holds doubles
        theirs = {**theirs, "type": "double"}
    assert_same(ours, theirs)
    if case["print"]:
        assert to_text(ours).splitlines() == case["printed"]


@pytest.mark.parametrize("name", ["iris", "flower", "xclara"])
def test_automatic_row_names_are_a_default_index(name):
    frame = data(name)
    pd.testing.assert_index_equal(frame.index, pd.RangeIndex(len(frame)), exact=True)


def test_integers_with_na_stay_integers():
    assert data("animals").dtypes.astype(str).tolist() == [
        *["int64"] * 3,
        *["Int64"] * 2,
        "int64",
    ]


def test_each_call_gives_a_fresh_copy():
    frame, distances = data("USArrests"), data("eurodist")
    frame.iloc[0, 0] = distances[0] = -1
    distances.Labels[0] = "Sparta"
    assert data("USArrests").iloc[0, 0] == 13.2
    assert (data("eurodist")[0], data("eurodist").Labels[0]) == (3313, "Athens")


def test_dots_may_be_underscores():
    pd.testing.assert_frame_equal(data("votes_repub"), data("votes.repub"))


def test_unknown_name_lists_the_choices():
    with pytest.raises(ValueError, match=r"data set 'Iris' not found: .*USArrests, iris.*xclara"):
        data("Iris")
    with pytest.raises(TypeError, match="not a ndarray"):
        data(np.zeros(2))
