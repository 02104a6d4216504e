"""pam, clara and silhouette."""

from functools import partial

import kmedoids
import numpy as np
from sklearn.metrics import silhouette_samples

import rstats_cluster as rs

from .harness import Contest, Row, family, in_python
from .inputs import describe, points
from .r_session import in_r


def _pam(kind, rows, columns, k):
    d = rs.dist(points(kind, rows, columns))
    square = np.array(rs.as_matrix(d), order="C")
    fastpam1 = partial(kmedoids.fastpam1, square, k, init="build")
    return Contest(
        in_python(lambda: rs.pam(d, k), lambda fit: fit.objective["swap"] * rows),
        {"kmedoids": in_python(fastpam1, lambda fit: fit.loss)},
        # It breaks ties its own way, and so may end at another local optimum.
        lambda ours, theirs: np.isclose(ours, theirs, rtol=0.02 if kind == "tied" else 1e-9),
    )


def _clara(kind, rows, columns, k, samples):
    x = points(kind, rows, columns)
    code = f"clara(x, {k}, samples = {samples})"
    return Contest(
        in_python(lambda: rs.clara(x, k, samples=samples), lambda fit: fit.clustering),
        {"R": in_r(code, "value$clustering", x=x)},
    )


def _silhouette(source, rows, columns):
    x, labels = points("clustered", rows, columns), np.arange(rows) % 8
    if source == "data":
        given, peer = x, partial(silhouette_samples, x, labels)
    else:
        d = rs.dist(x)
        square = np.array(rs.as_matrix(d), order="C")
        given = d if source == "dist" else square
        peer = partial(silhouette_samples, square, labels, metric="precomputed")
    return Contest(
        in_python(lambda: rs.silhouette(labels, **{source: given}), lambda widths: widths[:, 2]),
        {"scikit-learn": in_python(peer)},
        np.allclose,
    )


@family
def medoids():
    for *data, k in [
        ("clustered", 300, 5, 4),
        ("clustered", 3000, 10, 8),
        ("tied", 2000, 5, 10),
        ("uniform", 1500, 5, 50),
    ]:
        yield Row(f"pam, {describe(*data)}, k = {k}", 2, partial(_pam, *data, k))
    for *data, k, samples in [
        ("clustered", 3000, 2, 3, 5),
        ("uniform", 20_000, 20, 20, 50),
        ("clustered", 100_000, 10, 10, 5),
        ("clustered", 1_000_000, 5, 8, 5),
    ]:
        name = f"clara, {describe(*data)}, k = {k}, {samples} samples"
        yield Row(name, 5, partial(_clara, *data, k, samples))
    for source, rows in [("dist", 300), ("dist", 5000), ("dmatrix", 5000), ("data", 10_000)]:
        yield Row(
            f"silhouette, {source} of {rows:,} objects", 2, partial(_silhouette, source, rows, 10)
        )
