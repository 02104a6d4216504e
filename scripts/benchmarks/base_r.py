"""The base R around a clustering: sums, moments, tables and rounding."""

from functools import partial

import numpy as np

import rstats_cluster as rs

from .harness import Contest, Row, family, in_python
from .inputs import describe, points
from .r_session import in_r


def _contest(name, x, *further):
    function = getattr(rs, name)
    ours = in_python(partial(function, x, *further), lambda result: np.ravel(result, "F"))
    return Contest(ours, {"R": in_r(f"{name}({', '.join(['x', *map(str, further)])})", x=x)})


def _of_vector(name, count, *further):
    return _contest(name, points("clustered", count, 1).ravel(), *further)


def _of_matrix(name, shape):
    return _contest(name, points("clustered", *shape))


def _table(count):
    x, y = np.random.default_rng(1).integers(1, 6, (2, count))
    ours = in_python(lambda: rs.table(x, y), lambda counts: np.ravel(counts, "F"))
    return Contest(ours, {"R": in_r("table(x, y)", x=x, y=y)})


@family
def base_r():
    for name in "sum", "mean", "var":
        for count in 1000, 1_000_000:
            yield Row(f"{name}, {count:,} values", 1, partial(_of_vector, name, count))
    for name in "colSums", "colMeans", "rowSums", "rowMeans", "cov":
        for shape in (250, 4), (200_000, 10):
            yield Row(
                f"{name}, {describe('clustered', *shape)}", 1, partial(_of_matrix, name, shape)
            )
    for count in 1000, 1_000_000:
        yield Row(f"round, {count:,} values", None, partial(_of_vector, "round", count, 2))
        yield Row(f"table, {count:,} pairs", None, partial(_table, count))
