"""`cor`, whose time comes before that of most trees of genes or species."""

from functools import partial

import numpy as np

import rstats_cluster as rs

from .harness import Contest, Row, family, in_python
from .inputs import describe, points
from .r_session import in_r


def _matrix(shape, method, use="everything", missing=0.0):
    x = points("clustered", *shape).copy()
    x[np.random.default_rng(1).random(shape) < missing] = np.nan
    ours = in_python(lambda: rs.cor(x, use=use, method=method), lambda result: result[:, -1])
    theirs = in_r(f'cor(x, use = "{use}", method = "{method}")', "value[, ncol(x)]", x=x)
    return Contest(ours, {"R": theirs})


def _cophenetic(count):
    d = rs.dist(points("clustered", count, 5))
    heights = rs.cophenetic(rs.hclust(d, "average"))
    ours = in_python(lambda: rs.cor(d, heights), np.atleast_1d)
    return Contest(ours, {"R": in_r("cor(x, y)", x=np.asarray(d), y=np.asarray(heights))})


@family
def correlations():
    def row(name, target, shape, *arguments):
        title = f"cor, {name}, {describe('clustered', *shape)}"
        return Row(title, target, partial(_matrix, shape, *arguments))

    for shape in (200, 5000), (1000, 300):
        yield row("Pearson", 4, shape, "pearson")
        yield row("Spearman", 4, shape, "spearman")
    yield row("Pearson", None, (20, 3000), "pearson")
    yield row("pairwise Pearson", 4, (200, 1000), "pearson", "pairwise")
    yield row("pairwise Pearson, 2% NA", 4, (200, 1000), "pearson", "pairwise", 0.02)
    yield row("pairwise Spearman, 2% NA", 4, (200, 150), "spearman", "pairwise", 0.02)
    yield row("Kendall", 50, (700, 12), "kendall")
    yield Row("cor of a dist and its cophenetic, 4,000 objects", 4, partial(_cophenetic, 4000))
