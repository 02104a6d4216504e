"""A sample of every result class. `scripts/generate_rds_samples.R` saves R's by the same names."""

import functools

import numpy as np

import rstats_cluster as rs
from tests.exchange.objects import RESULTS, X, stored

FAITHFUL = rs.data("faithful").iloc[:60]


def mixture(x, *names):
    return rs.Mclust(x, G=[1, 2], modelNames=list(names) or None, verbose=False)


# What R gives bit for bit.
EXACT = {
    "agnes_summary": lambda: rs.summary(rs.agnes(X)),
    "clara_summary": lambda: rs.summary(rs.clara(X, 2)),
    "clusterboot": lambda: rs.clusterboot(
        X, B=3, clustermethod=rs.kmeansCBI, krange=2, count=False
    ),
    "daisy_summary": lambda: rs.summary(rs.daisy(rs.data("flower"))),
    "dbscan": lambda: rs.dbscan(X, 40, 2),
    "dendlist": lambda: rs.dendlist(
        plain=rs.hclust(rs.dist(X)),
        painted=rs.color_labels(rs.color_branches(rs.hclust(rs.dist(X), "single"), 3), 2),
    ),
    "diana_summary": lambda: rs.summary(rs.diana(X)),
    **{
        f"eclust_{name}": functools.partial(rs.eclust, X, name, 2, graph=False)
        for name in ("kmeans", "pam", "clara", "fanny", "hclust", "agnes", "diana")
    },
    "hcut_agnes": lambda: rs.hcut(rs.dist(X), 3, hc_func="agnes"),
    "hcut_diana": lambda: rs.hcut(X.to_numpy(), 3, hc_func="diana"),
    "hcut_hclust": lambda: rs.hcut(X, 3, stand=True),
    "fanny": lambda: rs.fanny(X, 2),
    "fanny_summary": lambda: rs.summary(rs.fanny(X, 2)),
    "hkmeans": lambda: rs.hkmeans(X, 3),
    "mona": lambda: rs.mona(rs.data("animals")),
    "mona_summary": lambda: rs.summary(rs.mona(rs.data("animals"))),
    "numeric_summary": lambda: rs.summary([1, 2, np.nan, 7]),
    "pam_scaled": lambda: rs.pam(rs.scale(X), 3),
    "pam_summary": lambda: rs.summary(rs.pam(X, 3)),
    "pheatmap": lambda: rs.pheatmap(X, scale="column", silent=True),
    "pheatmap_kmeans": lambda: rs.pheatmap(X, kmeans_k=3, cluster_cols=False, silent=True),
    "prediction_strength": lambda: rs.prediction_strength(X, 2, 3, M=2),
    "silhouette_summary": lambda: rs.summary(rs.silhouette(rs.pam(X, 3))),
    "simil": lambda: rs.simil(X, method="cosine"),
    "text_summary": lambda: rs.summary(["a", "b"]),
    "som": lambda: rs.som(X, rs.somgrid(2, 2, "hexagonal"), rlen=5),
    "somgrid": lambda: rs.somgrid(3, 2),
}

# What the parity page gives a tolerance.
CLOSE = {
    "clusGap": lambda: rs.clusGap(X, rs.kmeans, 3, B=4),
    "Mclust": lambda: mixture(FAITHFUL, "EII", "VVV"),
    "Mclust_BIC": lambda: mixture(X, "EII", "VII").BIC,
    "Mclust_BIC_summary": lambda: rs.summary(mixture(X, "EII", "VII").BIC),
    "Mclust_one_column": lambda: mixture(FAITHFUL["waiting"].to_numpy()),
    "Mclust_summary": lambda: rs.summary(mixture(X, "EII"), parameters=True),
    "prcomp": lambda: rs.prcomp(X, scale_=True),
    "prcomp_summary": lambda: rs.summary(rs.prcomp(X)),
    "pvclust": lambda: rs.pvclust(X, nboot=20, r=[1, 2, 3], quiet=True),
    "pvclust_curve": lambda: rs.msfit([0.57, 0.65, 0.75], [0.5, 1, 1.4], 100),
    "pvclust_curves": lambda: rs.pvclust(X, nboot=20, r=[1, 2, 3], quiet=True).msfit,
    "pvclust_stored": lambda: rs.pvclust(X, nboot=2, r=[1, 2, 3], store=True, quiet=True),
    "princomp": lambda: rs.princomp(X),
    "princomp_covariances": lambda: rs.princomp(covmat=rs.cov(X)),
    "princomp_loadings": lambda: rs.princomp(X).loadings,
    "princomp_summary": lambda: rs.summary(rs.princomp(X, cor=True)),
}

# What no package in .ci/r-packages.txt computes.
WITHOUT_R = {
    "CLIQUE": lambda: rs.CLIQUE(X, xi=3, tau=0.3),
    "CLIQUE_cluster": lambda: rs.CLIQUE(X, xi=3, tau=0.3)[0],
    "cutreevar": lambda: rs.cutreevar(rs.hclustvar(X), 2, matsim=True),
    "hclustvar": lambda: rs.hclustvar(X),
}

SAMPLES = RESULTS | EXACT | CLOSE | WITHOUT_R


def ours(name):
    rs.set_seed(1)
    return SAMPLES[name]()


def theirs(name):
    return stored(f"samples/{name}")
