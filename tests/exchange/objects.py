"""The files that `scripts/generate_rds.R` wrote, and our own version of each result in them."""

import numpy as np

import rstats_cluster as rs
from tests.oracle.stored import ROOT

FILES = ROOT / "reference_outputs" / "rds"

X = rs.data("USArrests").iloc[:12]
TIED = np.array([[0, 1, 2, 0, 1, 2, 0, 5], [0, 0, 0, 1, 1, 1, 2, 5]]).T


def stored(name):
    return rs.read_rds(FILES / f"{name}.rds")


def tree():
    return rs.hclust(rs.dist(X), "average")


def seeded_kmeans(*args, **kwargs):
    rs.set_seed(1)
    return rs.kmeans(*args, **kwargs)


RESULTS = {
    "dist": lambda: rs.dist(X),
    "minkowski": lambda: rs.dist(TIED, "minkowski", diag=True, p=3),
    "cophenetic": lambda: rs.cophenetic(tree()),
    "daisy": lambda: rs.daisy(rs.data("flower")),
    "daisy_na": lambda: rs.daisy(np.array([[1, np.nan], [np.nan, 2], [3, 4]])),
    "hclust": tree,
    "hclust_pair": lambda: rs.hclust(rs.dist([0, 1])),
    "hclust_of_dendrogram": lambda: rs.as_hclust(rs.as_dendrogram(rs.hclust(rs.dist(TIED)))),
    "dendrogram": lambda: rs.as_dendrogram(tree()),
    "dendrogram_unlabelled": lambda: rs.as_dendrogram(rs.hclust(rs.dist(TIED)), hang=0.1),
    "dendrogram_cut": lambda: rs.cut(rs.as_dendrogram(tree()), 50).upper,
    "kmeans": lambda: seeded_kmeans(X, 3, nstart=25),
    "kmeans_lloyd": lambda: seeded_kmeans(TIED, 2, algorithm="Lloyd"),
    "kmeans_one": lambda: rs.kmeans(X, 1),
    "pam": lambda: rs.pam(X, 3, stand=True),
    "pam_tied": lambda: rs.pam(TIED, 2),
    "pam_dist": lambda: rs.pam(rs.dist(X), 2, keep_diss=True),
    "pam_one": lambda: rs.pam(rs.dist(TIED), 1),
    "clara": lambda: rs.clara(X, 2),
    "clara_tied": lambda: rs.clara(TIED, 2),
    "agnes": lambda: rs.agnes(X),
    "agnes_stand": lambda: rs.agnes(TIED, stand=True),
    "diana": lambda: rs.diana(rs.dist(X)),
    "silhouette": lambda: rs.silhouette(rs.cutree(tree(), 3), rs.dist(X)),
    "silhouette_pam": lambda: rs.silhouette(rs.pam(TIED, 2)),
    "silhouette_sorted": lambda: rs.sortSilhouette(
        rs.silhouette(2 * rs.cutree(tree(), 3), rs.dist(X))
    ),
    "cutree": lambda: rs.cutree(tree(), 3),
    "scale": lambda: rs.scale(X),
}
