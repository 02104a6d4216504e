import tracemalloc
from types import SimpleNamespace

import numpy as np
import psutil
import pytest

import rstats_cluster as rs
from rstats_cluster._runtime.options import settings
from tests.strategies import make


def peak(call):
    call()  # compile
    tracemalloc.start()
    call()
    most = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return most


@pytest.mark.parametrize("function", [rs.dist, rs.daisy])
def test_distances_need_little_beyond_their_result(function):
    x = make("normal", 2000, 10)
    assert peak(lambda: function(x)) < function(x).nbytes + 10 * x.nbytes


@pytest.mark.parametrize(("overwrite", "copies"), [(False, 2), (True, 1)])
def test_hclust_needs_one_working_copy_or_none(overwrite, copies):
    x = make("normal", 2000, 2)
    used = peak(lambda: rs.hclust(rs.dist(x), "ward.D2", overwrite=overwrite))
    assert used < (copies + 0.05) * rs.dist(x).nbytes


def test_strided_distances_need_no_second_copy():
    d = np.asarray(rs.dist(make("normal", 2000, 2)))
    strided = np.column_stack([d, d])[:, 0]
    assert peak(lambda: rs.hclust(strided, "ward.D2")) < 1.05 * d.nbytes
    assert np.array_equal(rs.hclust(strided, "ward.D2").height, rs.hclust(d, "ward.D2").height)


@pytest.mark.filterwarnings("ignore::rstats_cluster.RWarning")
@pytest.mark.parametrize("algorithm", ["Hartigan-Wong", "Lloyd", "MacQueen"])
def test_kmeans_needs_a_few_times_its_input(algorithm):
    x = make("blobs", 10_000, 25)
    assert peak(lambda: rs.kmeans(x, 190, 2, 3, algorithm)) < 5 * x.nbytes


@pytest.mark.filterwarnings("ignore::rstats_cluster.RWarning")
def test_lloyd_needs_no_more_with_many_threads(monkeypatch):
    monkeypatch.setattr(settings, "threads", 64)
    x = make("normal", 600, 2000)
    assert peak(lambda: rs.kmeans(x, 300, 3, 1, "Lloyd")) < 5 * x.nbytes


def test_hclust_that_cannot_fit_gives_the_way_out(monkeypatch):
    d = rs.dist(make("normal", 5000, 1))
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=10**6))
    with pytest.raises(MemoryError, match=r"0\.1 GB for a working copy.*overwrite=True"):
        rs.hclust(d)
    assert len(rs.hclust(d, overwrite=True).order) == 5000


@pytest.mark.parametrize("method", ["within", "pairmedian"])
def test_refusal_leaves_distances_that_were_to_be_overwritten(monkeypatch, method):
    d = rs.dist(make("normal", 5000, 1))
    total = d.sum()
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=10**6))
    with pytest.raises(MemoryError):
        rs.hclust(d, method, overwrite=True)
    assert d.sum() == total
