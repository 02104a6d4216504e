"""The calls whose kernels every wheel holds. Run as a script, it makes them all.

Larger inputs take other kernels than small ones, so most calls are made at two sizes. Each group
compiles in one process, and the slowest come first.
"""

import warnings

import numpy as np
import pandas as pd

import rstats_cluster as rs

warnings.simplefilter("ignore", rs.RWarning)


def _table(rows: int, columns: int, *, missing: bool = False) -> pd.DataFrame:
    values = np.random.default_rng(1).normal(size=(rows, columns))
    values[0, 0] = np.nan if missing else 0.0
    return pd.DataFrame(np.asfortranarray(values))


def partitions() -> None:
    rs.set_seed(1)
    for x in rs.data("USArrests"), _table(20_000, 10), np.ascontiguousarray(_table(5000, 30)):
        for algorithm in "Hartigan-Wong", "Lloyd", "MacQueen":
            for starts in 1, 3:
                str(rs.kmeans(x, 20, nstart=starts, algorithm=algorithm))


def trees() -> None:
    methods = "centroid", "median", "mcquitty", "single", "ward.D", "ward.D2", "average", "complete"
    for x in _table(3000, 2), rs.data("iris").iloc[:, :4]:  # the second has ties
        for method in methods:
            tree = rs.hclust(rs.dist(x), method)
    str(rs.cutree(tree, 3)), str(rs.cutree(tree, [2, 3])), str(rs.cutree(tree, h=1))
    rs.cophenetic(tree), rs.as_dendrogram(tree)


def medoids() -> None:
    for x in rs.data("USArrests"), _table(600, 10):
        d = rs.dist(x)
        str(rs.pam(x, 3)), rs.pam(x, 3, metric="manhattan")
        str(rs.summary(rs.silhouette(rs.pam(d, 3).clustering, d)))


def distances() -> None:
    for x in rs.data("USArrests"), _table(2000, 10), _table(50, 4, missing=True):
        for method in "euclidean", "manhattan", "maximum", "canberra", "binary", "minkowski":
            rs.dist(x, method)
        rs.dist(x, "minkowski", p=3), rs.dist(x, "minkowski", p=1.5)
        for metric in "euclidean", "manhattan", "gower":
            rs.daisy(x, metric)
    d = rs.daisy(rs.data("flower"), type={"asymm": [1, 3], "ordratio": 7})
    str(d), str(rs.summary(d)), rs.as_dist(rs.as_matrix(d))


def transforms() -> None:
    for x in rs.data("USArrests"), _table(2000, 40), _table(50, 4, missing=True):
        for layout in x, np.ascontiguousarray(x):
            rs.scale(layout), rs.cor(layout), rs.cor(layout, use="pairwise")
        rs.cor(x, method="spearman"), rs.cor(x.iloc[:, 1], x.iloc[:, 2])
    rs.cor(*_table(100_000, 2).to_numpy().T)


def random_numbers() -> None:
    rs.set_seed(1)
    for count in 10, 100_000:
        rs.runif(count), rs.rnorm(count), rs.sample(count), rs.sample(count, 5)
        rs.sample(5, count, replace=True)
    for count in 10, 1000:
        rs.sample(count, 5, prob=np.ones(count)), rs.sample(count, 5, True, np.ones(count))


GROUPS = [trees, partitions, distances, transforms, medoids, random_numbers]

if __name__ == "__main__":
    for group in GROUPS:
        group()
