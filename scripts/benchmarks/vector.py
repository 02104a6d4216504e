"""hclust_vector."""

from functools import partial

import fastcluster
import numpy as np
import quitefastmst

import rstats_cluster as rs

from .harness import Contest, Row, family, in_python
from .inputs import describe, points

_SHAPES = {
    "single": [("clustered", 300, 5), ("uniform", 30_000, 10), ("clustered", 10_000, 50)],
    "ward": [("clustered", 300, 5), ("uniform", 30_000, 10), ("clustered", 10_000, 50)],
    "centroid": [("uniform", 20_000, 10)],
    "median": [("clustered", 20_000, 3)],
}
_BESIDE_QUITEFASTMST = [("uniform", 30_000, 10), ("clustered", 30_000, 10), ("uniform", 300_000, 2)]


def _fastcluster(x, method):
    return in_python(lambda: fastcluster.linkage_vector(x, method), lambda z: z[:, 2])


def _quitefastmst(x, method):
    return in_python(lambda: quitefastmst.mst_euclid(x), lambda tree: tree[0])


_PEERS = {"fastcluster": _fastcluster, "quitefastmst": _quitefastmst}


def _contest(peer, method, *shape):
    x = points(*shape)
    return Contest(
        in_python(lambda: rs.hclust_vector(x, method), lambda tree: tree.height),
        {peer: _PEERS[peer](x, method)},
        np.allclose,
    )


@family
def vector():
    for method, shapes in _SHAPES.items():
        for shape in shapes:
            contest = partial(_contest, "fastcluster", method, *shape)
            target = 3 if shape[1] >= 10_000 else 2
            yield Row(f"hclust_vector {method}, {describe(*shape)}", target, contest)
    for shape in _BESIDE_QUITEFASTMST:
        contest = partial(_contest, "quitefastmst", "single", *shape)
        yield Row(f"hclust_vector single beside quitefastmst, {describe(*shape)}", 1, contest)
