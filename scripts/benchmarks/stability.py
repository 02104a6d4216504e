"""hkmeans, predict, and the ways to check a clustering."""

from functools import partial

import numpy as np
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score

import rstats_cluster as rs

from .harness import Contest, Row, family, in_python
from .inputs import describe, points
from .r_session import in_r

_CLOSE = partial(np.allclose, rtol=1e-10, atol=1e-12)
_KEYWORDS = {"kmeansCBI": {}, "claraCBI": {}, "hclustCBI": {"method": "ward.D2"}}
_RESAMPLED = [  # the interface, the data's shape, and the splits or replicates
    ("kmeansCBI", 150, 4, 20),
    ("kmeansCBI", 20_000, 10, 2),
    ("claraCBI", 150, 4, 10),
    ("claraCBI", 1500, 10, 1),
    ("hclustCBI", 2000, 10, 1),
]


def _method_in_r(interface):
    keywords = "".join(f', {name} = "{value}"' for name, value in _KEYWORDS[interface].items())
    return f"clustermethod = fpc::{interface}{keywords}"


def _strength(interface, rows, columns, splits):
    x = points("clustered", rows, columns, clusters=4)

    def ours():
        rs.set_seed(1)
        method = getattr(rs, interface)
        return rs.prediction_strength(x, 2, 5, splits, method, **_KEYWORDS[interface])

    call = f"set.seed(1); fpc::prediction.strength(x, 2, 5, {splits}, {_method_in_r(interface)})"
    return Contest(
        in_python(ours, lambda strength: strength.mean_pred),
        {"fpc": in_r(call, "value$mean.pred", 'loadNamespace("fpc")', x=x)},
    )


def _bootstrap(interface, rows, columns, splits):
    x, replicates = points("clustered", rows, columns, clusters=4), 5 * splits
    options = {"clustermethod": getattr(rs, interface), **_KEYWORDS[interface]}
    ours = partial(rs.clusterboot, x, replicates, k=5, seed=1, count=False, **options)
    call = (
        f"fpc::clusterboot(x, {replicates}, k = 5, seed = 1, count = FALSE, "
        f"{_method_in_r(interface)})"
    )
    return Contest(
        in_python(ours, lambda boot: boot.bootmean),
        {"fpc": in_r(call, "value$bootmean", 'loadNamespace("fpc")', x=x)},
    )


def _hkmeans(rows, columns):
    x = points("clustered", rows, columns)
    setup = 'loadNamespace("factoextra")'
    return Contest(
        in_python(lambda: rs.hkmeans(x, 8), lambda fit: fit.cluster),
        {"factoextra": in_r("factoextra::hkmeans(x, 8)", "value$cluster", setup, x=x)},
    )


def _predict(rows, columns):
    x = points("clustered", rows, columns)
    fit = rs.kmeans(x[:100], x[:20], 100)
    peer = KMeans(20, init=fit.centers.to_numpy(), n_init=1).fit(fit.centers.to_numpy())
    return Contest(
        in_python(lambda: rs.predict(fit, x)),
        {"scikit-learn": in_python(lambda: peer.predict(x), lambda labels: labels + 1)},
    )


def _rand_index(rows):
    x, y = points("tied", rows, 2).T.astype(int, order="C")
    return Contest(
        in_python(lambda: rs.adjustedRandIndex(x, y)),
        {"scikit-learn": in_python(lambda: adjusted_rand_score(x, y))},
        _CLOSE,
    )


def _profile(rows, columns):
    x, labels = points("clustered", rows, columns), np.arange(rows) % 5
    call = "FactoMineR::catdes(frame, 1, proba = 1)"
    setup = 'loadNamespace("FactoMineR"); frame <- data.frame(factor(labels), x)'
    answer = "Reduce(rbind, value$quanti)[, 1]"
    return Contest(
        in_python(lambda: rs.cluster_profile(x, labels), lambda table: table["v_test"]),
        {"FactoMineR": in_r(call, answer, setup, x=x, labels=labels)},
        _CLOSE,
    )


@family
def stability():
    for function, contest in (("prediction_strength", _strength), ("clusterboot", _bootstrap)):
        for case in _RESAMPLED:
            name = f"{function}, {case[0]}, {describe('clustered', *case[1:3])}"
            yield Row(name, 2, partial(contest, *case))
    for function, contest, large in (
        ("hkmeans", _hkmeans, 4000),
        ("predict", _predict, 500_000),
        ("cluster_profile", _profile, 50_000),
    ):
        for shape in ((150, 4), (large, 10)):
            yield Row(f"{function}, {describe('clustered', *shape)}", 2, partial(contest, *shape))
    for rows in (150, 1_000_000):
        yield Row(f"adjustedRandIndex, {rows:,} labels", 2, partial(_rand_index, rows))
