"""agnes, diana and clusGap."""

from functools import partial

import numpy as np

import rstats_cluster as rs

from .harness import Contest, Row, family, in_python
from .inputs import describe, points
from .r_session import in_r

_TREES = [("clustered", 100, 5), ("clustered", 500, 5), ("uniform", 1500, 10), ("tied", 1500, 5)]


def _tree(function, kind, rows, columns):
    x = points(kind, rows, columns)
    return Contest(
        in_python(lambda: getattr(rs, function)(x), lambda tree: tree.height),
        {"R": in_r(f"{function}(x)", "value$height", x=x)},
    )


def _gap(rows, columns, replicates, starts):
    x = points("clustered", rows, columns, clusters=4)

    def ours():
        rs.set_seed(1)
        return rs.clusGap(x, rs.kmeans, 8, replicates, nstart=starts, iter_max=50)

    arguments = f"{replicates}, verbose = FALSE, nstart = {starts}, iter.max = 50"
    return Contest(
        in_python(ours, lambda gap: gap.Tab["gap"]),
        {"R": in_r(f"set.seed(1); clusGap(x, kmeans, 8, {arguments})", 'value$Tab[, "gap"]', x=x)},
        partial(np.allclose, rtol=0, atol=1e-12),
    )


@family
def twins():
    for function, target in (("agnes", 10), ("diana", 5)):
        for data in _TREES:
            yield Row(f"{function}, {describe(*data)}", target, partial(_tree, function, *data))
    for shape, replicates, starts in (((75, 2), 100, 1), ((75, 2), 50, 25), ((2000, 5), 10, 1)):
        name = f"clusGap, {describe('clustered', *shape)}, B = {replicates}, nstart = {starts}"
        yield Row(name, 5, partial(_gap, *shape, replicates, starts))
