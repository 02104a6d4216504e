"""Containers, batch jobs and Dask workers. The control groups are folders laid out as Linux's."""

import os
import subprocess
import sys

import numba
import numpy as np
import pytest

import rstats_cluster as rs
from rstats_cluster._runtime import limits
from rstats_cluster._runtime.options import settings


@pytest.fixture
def join(tmp_path, monkeypatch):
    def lay_out(memberships, files):
        for name, text in {"memberships": memberships, **files}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{text}\n")

    monkeypatch.setattr(limits, "_MEMBERSHIPS", tmp_path / "memberships")
    monkeypatch.setattr(limits, "_MOUNT", tmp_path)
    monkeypatch.setattr(numba.config, "NUMBA_DEFAULT_NUM_THREADS", 64)
    return lay_out


def version_1_quota(quota):
    return {"cpu,cpuacct/cpu.cfs_quota_us": quota, "cpu,cpuacct/cpu.cfs_period_us": 100_000}


@pytest.mark.parametrize(
    ("memberships", "files", "cores"),
    [
        ("0::/", {"cpu.max": "250000 100000"}, 3),
        ("0::/", {"cpu.max": "5000 100000"}, 1),
        ("0::/", {"cpu.max": "max 100000"}, 64),
        ("0::/", {"cpu.max": "12800000 100000"}, 64),
        ("0::/pod/app", {"pod/cpu.max": "400000 100000", "pod/app/cpu.max": "max 100000"}, 4),
        ("0::/mine", {"other/cpu.max": "100000 100000"}, 64),
        ("3:cpu,cpuacct:/docker/f00d\n2:cpuset:/", version_1_quota(200_000), 2),
        ("3:cpu,cpuacct:/", version_1_quota(-1), 64),
    ],
)
def test_cores_follow_the_quota(join, memberships, files, cores):
    join(memberships, files)
    assert limits.usable_cores() == cores


def test_a_system_without_control_groups_has_no_quota(join):
    assert limits.usable_cores() == 64


CONTAINER = (
    "0::/",
    {
        "memory.max": 10**9,
        "memory.current": 9 * 10**8,
        "memory.stat": "anon 700000000\nactive_file 50000000\ninactive_file 150000000",
    },
)
BATCH_JOB = (
    "4:memory:/job/step",
    {
        "memory/job/memory.limit_in_bytes": 10**9,
        "memory/job/memory.usage_in_bytes": 9 * 10**8,
        "memory/job/memory.stat": "inactive_file 0\ntotal_inactive_file 200000000",
        "memory/job/step/memory.limit_in_bytes": 9223372036854771712,
        "memory/job/step/memory.usage_in_bytes": 10**8,
        "memory/job/step/memory.stat": "total_inactive_file 0",
    },
)


@pytest.mark.parametrize("group", [CONTAINER, BATCH_JOB])
def test_a_job_past_the_memory_limit_is_refused(join, group):
    join(*group)
    assert limits.available_memory() == 3 * 10**8
    with pytest.raises(MemoryError, match=r"0\.4 GB for .*: 0\.3 GB is available"):
        rs.dist(np.zeros((10_000, 1)))


def test_no_memory_limit_leaves_the_machines(join):
    join("0::/", CONTAINER[1] | {"memory.max": "max"})
    assert limits.available_memory() > 3 * 10**8


@pytest.mark.parametrize(
    ("variables", "threads"),
    [
        ({"OMP_NUM_THREADS": "1"}, 1),
        ({"OMP_NUM_THREADS": "1,4"}, 1),
        ({"OMP_NUM_THREADS": "many"}, None),
        ({"OMP_NUM_THREADS": "1", "NUMBA_NUM_THREADS": "2"}, 2),
    ],
)
def test_default_threads_follow_the_environment(variables, threads):
    others = {name: value for name, value in os.environ.items() if "NUM_THREADS" not in name}
    command = [sys.executable, "-c", "import rstats_cluster as rs; print(rs.options()['threads'])"]
    printed = subprocess.check_output(command, env=others | variables, stderr=subprocess.DEVNULL)
    assert int(printed) == (threads or limits.usable_cores())


def test_a_call_uses_no_more_threads_than_cores(monkeypatch):
    monkeypatch.setattr(settings, "cores", 2)
    monkeypatch.setattr(settings, "chosen_threads", None)
    rs.options(threads=64)
    assert (settings.threads, rs.options()["threads"]) == (2, 64)


@pytest.mark.parametrize(("chosen", "threads"), [(None, 1), (3, 3)])
def test_a_dask_worker_keeps_to_its_thread_unless_told(monkeypatch, chosen, threads):
    from distributed import Client

    monkeypatch.setattr(settings, "default_threads", 8)
    monkeypatch.setattr(settings, "chosen_threads", chosen)
    with Client(processes=False, n_workers=1, dashboard_address="127.0.0.1:0") as client:
        assert client.submit(lambda: rs.options()["threads"]).result() == threads
    assert settings.threads == (chosen or 8)
