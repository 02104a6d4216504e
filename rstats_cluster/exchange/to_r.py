"""What R would hold for a Python object."""

import functools
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from .._rbase.arrays import NamedVector, RArray
from .._rbase.column_values import ColumnValues
from .._rbase.dist_object import Dist
from .._rbase.frames import POSITIONS, r_dimnames
from .._rbase.names import r_names
from .._rbase.printing.number_format import label_text
from .._rbase.result import RList
from ..hierarchy.dendrogram import Dendrogram
from ..hierarchy.nodes import as_objects
from ..validation.silhouette_result import COLUMNS, Silhouette
from .calls import parse_call
from .values import NULL, RValue, WholeDouble, character, integer

# The components and attributes that R holds as text, whatever the caller's labels were.
LABELS = ("labels", "order.lab", "Labels", "names")
TEXTS = ("method", "dist.method")
R_SPELLING = {"NA_message": "NA.message"}

_DTYPES = {"boolean": bool, "integer": np.int64, "floating": float, "mixed-integer-float": float}


@functools.singledispatch
def to_r(x: Any) -> RValue:
    """Convert `x`, whose memory the result may share."""
    if x is None:
        return NULL
    if isinstance(x, WholeDouble):
        x = float(x)
    if not (pd.api.types.is_scalar(x) or isinstance(x, range | pd.Index)):
        raise TypeError(f"R has no counterpart of {type(x).__name__}")
    return _vector(np.atleast_1d(x))


@to_r.register
def _(x: RValue) -> RValue:
    return x


@to_r.register
def _(x: Dendrogram) -> RValue:
    return RValue("dendrogram", x)


@to_r.register
def _(x: tuple) -> RValue:
    return RValue("list", [to_r(item) for item in x])


@to_r.register
def _(x: list) -> RValue:
    return _vector(as_objects(x)) if all(map(pd.api.types.is_scalar, x)) else to_r(tuple(x))


@to_r.register
def _(x: ColumnValues) -> RValue:
    return to_r(x.vector)


@to_r.register
def _(x: Mapping) -> RValue:
    return to_r(tuple(x.values())).having({"names": labels_to_r(list(x))})


@to_r.register
def _(x: RList) -> RValue:
    # These hold labels if the objects have any, and otherwise positions.
    labelled = r_names(getattr(x.get("clustering"), "names", None)) is not None
    items = [
        labels_to_r(value)
        if labelled and name in ("medoids", "sample") and np.ndim(value) == 1
        else _member(name, value)
        for name, value in x.items()
    ]
    classes = character(x.r_class) if x.r_class else None
    return RValue("list", items).having({"names": character(x), "class": classes})


@to_r.register
def _(x: np.ndarray) -> RValue:
    values = np.asarray(x) if isinstance(x, RArray | np.matrix) else x
    attributes = dict(vars(x)) if isinstance(x, RArray) else {}
    attributes |= attributes.pop("attrs", {})
    if isinstance(x, Dist) and x.Size is not None:
        attributes["class"] = list(x.r_class)
        if x.Metric == "unspecified" and type(x.Size) is int:
            attributes["Size"] = float(x.Size)  # as when R's methods adopt a plain dist
    if isinstance(x, Silhouette) and x.Ordered is not None:
        rows = labels_to_r(attributes.pop("row_names", None)) or NULL
        attributes |= {"dimnames": (rows, character(COLUMNS)), "class": list(x.r_class)}
    shape = {"dim": integer(x.shape) if x.ndim > 1 else None}
    return _vector(values.ravel(order="F")).having(shape | _attributes(attributes))


@to_r.register
def _(x: pd.api.extensions.ExtensionArray) -> RValue:
    if isinstance(x, pd.Categorical):
        levels = [label_text(level) for level in x.categories]
        if len(set(levels)) < len(levels):
            raise ValueError(f"factor levels are duplicated once they are text: {levels!r:.80}")
        classes = ["ordered", "factor"] if x.ordered else ["factor"]
        codes = np.ma.masked_equal(x.codes.astype(np.int64) + 1, 0)
        return RValue("integer", codes, {"levels": character(levels), "class": character(classes)})
    if x.dtype.kind in "biuf":
        dtype = getattr(x.dtype, "numpy_dtype", None) or np.asarray(x).dtype
        if isinstance(x, pd.arrays.NumpyExtensionArray):  # which would lose the bits of NaN
            return _vector(np.asarray(x))
        return _vector(np.ma.array(x.to_numpy(dtype, na_value=False), mask=np.asarray(x.isna())))
    return _vector(np.asarray(x))


@to_r.register
def _(x: pd.Series) -> RValue:
    return to_r(x.array).having({"names": labels_to_r(r_dimnames(x)[0])})


@to_r.register
def _(x: pd.DataFrame) -> RValue:
    attrs = dict(x.attrs)
    if _is_matrix(x, by_default="scaled:center" in attrs or "scaled:scale" in attrs):
        return _matrix(x)
    columns = []
    for name, column in x.items():
        try:
            columns.append(to_r(column.array))
        except (TypeError, ValueError) as error:
            raise TypeError(f"column {name!r}: {error}") from None
    classes = attrs.pop("class", None)
    structure = {
        "names": labels_to_r(x.columns),
        "class": character(classes if isinstance(classes, list) else ["data.frame"]),
        "row.names": _row_names(x),
    }
    return RValue("list", columns).having(_attributes(attrs) | structure)


def labels_to_r(labels: Any) -> RValue | None:
    if r_names(labels) is None:
        return None
    return character(
        label if type(label) is str else None if pd.isna(label) is True else label_text(label)
        for label in (as_objects(labels) if pd.api.types.is_list_like(labels) else [labels])
    )


def _member(name: str, value: Any) -> RValue:
    """Convert a component or an attribute of a result."""
    if r_names(value) is None:
        return NULL
    if name == "call" and isinstance(value, str):
        return parse_call(value)
    # Labels that are not text come from R as one of these, and go back as they came.
    as_in_r = isinstance(value, NamedVector | pd.Categorical)
    if (name in LABELS and not as_in_r) or (name in TEXTS and pd.api.types.is_scalar(value)):
        return labels_to_r(value) or NULL
    if isinstance(value, pd.DataFrame) and _is_matrix(value, by_default=True):
        return _matrix(value)
    return RValue("closure") if callable(value) else to_r(value)


def _attributes(held: Mapping[str, Any]) -> dict[str, RValue | None]:
    return {
        R_SPELLING.get(name, str(name)): _member(name, value)
        for name, value in held.items()
        if r_names(value) is not None and name != POSITIONS
    }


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
        values = _vector(x.to_numpy().ravel(order="F"))
    else:
        values = to_r(pd.concat([column for _, column in x.items()]).array)
    dimnames = RValue("list", [labels_to_r(names) or NULL for names in r_dimnames(x)])
    if all(axis.name is not None for axis in x.axes):
        dimnames = dimnames.having({"names": labels_to_r([axis.name for axis in x.axes])})
    structure = {"dim": integer(x.shape), "dimnames": dimnames, "class": None}
    return values.having(_attributes(x.attrs) | structure)


def _row_names(x: pd.DataFrame) -> RValue:
    index, labels = x.index, r_dimnames(x)[0]
    if labels is None:
        # R's short form of the automatic names 1…n.
        compact = np.ma.array([0, -len(index)], mask=[True, False])
        return RValue("integer", compact) if len(index) else integer([])
    if labels.dtype.kind in "iu" and (whole := _vector(labels)).type == "integer":
        return whole
    return labels_to_r(labels) or NULL


def _vector(values: np.ndarray) -> RValue:
    if values.dtype.kind in "OUT":
        missing = np.ma.getmaskarray(values) | pd.isna(np.ma.getdata(values).astype(object))
        items = np.where(missing, np.array(None), np.ma.getdata(values).astype(object))
        held = pd.api.types.infer_dtype(items)
        if held == "string" or missing.all():
            return RValue("character", items)
        if held not in _DTYPES:
            kinds = sorted({type(item).__name__ for item in items[~missing]})
            raise TypeError(f"no R vector holds {' and '.join(kinds)} values")
        values = np.ma.array(np.where(missing, 0, items).astype(_DTYPES[held]), mask=missing)
    if values.dtype.kind == "b":
        return RValue("logical", values)
    if values.dtype.kind in "iu":
        present = np.ma.filled(values, 0)
        largest = max(int(present.max(initial=0)), -int(present.min(initial=0)))
        if largest < 2**31:
            return RValue("integer", values.astype(np.int64, copy=False))  # with room for NA
        if largest > 2**53:
            raise ValueError(f"R cannot hold {largest} exactly; convert it to text or to a float")
    elif values.dtype.kind != "f":
        raise TypeError(f"{values.dtype} is not supported: use numbers, logicals, text or factors")
    return RValue("double", np.ma.filled(values.astype(float, copy=False), np.nan))
