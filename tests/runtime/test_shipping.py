"""Kernels in wheels: all of them are listed, and they load only where they can run."""

import ast
import re
import runpy
import shutil

import pytest

from rstats_cluster._runtime.cache import USER_FOLDER, folder_name, read_entry
from rstats_cluster._runtime.cpus import AVX2, AVX512, HOST, LEVELS, usable_levels
from rstats_cluster._runtime.machine_code import Cpu
from rstats_cluster._runtime.shipping import ship
from tests.kernel_list import PACKAGE, definitions, unreached
from tests.oracle.stored import ROOT
from tests.runtime.test_cache import run

with_avx2 = pytest.mark.skipif(AVX2 not in usable_levels(HOST), reason="needs AVX2")


def test_everyday_calls_run(called_kernels):
    """This also puts their kernels in releases."""
    runpy.run_path(str(ROOT / "scripts" / "wheel" / "everyday.py"), run_name="__main__")
    assert len(called_kernels) > 50


def test_a_kernel_that_nothing_reaches_is_noticed():
    from rstats_cluster.centroids.hartigan_wong import refine

    missed = unreached([refine])
    assert "centroids/lloyd.py: refine" in missed
    assert "centroids/quick_transfer.py: quick_transfer_stage" not in missed


def test_no_test_alters_a_constant_that_kernels_compile_in():
    tests = "".join(file.read_text("utf-8") for file in (ROOT / "tests").rglob("*.py"))
    altered = set(re.findall(r'setattr\(\s*(\w+),\s*"(\w+)"', tests))
    compiled_in = {
        (file.stem, name.id)
        for file, node in definitions("kernel", "inline")
        for name in ast.walk(node)
        if isinstance(name, ast.Name)
    }
    assert altered
    assert altered & compiled_in == set()


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """A copy of the package, which holds the kernels of one call for every level."""
    site, cache = tmp_path_factory.mktemp("site"), tmp_path_factory.mktemp("cache")
    shutil.copytree(PACKAGE, site / "rstats_cluster")
    assert run(cache, cwd=site) == "5.0 compiled"
    ship(cache / USER_FOLDER.name, LEVELS, site / "rstats_cluster" / "_runtime" / "shipped")
    return site


def test_shipped_kernels_need_no_compiling_and_no_cache(installed, tmp_path):
    if not usable_levels(HOST):
        pytest.skip("needs AVX2")
    assert run(tmp_path, cwd=installed) == "5.0 loaded"
    assert list(tmp_path.iterdir()) == []
    assert run(tmp_path, "manhattan", installed) == "7.0 compiled"


@with_avx2
@pytest.mark.parametrize(("lacks", "outcome"), [("avx512f", "loaded"), ("fma", "compiled")])
def test_a_cpu_loads_only_levels_that_it_has(installed, tmp_path, monkeypatch, lacks, outcome):
    features = HOST.features.replace(f"+{lacks},", f"-{lacks},")
    assert AVX512 not in usable_levels(Cpu("", features))
    monkeypatch.setenv("NUMBA_CPU_FEATURES", features)
    assert run(tmp_path, cwd=installed) == f"5.0 {outcome}"


@with_avx2
def test_only_the_higher_level_holds_avx512(installed):
    def wide_subtractions(level):
        folder = installed / "rstats_cluster" / "_runtime" / "shipped" / folder_name(level)
        code = b"".join(read_entry(path).code for path in folder.iterdir())
        return len(re.findall(rb"\x62..[\x40\x48\x50\x58]\x5c", code, re.DOTALL))  # EVEX vsubpd

    assert wide_subtractions(AVX2) == 0 < wide_subtractions(AVX512)


def test_shipped_kernels_serve_no_other_build(installed, tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_BOUNDSCHECK", "1")
    assert run(tmp_path, cwd=installed) == "5.0 compiled"
