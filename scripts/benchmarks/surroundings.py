"""What surrounds the clustering in a script: small calls, transforms, random numbers, start-up."""

import compileall
import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np

import rstats_cluster as rs

from .harness import Contest, Row, family, in_python
from .inputs import describe, points
from .r_session import in_r

_OUR_SCRIPT = """
import sys, pandas as pd, rstats_cluster as rs
tree = rs.hclust(rs.dist(pd.read_csv(sys.argv[1], index_col=0)), "average")
print(sorted(pd.Series(rs.cutree(tree, 4)).value_counts()))
"""
_SCIPY_SCRIPT = """
import sys, pandas as pd
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import pdist
tree = linkage(pdist(pd.read_csv(sys.argv[1], index_col=0)), "average")
print(sorted(pd.Series(fcluster(tree, 4, "maxclust")).value_counts()))
"""


def _transform(name, shape):
    x = points("clustered", *shape)
    ours = in_python(lambda: getattr(rs, name)(x), lambda result: np.ravel(result, "F"))
    return Contest(ours, {"R": in_r(f"{name}(x)", x=x)})


def _draw(name, count):
    ours = in_python(lambda: rs.set_seed(1) or getattr(rs, name)(count))
    return Contest(ours, {"R": in_r(f"set.seed(1); {name}({count})")})


def _textbook_tree():
    x = rs.data("USArrests")
    ours = in_python(lambda: rs.hclust(rs.dist(x)), lambda tree: tree.height)
    return Contest(ours, {"R": in_r("hclust(dist(USArrests))", "value$height")})


def _textbook_call(function, data):
    x = rs.data(data)
    ours = in_python(lambda: getattr(rs, function)(x), lambda result: np.ravel(result, "F"))
    return Contest(ours, {"R": in_r(f"{function}({data})")})


def _textbook_kmeans():
    x = rs.data("iris").iloc[:, :4]
    ours = in_python(lambda: rs.set_seed(1) or rs.kmeans(x, 3), lambda fit: fit.withinss)
    return Contest(
        ours, {"R": in_r("set.seed(1); kmeans(x, 3)", "value$withinss", "x <- iris[1:4]")}
    )


def _whole_script(first_run):
    table = rs.data("USArrests").to_csv()
    # pip does this when it installs, as it has for the peer; a checkout may never get bytecode.
    compileall.compile_dir(Path(rs.__file__).parent, quiet=1)

    def run(script, fresh_cache):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "USArrests.csv")
            path.write_text(table)
            env = os.environ | ({"NUMBA_CACHE_DIR": folder} if fresh_cache else {})
            return subprocess.check_output([sys.executable, "-c", script, path], env=env)

    return Contest(
        in_python(partial(run, _OUR_SCRIPT, first_run)),
        {"pandas and SciPy": in_python(partial(run, _SCIPY_SCRIPT, False))},
        bytes.__eq__,
    )


@family
def surroundings():
    for name in "scale", "cor":
        for shape in (50, 4), (200_000, 10), (2000, 300):
            yield Row(
                f"{name}, {describe('clustered', *shape)}", 1, partial(_transform, name, shape)
            )
    for name in "rnorm", "sample":
        for count in 100, 1_000_000:
            yield Row(f"{name}, {count:,} values", 1, partial(_draw, name, count))
    yield Row("textbook call, hclust(dist(USArrests))", 1, _textbook_tree)
    for name, data in ("scale", "USArrests"), ("cor", "USArrests"), ("daisy", "flower"):
        yield Row(f"textbook call, {name}({data})", 1, partial(_textbook_call, name, data))
    yield Row("textbook call, kmeans on iris", 1, _textbook_kmeans)
    yield Row("whole script, cache warm", 1 / 1.25, partial(_whole_script, False))
    yield Row("whole script, first run ever", 1 / 6, partial(_whole_script, True))
