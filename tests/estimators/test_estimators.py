import numpy as np
import pytest
from sklearn import cluster
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

import rstats_cluster as rs
from rstats_cluster.estimators import AgglomerativeClustering, KMeans, KMedoids
from tests.exchange.objects import X, stored
from tests.strategies import make


@pytest.mark.parametrize("estimator", [KMeans(), AgglomerativeClustering(), KMedoids()], ids=repr)
def test_follows_the_conventions_of_scikit_learn(estimator):
    results = check_estimator(estimator, on_skip=None)
    assert sum(result["status"] == "passed" for result in results) > 35


def test_gives_the_answers_of_r():
    theirs = stored("results")
    means = KMeans(3, n_init=25, random_state=1).fit(X)
    assert (means.labels_ + 1).tolist() == theirs["kmeans"].cluster.tolist()
    assert means.cluster_centers_.tolist() == theirs["kmeans"].centers.to_numpy().tolist()
    assert means.inertia_ == theirs["kmeans"].tot_withinss

    tree = AgglomerativeClustering(3, linkage="average").fit(X)
    assert (tree.labels_ + 1).tolist() == theirs["cutree"].tolist()
    assert tree.distances_.tolist() == theirs["hclust"].height.tolist()

    medoids = KMedoids(2).fit(X)
    assert (medoids.labels_ + 1).tolist() == theirs["pam_dist"].clustering.tolist()
    assert (medoids.medoid_indices_ + 1).tolist() == theirs["pam_dist"].id_med.tolist()


@pytest.mark.parametrize("estimator", [KMeans(9), KMedoids(9, n_init=2)], ids=repr)
def test_no_random_state_means_numpys_global_one(estimator):
    x = np.random.default_rng(1).normal(size=(150, 8))

    def labels(seed):
        np.random.seed(seed)  # noqa: NPY002
        return estimator.set_params(random_state=None).fit(x).labels_.tolist()

    assert labels(1) == labels(1) != labels(2)
    estimator.set_params(random_state=np.random.RandomState(1))
    assert estimator.fit(x).labels_.tolist() == labels(1)


@pytest.mark.parametrize("random_state", [None, 1, np.random.RandomState(0)])
def test_leaves_the_global_stream_alone(random_state):
    before = rs.get_random_seed().tolist()
    KMeans(3, random_state=random_state).fit(X)
    KMedoids(3, n_init=2, random_state=random_state).fit(X)
    with pytest.raises(ValueError, match="distinct data points"):
        KMeans(3, random_state=random_state).fit(np.zeros((5, 2)))
    assert rs.get_random_seed().tolist() == before


def test_random_medoids_follow_the_seed():
    x = make("normal", 60, 5)
    for seed in range(5):
        rs.set_seed(seed)
        expected = rs.pam(x, 7, medoids="random", nstart=2).id_med - 1
        fit = KMedoids(7, n_init=2, random_state=seed).fit(x)
        assert fit.medoid_indices_.tolist() == expected.tolist()


def test_given_centres():
    fit = KMeans(2, init=X.iloc[[0, 6]]).fit(X)
    assert (fit.labels_ + 1).tolist() == rs.kmeans(X, X.iloc[[0, 6]]).cluster.tolist()
    assert KMeans(1, init=[[3]]).fit([[0], [1], [2], [5]]).cluster_centers_.tolist() == [[2]]


def test_no_row_is_placed_in_an_empty_cluster():
    x = [[0.0], [1.0], [5.0]]
    with pytest.warns(rs.RWarning, match="empty cluster"):
        fit = KMeans(3, init=[[-50], [0], [5]], algorithm="Lloyd").fit(x)
    assert fit.predict(x).tolist() == [1, 1, 2]


def test_the_tree_is_laid_out_as_in_scikit_learn():
    x = make("normal", 30, 3)
    ours, theirs = (
        estimator(None, distance_threshold=3).fit(x)
        for estimator in (AgglomerativeClustering, cluster.AgglomerativeClustering)
    )
    assert ours.children_.tolist() == theirs.children_.tolist()
    assert ours.n_clusters_ == theirs.n_clusters_


@pytest.mark.parametrize("estimator", [AgglomerativeClustering, KMedoids])
def test_precomputed_distances(estimator):
    square = np.array(rs.as_matrix(rs.dist(X, "manhattan")))
    given = square.copy()
    fit = estimator(3, metric="precomputed").fit(given)
    assert fit.labels_.tolist() == estimator(3, metric="manhattan").fit_predict(X).tolist()
    assert given.tolist() == square.tolist()
    if estimator is KMedoids:
        assert fit.predict(square[:5]).tolist() == fit.labels_[:5].tolist()


@pytest.mark.parametrize("estimator", [KMeans(random_state=1), KMedoids()], ids=repr)
def test_works_in_a_pipeline_and_a_search(estimator):
    x = rs.data("ruspini")
    pipeline = make_pipeline(StandardScaler(), estimator).set_output(transform="pandas")
    grid = {f"{type(estimator).__name__.lower()}__n_clusters": [1, 4]}
    best = GridSearchCV(pipeline, grid, cv=[(np.arange(75), np.arange(75))]).fit(x).best_estimator_
    assert best.predict(x).tolist() == best[-1].labels_.tolist()
    assert best.transform(x).shape == (75, 4)
    assert best.score(x) == pytest.approx(-best[-1].inertia_)


@pytest.mark.parametrize(
    ("estimator", "message"),
    [
        (KMeans(13), "n_samples=12 should be >= n_clusters=13"),
        (KMeans(2, init="k-means++"), 'init must be "random"'),
        (KMeans(3, init=X.iloc[:2]), r"init has shape \(2, 4\), not \(3, 4\)"),
        (KMeans(2, random_state="a"), "cannot be used to seed"),
        (KMedoids(metric="cosine"), "metric must be one of"),
        (KMedoids(metric="precomputed"), "must be square"),
        (AgglomerativeClustering(distance_threshold=1), "exactly one"),
    ],
)
def test_bad_parameters(estimator, message):
    with pytest.raises(ValueError, match=message):
        estimator.fit(X)
