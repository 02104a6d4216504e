"""On a real cluster of processes, which is bound to loopback."""

import os

import dask.array as da
import dask.dataframe as dd
import numpy as np
import psutil
import pytest
from dask.distributed import Client, LocalCluster

import rstats_cluster as rs
from tests.distributed.forms import (
    assert_same_clara,
    assert_same_kmeans,
    blobs,
    frame,
    observed,
)

WORKERS, MEMORY_LIMIT = 2, 600e6


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with (
        LocalCluster(
            n_workers=WORKERS,
            threads_per_worker=1,
            processes=True,
            memory_limit=MEMORY_LIMIT,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
            local_directory=tmp_path_factory.mktemp("workers"),
        ) as cluster,
        Client(cluster) as client,
    ):
        yield client


def process_ids(client):
    client.wait_for_workers(WORKERS, timeout=60)
    return set(client.run(os.getpid).values())


def test_parquet_data_larger_than_the_memory_of_all_workers(client, tmp_path):
    # Links to two files make the data quick to write, and the local result a fair judge.
    rows, copies = 80_000, 32
    table = frame(blobs(2 * rows, 32))
    for half in (0, 1):
        first = tmp_path / f"00-{half}.parquet"
        table[half * rows : (half + 1) * rows].reset_index(drop=True).to_parquet(
            first, compression=None, use_dictionary=False
        )
        for copy in range(1, copies):
            os.link(first, tmp_path / f"{copy:02}-{half}.parquet")
    assert sum(file.stat().st_size for file in tmp_path.iterdir()) > WORKERS * MEMORY_LIMIT
    x, workers = dd.read_parquet(tmp_path), process_ids(client)
    centers = np.outer([0, 4, 8, 12], np.ones(32))

    fit, local = (rs.kmeans(each, centers, algorithm="Lloyd") for each in (x, table))
    assert fit.iter == local.iter
    assert np.array_equal(fit.size, copies * local.size)
    np.testing.assert_allclose(fit.centers, local.centers, rtol=1e-12, atol=1e-13)
    np.testing.assert_allclose(fit.withinss, copies * local.withinss, rtol=1e-12)

    fit = rs.clara(x, 4, samples=1)
    assert np.array_equal(fit.medoids, table.iloc[(fit.i_med - 1) % len(table)])
    labels = rs.predict(fit, table)
    assert np.array_equal(fit.clusinfo["size"], copies * np.bincount(labels)[1:])
    assert np.array_equal(fit.clustering.partitions[-1].compute(), labels[rows:])
    assert process_ids(client) == workers  # none was restarted for using too much memory


def killing_once(x, directory, read):
    """Return the same array, but the worker that makes the given read of a block dies."""

    def count_reads(block):
        for number in range(1, read + 1):
            try:
                (directory / str(number)).touch(exist_ok=False)
            except FileExistsError:
                continue
            if number == read:
                psutil.Process().kill()
            break
        return block

    return x.map_blocks(count_reads, meta=x._meta)


def test_kmeans_outlives_a_killed_worker(client, tmp_path):
    x, options = blobs(2000).round(), {"nstart": 3, "iter_max": 6, "algorithm": "Lloyd"}
    lazy, workers = da.from_array(x, (500, -1)), process_ids(client)
    fit, effects = observed(rs.kmeans, killing_once(lazy, tmp_path, 19), 6, **options)
    assert len(process_ids(client) - workers) == 1
    local, local_effects = observed(rs.kmeans, x, 6, **options)
    assert_same_kmeans(fit, local)
    assert effects == local_effects
    undisturbed = observed(rs.kmeans, lazy, 6, **options)[0]
    assert fit.centers.equals(undisturbed.centers)
    assert np.array_equal(fit.withinss, undisturbed.withinss)


def test_clara_outlives_a_killed_worker(client, tmp_path):
    x, workers = blobs(2000), process_ids(client)
    fit = rs.clara(killing_once(da.from_array(x, (500, -1)), tmp_path, 11), 4, samples=2)
    assert len(process_ids(client) - workers) == 1
    assert_same_clara(fit, rs.clara(x, 4, samples=2))
