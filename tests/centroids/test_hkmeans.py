import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rstats_cluster as rs
from tests.oracle.replay import assert_replays
from tests.oracle.stored import stored_cases
from tests.strategies import matrices


@stored_cases("hkmeans")
def test_matches_stored_r(case, inputs):
    assert_replays(case, inputs)


@given(
    x=matrices(rows=(8, 70)),
    k=st.integers(2, 6),
    metric=st.sampled_from(["euclidean", "manhattan"]),
    linkage=st.sampled_from(["ward.D2", "average", "single"]),
)
def test_matches_live_r(r, x, k, metric, linkage):
    r.check(f'factoextra::hkmeans(x, {k}, "{metric}", "{linkage}")', printed=False, x=x)


def test_serves_as_a_kmeans_result():
    x = rs.data("USArrests")
    fit = pickle.loads(pickle.dumps(rs.hkmeans(x, 3)))
    assert rs.predict(fit, x).tolist() == rs.fitted(fit, "classes").tolist()


def test_any_form_of_the_data_gives_the_same():
    x = rs.data("USArrests")
    for form in (x.convert_dtypes(), x.to_dict("list"), x.to_numpy().tolist(), x.astype(object)):
        np.testing.assert_array_equal(rs.hkmeans(form, 3).centers, rs.hkmeans(x, 3).centers)


def test_keeps_its_own_data():
    x = np.arange(12.0).reshape(6, 2)
    assert not np.shares_memory(rs.hkmeans(x, 2).data, x)


def test_names_a_column_of_text():
    with pytest.raises(TypeError, match="'Species'"):
        rs.hkmeans(rs.data("iris"), 3)


@pytest.mark.parametrize("shape", [(0, 3), (1, 3), (5, 0)])
def test_says_that_there_is_too_little_data(shape):
    with pytest.raises(ValueError, match="x must have at least 2 rows and 1 column: its shape"):
        rs.hkmeans(np.ones(shape), 2)
