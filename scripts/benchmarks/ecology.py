"""`vegdist` and `pvclust`."""

from functools import partial

import numpy as np
from scipy.spatial.distance import pdist

import rstats_cluster as rs

from .harness import Contest, Row, family, in_python
from .inputs import describe, points
from .r_session import in_r


def _bray(shape):
    x = np.floor(np.random.default_rng(1).lognormal(0, 1.5, shape))
    peers = {"SciPy": in_python(lambda: pdist(x, "braycurtis"))}
    return Contest(in_python(lambda: rs.vegdist(x)), peers)


def _support(shape, nboot, measure, missing):
    x = points("clustered", *shape).copy()
    x[np.random.default_rng(1).random(shape) < missing] = np.nan
    ours = in_python(
        lambda: rs.pvclust(x, method_dist=measure, nboot=nboot, iseed=1, quiet=True),
        lambda fit: fit.count.to_numpy().ravel(order="F"),
    )
    code = (
        f'pvclust::pvclust(x, method.dist = "{measure}", nboot = {nboot}, iseed = 1, quiet = TRUE)'
    )
    return Contest(ours, {"R": in_r(code, "unlist(value$count)", x=x)})


@family
def ecology():
    for rows, columns in (100, 30), (500, 200), (5000, 50), (2000, 1000):
        name = f"vegdist bray, {rows:,} × {columns:,} counts"
        yield Row(name, 4, partial(_bray, (rows, columns)))
    for shape, nboot, measure, missing in (
        ((32, 11), 1000, "correlation", 0),
        ((32, 11), 1000, "euclidean", 0),
        ((1000, 70), 20, "correlation", 0),
        ((1000, 70), 20, "correlation", 0.02),
        ((1000, 70), 20, "euclidean", 0),
        ((50, 300), 20, "correlation", 0),
    ):
        gaps = f", {missing:.0%} NA" if missing else ""
        name = f"pvclust {measure}, nboot={nboot}{gaps}, {describe('clustered', *shape)}"
        yield Row(name, 10, partial(_support, shape, nboot, measure, missing))
