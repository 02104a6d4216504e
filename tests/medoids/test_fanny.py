import warnings

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rstats_cluster as rs
from rstats_cluster.medoids.fuzzy import relaxation
from tests.oracle.compare import assert_same
from tests.oracle.replay import assert_replays, evaluate
from tests.oracle.stored import stored_cases
from tests.oracle.values import elements, to_python
from tests.strategies import make, matrices, seeds
from tests.validation.test_silhouette import same_silhouette

EXPONENTS = st.sampled_from([1.1, 1.5, 2.0, 2.0, 2.5, 3.0])


@stored_cases("fanny")
def test_matches_stored_r(case, inputs):
    assert_replays(case, inputs)


def check_or_depart(r, code, **variables):
    """Equal R wherever its result is sound, and else say so and give a sound one."""
    case, inputs = r.record(code, **variables)
    if "error" in case:
        return r.check(code, **variables)
    memberships, _, _, _, crisp, objective, *_ = case["value"]["data"]
    k = elements(memberships).shape[1]
    broken = not (elements(memberships).any(axis=1).all() and elements(objective)[0] >= 0)
    if not broken and elements(crisp)[0] == k:
        return r.check(code, **variables)
    with warnings.catch_warnings(record=True, action="always") as caught:
        fit = evaluate(case["replay"], {name: to_python(each) for name, each in inputs.items()})
    said = " ".join(str(warning.message) for warning in caught)
    assert ("breaks down" in said) == broken
    if broken:
        np.testing.assert_allclose(fit.membership.sum(axis=1), 1)
        return None
    assert "stray numbers" in said
    for name, theirs in zip(fit.keys()[:7], case["value"]["data"], strict=False):
        assert_same(fit[name], theirs, name)
    if fit.k_crisp > 1:
        widths, averages, average = case["value"]["data"][9]["data"]
        assert_same(fit.silinfo.widths, widths)
        assert_same(fit.silinfo.avg_width, average)
        assert (
            fit.silinfo.clus_avg_widths.tolist() == elements(averages)[: int(fit.k_crisp)].tolist()
        )
    return None


@given(
    x=matrices(rows=(8, 50), columns=(1, 5), special=(np.nan,)),
    k=st.integers(2, 9),
    power=EXPONENTS,
    metric=st.sampled_from(["euclidean", "manhattan", "SqEuclidean"]),
    stand=st.booleans(),
)
def test_matches_live_r(r, x, k, power, metric, stand):
    code = "fanny(x, k, memb.exp = power, metric = metric, stand = stand, maxit = 60)"
    check_or_depart(
        r, code, x=x, k=min(k, len(x) // 2 - 1), power=power, metric=metric, stand=stand
    )


@given(seed=seeds, size=st.integers(8, 30), power=EXPONENTS)
def test_matches_live_r_from_a_given_start_without_the_triangle_inequality(r, seed, size, power):
    rng = np.random.default_rng(seed)
    d, start = rng.random((size, size)) ** 3, rng.dirichlet(np.ones(3), size)
    code = "fanny(as.dist(d), 3, memb.exp = power, iniMem.p = start, maxit = 60)"
    check_or_depart(r, code, d=d, power=power, start=start)


def test_slices_change_nothing(monkeypatch):
    x = make("blobs", 90, 3)
    whole = rs.fanny(x, 5)
    monkeypatch.setattr(relaxation, "SLICE_WORK", 1_300)
    np.testing.assert_array_equal(rs.fanny(x, 5).membership, whole.membership)


def test_a_perfect_fit_converges():
    with pytest.warns(rs.RWarning, match="R differs here: its iteration breaks down"):
        fit = rs.fanny([0, 0, 0, 0, 1, 1, 1, 1], 2)
    np.testing.assert_allclose(fit.membership, np.repeat(np.eye(2), 4, axis=0), atol=1e-12)
    assert fit.convergence["converged"] == 1
    assert 0 <= fit.objective["objective"] < 1e-12


def test_equal_objects_are_shared_equally():
    with pytest.warns(rs.RWarning) as caught:
        fit = rs.fanny(np.ones(8), 2)
    assert [str(each.message)[:24] for each in caught] == [
        "R differs here: its iter",
        "the memberships are all ",
        "R differs here: only 1 o",
    ]
    assert (fit.membership == 0.5).all()
    assert "silinfo" not in fit
    assert "k_crisp (= 1) < k !!" in repr(rs.summary(fit))


@pytest.mark.parametrize("power", [1.001, 1.01])
def test_exponents_near_one_give_crisp_clusters_where_r_overflows(power):
    x = rs.data("ruspini") / 1e6
    with pytest.warns(rs.RWarning, match="breaks down"):
        fit = rs.fanny(x, 4, memb_exp=power)
    assert fit.coeff["normalized"] > 0.999
    assert rs.adjustedRandIndex(fit.clustering, rs.pam(x, 4).clustering) == 1


def test_one_cluster_has_no_normalized_coefficient():
    with pytest.warns(rs.RWarning, match="R differs here: one cluster"):
        fit = rs.fanny(rs.data("USArrests")[:6], 1)
    assert np.isnan(fit.coeff["normalized"])
    assert (fit.membership == 1).all(axis=None)
    assert fit.objective["objective"] == pytest.approx(151.6417, abs=5e-5)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"memb_exp": 1}, "must be a finite number > 1: got 1"),
        ({"memb_exp": 1e5}, "'memb.exp' = 100000 is too large"),
        ({"iniMem_p": np.full((8, 2), 0.4)}, "row 1 sums to 0.8"),
        ({"iniMem_p": np.full((8, 2), np.nan)}, "row 1, column 1 is NA"),
    ],
)
def test_errors_name_the_cause(arguments, message):
    with pytest.raises(ValueError, match=message):
        rs.fanny(np.arange(8), 2, **arguments)


def test_serves_wherever_a_partition_does():
    x = rs.data("ruspini")
    fit = rs.fanny(x, 4)
    widths = rs.silhouette(fit).to_pandas()
    pd.testing.assert_frame_equal(widths, fit.silinfo.widths, check_dtype=False)
    assert (x.assign(cluster=widths["cluster"])["cluster"] == np.asarray(fit.clustering)).all()
    assert fit.membership.index.equals(x.index)


def test_silhouette_matches_live_r(r):
    r.check("silhouette(fanny(ruspini, 4))", printed=False, compare=same_silhouette)


def test_gap_statistic_matches_live_r(r):
    def compare(ours, theirs):
        np.testing.assert_allclose(ours, elements(theirs), rtol=1e-12)

    code = "set.seed(1); clusGap(ruspini, fanny, 4, B = 3, verbose = FALSE, memb.exp = 1.5)$Tab"
    r.check(code, printed=False, compare=compare)
