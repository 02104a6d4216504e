"""`cutreeDynamic`, given the square matrix that R needs."""

from functools import partial

import numpy as np

import rstats_cluster as rs

from .harness import Contest, Row, family, in_python
from .inputs import describe, points
from .r_session import in_r


def _cut(kind, count):
    x = points(kind, count, 10)
    d = rs.dist(x)
    tree, square = rs.hclust(d, "average"), np.asarray(rs.as_matrix(d))
    setup = 'd <- dist(x); tree <- hclust(d, "average"); square <- as.matrix(d)'
    code = "dynamicTreeCut::cutreeDynamic(tree, distM = square, verbose = 0)"
    ours = in_python(lambda: rs.cutreeDynamic(tree, distM=square, verbose=0))
    return Contest(ours, {"R": in_r(code, "as.vector(value)", setup, x=x)})


@family
def dynamic_cut():
    for kind, count in ("clustered", 200), ("clustered", 5000), ("uniform", 3000):
        yield Row(f"cutreeDynamic, {describe(kind, count, 10)}", 5, partial(_cut, kind, count))
