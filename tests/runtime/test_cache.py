"""The kernel cache gives right answers whatever has happened to it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import rstats_cluster as rs

SCRIPT = """
import sys, rstats_cluster as rs
from numba.core import event
with event.install_recorder("numba:compile") as compiled:
    distance = rs.dist([[0, 0], [3, 4]], sys.argv[1])[0]
print(distance, "compiled" if compiled.buffer else "loaded")
"""


def start(cache, method="euclidean", cwd=Path(rs.__file__).parents[1]):
    env = os.environ | {"NUMBA_CACHE_DIR": str(cache), "PYTHONDONTWRITEBYTECODE": "1"}
    command = [sys.executable, "-W", "error", "-c", SCRIPT, method]
    return subprocess.Popen(command, env=env, cwd=cwd, stdout=subprocess.PIPE, text=True)


def run(*args, **kwargs):
    return start(*args, **kwargs).communicate()[0].strip()


def test_concurrent_first_runs_do_not_cross(tmp_path):
    racing = [start(tmp_path, method) for method in ("euclidean", "manhattan", "euclidean")]
    assert [process.communicate()[0][:3] for process in racing] == ["5.0", "7.0", "5.0"]
    assert [run(tmp_path), run(tmp_path, "manhattan")] == ["5.0 loaded", "7.0 loaded"]


@pytest.mark.parametrize(
    "damage",
    [lambda data: data[:100], lambda data: data[:999] + bytes([data[999] ^ 1]) + data[1000:]],
)
def test_damaged_entries_are_replaced(tmp_path, damage):
    run(tmp_path)
    for entry in tmp_path.glob("*/*"):
        entry.write_bytes(damage(entry.read_bytes()))
    assert [run(tmp_path), run(tmp_path)] == ["5.0 compiled", "5.0 loaded"]


def test_nothing_needs_to_be_writable(tmp_path):
    package = shutil.copytree(Path(rs.__file__).parent, tmp_path / "rstats_cluster")
    (tmp_path / "file").touch()  # not even root can make a folder inside this
    before = sorted(package.rglob("*"))
    assert run(tmp_path / "file" / "cache", cwd=tmp_path) == "5.0 compiled"
    assert sorted(package.rglob("*")) == before


def test_editing_a_helper_in_another_file_recompiles(tmp_path):
    package = shutil.copytree(Path(rs.__file__).parent, tmp_path / "rstats_cluster")
    assert run(tmp_path / "cache", "manhattan", tmp_path) == "7.0 compiled"
    metrics = package / "distance" / "metrics.py"
    source = metrics.read_text("utf-8")
    metrics.write_text(source.replace("return total + value", "return total - value"), "utf-8")
    assert run(tmp_path / "cache", "manhattan", tmp_path) == "-7.0 compiled"


def test_import_loads_nothing_optional():
    heavy = {"matplotlib", "sklearn", "rdata", "dask", "scipy.stats", "scipy.spatial", "tqdm"}
    code = "import sys, rstats_cluster; print(*sys.modules)"
    assert not heavy & set(subprocess.check_output([sys.executable, "-c", code], text=True).split())


def test_an_upgrade_under_a_running_process_leaves_no_stale_code(tmp_path):
    shutil.copytree(Path(rs.__file__).parent, tmp_path / "rstats_cluster")
    upgrade_then_compile = """
import pathlib
from rstats_cluster import dist
metrics = pathlib.Path("rstats_cluster/distance/metrics.py")
source = metrics.read_text("utf-8")
metrics.write_text(source.replace("return total + value", "return total - value"), "utf-8")
assert dist([[0, 0], [3, 4]], "manhattan")[0] == 7
"""
    env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache"), "PYTHONDONTWRITEBYTECODE": "1"}
    subprocess.run([sys.executable, "-c", upgrade_then_compile], env=env, cwd=tmp_path, check=True)
    assert run(tmp_path / "cache", "manhattan", tmp_path) == "-7.0 compiled"


def test_bounds_checks_have_entries_of_their_own(tmp_path):
    (tmp_path / "overrun.py").write_text("""
import numpy as np
from rstats_cluster._runtime.kernel import kernel
from rstats_cluster._runtime.lanes import lane, load

for function in (lambda x: x[4], lambda x, at=1: lane(load(x, at, 4), 3)):
    try:
        print(kernel(function)(np.arange(8.0)[:4]))
    except IndexError:
        print("caught")
""")
    env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    for checked, expected in (("0", "4.0\n4.0\n"), ("1", "caught\ncaught\n")):
        command = [sys.executable, tmp_path / "overrun.py"]
        printed = subprocess.check_output(command, env=env | {"NUMBA_BOUNDSCHECK": checked})
        assert printed.decode().splitlines() == expected.splitlines()


def test_running_without_compiling_is_refused():
    command = [sys.executable, "-c", "import rstats_cluster as rs; rs.dist([1, 2])"]
    done = subprocess.run(command, env=os.environ | {"NUMBA_DISABLE_JIT": "1"}, capture_output=True)
    assert b"ImportError: rstats_cluster cannot run with NUMBA_DISABLE_JIT" in done.stderr
