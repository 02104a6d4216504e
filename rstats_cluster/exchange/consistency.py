"""Whether the attributes that R itself interprets fit an object. Results check their own parts."""

import math
from typing import Any

import numpy as np

from .._rbase.dist_object import pair_count
from .times import is_time
from .values import NULL, NUMERIC, VECTORS, RValue, as_floats

_TYPES = {
    "class": ("character",),
    "names": ("character",),
    "dim": ("integer",),
    "dimnames": ("list",),
    "row.names": ("integer", "character"),
}


def is_data_frame(x: RValue) -> bool:
    return x.classes[-1:] == ("data.frame",)


def is_dendrogram(x: RValue) -> bool:
    return "dendrogram" in x.classes


def check_consistent(x: RValue, place: str = "the object") -> None:
    """Raise a ValueError, which names the `place`, unless `x` is sound."""
    if x.type not in (*VECTORS, "S4"):
        return
    kind = "list" if x.type == "list" else "array"
    try:
        for name in x.attributes.keys() & _TYPES:
            held = x.attributes[name].type
            _require(held in _TYPES[name], f"its '{name}' must be {_TYPES[name][0]}, not {held}")
        _require(None not in x.classes, "its class is NA")
        kind = x.classes[0] if x.classes else kind
        if x.type == "S4" or is_dendrogram(x):
            return  # their parts are checked as they are read
        _check_structure(x)
        if is_data_frame(x):
            _check_frame(x)
        elif "factor" in x.classes:
            _check_factor(x)
        elif "dist" in x.classes:
            _check_dist(x)
    except ValueError as error:
        raise ValueError(f"{place} is not a valid {kind}: {error}") from None
    for name, value in x.attributes.items():
        if value.attributes or value.type == "list":
            check_consistent(value, f"attribute {name!r}")
    if x.type == "list":
        part = "column" if is_data_frame(x) else "component"
        for key, item in zip(x.listed("names") or range(1, 2**31), x.values, strict=False):
            check_consistent(item, f"{part} {key!r}")


def _require(condition: Any, problem: str) -> None:
    if not condition:
        raise ValueError(problem)


def _check_structure(x: RValue) -> None:
    count, names, shape = len(x.values), x.attributes.get("names"), x.shape
    _require(all(n is not None and n >= 0 for n in shape), f"its dimensions are {shape!r:.60}")
    _require(len(shape) <= 32, f"it has {len(shape)} dimensions, and the most is 32")
    _require(math.prod(shape) == count, f"{count} values do not fill the dimensions {shape}")
    if names is not None:
        _require(len(names.values) == count, f"{len(names.values)} names for {count} values")
    if (dimnames := x.listed("dimnames")) is not None:
        fits = len(dimnames) == len(shape) and all(
            axis.type == "NULL" or (axis.type == "character" and len(axis.values) == length)
            for axis, length in zip(dimnames, shape, strict=True)
        )
        _require(fits, f"'dimnames' do not fit {shape}")


def _check_factor(x: RValue) -> None:
    _require(x.type == "integer", f"its codes are {x.type}")
    _require(x.attributes.get("levels", NULL).type == "character", "its levels are not text")
    levels = x.listed("levels") or []
    _require(len(set(levels)) == len(levels), "its levels are duplicated")
    codes = np.ma.compressed(x.values)
    _require(((codes >= 1) & (codes <= len(levels))).all(), "a code has no level")


def _check_frame(x: RValue) -> None:
    rows = x.row_names
    if x.type != "list" or rows is None:
        raise ValueError("it is not a list with row names")
    count = len(rows)
    if not isinstance(rows, range):
        _require(None not in rows, "missing values in 'row.names' are not allowed")
        _require(len(set(rows)) == count, "duplicate 'row.names' are not allowed; reset the index")
    _require("names" in x.attributes or not x.values, "its columns have no names")
    for name, column in zip(x.listed("names") or [], x.values, strict=True):
        _require(column.type in VECTORS, f"column '{name}' is a {column.type}, not a vector")
        if not (column.type == "list" and is_time(column)):
            length = len(column.row_names or ()) if is_data_frame(column) else column.shape[0]
            _require(length == count, f"column '{name}' has {length} values for {count} rows")


def _check_dist(x: RValue) -> None:
    _require(x.type in NUMERIC, f"its values are {x.type}")
    given = x.attributes.get("Size", NULL)
    _require(given.type in NUMERIC and len(given.values) == 1, "'Size' must be one number")
    size = as_floats(given.values)[0]
    _require(size >= 0 and size.is_integer(), f"'Size' is {size}, not a count of objects")
    pairs, labels = pair_count(int(size)), x.attributes.get("Labels", NULL)
    _require(
        x.shape == (pairs,),
        f"{size:.0f} objects make {pairs} pairs, but there are {len(x.values)} values",
    )
    fits = labels.type == "NULL" or len(labels.values) == size
    _require(fits, f"it has {len(labels.values)} 'Labels' for {size:.0f} objects")
