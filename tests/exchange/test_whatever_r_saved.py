"""Workspaces, dates, tables, arrays, sparse matrices and code, as `generate_rds.R` saved them."""

import datetime
import io
import json
import pickle

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from scipy import sparse

import rstats_cluster as rs
from tests.exchange.objects import FILES, RESULTS, X, stored

ZURICH = pd.to_datetime(["2020-03-29 00:30:00.1", None, "2020-07-01 12:00:00.1"]).tz_localize(
    "Europe/Zurich"
)
COUNTS = [[1.5, 0, 0, 0], [0, 0, 0, 3], [np.nan, 0, 0, 0]]


@pytest.fixture(scope="module")
def anything():
    return stored("anything")


@pytest.fixture(scope="module")
def converted():
    return stored("converted")


@pytest.fixture
def there_and_back(tmp_path):
    def cross(x):
        rs.write_rds(x, tmp_path / "x.rds")
        return rs.read_rds(tmp_path / "x.rds")

    return cross


@pytest.mark.parametrize("name", ["workspace", "workspace_ascii", "workspace_2"])
def test_a_workspace_with_a_date_column(name):
    saved = rs.read_rda(FILES / f"{name}.rda")
    assert list(saved) == ["tree", "visits"]
    assert rs.all_equal(saved["tree"], RESULTS["hclust"](), 1e-15 * (name == "workspace_ascii"))
    assert saved["visits"]["day"].tolist() == [pd.Timestamp(2020, 1, 1), pd.Timestamp(2021, 6, 30)]


def test_an_unreadable_object_does_not_cost_the_others():
    with pytest.warns(rs.RWarning) as warned:
        saved = rs.read_rda(FILES / "workspace_mixed.rda")
    assert list(saved) == ["tree", "visits"]
    causes = {"garbled": "not valid utf-8", "nest": "too deeply", "short": "3 objects make 3 pairs"}
    for (name, cause), warning in zip(causes.items(), warned, strict=True):
        assert f"'{name}' is left out" in str(warning.message)
        assert cause in str(warning.message)


def test_each_reader_points_to_the_other():
    with pytest.raises(ValueError, match="open it with read_rds"):
        rs.read_rda(FILES / "fit.rds")
    with pytest.raises(ValueError, match="open it with read_rda"):
        rs.read_rds(FILES / "workspace.rda")


def test_dates_and_times(anything, converted):
    assert anything["day"].strftime("%Y-%m-%d").tolist()[::2] == ["2020-01-01", "1066-10-14"]
    assert anything["day"].isna().tolist() == [False, True, False]
    assert anything["one_day"] == anything["named_days"]["a"] == pd.Timestamp(2020, 1, 1)
    for times in anything["time"], converted["fields"]:
        assert times.round("us").tolist() == ZURICH.tolist()
        assert str(times.tz) == "Europe/Zurich"
    assert anything["duration"].tolist() == [pd.Timedelta(seconds=1.5), pd.NaT]
    assert converted["hours"] == pd.Timedelta(minutes=90)
    assert converted["local_time"] == pd.Timestamp(1970, 1, 2, tzinfo=datetime.UTC)
    assert converted["integer_day"] == pd.Timestamp(1970, 1, 2)


@pytest.mark.parametrize(
    "given",
    [
        [datetime.date(2020, 1, 1), None],
        np.array(["2020-01-01", "NaT"], "M8[D]"),
        pd.to_datetime(["2020-01-01", None]).as_unit("ns"),
        pd.array([datetime.date(2020, 1, 1), None], "date32[pyarrow]"),
    ],
)
def test_dates_as_users_hold_them(there_and_back, given):
    assert there_and_back(given).tolist() == [pd.Timestamp(2020, 1, 1), pd.NaT]


def test_a_time_without_a_zone_is_in_utc(there_and_back):
    assert there_and_back(datetime.datetime(2020, 1, 1, 5)) == pd.Timestamp("2020-01-01 05:00Z")


def test_tables_and_arrays(anything):
    assert anything["table_1"].to_dict() == dict.fromkeys(["setosa", "versicolor", "virginica"], 50)
    assert anything["table_2"].loc["8"].tolist() == anything["xtabs"].loc["8"].tolist() == [12, 2]
    assert anything["table_3"]["Black", "Brown", "Female"] == 36
    assert anything["tapply"]["setosa"] == 5.006
    assert anything["cube"].to_pandas()["q", 3, "v"] == anything["cube"][1, 2, 1] == 12
    assert anything["iris3"].dimnames[2].tolist() == ["Setosa", "Versicolor", "Virginica"]


def test_sparse_matrices(anything, converted, there_and_back):
    expected = {
        "symmetric": [[0, 1, 0], [1, 0, 2], [0, 2, 0]],
        "unit_triangle": [[1, 5], [0, 1]],
        "diagonal": np.eye(2),
        "pattern": [[False, True], [True, False]],
        "triplets": COUNTS,
        "by_row": COUNTS,
    }
    for name, cells in expected.items():
        np.testing.assert_array_equal(converted[name].toarray(), cells, name)
    assert anything["sparse_named"].dimnames[0].tolist() == ["a", "b", "c"]
    for kind in sparse.csr_matrix, sparse.coo_array, sparse.lil_array:
        assert rs.all_equal(there_and_back(kind(np.array(COUNTS))), anything["sparse"], 0)
    assert not rs.all_equal(anything["sparse"], 2 * anything["sparse"])


def test_code_opens_and_nothing_runs(anything):
    assert repr(anything["never_run"]) == repr(anything["compiled"]) == "<R closure>"
    assert rs.all_equal(anything["spliced"], rs.pam(X, 3), 0)
    assert anything["model"].attrs == {"class": "lm"}
    assert anything["model"]["df.residual"] == 30


def test_other_shapes_of_data(anything, converted):
    assert (anything["raw"], anything["complex"][0]) == (b"\0\xff", 1j)
    assert anything["half_named"] == (1, 2, 3)
    assert anything["list_column"]["b"][1] == "x"
    assert converted["matrix_column"].to_dict("list") == {"a": [1, 2], "m.p": [3, 4], "m.q": [5, 6]}
    assert type(anything["extended"]) is type(anything["factor_clusters"]) is rs.Kmeans


def test_labels_follow_the_scipen_they_were_made_under(converted):
    assert converted["scipen"][0]["saved"][0] == "100000"
    for case in converted["scipen"]:
        assert case["saved"].tolist() == case["expected"].tolist()


def test_a_deep_dendrogram(there_and_back):
    ours = rs.as_dendrogram(rs.hclust(rs.dist(np.arange(1, 1201).cumsum()), "single"))
    assert rs.all_equal(stored("deep"), ours, 0)
    assert rs.all_equal(there_and_back(ours), ours, 0)


def test_everything_pickles_and_crosses_again(anything, there_and_back):
    assert rs.all_equal(anything, there_and_back(pickle.loads(pickle.dumps(anything))), 0)


def frames_in(x):
    if isinstance(x, pd.DataFrame):
        yield x
    elif isinstance(x, dict | rs.RList | tuple | list):
        for item in x if isinstance(x, tuple | list) else map(x.get, x):
            yield from frames_in(item)


def test_every_frame_goes_to_parquet(anything):
    saved = [stored(name) for name in ("data", "results", "samples/Mclust", "samples/princomp")]
    frames = list(frames_in([*saved, {**anything, "list_column": None}]))
    assert len(frames) > 40
    for frame in frames:
        json.dumps(frame.attrs)
        if frame.columns.is_unique and frame.shape[1]:
            back = pd.read_parquet(io.BytesIO(pd.concat([frame, frame]).to_parquet()))
            assert back.shape == (2 * len(frame), frame.shape[1])


def test_tables_of_other_libraries(there_and_back):
    frame = X.reset_index(drop=True)
    for table in pa.Table.from_pandas(frame), pl.from_pandas(frame):
        assert rs.all_equal(table, frame, 0)
        pd.testing.assert_frame_equal(there_and_back(table), frame)


def test_our_matrices_have_the_names_that_r_gives_them(there_and_back):
    frame = X.reset_index(drop=True)
    square = there_and_back(rs.as_matrix(rs.dist(frame)))
    assert square.attrs["class"] == "matrix"
    assert square.index.tolist() == square.columns.tolist() == [str(i) for i in range(1, 13)]
    fit = rs.kmeans(frame, frame.iloc[:2])
    assert there_and_back(rs.fitted(fit)).index.tolist() == list(map(str, fit.cluster))


def test_pickles_name_only_public_classes(anything):
    stored_bytes = pickle.dumps([anything, stored("results"), rs.all_equal(1, 2)])
    assert b"rstats_cluster." not in stored_bytes


def test_what_our_classes_cannot_hold_opens_as_plain_data():
    with pytest.warns(rs.RWarning) as warned:
        saved = stored("beyond_ours")
    for cause, warning in zip(
        ["one layer", "a mine is read", "NA is a level"], warned, strict=True
    ):
        assert cause in str(warning.message)
    assert (len(saved["layers"]["codes"]), saved["layers"].attrs) == (2, {"class": "kohonen"})
    assert saved["extended"] == {"size": 1}
    assert saved["na_level"].codes.tolist() == [1, -1, 0]


def test_a_logical_na_may_stand_for_a_number():
    assert np.isnan(stored("no_rows").n_obs)


@pytest.mark.parametrize("compress", [True, False])
def test_long_columns_of_text_are_read_a_buffer_at_a_time(tmp_path, compress):
    kinds = ["", None, "plain", "a\tb\n", "中文", "é" * 200, "x" * 9, "y" * 2313, "NA"]
    texts = [kinds[i] for i in np.random.default_rng(1).integers(len(kinds), size=3000)]
    frame = pd.DataFrame({"a": [*texts, "z" * 200_000], "b": ["last", *texts], "c": 9})
    rs.write_rds(frame, tmp_path / "text.rds", compress=compress)
    assert rs.read_rds(tmp_path / "text.rds").equals(frame)
