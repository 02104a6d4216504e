"""dist, daisy and the conversions."""

from functools import partial

import numpy as np
import pandas as pd
from scipy.spatial.distance import pdist
from sklearn.metrics import euclidean_distances

import rstats_cluster as rs

from .harness import Contest, Row, family, in_python
from .inputs import describe, points
from .r_session import in_r

# SciPy's name, the target, and the shapes.
_CHEAP = [(200, 2), (500, 2), (500, 10), (300, 50), (10_000, 2), (10_000, 10), (3000, 500)]
_COSTLY = [(500, 2), (500, 10), (3000, 10), (500, 1000)]
_METHODS = {
    "euclidean": ("euclidean", 4, [*_CHEAP, (1000, 1000), (30_000, 10)]),
    "manhattan": ("cityblock", 3, _CHEAP),
    "maximum": ("chebyshev", 3, _CHEAP),
    "canberra": ("canberra", 2, _COSTLY),
    "binary": ("jaccard", 2, _COSTLY),
    "minkowski": ("minkowski", 2, _COSTLY),
}


def _sample(d):
    return np.array(d[:: 1 + len(d) // 10**6])


def _against_scipy(method, shape, p=3):
    x = points("uniform", *shape)
    x = x > 0.5 if method == "binary" else x
    power = {"p": p} if method == "minkowski" else {}
    return Contest(
        in_python(lambda: rs.dist(x, method, **power), _sample),
        {"SciPy": in_python(lambda: pdist(x, _METHODS[method][0], **power), _sample)},
        np.allclose,
    )


def _against_matrix_product(shape):
    x = points("uniform", *shape)
    first_row = in_python(lambda: euclidean_distances(x), lambda square: square[0, 1:])
    ours = in_python(lambda: rs.dist(x), lambda d: d[: len(x) - 1])
    return Contest(ours, {"scikit-learn (inexact)": first_row}, np.allclose)


def _with_gaps(shape):
    x = points("uniform", *shape)
    x[np.random.default_rng(0).random(shape) < 0.1] = np.nan
    return Contest(in_python(lambda: rs.dist(x)), {"R": in_r("dist(x)", x=x)})


def _gower(shape):
    x = pd.DataFrame(points("uniform", *shape)).add_prefix("v")
    for i, name in enumerate(x.columns[::2]):
        x[name] = pd.cut(x[name], 4, labels=list("abcd"), ordered=bool(i % 2))
    return Contest(in_python(lambda: rs.daisy(x)), {"R": in_r("daisy(x)", x=x)})


def _conversion(name, size):
    x = points("uniform", size, 2)
    given = rs.dist(x) if name == "as_matrix" else rs.as_matrix(rs.dist(x))
    setup = "d <- dist(x)" if name == "as_matrix" else "d <- as.matrix(dist(x))"
    return Contest(
        in_python(lambda: getattr(rs, name)(given), np.ravel),
        {"R": in_r(f"{name.replace('_', '.')}(d)", setup=setup, x=x)},
    )


@family
def distances():
    for method, (_, target, shapes) in _METHODS.items():
        for shape in shapes:
            name = f"dist {method}, {describe('uniform', *shape)}"
            yield Row(name, target, partial(_against_scipy, method, shape))
    for p in 1.5, 1.7, 2:
        name = f"dist minkowski, p = {p}, 3,000 × 10"
        yield Row(name, 2, partial(_against_scipy, "minkowski", (3000, 10), p))
    yield Row(
        "dist beside a matrix product, 2,000 × 1,000",
        None,
        partial(_against_matrix_product, (2000, 1000)),
    )
    for shape in (500, 2), (500, 10), (5000, 2), (5000, 10), (1000, 500):
        yield Row(
            f"dist with 10% NA, {describe('uniform', *shape)}", 20, partial(_with_gaps, shape)
        )
    for shape in (500, 10), (300, 50), (1000, 3), (5000, 2), (5000, 10), (1000, 200):
        yield Row(f"daisy Gower, {describe('mixed', *shape)}", 40, partial(_gower, shape))
    for name in "as_matrix", "as_dist":
        for size in 50, 3000:
            yield Row(f"{name}, {size:,} objects", 1, partial(_conversion, name, size))
