"""R's `cut` for a dendrogram."""

import math

import numpy as np

from .._rbase.arguments import as_number
from .._rbase.result import RList
from .dendrogram import Dendrogram, nodes_of
from .nodes import Nodes


class CutDendrogram(RList):
    """The `upper` part of a tree, and the `lower` branches that hung from it, left to right."""

    r_names = ("upper", "lower")

    upper: Dendrogram
    lower: list[Dendrogram]


def cut(x: Dendrogram, h: float) -> CutDendrogram:
    """Cut off the branches whose height is at most `h`. The root always stays.

    In ``upper`` the leaf "Branch 1" stands for ``lower[0]``, which is R's ``lower[[1]]``.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> parts = rs.cut(rs.as_dendrogram(rs.hclust(rs.dist([0, 1, 5]))), h=2)
    >>> [branch.members for branch in parts.lower]
    [1, 2]
    """
    nodes = nodes_of(x, "cut")
    h = as_number(h, "invalid 'h'")
    if math.isnan(h):
        raise ValueError("missing value where TRUE/FALSE needed: 'h' is NA")
    low = nodes.height <= h
    low[0] = False
    removed_until = np.maximum.accumulate(np.where(low, nodes.ends, 0))
    kept = np.flatnonzero(np.append(0, removed_until[:-1]) <= np.arange(len(low)))
    lower = [Dendrogram(nodes.branch(row)) for row in kept[low[kept]].tolist()]
    return CutDendrogram(upper=Dendrogram(_upper(nodes, kept, low[kept])), lower=lower)


def _upper(nodes: Nodes, kept: np.ndarray, is_stump: np.ndarray) -> Nodes:
    upper = nodes.take(kept)
    changed = is_stump | ~upper.is_leaf
    before = np.where(changed, upper.members, upper.extras.get("x.member", np.array(None)))
    stumps = range(1, np.count_nonzero(is_stump) + 1)
    upper.number[is_stump] = stumps
    upper.label[is_stump] = [f"Branch {number}" for number in stumps]
    rows_in_branch = np.searchsorted(kept, nodes.ends[kept]) - np.arange(len(kept))
    members = (rows_in_branch + 1) // 2
    return upper._replace(members=members, extras=upper.extras | {"x.member": before})
