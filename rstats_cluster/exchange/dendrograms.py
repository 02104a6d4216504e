"""R's dendrogram, a nest of lists, to and from our flat one."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ..hierarchy.dendrogram import Dendrogram
from .to_r import to_r
from .values import NUMERIC, RValue, character
from .vectors import labels_to_r

# Notes where a node of R's has other types than `as.dendrogram` and `cut` give it: a count's type,
# or the whole of a label that is a double or a factor.
STORAGE = "storage.mode"
_COUNTS = ("members", "x.member")


def nested(tree: Dendrogram) -> RValue:
    waiting: list[RValue] = []
    for number, held in reversed(tree.to_nodes()):
        types = _usual_types(held) | held.pop(STORAGE, {})
        attributes = {name: to_r(value) for name, value in held.items() if name != "label"}
        attributes |= {name: _count(held[name], types[name]) for name in _COUNTS if name in held}
        if (label := held.get("label")) is not None or "label" in types:
            usual = to_r(label) if isinstance(label, int | np.integer) else labels_to_r([label])
            attributes["label"] = types.get("label", usual)
        if number is None:
            if "x.member" in held:  # R's `cut` leaves the class on every fork
                attributes["class"] = character(tree.r_class)
            waiting.append(RValue("list", [waiting.pop(), waiting.pop()], attributes))
        else:
            waiting.append(_count(number, types["leaf"]).having(dict(attributes)))
    return waiting[0].having({"class": character(tree.r_class)})


def flattened(root: RValue, convert: Callable[[RValue], Any]) -> Dendrogram:
    """`convert` turns an attribute into a Python object."""
    nodes: list[tuple[Any, dict[str, Any]]] = []
    waiting = [root.having({"class": None})]
    while waiting:
        node = waiting.pop()
        is_fork = node.type == "list"
        if len(node.values) != 1 + is_fork or not (is_fork or node.type in NUMERIC):
            raise ValueError(
                f"invalid dendrogram: node {len(nodes) + 1} is a {node.type} of length "
                f"{len(node.values)}, not a leaf's number or a fork with two branches"
            )
        held = {name: convert(value) for name, value in node.attributes.items()}
        types: dict[str, Any] = {
            name: node.attributes[name].type for name in _COUNTS if name in held
        }
        if is_fork:
            waiting += reversed(node.values)
        else:
            types["leaf"] = node.type
        if "label" in held and type(held["label"]) not in (str, int):
            types["label"] = node.attributes["label"]
            held["label"] = next(iter(np.ravel(held["label"]).tolist()), None)
        if unusual := dict(types.items() - _usual_types(held).items()):
            held[STORAGE] = unusual
        nodes.append((None if is_fork else node.values.tolist()[0] or 0, held))
    return Dendrogram.from_nodes(nodes)


def _usual_types(held: dict[str, Any]) -> dict[str, str]:
    leaf = "double" if "x.member" in held else "integer"
    return dict.fromkeys(_COUNTS, "integer") | {"leaf": leaf}


def _count(count: int, kind: str) -> RValue:
    return RValue(kind, np.array([count], float if kind == "double" else int))
