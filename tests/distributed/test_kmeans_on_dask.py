import pickle

import dask
import dask.array as da
import dask.dataframe as dd
import numpy as np
import pandas as pd
import pytest

import rstats_cluster as rs
from rstats_cluster._inputs.matrices import as_numeric_matrix
from rstats_cluster.centroids.distinct import distinct_rows
from rstats_cluster.distributed.blocks import Blocks
from rstats_cluster.distributed.distinct import DistinctRows
from rstats_cluster.distributed.layout import by_rows
from tests.distributed.forms import (
    FORMS,
    assert_same_kmeans,
    blobs,
    frame,
    never_compute,
    observed,
    partitioned,
    tied,
)


def lloyd(x, centers, **options):
    return rs.kmeans(x, centers, algorithm="Lloyd", **options)


def check(x, centers, **options):
    lazy, effects = observed(lloyd, x, centers, **options)
    local, local_effects = observed(lloyd, x.compute(), centers, **options)
    assert effects == local_effects
    assert_same_kmeans(lazy, local)
    return lazy, effects[0]


@pytest.mark.parametrize("form", FORMS)
def test_any_form_gives_the_local_result(form):
    check(FORMS[form](blobs()), 4, nstart=3, iter_max=30)


@pytest.mark.parametrize("nstart", [1, 4])
@pytest.mark.parametrize("seed", range(3))
def test_a_seed_picks_the_same_rows_among_duplicates(seed, nstart):
    check(da.from_array(tied().astype(np.int8), (70, -1)), 12, nstart=nstart, seed=seed)


def test_every_distinct_row_is_found_where_it_first_appears():
    x = np.random.default_rng(0).integers(-20, 20, (9000, 2)) * np.resize([1.0, -1.0], (9000, 2))
    x[::2] *= -1  # so that zeros have both signs
    distinct = DistinctRows(Blocks(da.from_array(x, (1000, -1)), as_numeric_matrix, len))
    assert np.array_equal(distinct[np.arange(len(distinct))], distinct_rows(x))


def test_wide_rows_are_screened_without_changing_a_label():
    x = np.random.default_rng(3).integers(0, 3, (9000, 30)) + 1e6
    lazy = da.from_array(x, ((1, 8000, 999), -1))
    check(lazy, 12, nstart=2, iter_max=4)
    assert check(lazy, np.vstack([np.zeros(30), x[:11]]), iter_max=4)[0].size[0] == 0


def test_one_cluster():
    assert check(FORMS["array"](blobs()), 1, iter_max=1)[0].iter == 1


def test_running_out_of_iterations_keeps_the_last_labels():
    assert check(FORMS["frame"](blobs()), 9, iter_max=2)[1] == ["did not converge in 2 iterations"]


def test_an_empty_cluster():
    fit, warned = check(FORMS["array"](blobs()), [[0, 0, 0], [99, 99, 99], [9, 9, 9]])
    assert fit.size[1] == 0
    assert "cluster 2 is empty" in warned[0]


def test_one_block_gives_the_local_bits():
    x = blobs(90_000, 5)
    lazy, local = (observed(lloyd, each, 7)[0] for each in (da.from_array(x, -1), x))
    assert lazy.centers.equals(local.centers)
    assert np.array_equal(lazy.withinss, local.withinss)


def test_runs_repeat_exactly_under_any_scheduler():
    x, fits = da.from_array(blobs(2000), (50, -1)), []
    for settings in ({"scheduler": "sync"}, {"scheduler": "threads", "num_workers": 5}):
        with dask.config.set(settings):
            fit = observed(lloyd, x, 5, iter_max=3)[0]
        fits.append([fit.centers.to_numpy().tolist(), fit.withinss.tolist(), fit.totss])
    assert fits[0] == fits[1]


@pytest.mark.parametrize("form", ["unknown sizes", "repeated labels"])
def test_the_result_stays_lazy(form):
    x = FORMS[form](blobs())
    fit = lloyd(x, blobs()[:2], iter_max=50)
    with dask.config.set(scheduler=never_compute):
        text, fitted, classes = repr(fit), rs.fitted(fit), rs.fitted(fit, "classes")
        assert dask.is_dask_collection(rs.predict(fit))
    assert "Clustering vector:\n<lazy Dask" in text
    assert np.array_equal(fitted.compute(), fit.centers.loc[classes.compute()])
    assert len(x[fit.cluster == 2].compute()) == fit.size[1]


def test_labels_can_join_their_frame():
    x = FORMS["repeated labels"](blobs())
    fit = lloyd(x, blobs()[:2], iter_max=50)
    assert x.assign(cl=fit.cluster).compute().equals(x.compute().assign(cl=fit.cluster.compute()))


def test_the_result_pickles():
    fit = lloyd(FORMS["frame"](blobs()), blobs()[:2], iter_max=50)
    assert pickle.loads(pickle.dumps(fit)).cluster.compute().equals(fit.cluster.compute())


def test_long_columns_are_not_joined_into_one_block():
    assert by_rows(da.zeros((10**8, 8), chunks=(-1, 1))).chunksize == (2**21, 8)


@pytest.mark.parametrize("algorithm", ["Hartigan-Wong", "MacQueen"])
def test_sequential_algorithms_refuse_at_once(algorithm):
    with dask.config.set(scheduler=never_compute):  # noqa: SIM117
        with pytest.raises(ValueError, match=r'needs algorithm="Lloyd".*after each row'):
            rs.kmeans(da.ones((9, 2)), 2, algorithm=algorithm)


@pytest.mark.parametrize("bad", [np.nan, np.inf, 1e200])
@pytest.mark.parametrize("form", ["column chunks", "frame", "repeated labels"])
def test_a_bad_cell_is_named_as_it_is_locally(form, bad):
    x = blobs()
    x[250, 1] = bad
    with pytest.raises(ValueError, match="row 251") as local:
        lloyd(FORMS[form](x).compute(), 2)
    with pytest.raises(ValueError, match="row 251") as lazy:
        lloyd(FORMS[form](x), 2)
    assert str(lazy.value) == str(local.value)


@pytest.mark.parametrize(
    ("x", "centers", "message"),
    [
        (da.ones((9, 2), chunks=4), 2, "There are 1 distinct rows for 2"),
        (da.ones((9, 2), chunks=4), 10, "10 centres from 9 rows"),
        (da.ones((9, 2), chunks=4), [[1], [2]], "they have 2 and 1"),
        (da.ones((9, 2), chunks=4), da.eye(2), r"\.compute\(\)"),
        (da.ones((0, 2)), 2, "at least 1 row"),
        (partitioned(frame(blobs(0))), 2, "at least 1 row"),
        (da.ones((2, 2, 2)), 2, "3-dimensional"),
        (dask.delayed(np.eye)(3), 2, "expected a Dask array"),
        (
            dd.from_map(lambda n: pd.DataFrame(np.eye(n)), [2, 3], enforce_metadata=False),
            2,
            "differ in their number of columns",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input(x, centers, message):
    with pytest.raises((TypeError, ValueError), match=message):
        lloyd(x, centers)
