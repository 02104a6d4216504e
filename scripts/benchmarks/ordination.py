"""prcomp, princomp, fanny and mona."""

from functools import partial

import numpy as np
from sklearn.decomposition import PCA

import rstats_cluster as rs

from .harness import Contest, Row, family, in_python
from .inputs import describe, points
from .r_session import in_r

_SHAPES = [(50, 4), (1_000, 20), (100_000, 20), (5_000, 500)]
_close = partial(np.allclose, rtol=1e-9, atol=1e-9)


def _prcomp(rows, columns):
    x = points("clustered", rows, columns)
    full = PCA(svd_solver="full")
    return Contest(
        in_python(lambda: rs.prcomp(x), lambda fit: fit.sdev),
        {
            "R": in_r("prcomp(x)", "value$sdev", x=x),
            "scikit-learn": in_python(
                lambda: full.fit_transform(x), partial(np.std, axis=0, ddof=1)
            ),
        },
        _close,
    )


def _princomp(rows, columns):
    x = points("clustered", rows, columns)
    return Contest(
        in_python(lambda: rs.princomp(x), lambda fit: fit.sdev),
        {"R": in_r("princomp(x)", "value$sdev", x=x)},
        _close,
    )


def _fanny(rows, columns, k, power):
    x = points("clustered", rows, columns, clusters=k)
    return Contest(
        in_python(lambda: rs.fanny(x, k, memb_exp=power), lambda fit: fit.membership.ravel("F")),
        {"R": in_r(f"fanny(x, {k}, memb.exp = {power})", "value$membership", x=x)},
    )


def _mona(rows, columns):
    x = (points("clustered", rows, columns) > 0).astype(float)
    return Contest(
        in_python(lambda: rs.mona(x), lambda fit: np.r_[fit.order, fit.step]),
        {"R": in_r("mona(x)", "c(value$order, value$step)", x=x)},
    )


@family
def ordination():
    for shape in (*_SHAPES, (100, 10_000)):
        yield Row(f"prcomp, {describe('clustered', *shape)}", 1, partial(_prcomp, *shape))
    for shape in _SHAPES:
        yield Row(f"princomp, {describe('clustered', *shape)}", None, partial(_princomp, *shape))
    for *shape, k, power in ((75, 2, 4, 2), (300, 5, 2, 2), (500, 5, 10, 1.3), (3_000, 5, 4, 2)):
        name = f"fanny, {describe('clustered', *shape)}, k = {k}, memb.exp = {power}"
        yield Row(name, 3, partial(_fanny, *shape, k, power))
    for shape in ((20, 6), (5_000, 40)):
        yield Row(f"mona, {describe('binary', *shape)}", None, partial(_mona, *shape))
