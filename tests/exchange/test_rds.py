import gzip
import os
import pickle

import numpy as np
import pandas as pd
import pytest

import rstats_cluster as rs
from rstats_cluster._rbase.missing import is_nan_proper
from rstats_cluster._runtime.options import settings
from rstats_cluster.exchange import rds
from tests.exchange.objects import FILES, RESULTS, X, stored


@pytest.fixture(scope="module")
def results():
    return stored("results")


@pytest.fixture(scope="module")
def data():
    return stored("data")


@pytest.fixture
def file(tmp_path):
    return tmp_path / "object.rds"


@pytest.mark.parametrize("name", RESULTS)
def test_results_of_r_equal_ours(results, name):
    theirs, ours = results[name], RESULTS[name]()
    assert rs.all_equal(theirs, ours, tolerance=0)
    assert type(theirs) is type(ours)
    if hasattr(ours, "r_names"):
        assert types_in(theirs) == types_in(ours)


def types_in(result):
    """Our labels also remember the index that they came from, which a file cannot."""
    types = [type(part) for key, part in result.items() if key != "call"]
    return [np.ndarray if kind is rs.RowNames else kind for kind in types]


def test_results_print_as_in_r(results, capsys):
    for name, lines in stored("printed").items():
        rs.print_r(results[name])
        assert capsys.readouterr().out.split("\n")[:-1] == list(np.atleast_1d(lines)), name


def test_results_of_r_work_as_ours_do(results):
    assert rs.all_equal(rs.cutree(results["hclust"], 3), results["cutree"], 0)
    assert rs.all_equal(rs.hclust(results["dist"], "average"), results["hclust"], 0)
    assert rs.all_equal(rs.silhouette(results["pam_tied"]), results["silhouette_pam"], 0)
    fit = results["kmeans"]
    assert rs.all_equal(fit.centers.loc[fit.cluster], rs.fitted(RESULTS["kmeans"]()), 0)
    for name in "pam", "clara", "agnes", "diana", "silhouette":
        assert rs.all_equal(rs.summary(results[name]), rs.summary(RESULTS[name]()), 0)


@pytest.mark.parametrize("source", ["results", "data"])
def test_a_round_trip_keeps_everything(file, source):
    first = stored(source)
    rs.write_rds(pickle.loads(pickle.dumps(first)), file)
    assert rs.all_equal(first, rs.read_rds(file), 0)


@pytest.mark.parametrize("name", ["bzip2", "xz", "uncompressed", "version2", "ascii"])
def test_a_mixed_frame_in_each_format(name):
    expected = pd.DataFrame(
        {
            "number": [1.5, np.nan, np.nan, -np.inf],
            "count": pd.array([1, None, 3, 4], "Int64"),
            "flag": pd.array([True, None, False, True], "boolean"),
            "text": ["é", None, "東京", ""],
            "colour": pd.Categorical(["red", None, "grün", "red"]),
            "grade": pd.Categorical(["lo", "hi", None, "lo"], ["lo", "mid", "hi"], ordered=True),
        },
        index=["a", "Zürich", "NA", "😀"],
    )
    frame = stored(name)
    pd.testing.assert_frame_equal(frame, expected)
    assert is_nan_proper(frame["number"].to_numpy()).tolist() == [False, False, True, False]


def test_the_forms_that_data_takes(data):
    assert data["scalars"][:4] == (1.0, 1, True, "a")
    assert data["countdown"].tolist() == list(range(10, 0, -1))
    assert data["deferred"].tolist() == ["100000", None, "7"]
    assert data["named"].to_pandas().to_dict() == {"a": 1, "b": 2}
    assert data["matrix_na"].tolist() == [[1, 3], [None, 4]]
    assert data["numbered_rows"].index.tolist() == [51, 3]
    assert rs.dist(data["automatic_rows"].iloc[:, :4]).Labels is None
    assert rs.dist(data["first_rows"].iloc[:, :4]).Labels.tolist() == [1, 2, 3]
    assert rs.all_equal(data["eurodist"], rs.data("eurodist"), 0)
    assert len(pd.concat([data["omitted"], data["omitted"].copy()])) == 4


def test_na_does_not_signal(data):
    assert np.isnan(data["missing"] + 1).tolist() == [True, True, False, False, False]


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (np.arange(6, dtype=">i2").reshape(2, 3)[:, ::2], np.array([[0, 2], [3, 5]])),
        (np.float32([0.5, 2]), np.array([0.5, 2])),
        (np.array([2**40, -(2**31)]), np.array([2.0**40, -(2.0**31)])),
        (np.ma.array([1.0, 2.0], mask=[True, False]), np.array([np.nan, 2])),
        (pd.array([None, 2], "Float32"), np.array([np.nan, 2])),
        ([1, 2.5, None], np.array([1, 2.5, np.nan])),
        (np.array(["a", "é"]), np.array(["a", "é"], object)),
        (range(1, 4), np.array([1, 2, 3])),
    ],
)
def test_data_as_users_hold_it(file, given, expected):
    rs.write_rds(given, file)
    np.testing.assert_array_equal(rs.read_rds(file), expected, strict=True)


@pytest.mark.parametrize("dtype", ["Int8", "UInt8", "Int16", "Int32", "UInt32", "UInt64"])
def test_na_in_every_type_of_integer(file, dtype):
    rs.write_rds(pd.DataFrame({"n": pd.array([1, None], dtype)}), file)
    assert rs.read_rds(file)["n"].tolist() == [1, pd.NA]


def test_a_frame_is_a_matrix_if_it_says_so_and_can_be_one(file):
    frame = X.copy()
    frame.attrs["class"] = "matrix"
    rs.write_rds({"numbers": frame, "mixed": frame.assign(name="a"), "plain": X}, file)
    assert [each.attrs for each in rs.read_rds(file).values()] == [{"class": "matrix"}, {}, {}]


def test_the_file_does_not_depend_on_the_threads(file, monkeypatch):
    values = np.concatenate([np.random.default_rng(0).random(600_000), np.zeros(600_000)])
    written = []
    for threads in 1, 3:
        monkeypatch.setattr(settings, "threads", threads)
        rs.write_rds(values, file)
        written.append(file.read_bytes())
    assert written[0] == written[1]
    assert len(written[0]) < 0.55 * values.nbytes
    assert np.array_equal(rs.read_rds(file), values)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("dist", "3 objects make 3 pairs, but there are 2 values"),
        ("merge", "'merge' component"),
        ("kmeans", "'size'.*is 2, but 'centers' calls for 3"),
        ("pam", "'id.med'.*must hold whole numbers in 1…12"),
        ("fork", "node 1 is a list of length 3"),
        ("workspace", r"workspace from save\(\)"),
    ],
)
def test_refuses_what_it_cannot_represent(name, message):
    with pytest.raises(ValueError, match=f"cannot read .*bad_{name}.rds.*{message}"):
        stored(f"bad_{name}")


@pytest.mark.parametrize("name", ["fit", "uncompressed", "xz", "bzip2", "ascii"])
def test_a_file_cut_anywhere_is_refused(file, name):
    whole = (FILES / f"{name}.rds").read_bytes()
    for length in range(6, len(whole) - 4, 7):
        file.write_bytes(whole[:length])
        with pytest.raises(ValueError, match="truncated"):
            rs.read_rds(file)


@pytest.mark.parametrize(
    "content", [b"", b"a,b\n1,2\n", gzip.compress(b"a,b\n", mtime=0), pickle.dumps(1)]
)
def test_a_foreign_file_is_refused(file, content):
    file.write_bytes(content)
    with pytest.raises(ValueError, match="not an RDS file"):
        rs.read_rds(file)


def test_a_wrong_checksum_is_refused(file):
    content = bytearray((FILES / "fit.rds").read_bytes())
    content[-6] ^= 1
    file.write_bytes(content)
    with pytest.raises(ValueError, match="damaged"):
        rs.read_rds(file)


def _deep_dendrogram():
    steps = np.arange(1, 5002)
    merge = np.column_stack([-steps - 1, np.r_[-1, steps[:-1]]])
    order = np.r_[steps[::-1] + 1, 1]
    return rs.as_dendrogram(rs.Hclust(merge=merge, height=steps + 0.0, order=order, labels=None))


def _shortened_tree():
    tree = RESULTS["hclust"]()
    tree.height = tree.height[:-1]
    return tree


@pytest.mark.parametrize(
    ("make", "error", "message"),
    [
        (object, TypeError, "no counterpart of object"),
        (lambda: [1, "a"], TypeError, "int and str"),
        (lambda: pd.DataFrame({"t": pd.period_range("2020", periods=1)}), TypeError, "column 't'"),
        (lambda: X.iloc[[0, 0]], ValueError, "duplicate 'row.names'"),
        (lambda: np.array([2**60]), ValueError, "cannot hold 1152921504606846976 exactly"),
        (lambda: ["a\0b"], ValueError, "embedded nul"),
        (_shortened_tree, ValueError, "'height'.*is 10, but 'merge' calls for 11"),
        (_deep_dendrogram, ValueError, "save the hclust"),
    ],
)
def test_a_refused_write_leaves_the_old_file(file, make, error, message):
    file.write_bytes(b"old")
    with pytest.raises(error, match=message):
        rs.write_rds(make(), file)
    assert file.read_bytes() == b"old"
    assert list(file.parent.iterdir()) == [file]


@pytest.mark.parametrize("failure", [OSError, KeyboardInterrupt])
def test_a_write_that_stops_midway_leaves_the_old_file(file, monkeypatch, failure):
    def dump(value, stream):
        stream.write(b"X\n")
        raise failure

    file.write_bytes(b"old")
    monkeypatch.setattr(rds, "dump", dump)
    with pytest.raises(failure):
        rs.write_rds(1, file, compress=False)
    assert file.read_bytes() == b"old"
    assert list(file.parent.iterdir()) == [file]


@pytest.mark.skipif(os.name != "posix", reason="needs links and permission bits")
def test_writing_keeps_links_and_permissions(file):
    file.touch(0o600)
    link = file.with_name("link.rds")
    link.symlink_to(file)
    rs.write_rds(1, link)
    assert (link.is_symlink(), rs.read_rds(file), file.stat().st_mode & 0o777) == (True, 1, 0o600)


def test_bad_arguments(file):
    with pytest.raises(FileNotFoundError):
        rs.read_rds(file)
    with pytest.raises(FileNotFoundError, match="directory does not exist"):
        rs.write_rds(1, file / "deeper.rds")
    with pytest.raises(PermissionError, match="not a file"):
        rs.write_rds(1, file.parent)
    with pytest.raises(TypeError, match="expected a path, not DataFrame"):
        rs.write_rds(file, X)
    with pytest.raises(ValueError, match="invalid 'compress'"):
        rs.write_rds(1, file, compress="zip")
