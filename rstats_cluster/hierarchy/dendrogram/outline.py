"""R's `str` for a dendrogram."""

import math
import numbers
from typing import Any

import numpy as np

from ..._rbase.arguments import as_count, as_flag, as_number
from ..._rbase.printing.number_format import check_digits, format_number
from . import Dendrogram, nodes_of
from .node_attributes import attributes_at, label_as_text

_SHOWN_ANYWAY = ("class", "height", "members")


def print_outline(
    object: Dendrogram,
    max_level: int | None = None,
    digits_d: int = 3,
    give_attr: bool = False,
    *,
    nest_lev: int = 0,
    indent_str: str = "",
    last_str: str = "`",
    stem: str = "--",
) -> None:
    """Print a line for each node. `str_r` describes the arguments."""
    nodes = nodes_of(object, "str")
    deepest = math.inf if max_level is None else as_number(max_level, "invalid 'max_level'")
    digits, give_attr = check_digits(digits_d), as_flag(give_attr, "give_attr")
    waiting = [(0, as_count(nest_lev, "invalid 'nest_lev'", minimum=0), indent_str)]
    while waiting:
        row, level, indent = waiting.pop()
        held = attributes_at(nodes, row)
        start = (indent[:-1] + last_str if indent.endswith(" ") else indent) + stem
        if held["members"] == 1:
            print(start + _leaf_text(held, int(nodes.number[row]), digits))
        elif level >= deepest:
            print(f"{start}{_fork_text(held, digits, give_attr)} ..")
        else:
            print(start + _fork_text(held, digits, give_attr))
            waiting.append((row + 2 * nodes.members[row + 1], level + 1, indent + "   "))
            waiting.append((row + 1, level + 1, indent + "  |"))


def _fork_text(held: dict[str, Any], digits: int, give_attr: bool) -> str:
    others = _listed(held, _SHOWN_ANYWAY, digits) if give_attr else ""
    height = format_number(held["height"], digits)
    return (
        f"[dendrogram w/ 2 branches and {held['members']} members at h = {height}"
        f"{others and ', '}{others}]"
    )


def _leaf_text(held: dict[str, Any], number: int, digits: int) -> str:
    label = held.get("label", number)
    is_number = isinstance(label, numbers.Integral) and label == number
    text = f"leaf {number} " if is_number else f'leaf "{label_as_text(label)}" '
    height = f"h= {format_number(held['height'], digits)}" if held["height"] else ""
    others = _listed(held, (*_SHOWN_ANYWAY, "label", "leaf"), digits)
    return f"{text}({height} {others} )" if height or others else text


def _listed(held: dict[str, Any], hidden: tuple[str, ...], digits: int) -> str:
    return ", ".join(_pair(name, held[name], digits) for name in held if name not in hidden)


def _pair(name: str, value: Any, digits: int) -> str:
    if getattr(value, "names", None) is not None and np.size(value) == 1:
        name, value = f"{name}.{label_as_text(value.names[0])}", value.item()
    return f"{name} = {format_number(value, digits) if isinstance(value, float) else value}"
