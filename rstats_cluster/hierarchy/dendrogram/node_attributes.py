"""Translates between a tree's columns and the attributes that R keeps on each node."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from ..._rbase.arguments import as_count, as_number
from ..._rbase.arrays import NamedVector
from ..._rbase.printing.number_format import label_text
from ..nodes import Nodes, as_objects

# In R a leaf's weight keeps its name. A column of names is much cheaper than a vector a leaf.
VALUE_NAME = "names(value)"

_COLUMNS = ("members", "height", "midpoint", "label", "leaf")


def label_as_text(label: Any) -> str:
    return "NA" if pd.isna(label) is True else label_text(label)


def attributes_at(nodes: Nodes, row: int) -> dict[str, Any]:
    midpoint = float(nodes.midpoint[row])
    held = {
        "members": int(nodes.members[row]),
        "midpoint": None if math.isnan(midpoint) else midpoint,
        "height": float(nodes.height[row]),
        "label": nodes.label[row],
        "leaf": True if nodes.members[row] == 1 else None,
        **{name: column[row] for name, column in nodes.extras.items()},
    }
    if (name := held.pop(VALUE_NAME, None)) is not None:
        held["value"] = NamedVector([held["value"]], names=as_objects([name]))
    return {name: value for name, value in held.items() if value is not None}


def nodes_of_attributes(listed: Iterable[tuple[int | None, Mapping[str, Any]]]) -> Nodes:
    """Check and gather nodes in preorder. Counts and midpoints that are not given are derived."""
    entries = [_checked(entry, row) for row, entry in enumerate(listed)]
    number = np.array([number for number, _ in entries], np.int64)
    members = _count_members(number)
    for row, (_, held) in enumerate(entries):
        _check_members(held, members[row], row)

    def column(name: str) -> np.ndarray:
        return as_objects([held.get(name) for _, held in entries])

    others = dict.fromkeys(name for _, held in entries for name in held if name not in _COLUMNS)
    height, midpoint = column("height").astype(float), column("midpoint").astype(float)
    extras = {name: column(name) for name in others}
    nodes = Nodes(members, height, midpoint, number, column("label"), extras)
    return nodes.centred() if np.isnan(midpoint[members > 1]).any() else nodes


def with_attributes(nodes: Nodes, edited: Mapping[int, Mapping[str, Any]]) -> Nodes:
    """Give some rows these attributes, in place of all that they have."""
    columns = {"height": nodes.height, "midpoint": nodes.midpoint, "label": nodes.label}
    columns = {name: column.copy() for name, column in (columns | nodes.extras).items()}
    for column in columns.values():
        column[list(edited)] = None
    for row, given in edited.items():
        _, held = _checked((int(nodes.number[row]) or None, given), row)
        _check_members(held, nodes.members[row], row)
        for name, value in held.items():
            if name in columns:
                columns[name][row] = value
            elif name not in _COLUMNS:
                columns[name] = np.empty(len(nodes.members), object)
                columns[name][row] = value
    height, midpoint, label = map(columns.pop, ("height", "midpoint", "label"))
    nodes = nodes._replace(height=height, midpoint=midpoint, label=label, extras=columns)
    return nodes.centred() if np.isnan(midpoint[~nodes.is_leaf]).any() else nodes


def with_settings(
    nodes: Nodes, name: str, choices: Sequence[Mapping[str, Any]], chosen: np.ndarray
) -> Nodes:
    """Add to each row's list of settings, such as `edgePar`, its choice, unless that is −1."""
    column = nodes.extras.get(name, np.empty(len(chosen), object)).copy()
    rows = np.flatnonzero(chosen >= 0)
    before = column[rows].tolist()
    keys = list(zip(map(id, before), chosen[rows].tolist(), strict=True))
    # Nodes that look alike share one dict, which also spares the drawing its work.
    after = {
        key: {**(held or {}), **choices[key[1]]}
        for key, held in dict(zip(keys, before, strict=True)).items()
    }
    column[rows] = as_objects([after[key] for key in keys])
    return nodes._replace(extras=nodes.extras | {name: column})


def _check_members(held: Mapping[str, Any], members: int, row: int) -> None:
    if held.get("members", members) != members:
        raise ValueError(
            f"invalid dendrogram: node {row + 1} has {members} leaves, "
            f"but its 'members' is {held['members']}"
        )


def _checked(entry: Any, row: int) -> tuple[int, dict[str, Any]]:
    phrase = f"invalid dendrogram: node {row + 1}"
    if not (isinstance(entry, tuple | list) and len(entry) == 2 and isinstance(entry[1], Mapping)):
        raise TypeError(f"{phrase} must be a leaf's number or None, and a dict of attributes")
    number = 0 if entry[0] is None else as_count(entry[0], phrase)
    held = {name: value for name, value in entry[1].items() if value is not None}
    held["height"] = as_number(held.get("height", 0 if number else None), f"{phrase}, 'height'")
    if math.isnan(held["height"]):
        raise ValueError(f"{phrase} has NA for its 'height'")
    for name, check in (("midpoint", as_number), ("members", as_count), ("x.member", as_count)):
        if name in held:
            held[name] = check(held[name], f"{phrase}, '{name}'")
    return number, held


def _count_members(number: np.ndarray) -> np.ndarray:
    members = np.ones(len(number), np.int64)
    waiting: list[int] = []
    for row in reversed(range(len(number))):
        if not number[row]:
            if len(waiting) < 2:
                raise ValueError(f"invalid dendrogram: node {row + 1} has fewer than two branches")
            members[row] = waiting.pop() + waiting.pop()
        waiting.append(members[row])
    if len(waiting) != 1:
        raise ValueError(
            f"invalid dendrogram: the nodes make {len(waiting)} trees, not one; "
            "every fork must have exactly two branches"
        )
    return members
