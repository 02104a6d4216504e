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
