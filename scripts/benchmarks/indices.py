"""NbClust and cluster_stats."""

import contextlib
import io
from functools import partial

import numpy as np

import rstats_cluster as rs

from .harness import Contest, Row, family, in_python
from .inputs import describe, points
from .r_session import in_r

_MEASURES = [
    "average.between",
    "average.toother",
    "median.distance",
    "pearsongamma",
    "ch",
    "sindex",
]


def _nbclust(rows, columns, method, index):
    x = points("clustered", rows, columns, clusters=5)

    def ours():
        with contextlib.redirect_stdout(io.StringIO()):
            return rs.NbClust(x, method=method, index=index)

    code = (
        f'capture.output(fit <- NbClust::NbClust(x, method = "{method}", index = "{index}")); fit'
    )
    return Contest(
        in_python(ours, lambda fit: np.r_[np.ravel(fit.All_index, "F"), fit.Best_partition]),
        {"R": in_r(code, "c(value$All.index, value$Best.partition)", "pdf(NULL)", x=x)},
        partial(np.allclose, rtol=1e-9, atol=1.1e-4, equal_nan=True),
    )


def _cluster_stats(rows, k):
    x = points("clustered", rows, 5, clusters=k)
    d = rs.dist(x)
    labels = np.asarray(rs.cutree(rs.hclust(d, "ward.D2"), k))
    answer = f"unlist(value[c{tuple(_MEASURES)}])"
    return Contest(
        in_python(
            lambda: rs.cluster_stats(d, labels),
            lambda stats: np.hstack([stats[name] for name in _MEASURES]),
        ),
        {"R": in_r("fpc::cluster.stats(d, g)", answer, "d <- dist(x); g <- c(g)", x=x, g=labels)},
    )


@family
def indices():
    for *shape, method, index in (
        (50, 4, "ward.D2", "all"),
        (150, 4, "kmeans", "all"),
        (60, 4, "average", "alllong"),
        (1_000, 10, "kmeans", "all"),
    ):
        name = f"NbClust, {describe('clustered', *shape)}, {method}, {index}"
        yield Row(name, 20, partial(_nbclust, *shape, method, index))
    for rows, k in (150, 3), (1_000, 4), (1_000, 30), (5_000, 6):
        yield Row(f"cluster_stats, {rows:,} objects, k = {k}", 10, partial(_cluster_stats, rows, k))
