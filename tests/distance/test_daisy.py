import copy
import decimal
import pickle
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

import rstats_cluster as rs
from tests.oracle.replay import assert_replays
from tests.oracle.stored import stored_cases


@stored_cases("daisy")
def test_matches_stored_r(case, inputs):
    assert_replays(case, inputs)


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        ([1, None, 5], pd.Categorical(list("uvu")), [1, 0.5, 1]),
        ([1, 2, 5], [10, 30, 20], [0.625, 0.75, 0.625]),
        (
            pd.Categorical(["lo", "mid", "hi"], ["lo", "mid", "hi"], ordered=True),
            [1, 2, 3],
            [0.5, 1, 0.5],
        ),
        ([1, 2, 5], list("uvu"), [0.625, 0.5, 0.875]),
    ],
    ids=["NA", "integers", "ordered", "text"],
)
def test_reported_gower_cases(a, b, expected):
    assert_array_equal(rs.daisy(pd.DataFrame({"a": a, "b": b}), "gower"), expected)


CLEAN = pd.DataFrame(
    {
        "number": [1, np.nan, 5, 8],
        "text": pd.Categorical(["u", "v", None, "u"]),
        "flag": pd.array([True, False, False, None]),
    }
)


@pytest.mark.parametrize(
    ("name", "column"),
    [
        ("number", pd.array([1, None, 5, 8], "Int8")),
        ("number", pd.array([1, None, 5, 8], "Float32")),
        ("number", pd.array([1, np.nan, 5, 8], "Sparse[float]")),
        ("number", np.array([1, np.nan, 5, 8], ">f2")),
        ("number", np.array([1, pd.NA, 5.0, decimal.Decimal(8)], object)),
        ("number", np.array([True, None, 5, 8], object)),
        ("text", pd.array(["u", "v", None, "u"], "string")),
        ("text", pd.Series(["u", "v", np.nan, "u"], dtype=object)),
        ("text", pd.Series([b"u", b"v", None, b"u"])),
        ("text", pd.Categorical([7, 3, None, 7], [9, 7, 3])),
        ("flag", np.array([True, np.False_, False, np.nan], object)),
    ],
)
def test_storage_of_a_column_does_not_matter(name, column):
    d = rs.daisy(CLEAN.assign(**{name: column}), warnType=False)
    assert_array_equal(d, rs.daisy(CLEAN, warnType=False))
    assert list(d.Types) == ["I", "N", "A"]


@pytest.mark.parametrize(
    "convert",
    [
        lambda x: x.to_dict("list"),
        lambda x: x.to_numpy(),
        lambda x: x.to_numpy().tolist(),
        lambda x: x.to_records(index=False),
        lambda x: x.set_axis(["a", "a", "a"], axis=1).set_axis([1, 1, 0, 0]),
    ],
)
def test_container_of_mixed_data_does_not_matter(convert):
    assert_array_equal(rs.daisy(convert(CLEAN), warnType=False), rs.daisy(CLEAN, warnType=False))


@pytest.mark.parametrize("metric", ["euclidean", "gower"])
@pytest.mark.parametrize(
    "convert",
    [
        np.asfortranarray,
        np.ndarray.tolist,
        pd.DataFrame,
        lambda x: x.astype(">f4"),
        lambda x: x.astype(object),
        lambda x: np.repeat(x, 2, axis=1)[:, ::2],
        lambda x: np.ma.masked_equal(np.nan_to_num(x, nan=99).astype(np.uint8), 99),
    ],
)
def test_storage_of_a_matrix_does_not_matter(convert, metric):
    x = np.array([[1, 200, 3], [4, np.nan, 9], [0, 8, 7]])
    assert_array_equal(rs.daisy(convert(x), metric, True), rs.daisy(x, metric, True))


def test_multi_level_labels():
    columns = pd.MultiIndex.from_tuples([("a", 1), ("a", 2), ("b", 1)])
    index = pd.MultiIndex.from_product([["p", "q"], [1, 2]])
    x = CLEAN.set_axis(columns, axis=1).set_axis(index)
    for name in (("b", 1), [("b", 1)], "b.1"):
        d = rs.daisy(x, type={"symm": name})
        assert_array_equal(d, rs.daisy(CLEAN, type={"symm": 3}))
        assert rs.as_matrix(d).index.equals(index)


def test_dates_must_be_ranked():
    x = pd.DataFrame({"day": pd.to_datetime(["2020-03-01", "2020-01-01", None, "2024-01-01"])})
    assert_array_equal(rs.daisy(x, type={"ordratio": 1}), [0.5, np.nan, 0.5, np.nan, 1, np.nan])
    with pytest.raises(TypeError, match=r"^invalid type Date for column numbers 1.*'day'"):
        rs.daisy(x)
    with pytest.raises(TypeError, match=r"^invalid type difftime for column numbers 1"):
        rs.daisy(x - x.min())


@pytest.mark.parametrize(
    ("x", "message"),
    [
        ({"a": [1, "?"]}, r"invalid type mixed .* \('a'\) holds int, str"),
        ({"a": [1j, 2]}, "invalid type complex"),
        ({"a": [[1], [2]]}, "holds list"),
        ([[1, 2], [3]], "rows differ in length"),
        (pd.Series([1, 2]), "not a dataframe or a numeric matrix"),
        (None, "Got NoneType"),
    ],
)
def test_unreadable_data(x, message):
    with pytest.raises((TypeError, ValueError), match=message):
        rs.daisy(x)


def test_input_is_not_modified():
    x = pd.DataFrame({"a": [1.0, 10, 1000], "b": [3.0, 1, 9]})
    before = x.copy()
    rs.daisy(x, type={"logratio": 1, "ordratio": 2})
    pd.testing.assert_frame_equal(x, before)


def test_copies_keep_everything():
    d = rs.daisy(CLEAN[["flag"]], warnType=False)
    for other in (pickle.loads(pickle.dumps(d)), copy.deepcopy(d), d * 1):
        assert (str(other), other.NA_message) == (str(d), "NA-values in the dissimilarity matrix !")


@pytest.fixture
def large():
    rng = np.random.default_rng(1)
    x = pd.DataFrame(rng.normal(size=(1500, 3))).assign(kind=rng.choice(list("abc"), 1500))
    return x.mask(rng.random(x.shape) < 0.3)


@pytest.mark.parametrize("threads", [2, 8])
def test_threads_do_not_matter(large, threads):
    earlier = rs.options(threads=1)
    try:
        alone = rs.daisy(large)
        rs.options(threads=threads)
        assert_array_equal(rs.daisy(large), alone)
    finally:
        rs.options(**earlier)


def test_memory_is_little_more_than_the_result(large):
    rs.daisy(large)
    tracemalloc.start()
    d = rs.daisy(large)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert d.nbytes < peak < d.nbytes + 12 * 8 * large.size
