"""dendextend's `untangle`."""

from typing import NamedTuple, Self

import numpy as np

from ..._inputs.aliases import Numbers, Tree
from ..._rbase.arguments import as_count, match_arg
from ..._rbase.conditions import warn
from ..._runtime.progress import Progress
from ...rng.sampling import sample_int
from ..cutting.cutree import checked_group_counts
from ..dendrogram import Dendrogram
from ..dendrogram.reorder import turned_towards
from ..dendrogram.steps import warn_of_inversions
from ..nodes import Nodes
from .dendlist import Dendlist, Trees, chosen_pair, two_trees
from .entanglement import Penalties, matched_leaves
from .flips import flipped_places
from .leaf_pairs import inverse, tree_nodes

_METHODS = ("labels", "ladderize", "random", "step1side", "step2side")


def untangle(
    dend1: Trees,
    dend2: Tree | str | None = None,
    method: str = "labels",
    *,
    L: float | None = None,
    direction: str = "forward",
    k_seq: Numbers | None = None,
    max_n_iterations: int = 10,
    R: int = 100,
    leaves_matching_method: str = "labels",
    which: Numbers = (1, 2),
) -> Dendlist:
    """Turn two trees' branches about their forks, so that fewer lines cross in a `tanglegram`.

    Parameters
    ----------
    dend1, dend2
        Two trees with the same labels, or a `dendlist`, whose other trees and names are kept.
    method
        "labels" brings the second tree near to the first one's order. "ladderize" puts the larger
        branch of every fork first. "random" keeps the best of `R` shuffles. "step1side" tries each
        fork of the first tree, and keeps the exchanges that lower `entanglement`. "step2side" does
        so to each tree in turn, until nothing changes or for `max_n_iterations` rounds.
    L, leaves_matching_method, which
        As for `entanglement`. By default `L` is 1.5, but 1 for "random".
    direction
        "forward" tries the forks from the top down, and "backward" from the bottom up.
    k_seq
        The forks to try instead, in order. Fork k is the one that takes `cutree` to k groups.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> d = rs.dist(rs.data("USArrests"))
    >>> trees = rs.dendlist(rs.hclust(d, "single"), rs.hclust(d, "ward.D2"))
    >>> [round(rs.entanglement(each), 3) for each in (trees, rs.untangle(trees, "step2side"))]
    [0.075, 0.016]
    """
    if isinstance(dend1, Dendlist) and isinstance(dend2, str):
        method = dend2
        dend2 = None
    method = match_arg(method, _METHODS)
    first, second = map(tree_nodes, two_trees(dend1, dend2, which))
    if method == "ladderize":
        first, second = _ladderized(first), _ladderized(second)
    else:
        pair = _Pair(first, second, matched_leaves(first, second, leaves_matching_method))
        count = len(pair.partner)
        penalties = Penalties(count, (1 if method == "random" else 1.5) if L is None else L)
        if method == "labels":
            pair = _by_labels(pair)
        elif method == "random":
            pair = _best_shuffle(pair, as_count(R, "invalid 'R'"), penalties)
        else:
            rounds = as_count(max_n_iterations, "invalid 'max_n_iterations'")
            passes = 1 if method == "step1side" else 2 * rounds
            pair = _stepwise(pair, passes, _turns(count, direction, k_seq), penalties)
        first, second = pair.first, pair.second

    turned = Dendrogram(first), Dendrogram(second)
    if not isinstance(dend1, Dendlist):
        return Dendlist(turned, ["best_dend", "dend2_fixed"] if method == "step1side" else None)
    trees = dend1[:]
    one, other = chosen_pair(dend1, which if dend2 is None else dend2)
    trees[one], trees[other] = turned
    if trees.names and (one, other, len(trees)) != (0, 1, 2):
        warn("each tree keeps its name; R differs, giving the first two those chosen by 'which'")
    return trees


class _Pair(NamedTuple):
    first: Nodes
    second: Nodes
    partner: np.ndarray  # for each leaf of the first tree, its position in the second

    def exchanged(self) -> Self:
        return type(self)(self.second, self.first, inverse(self.partner))

    def turned(self, places: np.ndarray) -> Self:
        """Bring the first tree's leaves near to `places`."""
        first = turned_towards(self.first, places)
        # Each leaf carries its place along as its weight.
        weights = first.extras["value"][first.is_leaf].astype(np.int64)
        return type(self)(first, self.second, self.partner[inverse(places)[weights - 1]])


def _ladderized(nodes: Nodes) -> Nodes:
    forks, left, right = nodes.forks()
    swap = np.zeros_like(nodes.is_leaf)
    swap[forks] = nodes.members[left] < nodes.members[right]
    return nodes.swapped(swap)


def _by_labels(pair: _Pair) -> _Pair:
    leaves = pair.first.is_leaf
    numbers = pair.first.number[leaves]
    if (
        pair.first.label[leaves].tolist() == numbers.tolist()
        and (numbers != pair.partner + 1).any()
    ):
        warn("the trees have no labels, so rows are paired; R differs, taking them for positions")
    pair = pair.exchanged()
    return pair.turned(pair.partner).exchanged()


def _best_shuffle(pair: _Pair, tries: int, penalties: Penalties) -> _Pair:
    best, least = pair, penalties.entanglement(inverse(pair.partner))
    with Progress("untangle", tries) as progress:
        for done in range(tries):
            tried = pair
            for _ in range(2):
                tried = tried.turned(inverse(sample_int(len(pair.partner)) - 1)).exchanged()
            if (score := penalties.entanglement(inverse(tried.partner))) < least:
                best, least = tried, score
            progress.reach(done + 1)
    return best


def _turns(count: int, direction: str, k_seq: Numbers | None) -> np.ndarray:
    step = 1 if match_arg(direction, ("forward", "backward")) == "forward" else -1
    if k_seq is None:
        return np.arange(count - 1)[::step].copy()
    groups = checked_group_counts(k_seq, count)
    return groups[groups > 1] - 2


def _stepwise(pair: _Pair, passes: int, turns: np.ndarray, penalties: Penalties) -> _Pair:
    for done in range(passes):
        if done < 2:
            warn_of_inversions(pair.first)
        places = flipped_places(pair.first, pair.partner, turns, penalties)
        changed = (np.diff(places) != 1).any()
        pair = (pair.turned(places) if changed else pair).exchanged()
        if done >= 2 and not changed:
            break
    return pair if done % 2 else pair.exchanged()
