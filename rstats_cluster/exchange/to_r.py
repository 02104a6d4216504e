"""What R would hold for a Python object."""

import functools
import sys
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from .._inputs.tables import as_pandas
from .._rbase.arrays import NamedVector, RArray
from .._rbase.column_values import ColumnValues
from .._rbase.dist_object import Dist
from .._rbase.frames import POSITIONS, RenamedFrame, r_dimnames
from .._rbase.names import is_default, r_names
from .._rbase.printing.number_format import label_text
from .._rbase.result import RList
from .._rbase.result_base import Result, checked, python_name
from .._rbase.tables import Table
from ..hierarchy.dendrogram import Dendrogram
from ..hierarchy.nodes import as_objects
from .calls import Call, parse_call
from .containers import AttributedDict, AttributedTuple
from .sparse import sparse_to_r
from .times import times_to_r
from .values import NULL, RValue, WholeDouble, character, integer
from .vectors import gathered_times, in_storage, labels_to_r, vector_to_r

# The components and attributes that R holds as text, whatever the caller's labels were.
LABELS = ("labels", "order.lab", "Labels", "names")
TEXTS = ("method", "dist.method")
R_SPELLING = {"NA_message": "NA.message"}

_OF_OUR_MATRICES = ("scaled:center", "scaled:scale", POSITIONS)
_AS_IN_R = (NamedVector, pd.Categorical, ColumnValues, Mapping, RValue)


@functools.singledispatch
def to_r(x: Any) -> RValue:
    """Convert `x`, whose memory the result may share."""
    if x is None:
        return NULL
    if x is pd.NA:  # R's bare NA is logical
        return to_r(pd.array([x], "boolean"))
    if isinstance(x, WholeDouble):
        x = float(x)
    if isinstance(x, pd.Index):
        return to_r(x.to_flat_index().array)
    if (sparse := sys.modules.get("scipy.sparse")) and sparse.issparse(x):
        names = getattr(x, "dimnames", (None, None))
        return sparse_to_r(x, [labels_to_r(axis) or NULL for axis in names])
    if (table := as_pandas(x)) is not x:
        return to_r(table)
    if not (pd.api.types.is_scalar(x) or isinstance(x, range)):
        raise TypeError(f"R has no counterpart of {type(x).__name__}")
    return vector_to_r(np.atleast_1d(x))


@to_r.register
def _(x: RValue) -> RValue:
    return x


@to_r.register
def _(x: Call) -> RValue:
    return x.code


@to_r.register
def _(x: bytes) -> RValue:
    return RValue("raw", np.frombuffer(x, np.uint8))


@to_r.register
def _(x: Dendrogram) -> RValue:
    return RValue("dendrogram", x)


@to_r.register
def _(x: tuple) -> RValue:
    attributes = _attributes(x.attrs) if isinstance(x, AttributedTuple) else {}
    return RValue("list", [to_r(item) for item in x]).having(attributes)


@to_r.register
def _(x: list) -> RValue:
    if isinstance(x, Result):
        return to_r(tuple(x)).having(_result_attributes(x, vars(x)))
    return vector_to_r(as_objects(x)) if all(map(pd.api.types.is_scalar, x)) else to_r(tuple(x))


@to_r.register
def _(x: ColumnValues) -> RValue:
    return to_r(x.vector)


@to_r.register
def _(x: Mapping) -> RValue:
    attributes = _attributes(x.attrs) if isinstance(x, AttributedDict) else {}
    return to_r(tuple(x.values())).having({"names": labels_to_r(list(x))} | attributes)


@to_r.register
def _(x: RList) -> RValue:
    """A result that came from R goes back with the names, types and attributes that it had."""
    as_read: RValue = getattr(x, "_as_read", NULL)
    before = {python_name(name): (name, part) for name, part in as_read.components.items()}
    names, items = [], []
    for name, value in ({name: x[name] for name in x} | x._parts_in_r()).items():
        declared = x.r_storage.get(name)
        name, outline = before.get(python_name(name), (name, NULL))
        item = in_storage(
            _member(name, value, declared), declared if outline is NULL else outline.type
        )
        names.append(name)
        items.append(item.having(outline.attributes) if isinstance(value, int | float) else item)
    classes = as_read.attributes.get("class", character(x.r_class) if x.r_class else None)
    return RValue("list", items, as_read.attributes).having(
        {"names": character(names), "class": classes}
    )


@to_r.register
def _(x: np.ndarray) -> RValue:
    x = checked(x)
    if x.dtype.names:
        return to_r(pd.DataFrame(x))
    if not isinstance(x, RArray):
        values = np.asarray(x) if isinstance(x, np.matrix) else x
        return vector_to_r(values.ravel(order="F")).having(_dim(x))
    held = dict(vars(x))
    held |= held.pop("attrs", {})
    if x.ndim == 1 and "dimnames" in held:  # R keeps the names of such an array there alone
        held.pop("names", None)
    if isinstance(x, Dist) and x.Metric == "unspecified" and type(x.Size) is int:
        held["Size"] = float(x.Size)  # as when R's methods adopt a plain dist
    # An array that has lost its attributes, as by sorting, is no longer of its class.
    attributes = _result_attributes(x, held) if held else {}
    return to_r(np.asarray(x)).having(attributes)


@to_r.register
def _(x: pd.api.extensions.ExtensionArray) -> RValue:
    if isinstance(x := as_pandas(x), pd.Categorical):
        levels = [label_text(level) for level in x.categories]
        if len(set(levels)) < len(levels):
            raise ValueError(f"factor levels are duplicated once they are text: {levels!r:.80}")
        classes = ["ordered", "factor"] if x.ordered else ["factor"]
        codes = np.ma.masked_equal(x.codes.astype(np.int64) + 1, 0)
        return RValue("integer", codes, {"levels": character(levels), "class": character(classes)})
    if x.dtype.kind in "mM":
        return times_to_r(x if type(x) is not pd.arrays.ArrowExtensionArray else gathered_times(x))
    if x.dtype.kind in "biuf":
        dtype = getattr(x.dtype, "numpy_dtype", None) or np.asarray(x).dtype
        if isinstance(x, pd.arrays.NumpyExtensionArray):  # which would lose the bits of NaN
            return vector_to_r(np.asarray(x))
        return vector_to_r(
            np.ma.array(x.to_numpy(dtype, na_value=False), mask=np.asarray(x.isna()))
        )
    return vector_to_r(np.asarray(x))


@to_r.register
def _(x: pd.Series) -> RValue:
    if isinstance(x, Table):
        return _table(x)
    return to_r(x.array).having({"names": labels_to_r(r_dimnames(x)[0])})


@to_r.register
def _(x: pd.DataFrame) -> RValue:
    if isinstance(x, Table):
        return _table(x)
    attrs = dict(x.attrs)
    is_ours = isinstance(x, Result | RenamedFrame) or not attrs.keys().isdisjoint(_OF_OUR_MATRICES)
    if _is_matrix(x, by_default=is_ours):
        return _matrix(x)
    attrs.pop("oldClass", None)
    columns = []
    for name, column in x.items():
        try:
            columns.append(_column(column))
        except (TypeError, ValueError) as error:
            raise TypeError(f"column {name!r}: {error}") from None
    classes = attrs.pop("class", None)
    structure = {
        "names": labels_to_r(r_dimnames(x)[1]) or labels_to_r(x.columns),
        "class": character(classes if isinstance(classes, list) else ["data.frame"]),
        "row.names": _row_names(x),
    }
    return RValue("list", columns).having(_attributes(attrs) | structure)


def _column(x: pd.Series) -> RValue:
    holds_lists = x.dtype == object and not all(map(pd.api.types.is_scalar, x.dropna()))
    return to_r(tuple(x) if holds_lists else x.array)


def _member(name: str, value: Any, storage: str | None = None) -> RValue:
    """Convert a component or an attribute of a result."""
    if r_names(value) is None:
        return NULL
    if isinstance(value, Call) or (name == "call" and isinstance(value, str)):
        return parse_call(value)
    # Labels that are not text come from R as one of these, and go back as they came.
    is_labels = name in LABELS and not isinstance(value, _AS_IN_R)
    is_text = name in TEXTS and pd.api.types.is_scalar(value)
    if storage == "character" or (storage is None and (is_labels or is_text)):
        return labels_to_r(value) or NULL
    if isinstance(value, pd.DataFrame) and not isinstance(value, Table):
        return _matrix(value) if _is_matrix(value, storage != "data.frame") else to_r(value)
    if type(value) is list and (storage == "list" or not all(map(pd.api.types.is_scalar, value))):
        return RValue("list", [_member("", item) for item in value])
    if callable(value):
        return RValue("closure", getattr(value, "__name__", "<closure>"))
    return to_r(value)


def _attributes(
    held: Mapping[str, Any], storage: Mapping[str, str] | None = None
) -> dict[str, RValue | None]:
    storage = storage or {}
    return {
        R_SPELLING.get(name, str(name)): in_storage(
            _member(name, value, storage.get(name)), storage.get(name)
        )
        for name, value in held.items()
        if r_names(value) is not None and name != POSITIONS
    }


def _result_attributes(x: Any, held: Mapping[str, Any]) -> dict[str, RValue | None]:
    own = {"class": list(x.r_class)} if getattr(x, "r_class", ()) else {}
    return _attributes({**held, **own, **x._parts_in_r()}, x.r_storage)


def _dim(x: Any) -> dict[str, RValue | None]:
    return {"dim": integer(x.shape) if x.ndim > 1 else None}


def _table(x: Any) -> RValue:
    cells, titles = x.to_array(), x.titles()
    axes = [NULL if is_default(axis) else labels_to_r(axis) for axis in x.dimnames()]
    dimnames = RValue("list", axes).having({"names": labels_to_r(titles)})
    structure = {"dim": integer(cells.shape), "dimnames": dimnames}
    attributes = _attributes({"class": list(x.r_class)} | x.attrs)
    return vector_to_r(cells.ravel(order="F")).having(structure | attributes)


def _is_matrix(x: pd.DataFrame, by_default: bool) -> bool:
    """`attrs` outlive changes to a frame, so its columns must still fit in one matrix."""
    if x.attrs.get("class", "matrix" if by_default else None) != "matrix":
        return False
    if any(isinstance(dtype, pd.CategoricalDtype) for dtype in x.dtypes):
        return False
    kinds = {dtype.kind for dtype in x.dtypes}
    return len(kinds) == 1 or kinds <= set("iuf")


def _matrix(x: pd.DataFrame) -> RValue:
    if all(isinstance(dtype, np.dtype) for dtype in x.dtypes):
        values = vector_to_r(x.to_numpy().ravel(order="F"))
    else:
        values = to_r(pd.concat([column for _, column in x.items()]).array)
    dimnames = RValue("list", [labels_to_r(names) or NULL for names in r_dimnames(x)])
    if all(axis.name is not None for axis in x.axes):
        dimnames = dimnames.having({"names": labels_to_r([axis.name for axis in x.axes])})
    attrs = x.attrs | {"class": None}
    attrs["class"] = attrs.pop("oldClass", None)
    attributes = _attributes(attrs)
    if isinstance(x, Result):
        held = {name: getattr(x, name, None) for name in getattr(x, "_metadata", ())}
        attributes |= _result_attributes(x, held)
    has_names = x.attrs.get("class") == "matrix" or any(a is not NULL for a in dimnames.values)
    structure = {"dim": integer(x.shape), "dimnames": dimnames if has_names else None}
    return values.having(attributes | structure)


def _row_names(x: pd.DataFrame) -> RValue:
    index, labels = x.index, r_dimnames(x)[0]
    if labels is None:
        # R's short form of the automatic names 1…n.
        compact = np.ma.array([0, -len(index)], mask=[True, False])
        return RValue("integer", compact) if len(index) else integer([])
    if labels.dtype.kind in "iu" and (whole := vector_to_r(labels)).type == "integer":
        return whole
    return labels_to_r(labels) or NULL
