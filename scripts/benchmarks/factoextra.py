"""factoextra's functions."""

import io
from functools import partial

import numpy as np
from matplotlib import pyplot

import rstats_cluster as rs
from rstats_cluster.validation.curves import curve

from .harness import Contest, Row, family, in_python
from .inputs import describe, points
from .r_session import in_r

_LOAD = "suppressMessages(library(factoextra)); options(factoextra.warn_hopkins = FALSE)"


def _seeded(call):
    rs.set_seed(1)
    return call()


def _nbclust(rows, columns, method):
    """Neither side draws: R builds its plot, and renders it only when it is printed."""
    x = points("clustered", rows, columns)
    code = f"set.seed(1); fviz_nbclust(x, kmeans, '{method}')"
    return Contest(
        in_python(partial(_seeded, lambda: curve(x, rs.kmeans, method, None, 10, {}))),
        {"R": in_r(code, "value$data$y", _LOAD, x=x)},
    )


def _dend(leaves, type):
    """Both sides render a PNG."""
    x = points("clustered", leaves, 5)
    tree = rs.hclust(rs.dist(x))

    def drawn():
        ax = rs.fviz_dend(tree, 4, type=type)
        ax.figure.savefig(io.BytesIO())
        pyplot.close(ax.figure)
        return ax.data["label"]

    code = f"png(tempfile()); print(p <- fviz_dend(tree, 4, type = '{type}')); dev.off(); p"
    labels = "as.numeric(as.character(value$layers[[2]]$data$label))"
    setup = f"{_LOAD}; tree <- hclust(dist(x))"
    return Contest(in_python(drawn), {"R": in_r(code, labels, setup, x=x)})


def _get_dist(rows, columns, method):
    x = points("clustered", rows, columns)
    return Contest(
        in_python(lambda: rs.get_dist(x, method)),
        {"R": in_r(f"get_dist(x, '{method}')", "value", _LOAD, x=x)},
    )


def _hcut(rows, columns):
    x = points("clustered", rows, columns)
    return Contest(
        in_python(lambda: rs.hcut(x, 4), lambda fit: fit.silinfo.widths["sil_width"]),
        {"R": in_r("hcut(x, 4)", "value$silinfo$widths$sil_width", _LOAD, x=x)},
    )


def _eclust(rows, columns, method):
    x = points("clustered", rows, columns, clusters=4)
    code = f"eclust(x, '{method}', nboot = 10, graph = FALSE, verbose = FALSE)"
    return Contest(
        in_python(lambda: rs.eclust(x, method, nboot=10, graph=False), lambda fit: fit.cluster),
        {"R": in_r(code, "value$cluster", _LOAD, x=x)},
    )


def _tendency(rows, columns):
    x, n = points("clustered", rows, columns), rows // 5
    return Contest(
        in_python(lambda: rs.get_clust_tendency(x, n, False, seed=1).hopkins_stat),
        {"R": in_r(f"get_clust_tendency(x, {n}, FALSE, seed = 1)", "value[[1]]", _LOAD, x=x)},
        partial(np.allclose, atol=0.02),
    )


@family
def factoextra():
    for shape in (50, 4), (3_000, 10):
        data = describe("clustered", *shape)
        for method in "wss", "silhouette":
            yield Row(f"fviz_nbclust {method}, {data}", 5, partial(_nbclust, *shape, method))
        for method in "pearson", "kendall":
            yield Row(f"get_dist {method}, {data}", None, partial(_get_dist, *shape, method))
        yield Row(f"hcut, {data}", None, partial(_hcut, *shape))
        yield Row(f"get_clust_tendency, {data}", None, partial(_tendency, *shape))
    for shape in (50, 4), (500, 10):
        for method in "kmeans", "hclust":
            name = f"eclust {method}, {describe('clustered', *shape)}"
            yield Row(name, None, partial(_eclust, *shape, method))
    for leaves, target in (50, None), (300, 10):
        for type in "rectangle", "circular":
            yield Row(f"fviz_dend {type}, {leaves} leaves", target, partial(_dend, leaves, type))
