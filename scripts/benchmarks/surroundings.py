"""What surrounds the clustering in a script: small calls, transforms, random numbers."""

from functools import partial

import numpy as np

import rstats_cluster as rs

from .harness import Contest, Row, family, in_python
from .inputs import describe, points
from .r_session import in_r


def _transform(name, shape):
    x = points("clustered", *shape)
    ours = in_python(lambda: getattr(rs, name)(x), lambda result: np.ravel(result, "F"))
    return Contest(ours, {"R": in_r(f"{name}(x)", x=x)})


def _draw(name, count):
    ours = in_python(lambda: rs.set_seed(1) or getattr(rs, name)(count))
    return Contest(ours, {"R": in_r(f"set.seed(1); {name}({count})")})


def _textbook_tree():
    x = rs.data("USArrests")
    ours = in_python(lambda: rs.hclust(rs.dist(x)), lambda tree: tree.height)
    return Contest(ours, {"R": in_r("hclust(dist(USArrests))", "value$height")})


def _textbook_call(function, data):
    x = rs.data(data)
    ours = in_python(lambda: getattr(rs, function)(x), lambda result: np.ravel(result, "F"))
    return Contest(ours, {"R": in_r(f"{function}({data})")})


def _textbook_kmeans():
    x = rs.data("iris").iloc[:, :4]
    ours = in_python(lambda: rs.set_seed(1) or rs.kmeans(x, 3), lambda fit: fit.withinss)
    return Contest(
        ours, {"R": in_r("set.seed(1); kmeans(x, 3)", "value$withinss", "x <- iris[1:4]")}
    )


@family
def surroundings():
    for name in "scale", "cor":
        for shape in (50, 4), (200_000, 10), (2000, 300):
            yield Row(
                f"{name}, {describe('clustered', *shape)}", 1, partial(_transform, name, shape)
            )
    for name in "rnorm", "sample":
        for count in 100, 1_000_000:
            yield Row(f"{name}, {count:,} values", 1, partial(_draw, name, count))
    yield Row("textbook call, hclust(dist(USArrests))", 1, _textbook_tree)
    for name, data in ("scale", "USArrests"), ("cor", "USArrests"), ("daisy", "flower"):
        yield Row(f"textbook call, {name}({data})", 1, partial(_textbook_call, name, data))
    yield Row("textbook call, kmeans on iris", 1, _textbook_kmeans)
