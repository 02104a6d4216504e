"""The sparse matrices of R's Matrix package, to and from SciPy's."""

import re
from typing import Any

import numpy as np

from .._runtime.memory import require_memory
from .values import NULL, RValue, as_floats, character, integer

# Doubles, logicals or a pattern; general, symmetric, triangular or diagonal; then the layout.
_CLASS = re.compile(r"[dln](?:[gst][CRT]|di)Matrix")


def is_sparse(x: RValue) -> bool:
    return x.type == "S4" and len(x.classes) == 1 and bool(_CLASS.fullmatch(x.classes[0] or ""))


def sparse_from_r(x: RValue) -> Any:
    """Return a `csc_array`, which has `dimnames` if R's has."""
    from scipy import sparse

    kind, form, layout = tuple(x.classes[0][:3])
    shape = tuple(_slot(x, "Dim", "integer").tolist())
    if len(shape) != 2 or min(shape) < 0 or (form != "g" and shape[0] != shape[1]):
        raise ValueError(f"a {x.classes[0]} cannot have the dimensions {shape!r:.40}")
    require_memory(32 * shape[1], "a sparse matrix in the file", "save a smaller object")
    if form == "d":
        rows = columns = np.arange(len(x.attributes.get("x", NULL).values))
    else:
        rows = _spread(x, shape[0], "j") if layout == "R" else _slot(x, "i", "integer")
        columns = _spread(x, shape[1], "i") if layout == "C" else _slot(x, "j", "integer")
    if kind == "n" and form != "d":
        values = np.ones(len(rows), bool)
    else:
        values = _slot(x, "x", "double" if kind == "d" else "logical")
    matrix = sparse.coo_array((values, (rows, columns)), shape).tocsc()
    if form == "s":
        matrix = matrix + (sparse.triu(matrix, 1) + sparse.tril(matrix, -1)).T
    if x.listed("diag") == ["U"]:
        matrix = matrix + sparse.eye_array(shape[0], dtype=matrix.dtype)
    matrix = sparse.csc_array(matrix)
    names = [axis.values if axis.type == "character" else None for axis in _dimnames(x, shape)]
    if form == "s":  # which may name only one of its axes
        names = [names[0] if names[1] is None else names[1]] * 2
    if any(labels is not None for labels in names):
        matrix.dimnames = tuple(names)
    return matrix


def sparse_to_r(x: Any, dimnames: list[RValue]) -> RValue:
    if x.ndim != 2 or x.dtype.kind not in "biuf":
        raise TypeError(f"R has no sparse array of {x.dtype} with the shape {x.shape}")
    if max(x.nnz, *x.shape) >= 2**31:
        raise ValueError("a sparse matrix in R has at most 2147483647 rows, columns and values")
    matrix, is_logical = x.tocsc(copy=True), x.dtype.kind == "b"
    matrix.sum_duplicates()  # which also sorts the rows, as R requires
    name = character(["lgCMatrix" if is_logical else "dgCMatrix"])
    values = matrix.data if is_logical else matrix.data.astype(float, copy=False)
    slots = {
        "i": RValue("integer", matrix.indices),
        "p": RValue("integer", matrix.indptr),
        "Dim": integer(matrix.shape),
        "Dimnames": RValue("list", dimnames),
        "x": RValue("logical" if is_logical else "double", values),
        "factors": RValue("list", []),
        "class": name.having({"package": character(["Matrix"])}),
    }
    _dimnames(result := RValue("S4", (), slots), matrix.shape)
    return result


def _slot(x: RValue, name: str, kind: str) -> np.ndarray:
    slot = x.attributes.get(name, NULL)
    has_na = slot.type == kind and np.ma.is_masked(slot.values)
    if slot.type != kind or (has_na and name != "x"):
        raise ValueError(f"slot '{name}' of a {x.classes[0]} must hold {kind} values")
    return as_floats(slot.values) if has_na else np.asarray(slot.values)


def _spread(x: RValue, count: int, other: str) -> np.ndarray:
    """Return the row or column of each value, from where each row or column starts."""
    starts = _slot(x, "p", "integer").astype(np.int64)
    sizes = np.diff(starts)
    ends_fit = len(starts) == count + 1 and (starts[0], starts[-1]) == (0, _count(x, other))
    if not ends_fit or sizes.min(initial=0) < 0:
        raise ValueError(f"slot 'p' of a {x.classes[0]} does not fit its other slots")
    return np.repeat(np.arange(count, dtype=np.int32), sizes)


def _count(x: RValue, name: str) -> int:
    return len(_slot(x, name, "integer"))


def _dimnames(x: RValue, shape: tuple[int, ...]) -> list[RValue]:
    slot = x.attributes.get("Dimnames", NULL)
    axes = slot.values if slot.type == "list" else []
    if len(axes) != 2 or any(len(a.values) not in (0, n) for a, n in zip(axes, shape, strict=True)):
        raise ValueError(f"the dimnames of a sparse matrix do not fit {shape}")
    return axes
