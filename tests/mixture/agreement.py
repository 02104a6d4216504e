"""Compares a mixture with R's: the same shapes and names, and numbers to a relative 1e-8."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from rstats_cluster._rbase.frames import r_dimnames
from tests.oracle.values import attribute, classes, dimnames, elements, strings

TOLERANCE = 1e-8
_UP_TO_SIGN = ("orientation", "cholsigma", "cholSigma")


def assert_close(ours, theirs, path="value"):
    if theirs is None:
        assert ours is None, path
    elif theirs["type"] == "list":
        assert isinstance(ours, Mapping), path
        assert ours.r_class == classes(theirs), path
        assert list(ours) == strings(attribute(theirs, "names")), path
        for name, expected in zip(ours, theirs["data"], strict=True):
            assert_close(ours[name], expected, f"{path}${name}")
    elif theirs["type"] != "language":
        _assert_values(ours, elements(theirs), path)
        _assert_names(ours, theirs, path)


def _assert_values(ours, expected, path):
    values = np.atleast_1d(np.asarray(ours))
    assert values.shape == expected.shape, path
    if expected.dtype.kind != "f":
        np.testing.assert_array_equal(values, expected, err_msg=path)
        return
    if path.endswith(_UP_TO_SIGN):
        values, expected = np.abs(values), np.abs(expected)
    # Probabilities, and the entries of unit vectors, are as accurate near 0 as near 1.
    floor = TOLERANCE if path.endswith(("$z", "$uncertainty", "$orientation")) else 0
    if path.endswith(("$variance", "$sigma")):  # a covariance may cancel to 0 beside the others
        floor = 1e-14 * np.abs(expected).max()
    np.testing.assert_allclose(values, expected, rtol=TOLERANCE, atol=floor, err_msg=path)


def _assert_names(ours, theirs, path):
    def texts(labels):
        return None if labels is None else [str(label) for label in labels]

    if np.ndim(ours) == 2:
        axes = r_dimnames(ours) if isinstance(ours, pd.DataFrame) else [None, None]
        assert list(map(texts, axes)) == dimnames(theirs), path
    elif np.ndim(ours) == 1 and not isinstance(ours, pd.Categorical):
        assert texts(getattr(ours, "names", None)) == strings(attribute(theirs, "names")), path
