"""kmeans on Dask arrays held in memory, under Dask's threaded scheduler."""

from functools import partial

import dask.array as da
import numpy as np

import rstats_cluster as rs

from .harness import Contest, Row, family, in_python
from .inputs import describe, points

# The kind of data, its rows and columns, k, and the count of blocks.
_SHAPES = [
    ("uniform", 10_000, 4, 3, 4),
    ("uniform", 1_000_000, 10, 20, 8),
    ("uniform", 100_000, 100, 50, 8),
]


def _lloyd(kind, rows, columns, k, blocks):
    from dask_ml.cluster import KMeans  # so that the other rows run without it

    values = points(kind, rows, columns, k)
    x, centers = da.from_array(values, (rows // blocks, -1)).persist(), values[:k]

    def ours():
        fit = rs.kmeans(x, centers, algorithm="Lloyd")
        fit.cluster.compute()
        return fit.centers

    def theirs():
        model = KMeans(k, init=centers, max_iter=10, tol=0).fit(x)
        model.labels_.compute()
        return model.cluster_centers_

    return Contest(in_python(ours), {"dask-ml": in_python(theirs)}, np.allclose)


@family
def kmeans_on_dask():
    for shape in _SHAPES:
        name = f"kmeans on Dask, {describe(*shape[:3])}, k = {shape[3]}, {shape[4]} blocks"
        yield Row(name, 2, partial(_lloyd, *shape))
