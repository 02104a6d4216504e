"""Errors read alike in every family: R's phrase, and then the cause."""

import numpy as np
import pytest

import rstats_cluster as rs

IRIS = rs.data("iris")
NUMBERS = IRIS.iloc[:, :4]


@pytest.mark.parametrize(
    ("call", "ending"),
    [
        (lambda: rs.dbscan(IRIS, 1), "has to be numeric. Column 5 ('Species') is not"),
        (lambda: rs.dbscan(NUMBERS, "1"), ">=0. Expected one number, got '1'"),
        (lambda: rs.kNNdist(NUMBERS, 0), "k>=1! Expected a number from 1 to 2147483647, got 0"),
        (lambda: rs.clara(NUMBERS, 0), "at most n-1. Got k = 0 for n = 150"),
        (lambda: rs.pam(None, 2), "matrix. Expected a vector, matrix or frame, not NoneType"),
        (lambda: rs.hclust_vector(NUMBERS, "av"), "vector data. Got 'av'; choose from"),
        (lambda: rs.som(IRIS), "should be numeric: column 5 ('Species') is not"),
        (lambda: rs.prediction_strength(NUMBERS.assign(a=np.nan)), "column 5 ('a') is NA"),
    ],
)
def test_the_cause_follows_the_phrase(call, ending):
    with pytest.raises((TypeError, ValueError)) as error:
        call()
    assert ending in str(error.value)
