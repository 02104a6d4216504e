"""Whole scripts in a new process: with a warm cache, fresh from an install, and with no kernels."""

import compileall
import os
import subprocess
import sys
import tempfile
from functools import cache, partial
from pathlib import Path

import rstats_cluster as rs

from .harness import Contest, Row, family, in_python

_CHECKOUT = Path(rs.__file__).parents[1]

_TREE = """
import sys, pandas as pd, rstats_cluster as rs
tree = rs.hclust(rs.dist(pd.read_csv(sys.argv[1], index_col=0)), "average")
print(sorted(pd.Series(rs.cutree(tree, 4)).value_counts()))
"""
_SCIPY_TREE = """
import sys, pandas as pd
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import pdist
tree = linkage(pdist(pd.read_csv(sys.argv[1], index_col=0)), "average")
print(sorted(pd.Series(fcluster(tree, 4, "maxclust")).value_counts()))
"""
_KMEANS = """
import sys, pandas as pd, rstats_cluster as rs
rs.set_seed(1)
print(rs.kmeans(rs.scale(pd.read_csv(sys.argv[1], index_col=0)), 4, nstart=25))
"""


@cache
def _installed():
    site = tempfile.TemporaryDirectory()
    install = "-m", "pip", "install", "-q", "--no-deps", "--target", site.name, _CHECKOUT
    subprocess.run([sys.executable, *install], check=True)
    return site


def _script(text, package=_CHECKOUT, *, first_run=False):
    table = rs.data("USArrests").to_csv()
    # pip does this when it installs, as it has for the peer; a checkout may never get bytecode.
    compileall.compile_dir(Path(package, "rstats_cluster"), quiet=1)

    def run():
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "USArrests.csv")
            path.write_text(table)
            env = os.environ | ({"NUMBA_CACHE_DIR": folder} if first_run else {})
            return subprocess.check_output([sys.executable, "-c", text, path], env=env, cwd=package)

    return in_python(run)


def _tree(*, installed=False, first_run=False):
    ours = _script(_TREE, _installed().name if installed else _CHECKOUT, first_run=first_run)
    return Contest(ours, {"pandas and SciPy": _script(_SCIPY_TREE)}, bytes.__eq__)


def _first_kmeans():
    first = _script(_KMEANS, _installed().name, first_run=True)
    later = _script(_KMEANS)
    later(1)  # compile
    return Contest(first, {"a later run from a checkout": later}, bytes.__eq__)


@family
def start_up():
    yield Row("whole script, cache warm", 1 / 1.25, _tree)
    after_install = partial(_tree, installed=True, first_run=True)
    yield Row("whole script, first run from a wheel", 1 / 1.25, after_install)
    yield Row("whole script, first k-means from a wheel", 1 / 1.2, _first_kmeans)
    yield Row("whole script, first run from a checkout", 1 / 6, partial(_tree, first_run=True))
