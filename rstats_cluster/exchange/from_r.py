"""The Python object for what R holds."""

import inspect
import types
import typing
from typing import Any

import numpy as np
import pandas as pd

from .._rbase.arrays import NamedVector, RArray
from .._rbase.column_values import ColumnValues
from .._rbase.conditions import warn
from .._rbase.result import RList
from .._rbase.result_base import python_name
from .._rbase.tables import new_table
from .._runtime.memory import require_memory
from ..transform.scale import ScaledMatrix
from .calls import Call
from .classes import annotations_of, result_class
from .columns import column, filled, needs_pandas, numbers_if_counting
from .consistency import check_consistent, is_data_frame, is_dendrogram
from .containers import AttributedDict, AttributedTuple, LabelledArray
from .data_frames import frame_from_r
from .dendrograms import flattened
from .sparse import is_sparse, sparse_from_r
from .times import is_time
from .to_r import LABELS, R_SPELLING, TEXTS
from .values import ATOMIC, NUMERIC, VECTORS, RValue, WholeDouble
from .vectors import in_storage

_PYTHON_SPELLING = {r_name: name for name, r_name in R_SPELLING.items()}
_ALWAYS_VECTORS = (*LABELS, "medoids", "Types", "iOrd", "codes")


def from_r(x: RValue) -> Any:
    """Convert an object that `check_consistent` has passed."""
    if x.type == "NULL":
        return None
    if x.type in ("language", "symbol"):
        return Call.of(x)
    if x.type not in VECTORS:
        return sparse_from_r(x) if is_sparse(x) else x
    if is_dendrogram(x):
        return flattened(x, _node_attribute)
    if is_data_frame(x):
        return _data_frame(x)
    if "factor" in x.classes or is_time(x):
        return _vector(x)
    if x.classes[-1:] == ("table",) and "dim" in x.attributes and x.type in ATOMIC:
        return _table(x)
    if kind := result_class(x):
        try:
            return _checked_result(kind, x)
        except ValueError as error:
            if x.classes == kind.r_class and not kind.r_partial:
                raise
            warn(f"a {x.classes[0]} is read as plain data, since our class cannot hold it: {error}")
    if x.type == "list":
        return _list(x)
    if len(x.shape) > 1:
        return _array(x)
    if x.type == "raw" and not x.attributes:
        return x.values.tobytes()
    if len(x.values) == 1 and not x.attributes and (item := x.values.tolist()[0]) is not None:
        return item
    return _vector(x)


def _node_attribute(x: RValue) -> Any:
    check_consistent(x, "an attribute of a node")
    return from_r(x)


def _checked_result(kind: Any, x: RValue) -> Any:
    result = _result(kind, x)
    # Scripts often make the clusters a factor.
    factors = {name for name, part in x.components.items() if "factor" in part.classes}
    kind.checked(result, *kind.r_shapes.keys() - factors)
    return result


def _result(kind: Any, x: RValue) -> Any:
    """Build each component or attribute in the form that the class declares for it."""
    if issubclass(kind, RList):
        if x.type != "list" or (x.values and not _has_keys(x, python_name)):
            raise ValueError(f"a {x.classes[0]} must be a list whose names all differ")
        result, parts = kind.__new__(kind), x.components
        result._as_read = RValue("list", [*map(_outline, x.values)], x.attributes)
    else:
        result, parts = _blank(kind, x)
    annotations = annotations_of(kind)
    for name, value in parts.items():
        attribute = python_name(name) if issubclass(kind, RList) else _attribute_name(name)
        if kind.r_storage.get(name) == "double":
            value = in_storage(value, "integer")
        # The lists inside a plain one are plain too.
        declared = annotations.get(attribute, RList if kind is RList else None)
        vars(result)[attribute] = _member(name, value, declared)
    if "dist" in x.classes:
        result.Size = _size(x)
    kind._adopt_parts(result)
    return result


def _outline(x: RValue) -> RValue:
    """What a component may lose: its type, and the name of a single number."""
    return RValue(x.type, (), x.attributes if _is_named_number(x) else {})


def _is_named_number(x: RValue) -> bool:
    return x.type in NUMERIC and len(x.values) == 1 and x.attributes.keys() == {"names"}


def _blank(kind: Any, x: RValue) -> tuple[Any, dict[str, RValue]]:
    """Return an array, frame or unnamed list of this class, and the attributes that it needs."""
    if (x.type == "list") != issubclass(kind, list):
        raise ValueError(f"a {x.classes[0]} cannot be of type {x.type}")
    parts = _other_attributes(x, "class")
    if issubclass(kind, list):
        result = kind.__new__(kind)
        result.extend(map(from_r, x.values))
    elif issubclass(kind, pd.DataFrame):
        parts = {name: parts[name] for name in kind._metadata if name in parts}
        result = kind(matrix := _array(x.having(dict.fromkeys(["class", *parts]))))
        result.attrs = getattr(matrix, "attrs", {})
    else:
        result = kind(filled(x).reshape(x.shape, order="F"))
        parts.pop("dim", None)
        if len(x.shape) > 1:  # it prints its attributes in their order, the class among them
            parts = {n: RValue("NULL") if n == "class" else v for n, v in x.attributes.items()}
            del parts["dim"]
    return result, parts


def _size(d: RValue) -> int:
    """Keep the type, which depends on who made the dist."""
    size = d.attributes["Size"]
    if size.type == "double":
        return WholeDouble(size.values[0])
    # A plain int would go back as a double.
    return size.values[0] if d.listed("Metric") == ["unspecified"] else int(size.values[0])


def _member(name: str, x: RValue, declared: Any = None) -> Any:
    is_union = typing.get_origin(declared) in (types.UnionType, typing.Union)
    forms = typing.get_args(declared) if is_union else (declared,)
    is_plain_list = x.type == "list" and not x.classes
    for form in forms:
        if typing.get_origin(form) is list:
            if is_plain_list and not x.attributes:
                return [_member("", item, typing.get_args(form)[0]) for item in x.values]
            if x.type == "character" and len(x.values) > 1 and not x.attributes:
                return x.values.tolist()
        elif is_plain_list and _is_list_class(form) and _has_keys(x, python_name):
            return _result(form, x)
    if is_data_frame(x):  # a result's other frames stand for matrices
        frame = _data_frame(x)
        frame.attrs["class"] = list(x.classes)
        return frame
    if x.type not in ATOMIC or x.classes or "dim" in x.attributes:
        value = from_r(x)
        return _as_frame(value) if forms == (pd.DataFrame,) and type(value) is np.ndarray else value
    if _is_named_number(x) and forms in ((float,), (int,)):
        return from_r(x.having({"names": None}))
    if (name in TEXTS or float in forms) and len(x.values) == 1 and x.values.tolist() == [None]:
        return np.nan
    if len(x.values) == 1 and not x.attributes and type(item := x.values.tolist()[0]) in forms:
        return item
    if NamedVector in forms or (name in LABELS and x.type != "character"):
        vector = _vector(x)
        return NamedVector(vector) if type(vector) is np.ndarray else vector
    return _vector(x) if np.ndarray in forms or name in _ALWAYS_VECTORS else from_r(x)


def _is_list_class(form: Any) -> bool:
    return typing.get_origin(form) is None and inspect.isclass(form) and issubclass(form, RList)


def _as_frame(matrix: np.ndarray) -> Any:
    return pd.DataFrame(matrix, copy=False) if matrix.ndim == 2 else matrix


def _has_keys(x: RValue, spelling: Any = str) -> bool:
    names = x.listed("names")
    return names is not None and None not in names and len({*map(spelling, names)}) == len(names)


def _list(x: RValue, convert: Any = from_r) -> Any:
    items, is_keyed = tuple(map(convert, x.values)), _has_keys(x)
    plain = dict(zip(x.listed("names") or [], items, strict=True)) if is_keyed else items
    if not (attributes := _other_attributes(x, *["names"] * is_keyed)):
        return plain
    result = AttributedDict(plain) if is_keyed else AttributedTuple(items)
    result.attrs = {name: _member(name, value) for name, value in attributes.items()}
    return result


def _attribute_name(r_name: str) -> str:
    return _PYTHON_SPELLING.get(r_name, r_name)


def _other_attributes(x: RValue, *structural: str) -> dict[str, RValue]:
    """A pointer means nothing outside the R session that made it."""
    return {
        name: value
        for name, value in x.attributes.items()
        if name not in structural and value.type != "externalptr"
    }


def _with_attributes(array: RArray, x: RValue, *structural: str) -> RArray:
    for name, value in _other_attributes(x, *structural).items():
        vars(array)[_attribute_name(name)] = _member(name, value)
    return array


def _vector(x: RValue) -> Any:
    if needs_pandas(x):
        values = column(x)
        names = None if x.type == "list" else x.listed("names")
        if names is None and len(x.shape) == 1 and "dimnames" in x.attributes:
            names = x.attributes["dimnames"].values[0].values
        if names is not None and len(names) == len(values):
            return pd.Series(values, numbers_if_counting(names))
        if is_time(x):
            return values[0] if len(values) == 1 and pd.notna(values[0]) else pd.Index(values)
        return values
    if not _other_attributes(x):
        return filled(x)
    vector = _with_attributes(NamedVector(filled(x)), x)
    if "dim" in x.attributes and (labels := x.dimnames[0]) is not None:
        vars(vector)["names"] = labels  # as tapply's result has them
    return vector


def _attrs(x: RValue, *structural: str) -> dict[str, Any]:
    attributes = _other_attributes(x, *structural)
    return {_attribute_name(name): _attr(value, name) for name, value in attributes.items()}


def _attr(x: RValue, name: str = "") -> Any:
    """pandas compares `attrs` with ==, and stores them as JSON. What cannot be so is R's code."""
    if x.type == "NULL":
        return None
    if x.attributes.keys() <= {"names"} and x.type in (*ATOMIC, "list"):
        if x.type == "list":
            return _list(x, _attr) if _has_keys(x) or not x.attributes else Call.of(x)
        is_single = len(x.values) == 1 and not x.attributes and not name.startswith("scaled:")
        if x.type == "double" and not (is_single and np.isfinite(x.values[0])):
            names = x.attributes.get("names")
            return ColumnValues(x.values, **{} if names is None else {"names": names.values})
        if not x.attributes and (items := x.values.tolist()) and None not in items:
            return items[0] if is_single else items
    return Call.of(x)


def _titles(x: RValue) -> list[str] | None:
    return x.attributes["dimnames"].listed("names") if "dimnames" in x.attributes else None


def _table(x: RValue) -> Any:
    require_memory(32 * sum(x.shape), "a table in the file", "save a smaller object")
    labels = [
        pd.RangeIndex(length) if names is None else names
        for names, length in zip(x.dimnames, x.shape, strict=True)
    ]
    table: Any = new_table(filled(x).reshape(x.shape, order="F"), labels, _titles(x))
    table.attrs = _attrs(x, "dim", "dimnames", *["class"] * (x.classes == ("table",)))
    return table


def _array(x: RValue) -> Any:
    if len(x.shape) < 2:
        raise ValueError("a matrix has lost its dimensions")
    has_na = np.ma.is_masked(x.values)
    values = filled(x).reshape(x.shape, order="F")
    if len(x.attributes) == 1:
        return x.values.reshape(x.shape, order="F") if has_na else values
    if len(x.shape) > 2:
        array = _with_attributes(LabelledArray(values), x, "dim", "dimnames")
        if "dimnames" in x.attributes:
            array.dimnames = _list(x.attributes["dimnames"], _labels)  # type: ignore[attr-defined]
        return array
    attrs = _attrs(x, "dim", "dimnames")
    if "dimnames" not in x.attributes:
        return ScaledMatrix(values, attrs=attrs)
    rows, columns = x.dimnames
    if has_na:
        by_column = x.values.reshape(x.shape, order="F").T
        held = {i: column(RValue(x.type, each)) for i, each in enumerate(by_column)}
        frame = pd.DataFrame(held, rows, dtype="Int64" if x.type in NUMERIC else "boolean")
        frame.columns = pd.RangeIndex(x.shape[1]) if columns is None else columns
    else:
        frame = pd.DataFrame(values, rows, columns, dtype=values.dtype, copy=False)
    frame.index.name, frame.columns.name = _titles(x) or (None, None)
    if x.classes:
        attrs["oldClass"] = list(x.classes)
    frame.attrs = attrs | {"class": "matrix"}
    return frame


def _labels(axis: RValue) -> np.ndarray | None:
    return None if axis.type == "NULL" else axis.values


def _data_frame(x: RValue) -> pd.DataFrame:
    frame = frame_from_r(x, from_r)
    frame.attrs = _attrs(x, "names", "row.names", "class")
    if x.classes != ("data.frame",):
        frame.attrs["class"] = list(x.classes)
    return frame
