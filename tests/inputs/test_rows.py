"""pandas objects carry the caller's index, while printouts and files show R's names."""

import copy
import io
import pickle

import numpy as np
import pandas as pd
import pytest
import scipy.sparse

import rstats_cluster as rs
from rstats_cluster._rbase.printing.print_r import to_text

NAMED = rs.data("USArrests")
U = NAMED.reset_index(drop=True)


@pytest.mark.parametrize("x", [U, NAMED, U.sample(frac=1, random_state=1)])
def test_residuals_and_silhouettes_line_up(x):
    means, medoids = rs.kmeans(x, 3), rs.pam(x, 3)
    residuals = x - rs.fitted(means)
    assert residuals.index.equals(x.index)
    assert np.array_equal(residuals, x.to_numpy() - means.centers.to_numpy()[means.cluster - 1])
    widths = rs.silhouette(medoids).to_pandas()
    assert x.assign(c=widths["cluster"])["c"].tolist() == medoids.clustering.tolist()
    assert np.array_equal(x.loc[medoids.medoids.index], medoids.medoids)
    for by_name in rs.silhouette(medoids)["cluster"], rs.silhouette(medoids)[:, "cluster"]:
        assert x.assign(c=by_name)["c"].tolist() == medoids.clustering.tolist()


@pytest.mark.parametrize("method", [rs.agnes, rs.diana])
@pytest.mark.parametrize("x", [U, NAMED, U.sample(frac=1, random_state=1)])
def test_cuts_of_agnes_and_diana_line_up_though_r_has_no_names(method, x):
    tree = method(x)
    one, several = rs.cutree(tree, 3), rs.cutree(tree, [2, 3])
    assert x.join(several)[3].tolist() == one.tolist()
    assert one.to_pandas().index.equals(x.index)
    assert one.names is None
    assert to_text(several).splitlines()[1].split()[0] == "[1,]"


@pytest.mark.parametrize(
    ("code", "make"),
    [
        ("as.matrix(dist(u))[2:4, 3:5]", lambda: rs.as_matrix(rs.dist(U)).iloc[1:4, 2:5]),
        ("as.dist(as.matrix(dist(u))[3:5, 3:5])", lambda: rs.as_dist(square().iloc[2:5, 2:5])),
        ("head(pam(u, 3)$silinfo$widths)", lambda: rs.pam(U, 3).silinfo.widths.head(6)),
        ("pam(u, 3)$silinfo$widths[1:4, 3]", lambda: rs.pam(U, 3).silinfo.widths.iloc[:4, 2]),
        ("pam(u, 3)$medoids", lambda: rs.pam(U, 3).medoids),
        ("dist(pam(u, 3)$medoids)", lambda: rs.dist(rs.pam(U, 3).medoids)),
        ("as.matrix(dist(pam(u, 3)$medoids))", lambda: square(rs.pam(U, 3).medoids)),
        ("fitted(kmeans(u, u[1:3, ]))", lambda: rs.fitted(rs.kmeans(U, U[:3]))),
    ],
)
def test_printouts_and_files_have_the_names_of_r(r, tmp_path, code, make):
    from rpy2.robjects import r as run

    rs.write_rds(ours := make(), file := tmp_path / "ours.rds")
    run(f"u <- USArrests; rownames(u) <- NULL; theirs <- {code}")
    assert to_text(ours).splitlines() == list(run("capture.output(theirs)"))
    assert to_text(pickle.loads(pickle.dumps(ours))) == to_text(ours)
    names = "function(x) list(rownames(as.matrix(x)), colnames(as.matrix(x)))"
    assert run(f"identical(({names})(readRDS('{file}')), ({names})(theirs))")[0]


def square(x=U):
    return rs.as_matrix(rs.dist(x))


def test_a_new_index_is_printed_as_it_is():
    relabelled = square(U[:2]).set_axis([1, 2]).set_axis(["a", "b"], axis=1)
    assert [line.split()[0] for line in to_text(relabelled).splitlines()] == ["a", "1", "2"]
    centres = rs.fitted(rs.kmeans(U[:4], U[:2]))
    centres.index = list("abcd")
    assert [line[0] for line in to_text(centres).splitlines()[1:]] == list("abcd")


def test_names_forget_the_index_when_they_are_changed():
    d = rs.dist(U[:3].set_axis(pd.Index([30, 10, 20], name="id")))
    for each in d, copy.deepcopy(d), pickle.loads(pickle.dumps(d)), d * 2:
        assert rs.as_matrix(each).index.name == "id"
    assert np.sort(d.Labels).tolist() == [10, 20, 30]
    assert type(d.Labels + 1) is np.ndarray
    d.Labels[0] = 5
    assert rs.as_matrix(d).index.tolist() == [5, 10, 20]


def test_names_that_r_lacks_read_as_none():
    fit = rs.clara(U, 2, sampsize=10)
    assert fit.diss.Labels is None
    assert rs.as_matrix(fit.diss).index.tolist() == (fit.sample - 1).tolist()
    tree = rs.hclust(fit.diss)
    assert tree.labels is tree["labels"] is None
    assert rs.cutree(tree, 2).to_pandas().index.tolist() == (fit.sample - 1).tolist()


def test_values_in_another_order_stay_by_position_with_a_warning():
    groups = rs.cutree(rs.hclust(rs.dist(NAMED)), 3).to_pandas()
    for call in (
        lambda labels: rs.silhouette(labels, rs.dist(NAMED)),
        lambda labels: rs.cluster_profile(NAMED, labels),
        lambda labels: rs.adjustedRandIndex(groups, labels),
        lambda labels: rs.cor(groups, labels),
        lambda labels: rs.dbscan(NAMED, 30, weights=labels).cluster,
        lambda labels: rs.hclust(rs.dist(NAMED), "average", labels).height,
    ):
        with pytest.warns(rs.RWarning, match="another order, but is taken by position"):
            assert np.array_equal(call(groups[::-1]), call(groups.to_numpy()[::-1]))


def test_plots_and_subscripts_warn_of_rows_in_another_order():
    fit, turned, tree = rs.kmeans(NAMED, 3), NAMED[::-1], rs.hclust(rs.dist(NAMED))
    for call in (
        lambda: tree.plot(labels=turned["Rape"]),
        lambda: rs.reorder(rs.as_dendrogram(tree), turned["Rape"]),
        lambda: fit.plot(turned),
        lambda: rs.clusplot(turned, fit.cluster),
        lambda: rs.rows(turned, fit.cluster == 1),
        lambda: rs.rows(U, U["Murder"][::-1] > 9),
    ):
        with pytest.warns(rs.RWarning, match="another order, but is taken by position"):
            call()


@pytest.mark.parametrize("x", [U, NAMED, U.sample(frac=1, random_state=1)])
def test_an_index_names_rows_where_r_takes_positions(x):
    fit, d = rs.pam(x, 3), rs.dist(x)
    for data, medoids in (x, fit.medoids.index), (d, rs.pam(d, 3).medoids):
        assert set(rs.pam(data, 3, medoids=medoids, do_swap=False).id_med) == set(fit.id_med)
    chosen = x.index[x["Murder"] < 8]
    widths = rs.silhouette(rs.clara(x, 3), subset=chosen).to_pandas()
    assert set(widths.index) == set(chosen)
    assert rs.princomp(x, subset=chosen).scores.index.equals(chosen)


def test_distances_in_another_order_are_combined_with_a_warning():
    d, turned = rs.dist(NAMED), rs.dist(NAMED[::-1])
    assert np.array_equal(d + rs.daisy(NAMED), 2 * d)
    with pytest.warns(rs.RWarning, match="another order, but are combined by position"):
        assert np.array_equal(d + turned, np.asarray(d) + np.asarray(turned))


@pytest.mark.parametrize("x", [U, NAMED])
def test_a_dendrograms_cophenetic_correlation_warns_of_its_order(x):
    d = rs.dist(x)
    tree = rs.hclust(d)
    assert rs.cor(d, rs.cophenetic(tree)) > 0.7
    with pytest.warns(rs.RWarning, match="another order, but is taken by position"):
        rs.cor(d, rs.cophenetic(rs.as_dendrogram(tree)))


def test_the_numbers_in_attrs_compute_and_go_to_parquet():
    scaled = rs.scale(NAMED)
    center, spread = scaled.attrs["scaled:center"], scaled.attrs["scaled:scale"]
    assert center["Murder"] == center[0] == rs.mean(NAMED["Murder"])
    assert (center / spread).names.tolist() == list(NAMED)
    assert center.to_pandas().equals(rs.colMeans(NAMED).to_pandas())
    assert np.array_equal(scaled * spread + center, scaled.to_numpy() * spread.vector + center)
    both = pd.concat([scaled, scaled.copy()])
    assert both.attrs["scaled:center"].names.tolist() == list(NAMED)
    assert pd.concat([scaled, rs.scale(NAMED.iloc[:, :2])]).attrs == {}
    back = pd.read_parquet(io.BytesIO(both.to_parquet()))
    again = rs.scale(NAMED, back.attrs["scaled:center"], back.attrs["scaled:scale"])
    assert again.equals(scaled)


def test_a_profile_calls_variables_as_the_frame_does():
    x = U.set_axis(range(4), axis=1)
    profile = rs.cluster_profile(x, np.arange(50) % 2).loc[0]
    assert profile["min"].tolist() == x[profile.index][::2].min().tolist()


def test_a_sparse_matrix_from_r_keeps_its_names(tmp_path):
    x = scipy.sparse.csc_array(np.eye(3))
    x.dimnames = ["a", "b", "c"], None
    rs.write_rds(x, tmp_path / "x.rds")
    assert rs.dist(rs.read_rds(tmp_path / "x.rds")).Labels.tolist() == ["a", "b", "c"]
