"""dbscan, kNNdist and CLIQUE."""

from functools import partial

import numpy as np
from scipy.spatial import KDTree
from sklearn.cluster import DBSCAN

import rstats_cluster as rs

from .harness import Contest, Row, family, in_python
from .inputs import describe, points
from .r_session import in_r

# The kind of data, its rows and columns, and eps.
_SHAPES = [
    ("clustered", 500, 2, 0.6),
    ("uniform", 200_000, 3, 0.02),
    ("clustered", 200_000, 3, 0.25),
    ("clustered", 20_000, 10, 2.5),
    ("clustered", 5000, 100, 12.5),
    ("uniform", 5000, 2, 1.0),
]


def _dbscan(kind, rows, columns, eps):
    x = points(kind, rows, columns)
    return Contest(
        in_python(lambda: rs.dbscan(x, eps).cluster),
        {
            "R": in_r("dbscan::dbscan(x, eps)", "value$cluster", x=x, eps=eps),
            "scikit-learn": in_python(lambda: DBSCAN(eps, n_jobs=-1).fit(x).labels_ + 1),
        },
    )


def _dbscan_of_dist(kind, rows, columns, eps):
    x = points(kind, rows, columns)
    d, model = rs.dist(x), DBSCAN(eps, metric="precomputed")
    square = np.asarray(rs.as_matrix(d))
    return Contest(
        in_python(lambda: rs.dbscan(d, eps).cluster),
        {
            "R": in_r("dbscan::dbscan(d, eps)", "value$cluster", "d <- dist(x)", x=x, eps=eps),
            "scikit-learn": in_python(lambda: model.fit(square).labels_ + 1),
        },
    )


def _knn_distance(*shape):
    x = points(*shape)
    return Contest(
        in_python(lambda: rs.kNNdist(x, 4)),
        {
            "R": in_r("dbscan::kNNdist(x, 4)", x=x),
            "SciPy": in_python(lambda: KDTree(x).query(x, [5], workers=-1)[0][:, 0]),
        },
        np.allclose,  # SciPy adds the columns in another order
    )


def _clique(kind, rows, columns):
    """No peer can be installed, so ten runs on a tenth of the rows show whether time is linear."""
    x = points(kind, rows // 10, columns, clusters=4)
    tenfold = np.tile(x, (10, 1))

    def sizes(fit):
        return np.array([len(cluster.objects) for cluster in fit])

    return Contest(
        in_python(lambda: rs.CLIQUE(tenfold, tau=0.05), sizes),
        {
            "itself on tenths": in_python(
                lambda: [rs.CLIQUE(x, tau=0.05) for _ in range(10)],
                lambda fits: sum(map(sizes, fits)),
            )
        },
    )


@family
def density():
    for shape in _SHAPES:
        yield Row(f"dbscan, {describe(*shape[:3])}, eps = {shape[3]}", 2, partial(_dbscan, *shape))
    yield Row("dbscan, a dist of 3,000", 2, partial(_dbscan_of_dist, "clustered", 3000, 3, 0.8))
    for shape in [("clustered", 500, 2), ("uniform", 200_000, 3), ("clustered", 20_000, 10)]:
        yield Row(f"kNNdist, {describe(*shape)}", None, partial(_knn_distance, *shape))
    shape = "clustered", 1_000_000, 6
    yield Row(f"CLIQUE, {describe(*shape)}", None, partial(_clique, *shape))
