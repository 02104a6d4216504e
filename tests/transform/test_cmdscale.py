import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rstats_cluster as rs
from rstats_cluster._rbase.frames import r_dimnames
from tests.oracle.replay import assert_replays
from tests.oracle.stored import stored_cases
from tests.oracle.values import attribute, dimnames, elements, strings


def assert_close(ours, expected, tolerance):
    assert np.shape(ours) == expected.shape
    np.testing.assert_allclose(ours, expected, 0, tolerance * np.abs(expected).max(initial=1))


def same_points(ours, theirs, tolerance=1e-10, signed=True):
    expected = elements(theirs)
    rows = list(map(str, r_dimnames(ours)[0])) if isinstance(ours, pd.DataFrame) else None
    assert rows == dimnames(theirs)[0]
    points = np.asarray(ours)
    if len(points) > 32 or not signed:  # LAPACK then rounds in another way than R's build
        points = points * np.sign((points * expected).sum(axis=0))
    assert_close(points, expected, tolerance)


def same_to_rounding_and_sign(ours, theirs):
    if theirs["type"] != "list":
        same_points(ours, theirs)
        return
    assert ours.keys() == strings(attribute(theirs, "names"))
    # Distances that are already Euclidean need a constant of 0. That is a double root, which R
    # and we find only to the square root of the machine's precision.
    constant = elements(theirs["data"][3])[0]
    tolerance = 1e-6 if 0 < abs(constant + ours.ac) < 1e-6 else 1e-10
    same_points(ours.points, theirs["data"][0], tolerance, signed=not ours.ac)
    for value, expected in zip(list(ours.values())[1:], theirs["data"][1:], strict=True):
        if expected is None:
            assert value is None
        else:
            assert_close(np.atleast_1d(value), elements(expected), tolerance)


@stored_cases("cmdscale")
def test_matches_stored_r(case, inputs):
    assert_replays(case, inputs, same_to_rounding_and_sign)


@given(seed=st.integers(0, 1000), size=st.integers(5, 40), eig=st.booleans(), add=st.booleans())
def test_matches_live_r(r, seed, size, eig, add):
    x = np.random.default_rng(seed).normal(size=(size, 6))
    code = 'cmdscale(dist(x, "maximum"), eig = eig, add = add)'
    r.check(code, printed=False, compare=same_to_rounding_and_sign, x=x, eig=eig, add=add)


def test_recovers_points_in_a_plane():
    d = rs.dist(rs.data("ruspini"))
    np.testing.assert_allclose(rs.dist(rs.cmdscale(d)), d)


def test_names_the_missing_distance():
    with pytest.raises(ValueError, match="row 1, column 2"):
        rs.cmdscale([[0, None], [1, 0]], 1)


@pytest.mark.parametrize("method", ["euclidean", "manhattan"])
def test_many_objects_match_live_r(r, method):
    x = np.random.default_rng(1).normal(size=(320, 4))
    r.check(f'cmdscale(dist(x, "{method}"), 3)', printed=False, compare=same_points, x=x)
