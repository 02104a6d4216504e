"""One of every kind of result, and a description of a result in plain values."""

import contextlib
import io
from collections.abc import Mapping

import dask.array as da
import numpy as np
import pandas as pd

import rstats_cluster as rs
from rstats_cluster import estimators
from tests.oracle.stored import ROOT

NAMED = rs.data("USArrests").iloc[:12]
NUMBERED = NAMED.reset_index(drop=True)
BARE = NAMED.to_numpy()


def tree(x):
    return rs.hclust(rs.dist(x), "average")


def dendrogram(x):
    return rs.as_dendrogram(tree(x))


def mixture(x):
    return rs.Mclust(x, G=[1, 2], modelNames=["EII", "VII"], verbose=False)


def kohonen(x):
    return rs.som(x, rs.somgrid(2, 2, "hexagonal"), rlen=5)


def lazy_clara():
    return rs.clara(da.from_array(BARE, chunks=(6, 4)), 2, stand=True)


def from_r(name):
    return rs.read_rds(ROOT / "reference_outputs" / "rds" / "results.rds")[name]


# What depends on how the rows are labelled is stored for each way.
OF_ROWS = {
    "agnes": rs.agnes,
    "agnes_summary": lambda x: rs.summary(rs.agnes(x)),
    "as_matrix": lambda x: rs.as_matrix(rs.dist(x)),
    "clara": lambda x: rs.clara(x, 2),
    "clara_summary": lambda x: rs.summary(rs.clara(x, 2)),
    "cmdscale": lambda x: rs.cmdscale(rs.dist(x), eig=True),
    "cutree": lambda x: rs.cutree(tree(x), 3),
    "daisy": lambda x: rs.daisy(x, "gower"),
    "dbscan": lambda x: rs.dbscan(x, 40, 2),
    "decostand": lambda x: rs.decostand(x, "standardize"),
    "dendrogram": dendrogram,
    "diana": rs.diana,
    "dist": rs.dist,
    "fitted": lambda x: rs.fitted(rs.kmeans(x, 3)),
    "fanny": lambda x: rs.fanny(x, 2, memb_exp=1.2),
    "fanny_summary": lambda x: rs.summary(rs.fanny(x, 2, memb_exp=1.2)),
    "hclust": tree,
    "hcut": lambda x: rs.hcut(x, 3),
    "hkmeans": lambda x: rs.hkmeans(x, 3),
    "kmeans": lambda x: rs.kmeans(x, 3),
    "Mclust": mixture,
    "NbClust": lambda x: rs.NbClust(x, max_nc=4, method="average", index="dunn"),
    "mona": lambda x: rs.mona(x > np.median(x, axis=0)),
    "mona_summary": lambda x: rs.summary(rs.mona(x > np.median(x, axis=0))),
    "pam": lambda x: rs.pam(x, 3, stand=True),
    "pam_of_dist": lambda x: rs.pam(rs.dist(x), 3),
    "pam_summary": lambda x: rs.summary(rs.pam(x, 3)),
    "prcomp": rs.prcomp,
    "prcomp_summary": lambda x: rs.summary(rs.prcomp(x)),
    "princomp": rs.princomp,
    "princomp_summary": lambda x: rs.summary(rs.princomp(x)),
    "scale": rs.scale,
    "silhouette": lambda x: rs.silhouette(rs.cutree(tree(x), 3), rs.dist(x)),
    "silhouette_of_pam": lambda x: rs.silhouette(rs.pam(x, 3)),
    "som": kohonen,
}

KINDS = {
    f"{name}-{rows}": lambda make=make, x=x: make(x)
    for name, make in OF_ROWS.items()
    for rows, x in {"named": NAMED, "numbered": NUMBERED, "bare": BARE}.items()
} | {
    "adist": lambda: rs.adist(["lazy", "hazy", "lady"]),
    "all_equal": lambda: rs.all_equal(tree(NAMED), rs.hclust(rs.dist(NAMED))),
    "components": lambda: rs.kmeans(NAMED, NAMED[:2])[["tot.withinss", "size"]],
    "logical_summary": lambda: rs.summary([True, None]),
    "pvclust": lambda: rs.pvclust(rs.data("swiss"), nboot=9, r=[1, 2, 3], quiet=True),
    "msfit": lambda: rs.msfit([0.57, 0.65, 0.75], [0.5, 1, 1.4], 100),
    "mslist": lambda: KINDS["pvclust"]().msfit,
    "pvpick": lambda: rs.pvpick(KINDS["pvclust"](), 0),
    "table_of_one": lambda: rs.table([1, 1, 2]),
    "table_of_two": lambda: rs.table(a=[1, 1, 2], b=["x", None, "y"], useNA="ifany"),
    "CLIQUE": lambda: rs.CLIQUE(NAMED, xi=3, tau=0.3),
    "clara_on_dask": lazy_clara,
    "clara_on_dask_summary": lambda: rs.summary(lazy_clara()),
    "clusGap": lambda: rs.clusGap(NAMED, rs.kmeans, 3, B=4),
    "cluster_stats": lambda: rs.cluster_stats(rs.dist(NAMED), rs.cutree(tree(NAMED), 3)),
    "NbClust_vote": lambda: rs.NbClust(NAMED, max_nc=4, method="kmeans"),
    "cluster_profile": lambda: rs.cluster_profile(NAMED, rs.cutree(tree(NAMED), 2)),
    "clusterboot": lambda: rs.clusterboot(
        NAMED, B=3, clustermethod=rs.kmeansCBI, krange=2, count=False
    ),
    "cut": lambda: rs.cut(dendrogram(NAMED), 50),
    "cutreevar": lambda: rs.cutreevar(rs.hclustvar(NAMED), 2, matsim=True),
    "daisy_summary": lambda: rs.summary(rs.daisy(rs.data("flower"))),
    "dendrogram_reordered": lambda: rs.reorder(dendrogram(NAMED), NAMED["Rape"]),
    "diana_summary": lambda: rs.summary(rs.diana(NAMED)),
    **{
        f"eclust_{name}": lambda name=name: rs.eclust(NAMED, name, 2, graph=False)
        for name in ("kmeans", "pam", "clara", "fanny", "hclust", "agnes", "diana")
    },
    "dendlist": lambda: rs.dendlist(tree(NAMED), tree(NAMED)),
    "emControl": rs.emControl,
    "estimator_agglomerative": lambda: estimators.AgglomerativeClustering(3).fit(NAMED),
    "estimator_kmeans": lambda: estimators.KMeans(3, random_state=1).fit(NAMED),
    "estimator_kmedoids": lambda: estimators.KMedoids(3).fit(NAMED),
    "from_r_hclust": lambda: from_r("hclust"),
    "from_r_pam": lambda: from_r("pam"),
    "get_clust_tendency": lambda: rs.get_clust_tendency(NAMED.round(), 5, graph=False),
    "hclustCBI": lambda: rs.hclustCBI(NAMED, 3, method="average"),
    "hclustvar": lambda: rs.hclustvar(NAMED),
    "heatmap": lambda: rs.heatmap(NAMED.iloc[:4], keep_dendro=True),
    "pheatmap": lambda: rs.pheatmap(NAMED, kmeans_k=3, silent=True),
    "labelled_array": lambda: rs.LabelledArray(
        np.ones((2, 1, 2)), dimnames=[["a", "b"], None, None]
    ),
    "Mclust_BIC": lambda: mixture(NAMED).BIC,
    "Mclust_BIC_summary": lambda: rs.summary(mixture(NAMED).BIC),
    "Mclust_prediction": lambda: rs.predict(mixture(NAMED), NAMED),
    "Mclust_summary": lambda: rs.summary(mixture(NAMED), parameters=True),
    "numeric_summary": lambda: rs.summary([1, 2, np.nan, 7]),
    "prediction_strength": lambda: rs.prediction_strength(NAMED, 2, 3, M=2),
    "silhouette_sorted": lambda: rs.sortSilhouette(
        rs.silhouette(rs.cutree(tree(NAMED), 3), rs.dist(NAMED))
    ),
    "silhouette_summary": lambda: rs.summary(rs.silhouette(rs.pam(NAMED, 3))),
    "simil": lambda: rs.simil(NAMED, method="cosine"),
    "som_prediction": lambda: rs.predict(kohonen(NAMED), NAMED),
    "som_summary": lambda: rs.summary(kohonen(NAMED)),
    "somgrid": lambda: rs.somgrid(3, 2),
    "stringdistmatrix": lambda: rs.stringdistmatrix(["lazy", "hazy"], useNames="strings"),
}


def describe(x):
    """Every value, label and attribute that `x` holds, as JSON can store them."""
    if x is None or type(x) in (bool, int, str):
        return x
    if isinstance(x, float | np.floating):
        return float(x).hex()
    if isinstance(x, np.generic):
        return describe(x.item())
    parts = {"class": type(x).__name__}
    if isinstance(x, da.Array):
        return parts | {"values": describe(x.compute())}
    if isinstance(x, rs.Dendrogram):
        return parts | {"nodes": describe(x.to_nodes())}
    if isinstance(x, pd.Index):
        return describe(x.tolist())
    if isinstance(x, pd.DataFrame | pd.Series):
        held = {name: getattr(x, name, None) for name in x._metadata if name[0] != "_"}
        axes = [axis.tolist() for axis in x.axes]
        return parts | describe({"values": x.to_numpy(), "axes": axes, **x.attrs, **held})["items"]
    if isinstance(x, np.ndarray | rs.ColumnValues):
        parts |= {"type": x.dtype.kind, "shape": list(x.shape)}
        parts["values"] = [describe(value) for value in np.asarray(x).ravel().tolist()]
    elif isinstance(x, Mapping):
        return parts | {"items": {str(name): describe(value) for name, value in x.items()}}
    elif isinstance(x, list | tuple):
        parts["values"] = [describe(value) for value in x]
    elif isinstance(x, str):
        return str(x)
    elif callable(x):
        return x.__name__
    return parts | {name: describe(value) for name, value in getattr(x, "__dict__", {}).items()}


def printout(x):
    """R's text for `x`, if R has such an object."""
    if isinstance(x, estimators.KMeans | estimators.KMedoids | estimators.AgglomerativeClustering):
        return None
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        print(x) if isinstance(x, rs.Comparison) else rs.print_r(x)
    return printed.getvalue()
