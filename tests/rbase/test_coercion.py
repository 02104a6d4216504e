"""Data as users really hold it gives the same results as clean data."""

import copy
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
import scipy.sparse

import rstats_cluster as rs

CLEAN = np.random.default_rng(0).integers(0, 100, (40, 3)).astype(float)


def _read_only(x):
    x = x.copy()
    x.flags.writeable = False
    return x


def _unaligned(x):
    return np.frombuffer(b"\0" + x.tobytes(), offset=1).reshape(x.shape)


FORMS = {
    "list": np.ndarray.tolist,
    "tuples": lambda x: tuple(map(tuple, x)),
    "dict": lambda x: dict(zip("abc", x.T, strict=True)),
    **{name: lambda x, name=name: x.astype(name) for name in ["u1", "i2", "f2", ">f8", "g", "O"]},
    "fortran": np.asfortranarray,
    "strided": lambda x: np.repeat(x, 2, axis=1)[:, ::2],
    "reversed": lambda x: x[::-1].copy()[::-1],
    "read-only": _read_only,
    "unaligned": _unaligned,
    "masked": np.ma.array,
    "records": lambda x: np.rec.fromarrays(x.T),
    "frame": pd.DataFrame,
    "nullable": lambda x: pd.DataFrame(x).astype({0: "Int8", 1: "Float64"}),
    "object": lambda x: pd.DataFrame(x).astype(object),
    "decimal": lambda x: pd.DataFrame(x).map(Decimal),
    "sparse columns": lambda x: pd.DataFrame(x).astype(pd.SparseDtype(float, 0)),
    "duplicate labels": lambda x: pd.DataFrame(x, ["a"] * len(x), ["b"] * 3),
    "levels": lambda x: pd.DataFrame(
        x,
        pd.MultiIndex.from_product([range(20), list("uv")]),
        pd.MultiIndex.from_product([["a"], list("xyz")]),
    ),
    "dates": lambda x: pd.DataFrame(x, pd.date_range("2020-01-01", periods=len(x), tz="UTC")),
}
TEXT_FORMS = {
    "strings": lambda x: x.astype(str),
    "string column": lambda x: pd.DataFrame(x).astype({1: "string"}),
    "categorical": lambda x: pd.DataFrame(x).astype({1: "category"}),
}
FUNCTIONS = {
    "dist": rs.dist,
    "cutree": lambda x: rs.cutree(rs.hclust(rs.dist(x)), [2, 3]),
    "kmeans": lambda x: rs.kmeans(x, CLEAN[:3]).centers,
    "as_matrix": rs.as_matrix,
}


@pytest.mark.parametrize("form", FORMS | TEXT_FORMS)
@pytest.mark.parametrize("function", FUNCTIONS)
def test_every_form_gives_the_same_result(function, form):
    x = (FORMS | TEXT_FORMS)[form](CLEAN)
    before = copy.deepcopy(x)
    result = FUNCTIONS[function](x)
    np.testing.assert_array_equal(result, FUNCTIONS[function](CLEAN))
    assert repr(result)
    assert (
        pd.DataFrame(np.array(x) if isinstance(x, np.ndarray) else x).to_csv()
        == pd.DataFrame(np.array(before) if isinstance(x, np.ndarray) else before).to_csv()
    )


@pytest.mark.parametrize(
    "x",
    [
        [[1, None], [4, 5], [0, 1]],
        [[1, pd.NA], [4, 5], [0, 1]],
        np.ma.masked_equal([[1, 9], [4, 5], [0, 1]], 9),
        list(np.ma.masked_equal([[1, 9], [4, 5], [0, 1]], 9)),
        pd.DataFrame([[1, None], [4, 5], [0, 1]], dtype="Int64"),
        pd.DataFrame([[1, None], [4, 5], [0, 1]], dtype="category"),
        [["1", "NA"], ["4", "5"], ["0", "1"]],
    ],
)
def test_every_kind_of_missing_value_is_na(x):
    np.testing.assert_array_equal(rs.dist(x, "manhattan"), [6, 2, 8])


@pytest.mark.parametrize("form", ["duplicate labels", "levels", "dates"])
def test_results_keep_the_callers_labels(form):
    x = FORMS[form](CLEAN)
    d = rs.dist(x)
    assert rs.as_matrix(d).index.equals(x.index)
    assert rs.cutree(rs.hclust(d), 2).to_pandas().index.equals(x.index)
    assert rs.cutree(rs.hclust(d), [2, 3]).index.equals(x.index)
    assert rs.kmeans(x, 2).centers.columns.equals(x.columns)


def test_only_a_default_index_means_no_labels():
    x = pd.DataFrame(CLEAN)
    assert rs.dist(x).Labels is None
    assert list(rs.dist(x.iloc[5:8]).Labels) == [5, 6, 7]
    assert list(rs.dist(x[0].iloc[[2, 0]]).Labels) == [2, 0]


@pytest.mark.parametrize(
    ("x", "message"),
    [
        (None, "not NoneType"),
        ([[1, 2], [3]], "differ in length"),
        (np.zeros((2, 2, 2)), "3-dimensional"),
        ([1j, 2], "column 1 holds complex"),
        (iter([1, 2]), "not list_iterator"),
    ],
)
def test_unusable_input_is_refused(x, message):
    with pytest.raises((TypeError, ValueError), match=message):
        rs.dist(x)


def test_a_sparse_matrix_is_made_dense_if_it_fits():
    assert rs.as_matrix(scipy.sparse.csr_array(np.eye(2))).tolist() == [[1, 0], [0, 1]]
    with pytest.raises(MemoryError, match="dense form of a sparse matrix"):
        rs.as_matrix(scipy.sparse.coo_array((10**7, 10**7)))
