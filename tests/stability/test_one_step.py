"""get_dist, hcut, eclust and get_clust_tendency."""

import copy
import pickle
import re
import tracemalloc
import warnings

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rstats_cluster as rs
from tests.oracle.compare import assert_same
from tests.oracle.replay import assert_replays
from tests.oracle.stored import stored_cases
from tests.oracle.values import attribute, elements, strings
from tests.strategies import make, matrices

ARRESTS = rs.scale(rs.data("USArrests"))
CORRELATIONS = ["pearson", "spearman", "kendall"]


def same_fit(ours, theirs):
    """All is identical but the gap and the Hopkins statistic, and a count is an int."""
    names = strings(attribute(theirs, "names")) if theirs["type"] == "list" else []
    parts, ours = dict(zip(names, theirs["data"], strict=False)), copy.copy(ours)
    if "nbclust" in parts:
        assert type(ours.nbclust) is int
        ours.nbclust = elements(parts["nbclust"]).dtype.type(ours.nbclust)
    if "gap_stat" in parts:
        ours.gap_stat = gap = copy.copy(ours.gap_stat)
        table = elements(parts["gap_stat"]["data"][0])
        np.testing.assert_allclose(gap.Tab, table, rtol=0, atol=1e-12)
        gap.Tab = gap.Tab * 0 + table
    if "hopkins_stat" in parts:
        statistic = elements(parts["hopkins_stat"]).item()
        assert ours.hopkins_stat == pytest.approx(statistic, abs=1e-14)
        ours.hopkins_stat = statistic
    assert_same(ours, theirs)


@stored_cases("factoextra")
def test_matches_stored_r(case, inputs):
    assert_replays(case, inputs, same_fit)


@settings(max_examples=settings().max_examples // 3)
@given(x=matrices((2, 30), (2, 9), special=[np.nan]), method=st.sampled_from(CORRELATIONS))
def test_get_dist_matches_live_r(r, x, method):
    code = "factoextra::get_dist(x, method)"
    if not np.isnan(x).any():
        r.check(code, printed=False, x=x, method=method)
    # Beside an NA, whether R warns of a constant row depends on the order of the rows.
    with warnings.catch_warnings(action="ignore", category=rs.RWarning):
        assert_same(rs.get_dist(x, method), r.record(code, False, x=x, method=method)[0]["value"])


@settings(max_examples=settings().max_examples // 3)
@given(x=matrices((6, 40)), func=st.sampled_from(["hclust", "agnes", "diana"]), k=st.integers(2, 5))
def test_hcut_matches_live_r(r, x, func, k):
    r.check("factoextra::hcut(x, k, hc_func = f)", False, compare=same_fit, x=x, k=k, f=func)


@pytest.mark.parametrize("func", ["kmeans", "pam", "clara", "fanny", "hclust"])
def test_eclust_matches_live_r(r, func):
    code = "factoextra::eclust(x, f, NULL, 5, TRUE, graph = FALSE, nboot = 3, verbose = TRUE)"
    r.check(code, False, compare=same_fit, x=rs.data("ruspini").to_numpy(float), f=func)


@pytest.mark.parametrize("method", CORRELATIONS)
def test_blocks_of_rows_give_one_minus_cor(method):
    x = make("tenths", 600, 6)
    x[[5, 300]], x[400, 2] = 1, np.nan
    with pytest.warns(rs.RWarning, match="the standard deviation is zero"):
        ours, expected = rs.get_dist(x, method), rs.as_dist(1 - rs.cor(x.T, method=method))
    np.testing.assert_array_equal(ours, expected)


@pytest.mark.parametrize("call", [lambda x: rs.get_dist(x, "pearson"), rs.hcut])
def test_memory_is_that_of_the_distances(call):
    x = make("blobs", 4_000, 5)
    call(x[:300])
    tracemalloc.start()
    call(x)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1.3 * 4 * len(x) ** 2


def test_hcut_keeps_a_dist_and_says_what_it_ignores():
    d = rs.dist(ARRESTS)
    assert np.array_equal(rs.hcut(d).data, rs.dist(ARRESTS))
    with pytest.warns(rs.RWarning, match="'method' is ignored, as in R: hcut calls it 'hc_method'"):
        assert rs.hcut(d, method="single").method == "ward.D2"
    with pytest.raises(ValueError, match="'x' is a dist, but isdiss=False"):
        rs.hcut(d, isdiss=False)


def test_one_group_or_n_have_no_silhouette():
    assert rs.hcut(ARRESTS, 50).silinfo is None
    fit = rs.eclust(make("normal", 40, 2), "hclust", k_max=3, nboot=5)
    assert (fit.nbclust, fit.silinfo, fit.size.tolist()) == (1, None, [40])


def test_the_silhouette_follows_the_metric():
    with pytest.warns(rs.RWarning, match=r"R differs.*average width of 0\.296"):
        fit = rs.eclust(ARRESTS, "pam", 3, graph=False, metric="manhattan")
    assert round(fit.silinfo.avg_width, 3) == 0.332
    with pytest.warns(rs.RWarning, match="R differs"):
        fit = rs.eclust(ARRESTS, "clara", 3, graph=False, metric="manhattan")
    widths = rs.silhouette(fit.clustering, rs.dist(ARRESTS, "manhattan"))[:, "sil_width"]
    assert np.array_equal(fit.silinfo.widths["sil_width"][ARRESTS.index], widths)


def test_a_dist_is_not_taken_for_data():
    d = rs.dist(ARRESTS)
    with pytest.warns(rs.RWarning, match="R differs: for the silhouette"):
        fit = rs.eclust(d, "pam", 3)
    assert round(fit.silinfo.avg_width, 3) == 0.314
    assert "Silhouette plot information" in str(rs.summary(fit))
    with pytest.warns(rs.RWarning, match="R differs: for the tree"):
        assert np.array_equal(rs.eclust(d, "hclust", 3).height, rs.hcut(d).height)
    for arguments in ("kmeans", 3), ("pam",):
        with pytest.raises(TypeError, match="needs the data, but 'x' is a dist"):
            rs.eclust(d, *arguments)


def test_the_fits_serve_as_their_methods_do():
    for name in "kmeans", "pam", "clara":
        fit = rs.eclust(ARRESTS, name, 3, graph=False)
        assert rs.adjustedRandIndex(rs.predict(fit, ARRESTS), fit) == 1
    assert rs.silhouette(rs.eclust(ARRESTS, "pam", 3, graph=False)).shape == (50, 3)
    fit = rs.hcut(ARRESTS, 3, hc_func="agnes")
    assert rs.adjustedRandIndex(fit, rs.cutree(rs.as_hclust(fit), 3)) == 1
    widths = fit.silinfo.widths
    assert len(widths[widths["cluster"] == 1]) == fit.size[0]


def test_a_plot_stays_out_of_files(tmp_path):
    fit = rs.eclust(ARRESTS, "pam", 3)
    assert fit.keys()[-3:] == ["data", "clust_plot", "nbclust"]
    assert copy.copy(fit).clust_plot is fit.clust_plot is not None
    assert pickle.loads(pickle.dumps(fit)).clust_plot is None
    rs.write_rds(fit, tmp_path / "fit.rds")
    assert rs.all_equal(rs.read_rds(tmp_path / "fit.rds"), fit, tolerance=0)
    rs.write_rds(rs.summary(fit), tmp_path / "summary.rds")


@pytest.mark.parametrize("seed", range(4))
def test_hopkins_is_exact_and_the_warning_has_the_value_of_r(r, seed):
    code = f"suppressWarnings(factoextra::get_clust_tendency(x, 49, FALSE, seed = {seed}))[[1]]"
    in_r = elements(r.record(code, False, x=ARRESTS.to_numpy())[0]["value"]).item()
    with warnings.catch_warnings(record=True, action="always") as caught:
        ours = rs.get_clust_tendency(ARRESTS, 49, False, seed=seed).hopkins_stat
    stated = [float(re.search(r"gives ([\d.]+)", str(each.message))[1]) for each in caught]
    assert [*stated, ours][0] == pytest.approx(in_r, abs=1e-7)

    x = ARRESTS.to_numpy()
    rs.set_seed(seed)
    uniform = np.column_stack([rs.runif(49, column.min(), column.max()) for column in x.T])
    u, w = (
        np.linalg.norm(points[:, None] - x, axis=2) ** 4
        for points in (uniform, x[rs.sample_int(50, 49, replace=True) - 1])
    )
    u, w = u.min(axis=1).sum(), np.sort(w)[:, 1].sum()
    assert ours == pytest.approx(u / (u + w), abs=1e-14)


@pytest.mark.filterwarnings("ignore:R differs")
def test_hopkins_depends_on_no_scale():
    values = [rs.get_clust_tendency(ARRESTS * s, 20, False, seed=1).hopkins_stat for s in (1, 1e-9)]
    assert values[0] == pytest.approx(values[1], abs=1e-12)
    assert 0 <= rs.get_clust_tendency(make("blobs", 30, 900), 9, False).hopkins_stat <= 1
