"""Mclust."""

from functools import partial

import numpy as np

import rstats_cluster as rs

from .harness import Contest, Row, family, in_python
from .inputs import describe, points
from .r_session import in_r

# Mclust needs its package attached. At the end of the search path it masks nothing.
_ATTACH = "suppressMessages(library(mclust, pos = length(search())))"

# The kind of data, its rows and columns, and the largest G.
_SHAPES = [
    ("clustered", 150, 4, 9),
    ("clustered", 2000, 5, 9),
    ("uniform", 1000, 2, 9),
    ("clustered", 500, 20, 4),
    ("clustered", 20_000, 3, 3),
    ("clustered", 50_000, 1, 9),
]


def _search(kind, rows, columns, groups):
    x = points(kind, rows, columns, clusters=4)
    code = "set.seed(1); Mclust(x, 1:groups, verbose = FALSE)"
    return Contest(
        in_python(
            lambda: rs.set_seed(1) or rs.Mclust(x, range(1, groups + 1), verbose=False),
            lambda fit: np.append(fit.classification, fit.loglik),
        ),
        {"R": in_r(code, "c(value$classification, value$loglik)", _ATTACH, x=x, groups=groups)},
        partial(np.allclose, rtol=1e-8, atol=0),
    )


def _predict(rows, columns):
    x = points("clustered", rows, columns, clusters=4)
    fit = rs.Mclust(x[:500], 4, "VVV")
    setup = f'{_ATTACH}; fit <- Mclust(x[1:500, ], 4, "VVV", verbose = FALSE)'
    return Contest(
        in_python(lambda: rs.predict(fit, x), lambda result: result.classification),
        {"R": in_r("predict(fit, x)", "value$classification", setup, x=x)},
    )


@family
def mixtures():
    for shape in _SHAPES:
        name = f"Mclust, {describe(*shape[:3])}, G = 1…{shape[3]}"
        yield Row(name, 2, partial(_search, *shape))
    for shape in [(500, 5), (200_000, 5)]:
        name = f"Mclust predict, {describe('clustered', *shape)}"
        yield Row(name, None, partial(_predict, *shape))
