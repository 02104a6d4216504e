"""The kernels against the plain version, which needs no R; and the plain version against R."""

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import rstats_cluster as rs
from tests.centroids.plain_hartigan_wong import TOO_MANY_TRANSFERS, PlainHartiganWong
from tests.oracle.values import to_python
from tests.strategies import matrices, seeds

pytestmark = pytest.mark.filterwarnings("ignore::rstats_cluster.RWarning")


@st.composite
def runs(draw):
    """Data, some of its distinct rows as centres, and a limit on the iterations."""
    x = draw(matrices(rows=(5, 400), columns=(1, 10)))
    distinct = np.random.default_rng(draw(seeds)).permutation(np.unique(x, axis=0))
    assume(len(distinct) > 2)
    k = min(draw(st.integers(2, 12)), len(distinct) - 1)
    return x, distinct[:k], draw(st.sampled_from([1, 3, 30]))


def assert_kernels_match(x, centers, iter_max):
    fit, plain = rs.kmeans(x, centers, iter_max), PlainHartiganWong(x, centers, iter_max)
    assert (fit.cluster - 1).tolist() == plain.own
    assert fit.centers.to_numpy().tolist() == plain.centers
    assert fit.withinss.tolist() == plain.withinss()
    assert (fit.iter, fit.ifault) == (plain.iter, plain.ifault)
    return fit


@given(run=runs())
@settings(max_examples=3 * settings().max_examples)
def test_kernels_match_the_plain_version(run):
    assert_kernels_match(*run)


def test_both_give_up_at_the_same_quick_transfer():
    x = np.linspace(0, 1, 10_000)[:, None]
    assert assert_kernels_match(x, x[165::166][:30], 10).ifault == TOO_MANY_TRANSFERS


@given(run=runs())
@settings(max_examples=settings().max_examples // 2)
def test_the_plain_version_matches_live_r(r, run):
    (x, centers, iter_max), plain = run, PlainHartiganWong(*run)
    call = "kmeans(x, centers, iter_max)"
    fit = to_python(r.record(call, False, x=x, centers=centers, iter_max=iter_max)[0]["value"])
    assert (fit["cluster"] - 1).tolist() == plain.own
    assert fit["withinss"].tolist() == plain.withinss()
    assert (fit["iter"], fit["ifault"]) == (plain.iter, plain.ifault)
    r.agreed()
