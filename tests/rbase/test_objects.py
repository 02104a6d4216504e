"""Results behave as NumPy and pandas users expect, and never carry stale attributes."""

import copy
import pickle

import numpy as np
import pandas as pd
import pytest
from scipy.cluster.hierarchy import linkage

import rstats_cluster as rs

COPIERS = [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x, protocol=5))]


@pytest.fixture
def d():
    return rs.dist(rs.data("USArrests").head(5), "minkowski", upper=True, p=3)


@pytest.fixture
def vector():
    return rs.NamedVector([3, 1, 2], names=np.array(["a", "b", "c"]))


@pytest.fixture
def fit():
    return rs.kmeans(rs.data("USArrests"), rs.data("USArrests").head(3))


@pytest.mark.parametrize("copier", COPIERS)
def test_copies_keep_everything(copier, d, vector, fit):
    for value in d, vector, fit, rs.hclust(d):
        duplicate = copier(value)
        assert type(duplicate) is type(value)
        assert vars(duplicate).keys() == vars(value).keys()
        assert repr(duplicate) == repr(value)


@pytest.mark.parametrize(
    "operation",
    [np.sqrt, np.negative, np.round, lambda d: 1 - d, lambda d: d**2, lambda d: d.__imul__(2),
     lambda d: d / d.max(), lambda d: np.clip(d, 0, 50), lambda d: d.astype(np.float32)],
)  # fmt: skip
def test_elementwise_arithmetic_keeps_attributes(d, operation):
    result = operation(d)
    assert (result.Size, result.Upper, result.p, result.Labels[0]) == (5, True, 3, "Alabama")


@pytest.mark.parametrize(
    "operation", [np.sort, np.cumsum, np.flip, np.argsort, lambda d: d[:3], lambda d: d > 50]
)
def test_rearranging_drops_attributes(d, operation):
    assert getattr(operation(d), "Size", None) is None


def test_reductions_give_plain_scalars(d, vector):
    assert type(d.max()) is type(d.mean()) is type(d[0]) is type(d @ d) is np.float64
    assert type(vector.sum()) is np.int64


def test_scipy_takes_a_dist(d):
    np.testing.assert_array_equal(linkage(d, "complete")[:, 2], rs.hclust(d).height)


def test_names_follow_their_values(vector):
    assert np.sort(vector).to_pandas().to_dict() == {"b": 1, "c": 2, "a": 3}
    assert list(vector[::-1].names) == ["c", "b", "a"]
    assert list((vector * 2).names) == ["a", "b", "c"]
    assert np.roll(vector, 1).names is np.partition(vector, 1).names is None
    with pytest.raises(KeyError, match="no element is named 'z'"):
        vector["z"]


def test_pandas_takes_a_named_vector_by_position(fit):
    x = rs.data("USArrests").reset_index(drop=True).iloc[::-1]
    x["cluster"] = fit.cluster
    assert x["cluster"].tolist() == fit.cluster.tolist()
    assert x.groupby("cluster").size().tolist() == fit.size.tolist()
    assert x.groupby(fit.cluster).size().tolist() == fit.size.tolist()
    assert len(x[fit.cluster == 2]) == fit.size[1]
    assert pd.crosstab(fit.cluster, fit.cluster).to_numpy().trace() == 50
    assert "cluster" in repr(x.sort_values("cluster"))


def test_components_answer_to_both_spellings(fit):
    assert fit["tot.withinss"] == fit.tot_withinss
    fit["tot.withinss"] = 1.0
    assert fit.tot_withinss == 1
    assert fit.keys()[3:5] == ["withinss", "tot.withinss"]


def test_near_miss_suggests_the_name(fit):
    with pytest.raises(AttributeError, match="did you mean 'centers'"):
        _ = fit.center
    with pytest.raises(KeyError, match=r"did you mean 'tot\.withinss'"):
        fit["tot.within"]


def test_a_result_is_one_object_to_numpy_and_pandas(fit):
    for fits in np.array([fit, fit]), np.array([fit, fit], object), pd.Series([fit, fit]).array:
        assert fits.shape == (2,)
        assert fits[1] is fit
    assert np.where([True, False], fit, None)[0] is fit
    assert pd.Series(fit)["iter"] == pd.DataFrame([fit, fit]).loc[1, "iter"] == fit.iter


def test_a_dendrogram_is_one_object_to_numpy(d):
    tree = rs.as_dendrogram(rs.hclust(d))
    assert np.array([tree, tree])[1] is tree
    with pytest.raises(TypeError, match="not Dendrogram"):
        rs.dist(tree)


@pytest.mark.parametrize("function", [rs.dist, rs.daisy, rs.hclust, lambda x: rs.kmeans(x, 2)])
def test_a_result_is_not_taken_for_data(fit, function):
    with pytest.raises(TypeError, match="Kmeans"):
        function(fit)


@pytest.mark.parametrize("columns", [{"a": 1, "b": 4}, {"a": [1, 2], "b": [1, 2, 3]}])
def test_a_dict_must_hold_columns(columns):
    with pytest.raises(ValueError, match=r"columns of one length.*'b': \("):
        rs.dist(columns)


@pytest.mark.parametrize("derive", [copy.copy, lambda x: x.copy(), lambda x: x * 2, np.round])
def test_renaming_a_copy_leaves_the_original(d, vector, derive):
    derive(d).Labels[0] = derive(vector).names[0] = "z"
    assert (d.Labels[0], vector.names[0]) == ("Alabama", "a")


def test_arithmetic_takes_missing_attributes_from_the_other_operand(d, vector):
    total = rs.dist(range(5)) + d
    assert (total.method, total.Upper, total.Labels[0]) == ("euclidean", False, "Alabama")
    assert list((rs.NamedVector([3, 3, 3]) == vector).names) == ["a", "b", "c"]


def test_filling_in_missing_distances_keeps_the_labels(d):
    d[0] = np.nan
    assert rs.hclust(np.nan_to_num(d)).labels[0] == "Alabama"
    assert rs.as_matrix(np.nan_to_num(d, copy=False)).loc["Alaska", "Alabama"] == 0
    assert np.copy(d, subok=True).Size == 5


def test_assigned_labels_count_by_position(d, vector):
    d.Labels = pd.Series(list("vwxyz"), index=[4, 3, 2, 1, 0])
    assert rs.kmeans(d, 2).cluster.names[0] == rs.dist(d).Labels[0] == "v"
    vector.names = [("a", 1), ("a", 2), ("b", 1)]
    assert vector[1:].to_pandas().to_dict() == {("a", 2): 1, ("b", 1): 2}


def test_assigned_names_fit_the_vector(vector):
    vector.names = ["x"]
    assert list(vector.names) == ["x", None, None]
    with pytest.raises(ValueError, match=r"\[4\] must be the same length as the vector \[3\]"):
        vector.names = list("wxyz")


@pytest.mark.parametrize(
    ("index", "name"),
    [
        (pd.Index([None, "b", "c"], dtype="string"), "c"),
        (pd.date_range("2020", periods=3), "2020-01-03"),
        ([10, 20, 30], "30"),
    ],
)
def test_an_element_answers_to_its_printed_name(index, name):
    assert rs.cutree(rs.hclust(rs.dist(pd.Series([0, 1, 9], index))), 2)[name] == 2


def test_an_option_is_quoted_as_it_was_given(d):
    with pytest.raises(ValueError, match=r"invalid clustering method \{method\}"):
        rs.hclust(d, "{method}")


def test_as_dist_says_what_to_do_with_a_condensed_vector(d):
    with pytest.raises(ValueError, match="squareform"):
        rs.as_dist(np.asarray(d))
