"""cophenetic, dendrograms, cmdscale and the tree plot."""

from functools import partial

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from scipy.cluster import hierarchy

import rstats_cluster as rs

from .harness import Contest, Row, family, in_python
from .inputs import points
from .r_session import in_r


def _trees(size, method):
    """The same tree for us and for SciPy."""
    d = rs.dist(points("uniform", size, 5))
    return rs.hclust(d, method), hierarchy.linkage(np.asarray(d), method)


def _cophenetic(size, method):
    tree, linkage = _trees(size, method)
    return Contest(
        in_python(lambda: rs.cophenetic(tree)),
        {"SciPy": in_python(lambda: hierarchy.cophenet(linkage))},
        np.allclose,
    )


def _rendered(draw):
    figure = Figure(figsize=(12, 7))
    ax = figure.add_subplot()
    draw(ax=ax)
    FigureCanvasAgg(figure).draw()
    return ax


def _highest(ax):
    return max(line[:, 1].max() for lines in ax.collections for line in lines.get_segments())


def _plot(size):
    tree, linkage = _trees(size, "average")
    return Contest(
        in_python(lambda: _rendered(tree.plot), _highest),
        {"SciPy": in_python(lambda: _rendered(partial(hierarchy.dendrogram, linkage)), _highest)},
        np.allclose,
    )


def _reorder(size):
    x = points("uniform", size, 5)
    tree, weights = rs.hclust(rs.dist(x)), x[:, 0]
    code = "order.dendrogram(reorder(as.dendrogram(tree), x[, 1]))"
    return Contest(
        in_python(lambda: rs.order_dendrogram(rs.reorder(rs.as_dendrogram(tree), weights))),
        {"R": in_r(code, setup="tree <- hclust(dist(x))", x=x)},
    )


def _cmdscale(size):
    x = points("uniform", size, 5)
    d = rs.dist(x)
    return Contest(
        in_python(lambda: rs.cmdscale(d), lambda found: found.ravel("F")),
        {"R": in_r("cmdscale(d)", setup="d <- dist(x)", x=x)},
        lambda ours, theirs: np.allclose(np.abs(ours), np.abs(theirs)),
    )


@family
def trees():
    for size, method in [(50, "average"), (1000, "average"), (10_000, "average"), (5000, "single")]:
        name = f"cophenetic, {size:,} objects, {method} linkage"
        yield Row(name, 2, partial(_cophenetic, size, method))
    for size in (50, 1000, 3000):
        yield Row(f"tree plot, {size:,} leaves", 1, partial(_plot, size))
    for size in (50, 5000):
        yield Row(f"dendrogram made and reordered, {size:,} leaves", 1, partial(_reorder, size))
    yield Row("cmdscale, 1,000 objects", 1, partial(_cmdscale, 1000))
