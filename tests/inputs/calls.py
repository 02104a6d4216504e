"""A call of every public function that reads data, as a function of one numeric table."""

import inspect
import tempfile

import numpy as np

import rstats_cluster as rs

ROWS, COLUMNS = 23, 4  # no other count in a result is 23
GROUPS = np.arange(ROWS) % 3 + 1


def tree(x):
    return rs.hclust(rs.dist(x))


def dendrogram(x):
    return rs.as_dendrogram(tree(x))


def trees(x):
    return rs.dendlist(dendrogram(x), rs.agnes(x))


def mixture(x):
    return rs.Mclust(x, [1, 2], "EII")


def kohonen(x):
    return rs.som(x, rs.somgrid(2, 2), rlen=3)


def support(x, **options):
    return rs.pvclust(x, nboot=3, r=[0.8, 1, 2], **options)


def through_a_file(x):
    with tempfile.TemporaryDirectory() as folder:
        rs.write_rds(x, f"{folder}/x.rds")
        return rs.read_rds(f"{folder}/x.rds")


def own_data(fit):
    """The fit keeps the caller's table, with its column types."""
    return {**fit, "data": rs.as_matrix(fit.data)}


def with_prediction(fit, x, *more):
    return fit, rs.predict(fit, x, *more)


# By default, a function's first parameter says what it gets, and its others get these.
FIRST = {
    **dict.fromkeys(("x", "X", "data", "xdata", "X_quanti", "mat", "df"), lambda x: x),
    **dict.fromkeys(("d", "dmatrix"), rs.dist),
    "tree": tree,
    "dend": dendrogram,
}
OTHERS = {"k": 3, "centers": 3, "eps": 3.0, "clustering": GROUPS}

SPECIAL = {
    "CLIQUE": lambda x: rs.CLIQUE(x, 2, 0.3),
    "Mclust": lambda x: with_prediction(mixture(x), x),
    "all_equal": lambda x: [bool(rs.all_equal(x, y, 0)) for y in (x, np.zeros((ROWS, COLUMNS)))],
    "NbClust": lambda x: rs.NbClust(x, max_nc=4, method="average", index="ch"),
    "as_dendrogram": lambda x: rs.as_hclust(rs.rev(dendrogram(x))),
    "as_hclust": lambda x: rs.cutree(rs.as_hclust(rs.agnes(x)), [2, 3]),
    "as_dist": lambda x: rs.as_dist(rs.as_matrix(rs.dist(x))),
    "bannerplot": lambda x: rs.bannerplot(rs.agnes(x)),
    "biplot": lambda x: rs.biplot(rs.prcomp(x)),
    "clara": lambda x: with_prediction(rs.clara(x, 2, sampsize=9), x),
    "clusGap": lambda x: rs.clusGap(x, rs.kmeans, 2, 2, verbose=False),
    "clusplot": lambda x: rs.clusplot(x, GROUPS, labels=2),
    "cluster_stats": lambda x: rs.cluster_stats(rs.as_matrix(rs.dist(x)), GROUPS),
    "clusterboot": lambda x: rs.clusterboot(x, 2, clustermethod=rs.kmeansCBI, k=2, count=False),
    "cmdscale": lambda x: rs.cmdscale(rs.as_matrix(rs.dist(x))),
    "cophenetic": lambda x: (rs.cophenetic(tree(x)), rs.cophenetic(dendrogram(x))),
    "color_branches": lambda x: rs.cophenetic(rs.color_branches(tree(x), 3)),
    "color_labels": lambda x: rs.cophenetic(rs.color_labels(tree(x), 3)),
    "cor_bakers_gamma": lambda x: rs.cor_bakers_gamma(trees(x)),
    "cor_cophenetic": lambda x: rs.cor_cophenetic(dendrogram(x), rs.dist(x)),
    "cor_dendlist": lambda x: rs.cor_dendlist(trees(x)),
    "cut": lambda x: rs.cophenetic(rs.cut(dendrogram(x), 9).lower[0]),
    "cutree": lambda x: [
        rs.cutree(each, k, order_clusters_as_data=as_data)
        for each in (tree(x), dendrogram(x))
        for k in (3, [2, 3])
        for as_data in (True, False)
    ],
    "cutreeDynamic": lambda x: rs.cutreeDynamic(tree(x), None, 3, distM=rs.dist(x)),
    "cutreevar": lambda x: rs.cutreevar(rs.hclustvar(x), 2),
    "dbscan": lambda x: with_prediction(rs.dbscan(x, 4), x, x),
    "decostand": lambda x: (rs.decostand(x, "total"), rs.decostand(x, "range", range_global=x)),
    "dendrapply": lambda x: rs.cophenetic(rs.dendrapply(dendrogram(x), rs.rev)),
    "disthclustCBI": lambda x: rs.disthclustCBI(rs.dist(x), 3, method="average"),
    "eclust": lambda x: [own_data(rs.eclust(x, name, 3, graph=False)) for name in ("pam", "agnes")],
    "elbow_plot": lambda x: rs.elbow_plot(tree(x)),
    "entanglement": lambda x: rs.entanglement(trees(x)),
    "fanny": lambda x: rs.fanny(x, 2, memb_exp=1.3),
    "fitted": lambda x: [rs.fitted(rs.kmeans(x, 3), method) for method in ("centers", "classes")],
    "fviz_cluster": lambda x: rs.fviz_cluster(rs.kmeans(x, 3), x).data.drop(columns="name"),
    "fviz_dend": lambda x: rs.fviz_dend(tree(x), 3).data.drop(columns="label"),
    "fviz_nbclust": lambda x: rs.fviz_nbclust(x, rs.kmeans, k_max=3).data,
    "fviz_silhouette": lambda x: rs.fviz_silhouette(rs.hcut(x)).data.drop(columns="name"),
    "get_clust_tendency": lambda x: rs.get_clust_tendency(x, 9, graph=False),
    "get_dist": lambda x: (rs.get_dist(x, "spearman"), rs.get_dist(x, stand=True)),
    "hclustCBI": lambda x: rs.hclustCBI(x, 3, method="average"),
    "hcut": lambda x: own_data(rs.hcut(x, 3)),
    "hkmeans": lambda x: own_data(rs.hkmeans(x, 3)),
    "kNNdist": lambda x: (rs.kNNdist(x, 2), rs.kNNdist(x, 2, all=True)),
    "kNNdistplot": lambda x: rs.kNNdistplot(x, 2),
    "kmeans": lambda x: with_prediction(rs.kmeans(x, 3), x),
    "kmeansCBI": lambda x: rs.kmeansCBI(x, k=2),
    "loadings": lambda x: rs.loadings(rs.princomp(x)),
    "mahalanobis": lambda x: rs.mahalanobis(x, rs.colMeans(x), rs.cov(x)),
    "mona": lambda x: rs.mona(rs.scale(x) > 0),
    "order_dendrogram": lambda x: rs.order_dendrogram(dendrogram(x)),
    "pam": lambda x: with_prediction(rs.pam(x, 3, stand=True), x),
    "pltree": lambda x: rs.pltree(rs.agnes(x)),
    "prcomp": lambda x: with_prediction(rs.prcomp(x, scale_=True), x),
    "prediction_strength": lambda x: rs.prediction_strength(x, 2, 2, M=2),
    "princomp": lambda x: with_prediction(rs.princomp(x), x),
    # The columns of `count` are r1, r2, …, as are our rows.
    "pvclust": lambda x: [
        {**fit, "count": fit.count.to_numpy()}
        for fit in (support(x), support(x, method_dist=lambda rows: rs.vegdist(rows.T)))
    ],
    "pvpick": lambda x: rs.pvpick(support(x), 0),
    "pvrect": lambda x: (ax := (fit := support(x)).plot(), rs.pvrect(fit, 0, ax=ax)),
    "rect_hclust": lambda x: rs.rect_hclust(tree(x), 3, ax=tree(x).plot()),
    "reorder": lambda x: rs.cophenetic(rs.reorder(dendrogram(x), GROUPS)),
    "rev": lambda x: rs.cophenetic(rs.rev(dendrogram(x))),
    "rows": lambda x: rs.as_matrix(rs.rows(x, [3, 1, 2])),
    "screeplot": lambda x: rs.screeplot(rs.princomp(x)),
    "silhouette": lambda x: (
        rs.sortSilhouette(rs.silhouette(GROUPS, data=x)),
        rs.silhouette(rs.kmeans(x, 3), rs.dist(x)),
        rs.silhouette(rs.pam(x, 3)),
        rs.silhouette(rs.clara(x, 2, sampsize=9)),
        rs.silhouette(rs.clara(x, 2, sampsize=9), full=0.7),
    ),
    "simil": lambda x: rs.simil(x, "cosine"),
    "som": lambda x: with_prediction(kohonen(x), x),
    "summary": lambda x: (rs.summary(rs.pam(x, 2)), rs.summary(mixture(x))),
    "tanglegram": lambda x: rs.tanglegram(trees(x)).figure,
    "untangle": lambda x: rs.cophenetic(rs.untangle(trees(x), "ladderize")[0]),
    "write_rds": lambda x: np.asarray(rs.dist(through_a_file(x))),
}

# These read a single column, and get the table's first.
OF_A_COLUMN = {
    "adist": rs.adist,
    "adjustedRandIndex": lambda column: rs.adjustedRandIndex(column, GROUPS),
    "mean": rs.mean,
    "sample": rs.sample,
    "sd": rs.sd,
    "stringdistmatrix": rs.stringdistmatrix,
    "sum": rs.sum,
    "table": lambda column: rs.table(column, GROUPS),
}

READS_NO_TABLE = {
    "print_r",  # it takes a dict for a list
    "matrix",  # it drops all names, as R's does
}


def _default_call(function):
    first, *others = inspect.signature(function).parameters.values()
    needed = [each.name for each in others if each.default is each.empty]
    values = {name: OTHERS[name] for name in needed if name in OTHERS}
    return lambda x: function(FIRST[first.name](x), **values)


def _first_parameter(exported):
    is_function = inspect.isfunction(exported)
    return next(iter(inspect.signature(exported).parameters), None) if is_function else None


def _calls():
    for name in sorted(set(dir(rs)) - READS_NO_TABLE - OF_A_COLUMN.keys()):
        if name in SPECIAL:
            yield name, SPECIAL[name]
        elif _first_parameter(getattr(rs, name)) in FIRST:
            yield name, _default_call(getattr(rs, name))


OF_A_TABLE = dict(_calls())
