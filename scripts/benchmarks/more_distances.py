"""The additions to dist and hclust, edit distances, standardisation and variable clustering."""

from functools import partial
from pathlib import Path

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA, Hamming, Levenshtein
from scipy.spatial.distance import cdist, pdist
from scipy.stats import rankdata
from sklearn.preprocessing import minmax_scale

import rstats_cluster as rs

from .harness import Contest, Row, family, in_python
from .inputs import describe, points
from .r_session import in_r

_DEFINITIONS = f'source("{(Path(__file__).parents[1] / "definitions.R").as_posix()}", local = TRUE)'
_SHAPES = (500, 10), (6000, 10), (1500, 500)
_SCORERS = {"osa": OSA, "lv": Levenshtein, "hamming": Hamming}


def _dist(method, shape):
    x = points("uniform", *shape)
    return Contest(
        in_python(lambda: rs.dist(x, method)),
        {"SciPy": in_python(lambda: pdist(x, method))},
        np.allclose,
    )


def _simil(shape):
    x = points("uniform", *shape)
    peers = {
        "SciPy": in_python(lambda: pdist(x.T, "correlation"), lambda d: 1 - d),
        "NumPy": in_python(lambda: np.corrcoef(x.T), lambda r: r[np.triu_indices(len(r), 1)]),
    }
    return Contest(in_python(lambda: rs.simil(x, by_rows=False)), peers, np.allclose)


def _mahalanobis(shape):
    x = points("uniform", *shape)
    centre, spread = x.mean(axis=0), np.cov(x.T)

    def with_scipy():
        return cdist(x, centre[None], "mahalanobis", VI=np.linalg.inv(spread))[:, 0] ** 2

    peers = {
        "SciPy": in_python(with_scipy),
        "R": in_r("mahalanobis(x, centre, spread)", x=x, centre=centre, spread=spread),
    }
    return Contest(in_python(lambda: rs.mahalanobis(x, centre, spread)), peers, np.allclose)


def _edits(method, count, longest):
    rng = np.random.default_rng(count)
    lengths = rng.integers(longest if method == "hamming" else longest // 3, longest + 1, count)
    words = ["".join(rng.choice(list("abcdefghijklmnop"), length)) for length in lengths]
    if method == "adist":
        ours = in_python(lambda: rs.adist(words), lambda square: square[0, 1:])
    else:
        ours = in_python(
            lambda: rs.stringdistmatrix(words, method=method), lambda d: d[: count - 1]
        )
    square = partial(process.cdist, words, words, scorer=_SCORERS.get(method, Levenshtein).distance)
    peers = {
        name: in_python(partial(square, workers=workers), lambda square: square[0, 1:])
        for name, workers in (("RapidFuzz", -1), ("RapidFuzz on one thread", 1))
    }
    return Contest(ours, peers)


def _range(shape):
    x = points("uniform", *shape)
    peers = {"scikit-learn": in_python(lambda: minmax_scale(x))}
    return Contest(in_python(lambda: rs.decostand(x, "range")), peers, np.allclose)


def _ranks(shape):
    x = points("uniform", *shape)
    peers = {"SciPy": in_python(lambda: (rankdata(x, axis=0) - 1) / (len(x) - 1))}
    return Contest(in_python(lambda: rs.unit_ranks(x)), peers)


def _linkage(method, size):
    x = points("clustered", size, 5)
    d = rs.dist(x)
    peer = in_r(f'hclust(d, "{method}")', "value$height", f"{_DEFINITIONS}; d <- dist(x)", x=x)
    ours = in_python(lambda: rs.hclust(d, method), lambda tree: tree.height)
    return Contest(ours, {"R (brute force)": peer})


def _variables(shape):
    x = points("clustered", *shape)
    peer = in_r("hclustvar(x)", "value$height", _DEFINITIONS, x=x)
    ours = in_python(lambda: rs.hclustvar(x), lambda tree: tree.height)
    return Contest(ours, {"R (brute force)": peer}, np.allclose)


def _rows(name, target, prepare, shapes, kind="uniform"):
    for shape in shapes:
        yield Row(f"{name}, {describe(kind, *shape)}", target, partial(prepare, shape))


@family
def more_distances():
    for method in "sqeuclidean", "cosine", "correlation":
        yield from _rows(f"dist {method}", 2, partial(_dist, method), _SHAPES)
    shapes = (500, 10), (3000, 10), (500, 50)
    yield from _rows("dist mahalanobis", 2, partial(_dist, "mahalanobis"), shapes)
    yield from _rows("simil by variables", 2, _simil, [(200, 500), (50, 4000)])
    yield from _rows("mahalanobis", 2, _mahalanobis, [(5000, 10), (500_000, 10), (20_000, 100)])
    for method in *_SCORERS, "adist":
        name = method if method == "adist" else f"stringdistmatrix {method}"
        for count, longest in (300, 12), (4000, 12), (700, 150):
            size = f"{count:,} strings of up to {longest}"
            yield Row(f"{name}, {size}", 0.9, partial(_edits, method, count, longest))
    yield from _rows("decostand range", None, _range, [(500, 10), (200_000, 20)])
    yield from _rows("unit_ranks", None, _ranks, [(500, 10), (100_000, 10)])
    for method in "within", "pairmedian":
        yield Row(f"hclust {method}, 150 × 5 clustered", None, partial(_linkage, method, 150))
    yield from _rows("hclustvar", None, _variables, [(200, 12), (500, 60)], "clustered")
