"""Lloyd's algorithm for large data, made to run on small data, where R is quick to judge it."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rstats_cluster as rs
from rstats_cluster._runtime.kernel import read_only
from rstats_cluster._runtime.options import settings
from rstats_cluster.centroids import running_means, threaded_lloyd
from rstats_cluster.neighbors import origins, screen, tracking
from tests.strategies import KINDS, make, matrices, seeds

RUN = 'set.seed(seed); kmeans(x, centers, iterations, nstart, "Lloyd")'
iterations = st.sampled_from([1, 3, 30])


def check(r, x, centers, seed=1, iterations=30, nstart=1):
    arguments = {"seed": seed, "iterations": iterations, "nstart": nstart}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(threaded_lloyd, "suits", lambda *_: True)
        r.check(RUN, x=x, centers=centers, printed=False, **arguments)


@given(
    x=matrices(rows=(80, 400), columns=(1, 50)),
    k=st.integers(2, 9) | st.integers(2, 70),
    scale=st.sampled_from([1, 1, 1, 1e-90, 1e-135, 1e-160, 1e100]),
    seed=seeds,
    iterations=iterations,
    nstart=st.integers(1, 3),
)
def test_random_starts_match_live_r(r, x, k, scale, seed, iterations, nstart):
    check(r, x * scale, k, seed, iterations, nstart)


@given(
    x=matrices(rows=(9, 300), columns=(2, 20)), remote=st.sampled_from([1, 1e4, 1e30]), seed=seeds
)
def test_given_centers_match_live_r(r, x, remote, seed):
    """Centres that are not data points tie often, and can leave clusters empty."""
    centers = x[0] + make("integers", 2 + seed % 7, x.shape[1], seed) / 2
    centers[0] *= remote
    check(r, x, centers)


@given(x=matrices(rows=(80, 400)), k=st.integers(2, 9), share=st.sampled_from([1e-4, 1e-2]))
def test_labels_survive_any_error_within_the_blur(r, x, k, share):
    def blurred(tallies, largest):
        means, blur = running_means.means_and_blur(tallies, largest)
        error = share * x.std() * make("normal", *means.shape)
        return means + error, 2 * blur + 1.001 * np.linalg.norm(error, axis=1).max()

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(threaded_lloyd, "means_and_blur", blurred)
        check(r, x, k)


@pytest.mark.parametrize("kind", KINDS)
def test_running_means_are_within_their_blur(kind):
    x, k = read_only(make(kind, 3200, 3)), 4
    labels = np.random.default_rng(0).integers(k, size=(6, len(x)), dtype=np.uint32)
    labels[0] = k
    tallies = [running_means.new_tally(k, 3) for _ in range(2)]
    for step in range(1, len(labels)):
        running_means.follow(x, labels[step - 1], labels[step], tallies[step % 2], 0, 100)
    means, blur = running_means.means_and_blur(tallies, np.abs(x).max())
    members = [x[labels[-1] == cluster] for cluster in range(k)]
    in_order = [each.cumsum(axis=0)[-1] / len(each) for each in members]
    assert np.linalg.norm(means - in_order, axis=1).max() <= blur < 1e-9 * np.abs(x).max()


def test_a_batch_forgets_the_rows_of_its_last_use():
    """They may lie past the end of the next rows, as with the pieces of a Dask block."""
    x = read_only(np.array([[0.0], [1.0], [2.0]]))
    frame, batch = origins.frame_for(x, 2, 2), tracking.new_batch(1)
    labels = tracking.new_labels(x, frame, screen.copy_points(x, frame))
    batch.chosen.rows[:] = 1000
    assert tracking.reassign(labels, tracking.new_targets(x[::2].copy(), frame), batch, 0, 1)
    assert labels.own[:3].tolist() == [0, 0, 1]
    assert batch.chosen.rows.max() < len(x)


def test_a_remote_centre_that_has_settled_leaves_no_point_due():
    x = make("blobs", 3200, 3)
    x[0] = 1e9
    x, centers = read_only(x), np.array([x[1], x[1] + 9, x[1] - 8])
    frame, batch = origins.frame_for(x, 1, 1e9), tracking.new_batch(3)
    labels, targets = tracking.new_labels(x, frame, screen.copy_points(x, frame)), None
    for first in centers[0], x[0], x[0]:
        targets = tracking.new_targets(np.vstack([first, centers[1:]]), frame, 1e-9, targets)
        batch.chosen.rows[:] = -1
        assert tracking.reassign(labels, targets, batch, 0, 100)
    assert (batch.chosen.rows == -1).all()
    assert (labels.leads > 0).all()


@given(
    x=matrices(rows=(80, 400), columns=(1, 20)),
    groups=st.integers(2, 7),
    apart=st.sampled_from([30, 1e3, 1e7]),
    k=st.integers(2, 30),
    seed=seeds,
)
def test_groups_far_apart_match_live_r(r, x, groups, apart, k, seed):
    places = apart * x.std() * make("normal", groups, x.shape[1], seed)
    check(r, x + places[np.arange(len(x)) * groups // len(x)], k, seed)


@given(x=matrices(rows=(80, 400)), k=st.integers(3, 20), seed=seeds)
def test_labels_survive_homes_that_split_a_group(r, x, k, seed):
    spread_out = origins._spread_out

    def split(sample, leaders, nearest):
        spread_out(sample, leaders, nearest)
        return len(set(leaders[:3]))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(origins, "_spread_out", split)
        check(r, x, k, seed)


def test_the_screen_ranks_centres_within_groups_far_apart():
    x = read_only(make("normal", 3200, 20) + 3000 * make("normal", 5, 20, 1).repeat(640, axis=0))
    frame = origins.frame_for(x, 32, np.abs(x).max())
    labels = tracking.new_labels(x, frame, screen.copy_points(x, frame))
    targets = tracking.new_targets(x[::100].copy(), frame)
    for panel in range(100):
        tracking._screen_in_place(labels, targets, panel)
    assert len(frame.origins) == 5
    assert (labels.leads > 0).mean() > 0.99


def test_rows_too_wide_for_the_screen_match_live_r(r):
    check(r, make("binary", 40, screen._MOST_COLUMNS + 1), 3)


@pytest.mark.parametrize("kind", ["integers", "offset", "normal"])
def test_thread_count_changes_nothing(kind, monkeypatch):
    x, fits = make(kind, 30_000, 24), []
    for threads in 1, 2, 8:
        monkeypatch.setattr(settings, "threads", threads)
        with pytest.warns(rs.RWarning, match="did not converge"):
            fits.append(rs.kmeans(x, x[:30], 4, algorithm="Lloyd"))
    for fit in fits[1:]:
        assert all(np.array_equal(fit[name], fits[0][name]) for name in fit.keys())  # noqa: SIM118
