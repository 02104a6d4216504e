"""dendextend's `entanglement`."""

import math

import numpy as np

from ..._inputs.aliases import Numbers, Tree
from ..._rbase.arguments import as_number, match_arg
from ..._rbase.arithmetic.sums import r_sum
from ..._runtime.kernel import kernel
from ...distance.powers import c_power
from ..nodes import Nodes
from .dendlist import Trees, two_trees
from .leaf_pairs import Leaves, partners, tree_nodes


def entanglement(
    dend1: Trees,
    dend2: Tree | Numbers | None = None,
    L: float = 1.5,
    leaves_matching_method: str = "labels",
    *,
    which: Numbers = (1, 2),
) -> float:
    """Measure how far two trees' leaves are from one order: 0 if they agree, and 1 if reversed.

    Parameters
    ----------
    dend1, dend2
        Two trees with the same labels, or a `dendlist` alone.
    L
        The power to which each leaf's displacement is raised. 0 counts the displaced leaves, and
        below 1 the result can pass 1.
    leaves_matching_method
        Whether leaves are paired by their "labels", or by their rows in the data: "order".
    which
        The two trees of a `dendlist`, counted from 1.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> d = rs.dist(rs.data("USArrests"))
    >>> round(rs.entanglement(rs.hclust(d), rs.hclust(d, "average")), 4)
    0.0856
    """
    first, second = map(tree_nodes, two_trees(dend1, dend2, which))
    partner = matched_leaves(second, first, leaves_matching_method)
    return Penalties(len(partner), L).entanglement(partner)


def matched_leaves(first: Nodes, second: Nodes, method: str) -> np.ndarray:
    """For each leaf of the first tree, return its position in the second."""
    one, other = Leaves.of(first), Leaves.of(second)
    if match_arg(method, ("labels", "order")) == "order":
        one, other = one.numbered(), other.numbered()
    return partners(one, other)


class Penalties:
    """What each displacement of a leaf costs, and the `worst` total: that of a reversal."""

    def __init__(self, count: int, L: float) -> None:
        power = as_number(L, "invalid 'L'")
        if not 0 <= power < math.inf:
            raise ValueError(f"invalid 'L': expected a finite power of 0 or more, got {L!r}")
        self.costs = np.zeros(count)
        _raise(self.costs, power)
        self.worst = self.total(np.arange(count)[::-1])
        if not math.isfinite(self.worst):
            raise ValueError(f"invalid 'L': a power of {power:g} overflows with {count} leaves")

    def total(self, partner: np.ndarray) -> float:
        return r_sum(self.costs[np.abs(partner - np.arange(len(partner)))])

    def entanglement(self, partner: np.ndarray) -> float:
        """R sums over the second tree's leaves, so `partner` holds their places in the first."""
        return self.total(partner) / self.worst if self.worst else math.nan


@kernel
def _raise(costs: np.ndarray, power: float) -> None:
    for displacement in range(1, len(costs)):
        costs[displacement] = c_power(float(displacement), power)
