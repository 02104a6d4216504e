"""Asserts that a Python result is R's: the same shape, names, types and bits."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

import rstats_cluster as rs
from rstats_cluster._rbase.frames import POSITIONS, r_dimnames
from rstats_cluster._rbase.missing import is_nan_proper
from rstats_cluster._rbase.printing.number_format import label_text

from .values import attribute, classes, column, dimnames, elements, strings

_STRUCTURAL = {"names", "dim", "dimnames", "class", "call", "row.names", "levels"}
_DIST_ATTRIBUTES = {"Size", "Labels", "Diag", "Upper", "method", "p", "Metric", "Types"}
_KINDS = {"double": "f", "integer": "iu", "logical": "b", "character": "OUT"}


def assert_same(ours, theirs, path="value"):
    if theirs is None:
        assert ours is None, f"{path}: R has NULL"
    elif theirs["type"] == "language":
        assert ours is not None, f"{path}: R has a call"
    elif classes(theirs) == ("table",):
        _same_table(ours, theirs, path)
    elif "data.frame" in classes(theirs):
        _same_frame(ours, theirs, path)
    elif theirs["type"] == "list":
        _same_list(ours, theirs, path)
    else:
        _same_vector(ours, theirs, path)
        _same_attributes(ours, theirs, path)


def _same_labels(ours, theirs, path):
    texts = None if ours is None else list(map(label_text, ours))
    assert (texts or None) == (strings(theirs) or None), path


def _same_frame(ours, theirs, path):
    _same_labels(ours.columns, attribute(theirs, "names"), f"names({path})")
    _same_labels(r_dimnames(ours)[0], attribute(theirs, "row.names"), f"row.names({path})")
    for (name, values), expected in zip(ours.items(), theirs["data"], strict=True):
        _same_vector(values.array, expected, f"{path}${name}")


def _same_table(ours, theirs, path):
    assert isinstance(ours, rs.Table), f"class({path})"
    cells, expected = ours.to_array(), elements(theirs)
    assert cells.shape == expected.shape, f"dim({path})"
    assert not cells.size or cells.dtype.kind in _KINDS[theirs["type"]], f"typeof({path})"
    np.testing.assert_array_equal(np.where(pd.isna(cells), None, cells), expected, err_msg=path)
    axes = attribute(theirs, "dimnames")
    assert ours.titles() == strings(attribute(axes, "names")), f"names(dimnames({path}))"
    for labels, names in zip(ours.dimnames(), axes["data"], strict=True):
        texts = [None if pd.isna(label) else label_text(label) for label in labels]
        assert texts == (strings(names) or []), f"dimnames({path})"


def _same_list(ours, theirs, path):
    names = strings(attribute(theirs, "names"))
    assert getattr(ours, "r_class", ()) == classes(theirs), f"class({path})"
    if names is not None:
        assert isinstance(ours, Mapping), f"{path}: R has a named list"
        assert list(ours) == names, f"names({path}): {list(ours)} != {names}"
        ours = list(ours.values())
    assert len(ours) == len(theirs["data"]), f"length({path})"
    for i, (item, expected) in enumerate(zip(ours, theirs["data"], strict=True)):
        assert_same(item, expected, f"{path}${names[i] if names else i + 1}")


def _same_vector(ours, theirs, path):
    if "factor" in classes(theirs):
        factor = pd.Categorical(ours).rename_categories(label_text)  # R's levels are always text
        pd.testing.assert_extension_array_equal(factor, column(theirs), obj=path)
        return
    expected = elements(theirs)
    if isinstance(ours, pd.api.extensions.ExtensionArray) and ours.isna().any():
        ours = ours.to_numpy(float, na_value=np.nan)
    values = np.atleast_1d(np.asarray(ours))
    if theirs["type"] == "character" and values.dtype.kind in "iu":
        values = values.astype(str)  # labels keep the caller's objects; R's are always text
    if not pd.isna(expected).any() and expected.size:
        assert values.dtype.kind in _KINDS[theirs["type"]], f"{path}: {values.dtype} in Python"
    assert values.shape == expected.shape, f"{path}: shape {values.shape} != {expected.shape}"
    np.testing.assert_array_equal(values, expected, err_msg=path)
    if theirs["type"] == "double" and values.dtype.kind == "f":
        assert _lookalikes(values) == _lookalikes(expected), f"{path}: NaN for NA, or -0 for 0"
    if expected.ndim == 2:
        axes = r_dimnames(ours) if isinstance(ours, pd.DataFrame) else [None, None]
        for labels, names in zip(axes, dimnames(theirs), strict=True):
            assert (None if labels is None else list(map(label_text, labels))) == names, (
                f"dimnames({path})"
            )
    else:
        _same_labels(getattr(ours, "names", None), attribute(theirs, "names"), f"names({path})")


def _lookalikes(values):
    """Where the values are that `==` does not tell from NA and from 0."""
    values = values.astype(float).ravel()
    marks = {"NaN": is_nan_proper(values), "-0": (values == 0) & np.signbit(values)}
    return {name: np.flatnonzero(mark).tolist() for name, mark in marks.items()}


def _same_attributes(ours, theirs, path):
    names = set(theirs.get("attributes", {})) - _STRUCTURAL
    if isinstance(ours, rs.Dist) or "dist" in classes(theirs):
        assert ours.r_class == classes(theirs), f"class({path})"
        names |= _DIST_ATTRIBUTES
    attrs = getattr(ours, "attrs", {})
    for name in names | set(attrs) - {POSITIONS}:
        value = attrs[name] if name in attrs else getattr(ours, name.replace(".", "_"))
        expected = attribute(theirs, name)
        if name == "Size":  # a double in some of R's objects, and a count all the same
            expected = {**expected, "type": "integer"}
        assert_same(value, expected, f"attr({path}, {name!r})")
