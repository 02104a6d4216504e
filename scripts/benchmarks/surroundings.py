"""What surrounds the clustering in a script: small calls, transforms, random numbers."""

from functools import partial

import numpy as np

import rstats_cluster as rs

from .harness import Contest, Row, family, in_python
from .inputs import describe, points
from .r_session import in_r

_DRAWS = [
    ("rnorm",),
    ("sample",),
    ("rexp",),
    ("rbinom", 1, 0.3),
    ("rbinom", 500, 0.4),
    ("rpois", 3),
    ("rpois", 80),
]


def _transform(name, shape):
    x = points("clustered", *shape)
    ours = in_python(lambda: getattr(rs, name)(x), lambda result: np.ravel(result, "F"))
    return Contest(ours, {"R": in_r(f"{name}(x)", x=x)})


def _draw(name, *arguments):
    ours = in_python(lambda: rs.set_seed(1) or getattr(rs, name)(*arguments))
    return Contest(ours, {"R": in_r(f"set.seed(1); {name}({', '.join(map(str, arguments))})")})


def _multivariate_sample(count):
    sigma = np.cov(points("clustered", 200, 5).T)
    mu = np.arange(5.0)
    ours = in_python(
        lambda: rs.set_seed(1) or rs.mvrnorm(count, mu, sigma), lambda x: np.ravel(x, "F")
    )
    theirs = in_r(f"set.seed(1); MASS::mvrnorm({count}, 0:4, x)", x=sigma)
    return Contest(ours, {"R": theirs}, np.allclose)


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
    for count in 100, 1_000_000:
        for name, *given in _DRAWS:
            label = f"{name}(n, {', '.join(map(str, given))})" if given else name
            yield Row(f"{label}, {count:,} values", 1, partial(_draw, name, count, *given))
        yield Row(f"mvrnorm, {count:,} × 5", 1, partial(_multivariate_sample, count))
    yield Row("textbook call, hclust(dist(USArrests))", 1, _textbook_tree)
    for name, data in ("scale", "USArrests"), ("cor", "USArrests"), ("daisy", "flower"):
        yield Row(f"textbook call, {name}({data})", 1, partial(_textbook_call, name, data))
    yield Row("textbook call, kmeans on iris", 2, _textbook_kmeans)
