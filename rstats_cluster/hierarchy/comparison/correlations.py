"""dendextend's `cor_cophenetic`, `cor_bakers_gamma` and `cor.dendlist`."""

import itertools

import numpy as np
import pandas as pd

from ..._inputs.aliases import Distances, Numbers, Tree
from ..._inputs.distances import as_condensed
from ..._rbase.arguments import match_arg
from ..._rbase.condensed import allocate_pairs, row_origin
from ..._rbase.conditions import warn
from ..._rbase.dist_object import Dist
from ..._rbase.frames import labelled_frame
from ..._rbase.names import numbered, r_names
from ..._runtime.kernel import kernel, read_only
from ..._runtime.threads import run_slices
from ...transform.correlation.cor import cor
from ..conversion import as_hclust
from ..dendrogram import Dendrogram
from ..dendrogram.steps import warn_of_inversions
from ..nodes import Nodes, as_objects, nodes_of_merge
from ..tree import checked_labels, checked_merge
from .cophenetic import join_heights
from .dendlist import Dendlist, Trees, two_trees
from .leaf_pairs import Leaves, as_texts, inverse, partners, tree_nodes


def cor_cophenetic(
    dend1: Trees,
    dend2: Tree | Distances | None = None,
    method_coef: str = "pearson",
    *,
    which: Numbers = (1, 2),
) -> float:
    """Correlate the heights at which two trees join each pair of leaves.

    Parameters
    ----------
    dend1, dend2, which
        As for `entanglement`. `dend2` may be a dist.
    method_coef
        "pearson", "kendall" or "spearman".

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> d = rs.dist(rs.data("USArrests"))
    >>> round(rs.cor_cophenetic(rs.hclust(d, "single"), rs.hclust(d, "average")), 4)
    0.588
    """
    method = match_arg(method_coef, ("pearson", "kendall", "spearman"))
    one, other = two_trees(dend1, dend2, which)
    first = tree_nodes(one)
    ours = Leaves.of(first)
    if isinstance(other, Dist):
        values, size, labels = as_condensed(other)
        theirs = Leaves(np.arange(1, size + 1), as_texts(as_objects(numbered(labels, size))))
    else:
        theirs = Leaves.of(second := tree_nodes(other))

    # The order of the pairs decides the last bits.
    if isinstance(one, Dendrogram):
        order, partner = ours.sorted_places(), partners(ours, theirs)
        their_order = order[inverse(partner)]
    else:
        order = ours.numbers - 1
        their_order = order[inverse(_partners_of_rows(ours, theirs))]
        in_r = np.arange(len(order)) if isinstance(other, Dendrogram) else theirs.numbers - 1
        if (their_order != in_r).any():
            warn("the leaves are paired by label; R differs, pairing unlike ones after an hclust")
    if not isinstance(other, Dist):
        values = join_heights(second, their_order)
    elif (np.diff(their_order) != 1).any():
        values = _permuted(values, inverse(their_order))
    return float(cor(join_heights(first, order), values, method=method))


def cor_bakers_gamma(
    dend1: Trees, dend2: Tree | Numbers | None = None, *, which: Numbers = (1, 2)
) -> float:
    """Correlate, by Spearman's method, the most groups at which each tree keeps a pair together.

    The arguments are as for `entanglement`. Only the order of the forks matters, not their heights.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> d = rs.dist(rs.data("USArrests"))
    >>> round(rs.cor_bakers_gamma(rs.hclust(d, "single"), rs.hclust(d, "average")), 4)
    0.8571
    """
    trees = two_trees(dend1, dend2, which)
    first, second = map(_with_ranks_for_heights, trees)
    ours = Leaves.of(first)
    partner = partners(ours, Leaves.of(second))
    if len(partner) < 3:
        return 1.0  # as R has it, where no correlation exists
    order = inverse(np.argsort(ours.numbers, kind="stable"))
    gamma = float(cor(join_heights(first, order), join_heights(second, order[inverse(partner)])))
    if gamma != 1 and not any(map(_has_labels, trees)):
        warn("the trees have no labels, so rows are paired; R differs, giving 1 for any two")
    return gamma


def cor_dendlist(dend: Dendlist, method: str = "cophenetic") -> pd.DataFrame | np.ndarray:
    """Correlate each pair of trees in a `dendlist`, by the "cophenetic" or the "baker" method.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> d = rs.dist(rs.data("USArrests"))
    >>> rs.cor_dendlist(rs.dendlist(near=rs.hclust(d, "single"), far=rs.hclust(d))).round(2)
          near   far
    near  1.00  0.55
    far   0.55  1.00
    """
    if not isinstance(dend, Dendlist):
        raise TypeError(f"'dend' must be a dendlist(), not {type(dend).__name__}")
    is_baker = match_arg(method, ("cophenetic", "baker")) == "baker"
    matrix = np.ones((len(dend.checked()), len(dend)))
    for i, j in itertools.combinations(range(len(dend)), 2):
        matrix[i, j] = matrix[j, i] = (cor_bakers_gamma if is_baker else cor_cophenetic)(
            dend[i], dend[j]
        )
    return matrix if dend.names is None else labelled_frame(matrix, dend.names, dend.names)


def _partners_of_rows(first: Leaves, second: Leaves) -> np.ndarray:
    """Where just one has labels, the rows of the data are all that they have in common."""
    unlabelled = [each.labels == each.numbered().labels for each in (first, second)]
    return partners(
        *((first.numbered(), second.numbered()) if any(unlabelled) else (first, second))
    )


def _has_labels(tree: Tree) -> bool:
    return isinstance(tree, Dendrogram) or r_names(as_hclust(tree).labels) is not None


def _with_ranks_for_heights(tree: Tree) -> Nodes:
    """Put each fork at the mean rank, from the top, of the pairs of leaves that it joins."""
    if isinstance(tree, Dendrogram):
        warn_of_inversions(nodes := tree_nodes(tree))
    else:
        merge = checked_merge(tree := as_hclust(tree))
        nodes = nodes_of_merge(merge, np.arange(len(merge)), checked_labels(tree, len(merge) + 1))
    forks, left, right = nodes.forks()
    steps = nodes.step_order()[::-1]
    pairs = (nodes.members[left] * nodes.members[right])[steps]
    ranks = np.zeros(len(nodes.members))
    ranks[forks[steps]] = np.cumsum(pairs) - (pairs - 1) / 2
    return nodes._replace(height=ranks)


def _permuted(distances: np.ndarray, source: np.ndarray) -> np.ndarray:
    permuted = allocate_pairs(len(source))

    def fill(start: int, stop: int) -> None:
        _permute(read_only(distances), source, permuted, start, stop)

    run_slices(fill, len(source), 5 * len(permuted), "cor_cophenetic")
    return permuted


@kernel
def _permute(
    distances: np.ndarray, source: np.ndarray, permuted: np.ndarray, start: int, stop: int
) -> None:
    size = len(source)
    for i in range(start, stop):
        for j in range(i + 1, size):
            low, high = min(source[i], source[j]), max(source[i], source[j])
            permuted[row_origin(size, i) + j] = distances[row_origin(size, low) + high]
