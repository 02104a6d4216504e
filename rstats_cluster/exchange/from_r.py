"""The Python object for what R holds."""

import inspect
from typing import Any

import numpy as np
import pandas as pd

from .._rbase.arrays import NamedVector, RArray
from .._rbase.column_values import ColumnValues
from .._rbase.conditions import warn
from .._rbase.dist_object import Dist
from .._rbase.result import RList, python_name
from ..transform.scale import ScaledMatrix
from ..validation.silhouette_result import Silhouette
from .calls import Call
from .consistency import CLASSES, check_consistent, is_data_frame
from .dendrograms import flattened
from .to_r import LABELS, R_SPELLING, TEXTS
from .values import ATOMIC, NUMERIC, RValue, WholeDouble

_PYTHON_SPELLING = {r_name: name for name, r_name in R_SPELLING.items()}


def from_r(x: RValue) -> Any:
    """Convert an object that `check_consistent` has passed."""
    if x.type == "NULL":
        return None
    if x.type in ("language", "symbol"):
        return Call.of(x)
    if x.classes == ("dendrogram",):
        return flattened(x, _node_attribute)
    if is_data_frame(x):
        return _data_frame(x)
    if "factor" in x.classes:
        return _labelled(_column(x), x)
    if result_class := CLASSES.get(x.classes):
        if issubclass(result_class, RList):
            return _result(result_class, x)
        return _dist(result_class, x) if issubclass(result_class, Dist) else _silhouette(x)
    if x.type == "list":
        items = tuple(map(from_r, x.values))
        names = x.listed("names")
        return items if names is None else dict(zip(names, items, strict=True))
    if "dim" in x.attributes and len(x.shape) > 1:
        return _matrix(x)
    if len(x.values) == 1 and not x.attributes and (item := x.values.tolist()[0]) is not None:
        return item
    return _vector(x)


def _node_attribute(x: RValue) -> Any:
    check_consistent(x, "an attribute of a node")
    return from_r(x)


def _result(result_class: type[RList], x: RValue) -> RList:
    """Build each component in the form that the class declares for it."""
    declared: dict[str, Any] = {}
    for base in reversed(result_class.__mro__):
        declared |= inspect.get_annotations(base)
    result = result_class()
    for name, value in x.components.items():
        result[name] = _member(name, value, declared.get(python_name(name)))
    centers = result.get("centers")
    if isinstance(centers, pd.DataFrame):
        numbers = pd.RangeIndex(1, len(centers) + 1)
        if centers.index.equals(numbers.astype(str)):
            centers.index = numbers
    return result


def _member(name: str, x: RValue, declared: Any = None) -> Any:
    forms = getattr(declared, "__args__", (declared,))
    if x.type == "list" and not x.classes:
        for form in forms:
            if inspect.isclass(form) and issubclass(form, RList):
                return _result(form, x)
    if is_data_frame(x):  # a result's other frames stand for matrices
        frame = _data_frame(x)
        frame.attrs["class"] = list(x.classes)
        return frame
    if x.type not in ATOMIC or x.classes or "dim" in x.attributes:
        return from_r(x)
    if name in TEXTS and x.values.tolist() == [None]:
        return np.nan
    if NamedVector in forms or (name in LABELS and x.type != "character"):
        vector = _vector(x)
        return NamedVector(vector) if type(vector) is np.ndarray else vector
    is_vector = np.ndarray in forms or name in (*LABELS, "medoids", "Types", "iOrd", "codes")
    return _vector(x) if is_vector else from_r(x)


def _attributes(x: RValue, *structural: str) -> dict[str, Any]:
    """Convert the other attributes. One of a class that we lack is kept as it is, to go back."""
    return {
        _PYTHON_SPELLING.get(name, name): (
            value if value.classes or value.type == "list" else _member(name, value)
        )
        for name, value in x.attributes.items()
        if name not in structural and _is_data(value)
    }


def _is_data(x: RValue) -> bool:
    """Pointers and environments mean nothing outside the R session that made them."""
    if x.type == "list":
        return all(map(_is_data, x.values))
    return x.type in (*ATOMIC, "NULL", "language", "symbol")


def _dist(result_class: type[RArray], x: RValue) -> RArray:
    attributes = _attributes(x, "class")
    if x.attributes["Size"].type == "double":
        attributes["Size"] = WholeDouble(attributes["Size"])
    elif attributes.get("Metric") == "unspecified":
        attributes["Size"] = np.int32(attributes["Size"])  # a plain int would go back as a double
    return result_class(_filled(x), **attributes)


def _silhouette(x: RValue) -> Silhouette:
    # It prints its attributes in their order, so "class" keeps its place among them.
    held = _attributes(x, "dim", "dimnames") | {"class": None}
    rows = x.attributes["dimnames"].values[0]
    names = None if rows.type == "NULL" else rows.values
    return Silhouette(_filled(x).reshape(x.shape, order="F"), row_names=names, **held)


def _filled(x: RValue) -> np.ndarray:
    """Return a plain array, which takes floats to hold NA."""
    if np.ma.is_masked(x.values):
        return x.values.astype(float).filled(np.nan)
    return np.asarray(x.values, np.int64 if x.type == "integer" else None)


def _column(x: RValue) -> Any:
    """Return the values alone, in a type of pandas where NumPy has none."""
    if "factor" in x.classes:
        codes = np.ma.filled(x.values, 0) - 1
        return pd.Categorical.from_codes(codes, x.listed("levels"), "ordered" in x.classes)
    if not np.ma.is_masked(x.values):
        return _filled(x)
    if x.type == "logical":
        return pd.arrays.BooleanArray(x.values.data, x.values.mask)
    return pd.arrays.IntegerArray(x.values.data.astype(np.int64), x.values.mask)


def _labelled(column: Any, x: RValue) -> Any:
    names = x.listed("names")
    if names is None:
        return column
    numbers = pd.RangeIndex(1, len(names) + 1)
    return pd.Series(column, numbers if names == list(map(str, numbers)) else names)


def _vector(x: RValue) -> Any:
    if np.ma.is_masked(x.values):
        return _labelled(_column(x), x)
    attributes = _attributes(x)
    return NamedVector(_filled(x), **attributes) if attributes else _filled(x)


def _attrs(x: RValue, *structural: str) -> dict[str, Any]:
    """pandas compares `attrs` with ==, to which a plain array has no single answer."""
    return {
        name: ColumnValues(np.atleast_1d(value), **getattr(value, "__dict__", {}))
        if isinstance(value, np.ndarray) or name.startswith("scaled:")
        else value
        for name, value in _attributes(x, *structural).items()
    }


def _matrix(x: RValue) -> Any:
    attrs = _attrs(x, "dim", "dimnames")
    dimnames = x.attributes.get("dimnames")
    has_na = np.ma.is_masked(x.values)
    values = (x.values if has_na else _filled(x)).reshape(x.shape, order="F")
    if dimnames is None:
        return (
            ScaledMatrix(_filled(x).reshape(x.shape, order="F"), attrs=attrs) if attrs else values
        )
    axes = [None if axis.type == "NULL" else axis.values for axis in dimnames.values]
    if has_na:
        columns = {i: _column(RValue(x.type, column)) for i, column in enumerate(values.T)}
        frame = pd.DataFrame(columns, axes[0], dtype="Int64" if x.type in NUMERIC else "boolean")
        frame.columns = pd.RangeIndex(x.shape[1]) if axes[1] is None else axes[1]
    else:
        frame = pd.DataFrame(values, *axes, dtype=values.dtype, copy=False)
    frame.index.name, frame.columns.name = dimnames.listed("names") or (None, None)
    frame.attrs = attrs | {"class": "matrix"}
    return frame


def _data_frame(x: RValue) -> pd.DataFrame:
    names, rows = x.listed("names") or [], x.attributes["row.names"].values
    index: Any = _filled(x.attributes["row.names"])
    if np.ma.is_masked(rows):  # R's short form of 1…n, with n negative if they are automatic
        index = pd.RangeIndex(-rows[1]) if rows[1] <= 0 else np.arange(1, rows[1] + 1)
    for name, column in zip(names, x.values, strict=True):
        if others := column.attributes.keys() - {"class", "levels"}:
            warn(f"column '{name}' loses its attributes here: {', '.join(sorted(others))}")
    columns = {i: _column(column) for i, column in enumerate(x.values)}
    frame = pd.DataFrame(columns, index if len(rows) else None, copy=False)
    frame.columns = pd.Index(names)
    frame.attrs = _attrs(x, "names", "row.names", "class")
    if x.classes != ("data.frame",):
        frame.attrs["class"] = list(x.classes)
    return frame
