"""Each function against live R, with any combination of its options, on ties and NAs.

The tests beside each family go deep into its algorithm. These go wide.
"""

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from matplotlib import pyplot

import rstats_cluster as rs
from tests.apart import apart as apart
from tests.hierarchy.trees import same_tree, tables
from tests.maps.test_som import compare as same_map
from tests.stability.test_stability import compare as same_stability
from tests.stability.test_stability import fpc as fpc
from tests.stability.test_stability import varied
from tests.strategies import costly, make, matrices, seeds
from tests.validation.test_cluster_stats import assert_same_stats
from tests.validation.test_silhouette import same_silhouette

flag = st.booleans()
NA = pd.array([None], "boolean")


def among(*values):
    return st.sampled_from(values)


def some(**options):
    """Any subset of the options, by R's names."""
    dotted = {name.replace("_", "."): values for name, values in options.items()}
    return st.fixed_dictionaries({}, optional=dotted)


def check(r, code, options, /, **variables):
    """Check a call in which `...` stands for the options."""
    named = "".join(f", {name} = {name}" for name in options)
    r.check(code.replace(", ...", named), **options, **variables)


@st.composite
def gappy(draw, rows=(4, 30), columns=(2, 4)):
    """Matrices with a whole first column, so that every distance exists, and perhaps names."""
    x = draw(matrices(rows, columns))
    rng = np.random.default_rng(draw(seeds))
    x[2:, 1:][rng.random(x[2:, 1:].shape) < draw(among(0, 0.2))] = np.nan
    if draw(flag):
        return x
    return pd.DataFrame(x, [f"r{i}" for i in range(len(x))], [f"v{j}" for j in range(x.shape[1])])


METRICS = among("euclidean", "manhattan")
DISTANCES = among("euclidean", "maximum", "manhattan", "canberra", "binary", "minkowski")
MONOTONE = among("ward.D", "ward.D2", "single", "complete", "average", "mcquitty")
LINKAGES = MONOTONE | among("median", "centroid")
ALGORITHMS = among("Hartigan-Wong", "Lloyd", "Forgy", "MacQueen")
KEPT = {"keep_diss": flag, "keep_data": flag}


@given(gappy((3, 9)), some(method=DISTANCES, diag=flag, upper=flag, p=among(0.5, 1.0, 3.0)))
def test_dist(r, x, options):
    check(r, "dist(x, ...)", options, x=x)
    check(r, "as.matrix(dist(x, ...))", options, x=x)


@given(matrices((1, 7), (7, 7), special=(np.nan, np.inf)), some(diag=flag, upper=flag))
def test_as_dist(r, x, options):
    check(r, "as.dist(x, ...)", options, x=x[:, : len(x)])


@given(gappy(), DISTANCES, LINKAGES, st.lists(st.floats(0, 1.1), min_size=1, max_size=3))
def test_hclust_and_cutree(r, x, metric, method, shares):
    h = np.array(shares) * np.nan_to_num(rs.dist(x, metric)).max()
    code = "hclust(dist(x, metric), method)"
    r.check(code, x=x, metric=metric, method=method)
    r.check(f"cutree({code}, h = h)", x=x, metric=metric, method=method, h=h)


@pytest.mark.parametrize("function", ["agnes", "diana"])
@given(gappy(), some(metric=METRICS, stand=flag, **KEPT), among("x", "dist(x)", "daisy(x)"))
def test_agnes_and_diana(r, function, x, options, form):
    check(r, f"summary({function}({form}, ...))", options, x=x)
    check(r, f"cutree({function}({form}, ...), 2:3)", options, x=x)


@given(tables(), MONOTONE)
def test_order_and_labels_of_dendrograms(r, x, method):
    code = "rev(as.dendrogram(hclust(dist(x), method)))"
    r.check(f"order.dendrogram({code})", x=x, method=method)
    r.check(f"labels({code})", x=x, method=method)


@costly
@given(tables(), MONOTONE, st.integers(2, 5), some(which=st.integers(1, 3)))
def test_rect_hclust(r, x, method, k, options):
    with r.device():
        r.record("plot(hclust(dist(x), method))", x=x if len(x) > 2 else np.eye(3), method=method)
        rs.hclust(rs.dist(x), method).plot()
        check(r, "rect.hclust(hclust(dist(x), method), k, ...)", options, x=x, method=method, k=k)
    pyplot.close("all")


@costly
@given(
    gappy((3, 12)),
    some(
        Rowv=flag | st.just(NA),
        Colv=flag | st.just(NA),
        revC=flag,
        scale=among("row", "column", "none"),
        na_rm=flag,
        keep_dendro=flag,
    ),
)
def test_heatmap(r, x, options):
    # A tree holds its weights as doubles, where R's would hold TRUE itself.
    weighted = options.get("Rowv") is True or options.get("Colv") is True
    assume(not (weighted and options.get("keep.dendro")))
    x = np.vstack([x, np.arange(x.shape[1])])
    with r.device():
        check(r, "heatmap(x, ...)", options, compare=same_tree, x=x)
    pyplot.close("all")


@given(
    matrices((4, 40), (1, 4)),
    st.integers(1, 4),
    some(iter_max=st.integers(1, 20), nstart=st.integers(1, 4), algorithm=ALGORITHMS),
    among("centers", "classes"),
)
def test_fitted(r, x, k, options, method):
    check(r, "fitted(kmeans(x, k, ...), method)", options, x=x, k=k, method=method)


@given(
    matrices((8, 40), (2, 4)),
    st.integers(2, 5),
    some(
        hc_metric=DISTANCES, hc_method=LINKAGES, iter_max=st.integers(1, 9), km_algorithm=ALGORITHMS
    ),
)
def test_hkmeans(r, x, k, options):
    check(r, "factoextra::hkmeans(x, k, ...)", options, printed=False, x=x, k=k)


@pytest.mark.parametrize("variant", ["original", "o_1", "o_2", "f_3", "f_4", "f_5", "faster"])
@given(
    kind=among("integers", "binary"),
    shape=st.tuples(st.integers(7, 40), st.integers(1, 6)),
    seed=seeds,
    k=st.integers(1, 6),
    start=among("", ", medoids = first", ', medoids = "random", nstart = 2'),
    options=some(do_swap=flag, cluster_only=flag, keep_diss=flag),
)
def test_pam_variants(r, variant, kind, shape, seed, k, start, options):
    """Whole distances: where sums round, R's swaps can cycle for ever."""
    x, first = make(kind, *shape, seed), np.random.default_rng(seed).permutation(shape[0])[:k] + 1
    code = f'pam(dist(x, "manhattan"), k, variant = "{variant}"{start}, ...)'
    check(r, code, options, x=x, k=k, first=first)


@given(
    gappy(),
    st.integers(1, 3),
    some(metric=METRICS, stand=flag, do_swap=flag, cluster_only=flag, **KEPT),
)
def test_pam(r, x, k, options):
    check(r, "pam(x, k, ...)", options, x=x, k=k)


@given(
    matrices((12, 70), (1, 4)),
    st.integers(1, 5),
    some(
        metric=METRICS,
        stand=flag,
        cluster_only=flag,
        samples=st.integers(1, 6),
        sampsize=st.integers(6, 12),
        medoids_x=flag,
        keep_data=flag,
        rngR=flag,
        pamLike=flag,
    ),
)
def test_clara(r, x, k, options):
    check(r, "clara(x, k, ...)", options, x=x, k=k)


@given(
    seeds,
    st.integers(2, 3),
    some(cluster_only=flag, maxit=st.integers(1, 40), tol=among(1e-3, 1e-8), **KEPT),
)
def test_fanny(r, seed, k, options):
    """Clear groups, since R's result is unsound where a cluster is closest to no object."""
    x = make("normal", 18, 2, seed).round(1) + 40 * (np.arange(18) // (18 // k))[:, None]
    x[seed % 18, 1] = np.nan
    check(r, "fanny(x, k, memb.exp = 1.5, ...)", options, x=x, k=k)


@given(gappy((6, 30)), st.integers(2, 6), seeds, among("dist(x)", "dmatrix = as.matrix(dist(x))"))
def test_silhouette(r, x, k, seed, distances):
    labels = np.random.default_rng(seed).permutation(len(x)) % min(k, len(x) - 1) + 1
    for function in "sortSilhouette", "summary":
        code = f"{function}(silhouette(labels, {distances}))"
        r.check(code, function == "summary", compare=same_silhouette, x=x, labels=labels)


@given(matrices((20, 60), (1, 4)), st.integers(2, 4), flag | among(0.2, 0.3, 0.4, 0.5, 0.7))
def test_silhouette_of_clara(r, x, k, full):
    code = "silhouette(clara(x, k, sampsize = 12), full = full)"
    r.check(code, False, compare=same_silhouette, x=x, k=k, full=full)


@given(
    matrices((10, 25), (1, 3)),
    among("pam", "clara", "kmeans"),
    st.integers(2, 4),
    st.integers(2, 3),
    some(d_power=among(1, 2)),
)
def test_gap_statistic(r, x, function, most, draws, options):
    code = f'clusGap(x, {function}, most, draws, spaceH0 = "original", verbose = FALSE, ...)'
    check(r, code, options, printed=False, x=x, most=most, draws=draws)


@given(
    matrices((24, 40), (2, 3)),
    among("claraCBI", "kmeansCBI"),
    some(
        classification=among("averagedist", "fn", "knn"),
        cutoff=among(0.3, 0.6, 1.0),
        count=flag,
    ),
)
def test_prediction_strength(fpc, x, method, options):
    code = f"fpc::prediction.strength(x, 2, 3, 2, {method}, ...)"
    check(fpc, code, options, compare=same_stability, x=varied(x))


@given(
    matrices((24, 40), (2, 3)),
    among(
        "x, clustermethod = kmeansCBI, krange = 2:3, runs = 2",
        "x, clustermethod = claraCBI, k = 3, usepam = FALSE",
        "dist(x), clustermethod = claraCBI, k = 2",
        'dist(x), clustermethod = disthclustCBI, k = 4, method = "average"',
    ),
    some(
        bootmethod=among("boot", "subset"),
        bscompare=flag,
        subtuning=st.integers(16, 20),
        count=flag,
        dissolution=among(0.25, 0.5),
        recover=among(0.5, 0.9),
        seed=st.integers(1, 99),
    ),
)
def test_clusterboot(fpc, x, arguments, options):
    code = f"fpc::clusterboot({arguments}, B = 2, ...)"
    check(fpc, code, options, compare=same_stability, x=varied(x))


@given(gappy((9, 40)), st.integers(1, 8), some(all=flag))
def test_knn_distances(r, x, k, options):
    check(r, "dbscan::kNNdist(dist(x), k, ...)", options, x=x, k=k)


@given(
    gappy((20, 40)).map(np.asarray),
    some(
        alpha=among([0.5, 0.1], [0.02, 0.02]),
        radius=among(1.0, 2.5, [2.0, 1.0]),
        maxNA_fraction=among(0.5, 0.9),
        keep_data=flag,
        dist_fcts=among("sumofsquares", "euclidean", "manhattan"),
        mode=among("online", "batch"),
    ),
)
def test_som(r, x, options):
    assume((~np.isnan(x).any(axis=1)).sum() >= 6)
    code = "kohonen::som(x, kohonen::somgrid(3, 2), 2, ...)"
    check(r, code, options, compare=same_map, x=x)


@given(gappy((3, 12)), seeds, flag, flag)
def test_scale_by_given_values(r, x, seed, own_center, own_scale):
    center, scale = make("tenths", 2, x.shape[1], seed)
    given = {"center": own_center or center, "spread": own_scale or scale}
    r.check("scale(x, center, spread)", x=x, **given)


@pytest.mark.parametrize("function", ["cor", "cov"])
@given(
    gappy((3, 15)),
    some(
        use=among("all.obs", "complete.obs", "pairwise.complete.obs", "na.or.complete"),
        method=among("pearson", "kendall", "spearman"),
    ),
)
def test_cor_and_cov(r, function, x, options):
    check(r, f"{function}(x, ...)", options, x=x)


@given(
    gappy((3, 15)),
    some(na_rm=flag, use=among("everything", "complete.obs", "pairwise.complete.obs")),
)
def test_var(r, x, options):
    check(r, "var(x, ...)", options, x=x)
    check(r, "var(x[, 2], x[, 1], ...)", options, x=x)


@given(
    matrices((1, 30), (1, 2), special=(np.nan, np.inf)),
    some(trim=among(0.0, 0.1, 0.25, 0.5, 0.7), na_rm=flag),
)
def test_mean(r, x, options):
    check(r, "mean(x, ...)", options, x=x)


@given(
    st.lists(among("a", "b", "B", "c d", None), min_size=2, max_size=12),
    some(useNA=among("no", "ifany", "always"), dnn=st.just("kind")),
    flag,
)
def test_table_and_summary_of_factors(r, words, options, ordered):
    x = pd.Categorical(words, ["c d", "a", "B", "b", "unused"], ordered)
    check(r, "table(x[], ...)", options, x=x)
    r.check("summary(x, maxsum = most)", x=x, most=len(words))


@given(
    st.lists(st.integers(0, 5), min_size=2, max_size=9),
    some(size=st.integers(0, 12), replace=flag),
    flag,
)
def test_sample(r, values, options, weighted):
    x = np.array(values) / 2
    check(r, "sample(x, ...)", options | ({"prob": x} if weighted else {}), x=x)


@given(gappy((3, 9), (3, 5)), flag, some(upper=flag))
def test_simil(apart, x, by_rows, options):
    code = 'proxy::simil(x, method = "cosine", by_rows = by_rows, ...)'
    check(apart, code, options, x=abs(x) + 1, by_rows=by_rows)


@given(
    gappy((10, 30)),
    st.integers(2, 4),
    seeds,
    some(
        noisecluster=flag,
        silhouette=flag,
        G2=flag,
        G3=flag,
        wgap=flag,
        sepindex=flag,
        sepprob=among(0.1, 0.5),
        sepwithnoise=flag,
        compareonly=flag,
        aggregateonly=flag,
    ),
)
def test_cluster_stats(r, x, k, seed, options):
    rng = np.random.default_rng(seed)
    first, second = (rng.permutation(len(x)) % (k + 1) + 1 for _ in "ab")
    code = "fpc::cluster.stats(dist(x), first, second, ...)"
    given = {"x": x, "first": first, "second": second}
    check(r, code, options, printed=False, compare=assert_same_stats, **given)


@given(
    gappy((2, 12)).map(abs),
    some(method=among("bray", "jaccard", "gower", "horn"), binary=flag, diag=flag, upper=flag),
    flag,
)
def test_vegdist(apart, x, options, skip):
    check(apart, "vegan::vegdist(x, na.rm = skip, ...)", options, x=x, skip=skip)
