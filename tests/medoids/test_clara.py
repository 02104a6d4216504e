import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rstats_cluster as rs
from rstats_cluster.medoids import sample_medoids
from tests.oracle.replay import assert_replays
from tests.oracle.stored import stored_cases
from tests.strategies import make, matrices, seeds


@stored_cases("clara")
def test_matches_stored_r(case, inputs):
    assert_replays(case, inputs)


@given(x=matrices(rows=(10, 90), columns=(1, 4)), k=st.integers(1, 8), share=st.floats(0, 1))
def test_matches_live_r(r, x, k, share):
    size = k + 1 + int(share * (len(x) - k - 1))
    r.check("summary(clara(x, k, sampsize = size))", x=x, k=k, size=size)
    r.check(
        'clara(x, k, "man", TRUE, rngR = TRUE, pamLike = TRUE)$clusinfo',
        x=np.c_[x, range(len(x))],
        k=k,
    )


@given(x=matrices(rows=(10, 200)), k=st.integers(2, 8), pam_like=st.booleans())
def test_swaps_that_do_not_end_at_once_match_live_r(r, x, k, pam_like):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sample_medoids, "_MOST_SWAPS", 1)
        r.check("clara(x, k, pamLike = pam_like)", printed=False, x=x, k=k, pam_like=pam_like)


@given(seed=seeds, metric=st.sampled_from(["euclidean", "manhattan"]), correct=st.booleans())
def test_gaps_match_live_r(r, seed, metric, correct):
    x = make("normal", 70, 4, seed)
    x[:, 1:][make("normal", 70, 3, seed + 1) > 1] = np.nan
    code = "clara(x, 4, metric, correct.d = correct)"
    r.check(code, printed=False, x=x, metric=metric, correct=correct)


def test_jaccard_matches_live_r_where_its_labels_are_right(r):
    x = np.eye(9)[np.arange(60) % 9] + np.eye(9)[np.arange(60) // 10]
    x = x[(x == 1).sum(axis=1) == 2]  # with equal counts, both metrics rank medoids alike
    r.check('summary(clara(x, 4, "jaccard", sampsize = 20))', x=x)


@pytest.mark.parametrize("correct", [True, False])
def test_jaccard_scales_for_gaps_as_live_r_does(r, correct):
    x = make("binary", 60, 8)
    x[make("normal", 60, 8) > 1.3] = np.nan
    x[:, 0] = 1
    r.check('clara(x, 1, "jaccard", correct.d = correct)', x=x, correct=correct)


def test_jaccard_labels_by_jaccard():
    x = np.arange(6) < np.array([[1], [3], [6], [6], [1]])
    with pytest.warns(rs.RWarning, match="R differs"):
        fit = rs.clara(x, 2, "jaccard")
    assert fit.i_med.tolist() == [5, 4]
    assert fit.clustering.tolist() == [1, 2, 2, 2, 1]
    assert fit.objective == 0.1


def test_a_row_never_joins_a_medoid_that_it_cannot_be_compared_with():
    x = [[0, np.nan], [1, 1], [-1, -1], [9, 9], [10, 10], [11, 11], [np.nan, 10]]
    with pytest.warns(rs.RWarning, match="share no column"):
        labels = rs.clara(
            [*x, *[[0, np.nan]] * 3, [10, 10], [10, 10]],
            2,
            sampsize=3,
            samples=50,
            correct_d=True,
            cluster_only=True,
        )
    assert labels[6] == labels[4] != labels[0]


def test_equal_medoids_beside_gaps_keep_themselves():
    x = np.ones((6, 2))
    x[0, 1] = np.nan
    assert rs.clara(x, 3, correct_d=True).clustering.tolist() == [1, 1, 1, 1, 2, 3]


def test_full_silhouette_uses_the_metric_of_the_fit():
    x = rs.data("ruspini")
    fit = rs.clara(x, 4, "manhattan")
    with pytest.warns(rs.RWarning, match="R differs"):
        widths = rs.silhouette(fit, full=True)
    assert np.array_equal(widths, rs.silhouette(fit.clustering, rs.dist(x, "manhattan")))


def test_silhouette_of_a_subset():
    x = make("blobs", 90, 2)
    fit, rows = rs.clara(x, 3), np.arange(0, 90, 3)
    expected = rs.silhouette(fit.clustering[rows], data=x[rows])
    assert np.array_equal(rs.silhouette(fit, subset=rows + 1), expected)


def test_memory_is_proportional_to_the_data():
    x = make("blobs", 1_000_000, 2)
    rs.clara(x[:100], 5)
    tracemalloc.start()
    rs.clara(x, 5)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5 * x.nbytes
