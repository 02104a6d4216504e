import pickle

import dask
import dask.array as da
import numpy as np
import pandas as pd
import pytest

import rstats_cluster as rs
from tests.distributed.forms import (
    FORMS,
    assert_same_clara,
    blobs,
    frame,
    never_compute,
    observed,
    partitioned,
    tied,
)


def check(x, k, **options):
    lazy, effects = observed(rs.clara, x, k, **options)
    local, local_effects = observed(rs.clara, x.compute(), k, **options)
    assert effects == local_effects
    assert_same_clara(lazy, local)
    return lazy, local, effects[0]


def with_gaps(x, share):
    missing = np.random.default_rng(2).random(x.shape) < share
    missing[missing.all(axis=1), 0] = False
    return np.where(missing, np.nan, x)


@pytest.mark.parametrize("form", FORMS)
def test_any_form_gives_the_local_bits(form):
    check(FORMS[form](blobs()), 4, samples=2, rngR=True)


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "jaccard"])
@pytest.mark.parametrize("missing", [0, 0.01])
def test_metrics_on_tied_rows(metric, missing):
    check(FORMS["array"](with_gaps(tied(), missing)), 5, metric=metric, pamLike=True)


def test_the_notice_of_rows_that_r_labels_by_another_metric():
    x = np.column_stack([tied(), 1 + tied()[::-1]])
    assert "which moves" in check(FORMS["array"](x), 3, metric="jaccard")[2][0]


@pytest.mark.parametrize("form", ["empty blocks", "unknown sizes", "empty partitions"])
def test_equal_medoids_keep_themselves(form):
    fit = check(FORMS[form](tied()[:, :1].repeat(3, axis=1)), 5, samples=1)[0]
    assert fit.clusinfo["size"].min() == 1


@pytest.mark.parametrize("form", ["column chunks", "empty partitions"])
def test_standardising(form):
    x = with_gaps(np.column_stack([blobs() * [1, 50, 1e-3], np.full(300, 0.1)]), 0.01)
    lazy, local, _ = check(FORMS[form](x), 4, stand=True, correct_d=True)
    np.testing.assert_allclose(np.asarray(lazy.data.compute()), local.data, rtol=1e-12)
    copied = pickle.loads(pickle.dumps(lazy)) if form == "column chunks" else lazy
    assert np.array_equal(rs.predict(copied, x), rs.predict(local, x))


def test_text_and_categories_get_the_same_numbers_in_every_partition():
    table = frame(tied()).astype(int)
    table["text"] = ["10.5"] * 150 + ["9", "2e1"] * 75
    table["grade"] = pd.Categorical(["low", "high"] * 150, ["low", "unused", "high"])
    table["flag"] = table.v0 > 0
    check(partitioned(table, 0, 150), 3)
    with pytest.raises(TypeError, match=r"4 \('text'\) holds text"):
        rs.clara(partitioned(table.assign(text="z"), 0, 150), 3)


def test_options_that_drop_components():
    x = FORMS["frame"](blobs())
    check(x, 1, medoids_x=False)
    labels = rs.clara(x, 3, cluster_only=True)
    assert np.array_equal(labels.compute(), rs.clara(blobs(), 3, cluster_only=True))


@pytest.mark.parametrize("form", ["unknown sizes", "repeated labels"])
def test_the_result_stays_lazy(form):
    lazy, local, _ = check(FORMS[form](blobs()), 3, samples=1)
    with dask.config.set(scheduler=never_compute):
        for text, expected in [(lazy, local), (rs.summary(lazy), rs.summary(local))]:
            lines = [line for line in repr(text).splitlines() if "<lazy Dask" not in line]
            assert set(lines) < set(repr(expected).splitlines())
        assert np.array_equal(rs.silhouette(lazy), rs.silhouette(local))
        with pytest.raises(TypeError, match=r"\.compute\(\)"):
            rs.silhouette(lazy, full=True)


@pytest.mark.filterwarnings("ignore:Distance computations")
@pytest.mark.parametrize(
    ("cells", "value", "message"),
    [
        (np.s_[250, 1], -np.inf, "row 251, column 2 is infinite"),
        (np.s_[250], np.nan, "Observation 251 has"),
        (
            np.s_[::20],
            np.nan,
            r"15 observations \(1,21,41,61,81,101,121,141,161,181,201,221 \.\.\.",
        ),
    ],
)
def test_bad_rows_are_counted_from_the_start_of_the_data(cells, value, message):
    x = blobs()
    x[cells] = value
    with pytest.raises(ValueError, match=message):
        rs.clara(FORMS["array"](x), 2)


@pytest.mark.parametrize("stand", [False, True])
@pytest.mark.parametrize(("shape", "message"), [((0, 2), "n = 0"), ((5, 0), "no columns")])
def test_no_data(shape, message, stand):
    with pytest.raises(ValueError, match=message):
        rs.clara(da.ones(shape), 2, stand=stand)
