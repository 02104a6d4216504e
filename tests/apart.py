"""Live R in a process of its own, with the brute-force definitions loaded.

Loading proxy or vegan changes how R treats dist and hclust objects, so the shared session cannot.
"""

import atexit
import functools
import importlib
import multiprocessing
from concurrent.futures import ProcessPoolExecutor

import pytest

from tests.oracle.stored import ROOT


@functools.cache
def _session():
    from tests.oracle.live import LiveR, robjects

    robjects.r["source"](str(ROOT / "scripts" / "definitions.R"))
    return LiveR()


def _run(*arguments):
    return _session().run(*arguments)


@functools.cache
def _process():
    # As in conftest.py, R loads before NumPy.
    context = multiprocessing.get_context("spawn")
    process = ProcessPoolExecutor(1, context, importlib.import_module, ("rpy2.rinterface",))
    atexit.register(process.shutdown)
    return process


@pytest.fixture
def apart(r, monkeypatch):
    """The `r` fixture, with its R code run in the other process."""
    monkeypatch.setattr(r, "run", lambda *arguments: _process().submit(_run, *arguments).result())
    return r
