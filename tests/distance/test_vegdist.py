import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rstats_cluster as rs
from tests.apart import apart as apart
from tests.oracle.replay import assert_replays
from tests.oracle.stored import stored_cases
from tests.strategies import make, matrices

METHODS = [
    *("manhattan", "euclidean", "bray", "jaccard", "kulczynski", "canberra", "gower", "horn"),
    *("morisita", "chord", "hellinger", "chisq", "aitchison"),
]
CALL = "vegan::vegdist(x, method, binary, na.rm = TRUE, pseudocount = 1)"


@stored_cases("vegdist")
def test_matches_stored_r(case, inputs):
    assert_replays(case, inputs)


@given(
    x=matrices(rows=(2, 40), special=(np.nan, 0)),
    method=st.sampled_from(METHODS),
    binary=st.booleans(),
    signed=st.booleans(),
)
def test_matches_live_r(apart, x, method, binary, signed):
    if not signed or method == "hellinger":
        x = abs(x)
    if method == "morisita":  # R fails on NA
        x = np.nan_to_num(x[:20])
    apart.check(CALL, printed=False, x=x, method=method, binary=binary)


@pytest.mark.parametrize("method", sorted({*METHODS} - {"gower", "chisq"}))
def test_other_rows_and_missing_columns_change_nothing(method):
    x = np.floor(abs(make("blobs", 150, 40))) + 2
    d = rs.vegdist(x, method)
    assert rs.as_matrix(d).iloc[3, 140] == rs.vegdist(x[[3, 140]], method)[0]
    np.testing.assert_array_equal(rs.vegdist(np.c_[x, [np.nan] * 150], method, na_rm=True), d)


def test_tiny_data_keep_their_distances():
    with pytest.warns(rs.RWarning, match="R differs: it gives 0 .* rows 1 and 2"):
        assert rs.vegdist([1e-16, 3e-16], "manhattan")[0] == 3e-16 - 1e-16


def test_hellinger_of_opposite_signs_is_undefined():
    with pytest.warns(rs.RWarning) as caught:
        d = rs.vegdist([[-1, 3], [1, 1], [1, 1]], "hellinger")
    assert str(caught[0].message).startswith("R differs: it gives 0, not NaN")
    np.testing.assert_array_equal(d, [np.nan, np.nan, 0])


@pytest.mark.parametrize("method", ["bray", "gower"])
def test_crosses_to_r_and_back(method, apart, tmp_path):
    x = rs.data("USArrests")[:6]
    ours, theirs = str(tmp_path / "ours.rds"), str(tmp_path / "theirs.rds")
    rs.write_rds(d := rs.vegdist(x, method), ours)
    code = """d <- vegan::vegdist(x, method); saveRDS(d, theirs); back <- readRDS(ours)
        attr(back, "call") <- attr(d, "call"); stopifnot(identical(back, d))"""
    case, _ = apart.record(code, x=x, method=method, ours=ours, theirs=theirs)
    assert "error" not in case
    back = rs.read_rds(theirs)
    assert rs.all_equal(back, d, tolerance=0)
    np.testing.assert_equal(back.maxdist, d.maxdist)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda x: rs.vegdist(x, "chao"), '"chao" is not supported'),
        (lambda x: rs.vegdist(x.replace(2, np.inf)), r"finite: row 2 \('q'\), column 1 \('a'\)"),
        (lambda x: rs.vegdist(x.replace(2, np.nan)), r"row 2 \('q'\), column 1 \('a'\) is NA"),
        (lambda x: rs.vegdist(x, "aitchison"), r"column 2 \('b'\) is 0.* 'pseudocount'"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call(pd.DataFrame({"a": [1, 2], "b": [0, 3]}, ["p", "q"]))
