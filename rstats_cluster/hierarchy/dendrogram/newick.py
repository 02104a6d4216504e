"""The Newick format, which phylogenetics tools read."""

import re

import numpy as np

from ..nodes import Nodes
from .node_attributes import label_as_text

# Readers turn an unquoted underscore into a space, so it is quoted too.
_PLAIN_LABEL = re.compile(r"(?:[^\W_]|[.-])+")


def newick_text(nodes: Nodes) -> str:
    if not np.isfinite(nodes.height).all():
        raise ValueError("Newick format needs finite heights, and this tree has an infinite one")
    halves = nodes.height / 2
    spans = (halves[nodes.parents()] - halves).tolist()
    lengths = [";", *(f":{span!r}".removesuffix(".0") for span in spans[1:])]
    ends = nodes.ends.tolist()
    parts, open_forks = [], []
    for row, label in enumerate(nodes.label.tolist()):
        if ends[row] > row + 1:
            parts.append("(")
            open_forks.append(row)
            continue
        parts += [_quoted(label_as_text(label)), lengths[row]]
        while open_forks and ends[open_forks[-1]] == row + 1:
            parts += [")", lengths[open_forks.pop()]]
        if open_forks:
            parts.append(",")
    return "".join(parts)


def _quoted(label: str) -> str:
    return label if _PLAIN_LABEL.fullmatch(label) else "'" + label.replace("'", "''") + "'"
