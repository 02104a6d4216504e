"""The Newick format, which phylogenetics tools read."""

import re

import numpy as np

from ..nodes import Nodes
from .node_attributes import label_as_text

# Readers turn an unquoted underscore into a space, so it is quoted too.
_PLAIN_LABEL = re.compile(r"(?:[^\W_]|[.-])+")
# R takes no space that forbids a line break for white space.
_SPACE = r"[^\S\xa0\u2007\u202f]"
_APE_ENDS = re.compile(rf"\A(?:{_SPACE}|\()+|(?:{_SPACE}|\))+\Z")


def newick_text(nodes: Nodes, ape: bool) -> str:
    if not np.isfinite(nodes.height).all():
        raise ValueError("Newick format needs finite heights, and this tree has an infinite one")
    halves = nodes.height / 2
    spans = (halves[nodes.parents()] - halves).tolist()
    numbers = (f":{span:.10g}" if ape else f":{span!r}".removesuffix(".0") for span in spans[1:])
    lengths, written = [";", *numbers], _as_ape_writes if ape else _quoted
    ends = nodes.ends.tolist()
    parts, open_forks = [], []
    for row, label in enumerate(nodes.label.tolist()):
        if ends[row] > row + 1:
            parts.append("(")
            open_forks.append(row)
            continue
        parts += [written(label_as_text(label)), lengths[row]]
        while open_forks and ends[open_forks[-1]] == row + 1:
            parts += [")", lengths[open_forks.pop()]]
        if open_forks:
            parts.append(",")
    return "".join(parts)


def _as_ape_writes(label: str) -> str:
    return re.sub("[,:;()]", "-", re.sub(_SPACE, "_", _APE_ENDS.sub("", label)))


def _quoted(label: str) -> str:
    return label if _PLAIN_LABEL.fullmatch(label) else "'" + label.replace("'", "''") + "'"
