"""hclust and cutree."""

from functools import partial

import fastcluster
import numpy as np

import rstats_cluster as rs

from .harness import Contest, Row, family, in_python
from .inputs import describe, points
from .r_session import in_r

_FASTCLUSTER = {
    "single": "single",
    "complete": "complete",
    "average": "average",
    "mcquitty": "weighted",
    "ward.D": "ward",
    "ward.D2": "ward",
    "centroid": "centroid",
    "median": "median",
}
_EVERY_METHOD = [("clustered", 2000, 5), ("uniform", 10_000, 10), ("tied", 10_000, 5)]
_SOME_METHODS = [
    ("clustered", 300, 5),
    ("tied", 500, 5),
    ("clustered", 1000, 5),
    ("uniform", 3000, 500),
    ("chain", 5000, 300),
    ("equal", 5000, 2),
    ("clustered", 30_000, 10),
]


def _hclust(method, kind, rows, columns):
    d = rs.dist(points(kind, rows, columns))
    plain = np.asarray(d)
    # fastcluster squares the distances for these three, where R takes them as given.
    squares = method in ("ward.D", "centroid", "median")
    given = d**2 if squares else d
    # It also breaks ties its own way, after which only the first merges need agree.
    compared = slice(rows // 2 if kind == "tied" else None)
    return Contest(
        in_python(
            lambda: rs.hclust(given, method), lambda tree: tree.height ** (0.5 if squares else 1)
        ),
        {
            "fastcluster": in_python(
                lambda: fastcluster.linkage(plain, _FASTCLUSTER[method]), lambda z: z[:, 2]
            )
        },
        lambda ours, theirs: np.allclose(ours[compared], theirs[compared]),
    )


def _cutree(size, k):
    x = points("uniform", size, 2)
    tree = rs.hclust(rs.dist(x))
    return Contest(
        in_python(lambda: rs.cutree(tree, k), lambda groups: np.ravel(groups, "F")),
        {
            "R": in_r(
                "cutree(tree, k)", setup="tree <- hclust(dist(x))", x=x, k=np.array(k, ndmin=1)
            )
        },
    )


@family
def hierarchy():
    for method in _FASTCLUSTER:
        more = _SOME_METHODS if method in ("single", "average", "centroid") else []
        for kind, *shape in _EVERY_METHOD + more:
            target = 1 if method == "single" and kind in ("tied", "equal") else 2
            yield Row(
                f"hclust {method}, {describe(kind, *shape)}",
                target,
                partial(_hclust, method, kind, *shape),
            )
    for method in "complete", "median":
        yield Row(
            f"hclust {method}, 5,000 × 300 chain", 2, partial(_hclust, method, "chain", 5000, 300)
        )
    yield Row("hclust median, 2,000 × 50 chain", 2, partial(_hclust, "median", "chain", 2000, 50))
    yield Row("cutree, 50 objects", 1, partial(_cutree, 50, 4))
    yield Row("cutree, 5,000 objects, k = 2…20", 1, partial(_cutree, 5000, range(2, 21)))
