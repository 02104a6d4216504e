"""Translates between a tree's columns and the attributes that R keeps on each node."""

import math
from collections.abc import Iterable, Mapping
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
        if held.get("members", members[row]) != members[row]:
            raise ValueError(
                f"invalid dendrogram: node {row + 1} has {members[row]} leaves, "
                f"but its 'members' is {held['members']}"
            )

    def column(name: str) -> np.ndarray:
        return as_objects([held.get(name) for _, held in entries])

    others = dict.fromkeys(name for _, held in entries for name in held if name not in _COLUMNS)
    height, midpoint = column("height").astype(float), column("midpoint").astype(float)
    extras = {name: column(name) for name in others}
    nodes = Nodes(members, height, midpoint, number, column("label"), extras)
    return nodes.centred() if np.isnan(midpoint[members > 1]).any() else nodes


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
