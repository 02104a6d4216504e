"""R's `all.equal`, with a report that says where and why two results differ."""

import dataclasses
import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from .._rbase.arguments import as_number
from .._rbase.public import public
from ..hierarchy.dendrogram import Dendrogram, nodes_of
from .classes import result_class
from .consistency import is_data_frame
from .dendrograms import STORAGE
from .diagnosis import diagnose
from .differences import Difference, compare_values
from .to_r import to_r
from .values import ATOMIC, NUMERIC, RValue, character, class_text
from .vectors import labels_to_r

# These are compared as part of something else, or not at all.
_SKIPPED = ("call", "class", "dim", "dimnames", "levels", "row.names")
# R passes these on from a scaled input to the data that a fit keeps, and our functions do not.
_OF_THE_INPUT = ("scaled:center", "scaled:scale")
_CODE = ("language", "symbol", "closure", "builtin", "special", "environment")


@public
@dataclasses.dataclass(frozen=True)
class Comparison:
    """What `all_equal` found. It is true if there are no `differences`.

    Attributes
    ----------
    differences
        For each part that differs, its `component`, a `text`, and where values differ their
        `count`, the `first` place from 1 and the `largest` absolute difference.
    causes
        What the differences point to, in sentences.
    """

    differences: tuple[Difference, ...]
    causes: tuple[str, ...]

    def __bool__(self) -> bool:
        return not self.differences

    def __repr__(self) -> str:
        lines = [f"{each.component or 'object'}: {each.text}" for each in self.differences]
        return "\n".join([*lines, *self.causes]) or "TRUE"


def all_equal(target: Any, current: Any, tolerance: float = 1.5e-8) -> Comparison:
    """Compare two results, or any data that `write_rds` takes, part by part.

    Labels are compared as text, integers equal their doubles, and `call` is ignored.

    Parameters
    ----------
    target, current
        The expected object, such as R's from `read_rds`, and the one to check.
    tolerance
        As in R, the most that the mean relative difference of a component's unequal numbers may
        be. 0 demands equality. Integers, such as cluster numbers, must always be equal.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.all_equal([0.1 + 0.2, 1], [0.3, 1])
    TRUE
    >>> rs.all_equal([1, 1, 2], [2, 2, 1])
    object: 3 of 3 values differ, first at [1] (1 vs 2); largest difference 1
    The partition is the same, under other numbers (target -> current): 1 -> 2, 2 -> 1.
    """
    tolerance = as_number(tolerance, "'tolerance' should be numeric")
    if math.isnan(tolerance) or tolerance < 0:
        raise ValueError(f"'tolerance' should be 0 or more, not {tolerance}")
    pair = to_r(target), to_r(current)
    causes: list[str] = []
    differences = tuple(_compare(*pair, "", tolerance, causes))
    if differences and all(each.last_bits for each in differences):
        causes.append(
            "Only the last bits differ, as when sums are taken in another order or the data "
            "passed through text. Exchange the data itself as RDS, not CSV."
        )
    return Comparison(differences, tuple(causes))


def _compare(
    target: RValue,
    current: RValue,
    path: str,
    tolerance: float,
    causes: list[str],
    optional: tuple[str, ...] = (),
    unsigned: tuple[str, ...] = (),
) -> list[Difference]:
    """An `optional` part, at any depth, is compared only if both objects have it, and an
    `unsigned` one by its magnitudes."""
    target, current = _as_matrix(target, current), _as_matrix(current, target)
    kinds = _kind(target), _kind(current)
    if kinds[0] != kinds[1]:
        return [Difference(path, f"target is {kinds[0]}, current is {kinds[1]}")]
    if target.type == "dendrogram":
        return _compare(_columns(target.values), _columns(current.values), path, tolerance, causes)
    if kind := result_class(target):
        optional = (*optional, *kind.r_optional, *_OF_THE_INPUT)
        unsigned = (*unsigned, *kind.r_unsigned)
    found = []
    if target.type in ("complex", "raw"):
        target, current = _as_numbers(target), _as_numbers(current)
    if target.type in ATOMIC:
        target, current = _levels_spelt(target), _levels_spelt(current)
        found += compare_values(target, current, path, tolerance)
        if target.shape != current.shape:
            return found
    ours, theirs = (
        {name: (key, part) for name, key, part in _parts(each, path)} for each in (target, current)
    )
    for name, (key, _) in (ours | theirs).items():
        if name in ours and name in theirs:
            a, b = (
                _magnitudes(x[name][1]) if key in unsigned else x[name][1] for x in (ours, theirs)
            )
            found += _compare(a, b, name, tolerance, causes, optional, unsigned)
        elif key not in optional:
            found.append(Difference(name, f"only {'target' if name in ours else 'current'} has it"))
    if found:
        causes += diagnose(target, current, path, found)
    return found


def _magnitudes(x: RValue) -> RValue:
    return RValue(x.type, np.abs(x.values), x.attributes) if x.type in NUMERIC else x


def _as_numbers(x: RValue) -> RValue:
    """Bytes are compared as integers, and a complex number as its two parts."""
    if x.type == "raw":
        return RValue("integer", x.values, x.attributes)
    return to_r(np.stack([x.values.real, x.values.imag]).T).having({"shape": to_r(list(x.shape))})


def _as_matrix(x: RValue, other: RValue) -> RValue:
    """Our functions return R's matrices as DataFrames, so a frame may stand for a matrix."""
    if not (is_data_frame(x) and "dim" in other.attributes):
        return x
    if not x.values or any(column.type not in NUMERIC or column.classes for column in x.values):
        return x
    rows, names = x.attributes["row.names"], x.attributes["names"]
    numbered = names.values.tolist() == [str(i) for i in range(len(x.values))]
    dimnames = (
        None if np.ma.is_masked(rows.values) else labels_to_r(rows.values),
        None if numbered else names,
    )
    matrix = to_r(np.ma.column_stack([column.values for column in x.values]))
    return matrix.having({"dimnames": to_r(dimnames)})


def _kind(x: RValue) -> str:
    if x.type in _CODE:
        return "code"
    if x.classes:
        return f"of class {class_text(x.classes)}"
    return "numeric" if x.type in NUMERIC else x.type


def _parts(x: RValue, path: str) -> Iterator[tuple[str, str, RValue]]:
    """Yield each component and attribute: how R code would reach it, its own name, its value."""
    if x.type == "list":
        names = x.listed("names") or [""] * len(x.values)
        by_name = len(set(names)) == len(names) and all(names)
        for position, (name, item) in enumerate(zip(names, x.values, strict=True), 1):
            if name != "call" or not x.classes or is_data_frame(x):
                yield f"{path}${name}" if by_name else f"{path}[[{position}]]", name, item
        if not by_name and any(names):
            yield f"names({path or 'object'})", "names", character(names)
    elif x.type in _CODE:
        return
    path = path or "object"
    for name, value in x.attributes.items():
        if name == "names" and x.type != "list":
            yield f"names({path})", name, value
        elif name not in (*_SKIPPED, "names"):
            yield f'attr({path}, "{name}")', name, value
    if "levels" in x.attributes:
        yield f"levels({path})", "levels", x.attributes["levels"]
    for axis, labels in enumerate(x.listed("dimnames") or []):
        place = f"{('row', 'col')[axis]}names({path})" if axis < 2 else None
        if labels.type != "NULL":
            yield place or f"dimnames({path})[[{axis + 1}]]", "dimnames", labels
    if (rows := x.row_names) is not None:
        yield f"rownames({path})", "row.names", character(map(str, rows))


def _levels_spelt(x: RValue) -> RValue:
    if "factor" not in x.classes:
        return x
    levels = character([None, *(x.listed("levels") or [])]).values
    return RValue("character", levels[np.ma.filled(x.values, 0)], x.attributes)


def _columns(tree: Dendrogram) -> RValue:
    """A vector for each attribute, with an element a node, so that no depth needs recursion."""
    nodes = nodes_of(tree, "all_equal")
    columns = {
        "order": nodes.number[nodes.is_leaf],
        "labels": labels_to_r(nodes.label[nodes.is_leaf]),
        "members": nodes.members,
        "height": nodes.height,
        "midpoint": nodes.midpoint,
    }
    for name, column in nodes.extras.items():
        if name not in ("class", STORAGE) and any(item is not None for item in column):
            columns[name] = column.tolist()
    return to_r(columns).having({"class": character(tree.r_class)})
