import warnings

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rstats_cluster as rs
from rstats_cluster.hierarchy.linkages import LINKAGES
from rstats_cluster.stability.multiscale.estimates import estimate
from rstats_cluster.stability.multiscale.measures import read_measure
from tests.oracle.compare import assert_same
from tests.oracle.replay import assert_replays
from tests.oracle.stored import stored_cases
from tests.oracle.values import attribute, classes, elements, strings, to_python
from tests.strategies import make, matrices

CARS = rs.data("mtcars")
OWN = ["correlation", "abscor", "uncentered"]


def components(encoded):
    return dict(zip(strings(attribute(encoded, "names")), encoded["data"], strict=True))


def assert_close(ours, theirs):
    np.testing.assert_allclose(ours, theirs, rtol=1e-12, atol=1e-12)


def assert_same_curve(ours, theirs):
    assert list(ours) == list(components(theirs))
    for name, part in components(theirs).items():
        assert_close(np.asarray(ours[name], float), elements(part))


def assert_same_support(ours, theirs):
    """Counts are exact. Curves pass through LAPACK, and R's uncentred distances through BLAS."""
    if classes(theirs) != ("pvclust",):
        return (assert_same_curve if classes(theirs) else assert_same)(ours, theirs)
    parts = components(theirs)
    assert [*ours, "version"] == list(parts)
    if ours.hclust.dist_method == "uncentered":
        assert_close(ours.hclust.height, heights := elements(components(parts["hclust"])["height"]))
        ours.hclust.height = heights
    for name in "hclust", "nboot", "r", "store":
        assert_same(ours[name], parts[name], name)
    assert_same(ours.count, parts["count"])
    fits = ours.msfit
    if (ours.count.iloc[-1] == ours.nboot).all():
        edges = to_python(parts["edges"])
        assert list(ours.edges) == list(edges)
        assert_close(ours.edges, edges)
    else:  # the warning says how to get R's values
        fits = [rs.msfit(row / ours.nboot, ours.r, ours.nboot) for row in ours.count.to_numpy()]
    for fit, expected in zip(fits, parts["msfit"]["data"], strict=True):
        assert_same_curve(fit, expected)
    return None


@stored_cases("pvclust")
def test_matches_stored_r(case, inputs):
    assert_replays(case, inputs, assert_same_support)


@settings(max_examples=settings().max_examples // 2)
@given(
    x=matrices(rows=(12, 60), columns=(2, 20), special=(np.nan,)),
    linkage=st.sampled_from(list(LINKAGES)),
    measure=st.sampled_from(["correlation", "correlation", "abscor", "euclidean", "canberra"]),
)
def test_matches_live_r(r, x, linkage, measure):
    code = "pvclust::pvclust(x, linkage, measure, nboot = 12, r = c(0.5, 1, 1.3), quiet = TRUE)"
    r.check(code, False, compare=assert_same_support, x=x, linkage=linkage, measure=measure)


@given(
    x=matrices(rows=(3, 80), columns=(2, 9), special=(np.nan,)),
    name=st.sampled_from(OWN),
    use=st.sampled_from(["pairwise", "na.or.complete"]),
)
def test_estimates_are_within_their_bounds(x, name, use):
    samples = np.random.default_rng(0).integers(len(x), size=(8, len(x)))
    with warnings.catch_warnings(action="ignore", category=rs.RWarning):
        measure = read_measure(x, name, use)
        for rows, rough, error in zip(samples, *estimate(measure.estimator, samples), strict=True):
            if error < 0.01 and np.isfinite(rough).all():
                assert (abs(rough - measure.of_sample(rows)) <= error).all()


@pytest.mark.parametrize("linkage", ["ward.D2", "single", "average"])
@pytest.mark.parametrize("kind", ["blobs", "integers"])
def test_shortcuts_change_no_count(kind, linkage):
    x, options = make(kind, 30, 70), {"nboot": 30, "r": [0.5, 1, 2], "iseed": 1, "quiet": True}
    plain = rs.pvclust(x, linkage, lambda x: rs.as_dist(1 - rs.cor(x, use="pairwise")), **options)
    assert rs.pvclust(x, linkage, **options).count.equals(plain.count)


def test_a_function_gets_the_sampled_rows_and_may_draw():
    seen = []

    def measure(x):
        seen.append((x.index.tolist(), rs.runif(1)[0]))
        return rs.dist(x.T)

    fit = rs.pvclust(CARS, method_dist=measure, nboot=1, r=[0.5, 1, 2], iseed=1, quiet=True)
    rs.set_seed(1)
    assert seen[0] == (CARS.index.tolist(), rs.runif(1)[0])
    assert seen[1] == (CARS.index[rs.sample_int(32, 16, True) - 1].tolist(), rs.runif(1)[0])
    assert fit.hclust.labels.tolist() == list(CARS)


def test_samples_without_a_tree_count_for_nothing():
    x = pd.DataFrame({"a": range(20), "b": range(0, 40, 2), "rare": [1] + [0] * 19})
    with pytest.warns(rs.RWarning, match=r"omitted in computation: \d+ of 50 .* R differs"):
        fit = rs.pvclust(x, nboot=50, iseed=1, store=True, quiet=True)
    assert (fit.edges[["si", "au", "bp"]] == 1).all(axis=None)
    assert [50 - trees.count(None) for trees in fit.store] == fit.count.loc[2].tolist()


def test_one_scale_gives_the_plain_bootstrap():
    with pytest.warns(rs.RWarning) as caught:
        fit = rs.pvclust(CARS, nboot=50, r=0.5, iseed=1, quiet=True)
    assert [str(each.message)[:20] for each in caught] == [
        "Relative sample size",
        "R differs: with 1 sc",
    ]
    assert fit.r.tolist() == [1]
    assert fit.edges["bp"].equals(fit.count["r1"] / 50)
    assert fit.edges[["si", "au"]].isna().all(axis=None)


def test_parallel_changes_nothing():
    with pytest.warns(rs.RWarning, match="R differs: in parallel"):
        fit = rs.pvclust(CARS, nboot=5, parallel=True, iseed=1, quiet=True)
    assert fit.count.equals(rs.pvclust(CARS, nboot=5, iseed=1, quiet=True).count)


def test_picks_without_names_or_clusters():
    fit = rs.pvclust(CARS.to_numpy(), nboot=100, iseed=1, quiet=True)
    assert [each.tolist() for each in rs.pvpick(fit).clusters] == [
        [2, 3, 4, 6, 11],
        [1, 5, 7, 8, 9, 10],
    ]
    none = rs.pvpick(fit, 2)
    assert (none.clusters, none.edges.tolist()) == ([], [])


def test_r_prints_picks_and_plots_our_result(r, tmp_path):
    fit = rs.pvclust(CARS, nboot=100, iseed=1, quiet=True)
    rs.write_rds(fit, path := str(tmp_path / "fit.rds"))
    code = """loadNamespace("pvclust"); fit <- readRDS(path); print(fit, which = 2:3, digits = 2)
        pdf(NULL); plot(fit); pvclust::pvrect(fit); dev.off(); pvclust::pvpick(fit)"""
    case, _ = r.record(code, False, path=path)
    assert case["printed"] == (fit.to_text(2, which=[2, 3]) + "\n").splitlines()
    assert case["warnings"] == []
    assert_same(rs.pvpick(fit), case["value"])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: rs.pvclust(CARS, nboot=0), "invalid 'nboot'"),
        (lambda: rs.pvclust(CARS, r=[1, 1.01]), "several sample sizes"),
        (lambda: rs.pvclust(CARS, r=[1, np.nan]), "several sample sizes"),
        (lambda: rs.pvclust(CARS, r=[1, 2, 11], weight=True), "'weight' is not supported"),
        (lambda: rs.pvclust(CARS, "within"), "only R's linkages"),
        (lambda: rs.pvclust(CARS * 1e150, method_dist="manhattan"), "too large"),
        (lambda: rs.pvclust(CARS, method_dist=rs.dist, quiet=True), "must compare the columns"),
        (lambda: rs.pvpick(rs.hclust(rs.dist(CARS))), "result of pvclust"),
        (lambda: rs.pvpick(rs.pvclust(CARS, nboot=1, quiet=True), pv="x"), "invalid 'pv'"),
        (lambda: rs.msfit([0.5, 2, 0.5], [1, 2, 3], 10), "shares from 0 to 1"),
        (lambda: rs.msfit([0.5, 0.5], [1, 2, 3], 10), "same length"),
        (lambda: rs.msfit([0.5] * 3, [1, 1, 1], 10), "must differ"),
    ],
)
def test_bad_input_is_named(call, message):
    rs.set_seed(1)
    with pytest.raises((ValueError, TypeError), match=message):
        call()


def test_a_fit_stands_for_its_tree():
    fit = rs.pvclust(CARS, nboot=5, iseed=1, quiet=True)
    assert str(rs.as_dendrogram(fit)) == str(rs.as_dendrogram(fit.hclust))
    assert rs.as_hclust(fit) is fit.hclust
