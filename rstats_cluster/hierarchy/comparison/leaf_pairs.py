"""Finds the same leaves, and the same branches, in two trees."""

from collections import Counter
from typing import NamedTuple, Self

import numpy as np

from ..._inputs.aliases import Tree
from ..._rbase.conditions import warn
from ..._rbase.printing.number_format import label_text
from ..conversion import as_dendrogram
from ..dendrogram import nodes_of
from ..nodes import Nodes


class Leaves(NamedTuple):
    """The observations at the leaves, from left to right, and their labels as R's text."""

    numbers: np.ndarray
    labels: list[str]

    @classmethod
    def of(cls, nodes: Nodes) -> Self:
        leaves = nodes.is_leaf
        return cls(nodes.number[leaves], as_texts(nodes.label[leaves]))

    def numbered(self) -> Self:
        return self._replace(labels=list(map(str, self.numbers.tolist())))

    def sorted_places(self) -> np.ndarray:
        """Return the place of each leaf once the labels are sorted, by code point."""
        return inverse(np.array(sorted(range(len(self.labels)), key=self.labels.__getitem__)))


def as_texts(labels: np.ndarray) -> list[str]:
    return [str(x) if type(x) in (str, int) else label_text(x) for x in labels.tolist()]


def tree_nodes(tree: Tree) -> Nodes:
    return nodes_of(as_dendrogram(tree), "as_dendrogram")


def inverse(permutation: np.ndarray) -> np.ndarray:
    places = np.empty_like(permutation)
    places[permutation] = np.arange(len(permutation))
    return places


def partners(first: Leaves, second: Leaves) -> np.ndarray:
    """For each leaf of the first tree, return the position in the second of the same label."""
    count = len(second.labels)
    position = dict(zip(second.labels, range(count), strict=True))
    if len(position) < count:
        return _partners_by_number(first, second)
    found = np.array([position.get(label, -1) for label in first.labels])
    if len(found) != count or found.min() < 0 or np.bincount(found).max() > 1:
        raise _mismatch(first, second)
    return found


def _partners_by_number(first: Leaves, second: Leaves) -> np.ndarray:
    if Counter(first.labels) != Counter(second.labels):
        raise _mismatch(first, second)
    found = np.argsort(second.numbers)[inverse(np.argsort(first.numbers))]
    repeated = f"the label {Counter(first.labels).most_common(1)[0][0]!r} is repeated"
    if [second.labels[i] for i in found.tolist()] != first.labels:
        raise ValueError(f"the leaves cannot be paired: {repeated}, on other rows in each tree")
    warn(
        f"{repeated}, so leaves are paired by their rows; R differs, confusing those that share it"
    )
    return found


def _mismatch(first: Leaves, second: Leaves) -> ValueError:
    counts = Counter(first.labels), Counter(second.labels)
    label = next(iter((counts[0] - counts[1]) or (counts[1] - counts[0])))
    return ValueError(
        f"labels do not match in both trees.  Please make sure to fix the labels names! {label!r} "
        f"is on {counts[0][label]} of the first's leaves and {counts[1][label]} of the second's"
    )


def shared_nodes(first: Nodes, second: Nodes, partner: np.ndarray) -> np.ndarray:
    """Mark the rows of the first tree whose leaves are just those of a node in the second."""
    least, largest = (each.astype(np.int64) for each in first.extremes(partner))
    count = len(partner)
    spans = second.first_leaves() * count + second.members - 1
    return (largest - least + 1 == first.members) & np.isin(least * count + largest - least, spans)
