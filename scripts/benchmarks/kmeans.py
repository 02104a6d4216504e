"""kmeans."""

from functools import partial

import numpy as np
import pandas as pd
from sklearn.cluster import KMeans

import rstats_cluster as rs

from .harness import Contest, Row, family, in_python
from .inputs import describe, points
from .r_session import in_r

# The kind of data, its rows and columns, and k.
_SHAPES = [
    ("clustered", 500, 4, 3),
    ("clustered", 3000, 30, 10),
    ("uniform", 200_000, 2, 2),
    ("clustered", 100_000, 3, 5),
    ("clustered", 200_000, 10, 20),
    ("uniform", 200_000, 10, 20),
    ("tied", 50_000, 8, 8),
    ("uniform", 50_000, 2, 200),
    ("clustered", 50_000, 50, 50),
    ("clustered", 20_000, 100, 6),
    ("uniform", 10_000, 1000, 2),
    ("clustered", 5000, 1000, 200),
    ("clustered", 2_000_000, 10, 20),
]
_LLOYD_SHAPES = [
    ("uniform", 50_000, 20, 200),
    ("uniform", 20_000, 200, 100),
    ("distant", 50_000, 20, 30),
    ("distant", 10_000, 200, 30),
]
_LONG_SHAPES = [("uniform", 25_000, 5, 4), ("uniform", 15_000, 2, 10), ("uniform", 300_000, 3, 10)]
_VARIED_SHAPES = [("clustered", 200_000, 10, 20), ("uniform", 6000, 300, 4)]
_RESTARTED_SHAPES = [
    ("clustered", 500, 4, 3),
    ("uniform", 800, 2, 6),
    ("clustered", 1500, 20, 2),
    ("clustered", 1000, 300, 4),
    ("clustered", 5000, 10, 5),
    ("uniform", 20_000, 2, 4),
    ("tied", 10_000, 8, 8),
    ("clustered", 20_000, 10, 20),
    ("uniform", 2000, 100, 10),
    ("uniform", 5000, 5, 200),
    ("clustered", 200_000, 10, 20),
]


def _data_and_centers(kind, rows, columns, k):
    x = points(kind, rows, columns, k)
    candidates = x[: 4 * k]
    return x, candidates[np.sort(np.unique(candidates, axis=0, return_index=True)[1])[:k]]


def _lloyd(*shape, iter_max=10, form=np.asarray):
    values, centers = _data_and_centers(*shape)
    x = form(values)

    def peer(algorithm):
        model = KMeans(
            len(centers), init=centers, n_init=1, max_iter=iter_max, tol=0, algorithm=algorithm
        )
        return in_python(lambda: model.fit(x))

    # scikit-learn breaks ties its own way and refills empty clusters, so R is the judge.
    code = f'kmeans(x, centers, {iter_max}, algorithm = "Lloyd")'
    expected = in_r(code, "value$withinss", x=values, centers=centers)(1).answer
    return Contest(
        in_python(
            lambda: rs.kmeans(x, centers, iter_max, algorithm="Lloyd"), lambda fit: fit.withinss
        ),
        {f"scikit-learn {algorithm}": peer(algorithm) for algorithm in ("lloyd", "elkan")},
        lambda ours, _: np.array_equal(ours, expected),
    )


def _sequential(algorithm, *shape):
    x, centers = _data_and_centers(*shape)
    code = f'kmeans(x, centers, algorithm = "{algorithm}")'
    return Contest(
        in_python(lambda: rs.kmeans(x, centers, algorithm=algorithm), lambda fit: fit.withinss),
        {"R": in_r(code, "value$withinss", x=x, centers=centers)},
    )


def _restarted(kind, rows, columns, k):
    x = points(kind, rows, columns, k)
    return Contest(
        in_python(lambda: rs.set_seed(1) or rs.kmeans(x, k, nstart=25), lambda fit: fit.withinss),
        {"R": in_r("set.seed(1); kmeans(x, k, nstart = 25)", "value$withinss", x=x, k=k)},
    )


@family
def kmeans():
    for name, target, prepare, shapes in [
        ("Lloyd", 2, _lloyd, _SHAPES + _LLOYD_SHAPES),
        ("Lloyd, iter_max=100", 2, partial(_lloyd, iter_max=100), _VARIED_SHAPES),
        ("Lloyd, iter_max=300", 2, partial(_lloyd, iter_max=300), _LONG_SHAPES),
        ("Lloyd, DataFrame", 2, partial(_lloyd, form=pd.DataFrame), _VARIED_SHAPES),
        ("Hartigan-Wong", 5, partial(_sequential, "Hartigan-Wong"), _SHAPES),
        ("MacQueen", 4, partial(_sequential, "MacQueen"), _SHAPES),
        ("nstart=25", 8, _restarted, _RESTARTED_SHAPES),
    ]:
        for shape in shapes:
            yield Row(
                f"kmeans {name}, {describe(*shape[:3])}, k = {shape[3]}",
                target,
                partial(prepare, *shape),
            )
