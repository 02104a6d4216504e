"""A binary tree as flat columns, so that no depth needs recursion.

Nodes are in preorder: a node, its left branch, then its right branch. A branch of m leaves is
therefore a run of 2m − 1 rows, and the children of row i are i + 1 and i + 2·members[i + 1].
"""

from typing import Any, NamedTuple, Self

import numpy as np

from .._rbase.names import RowNames, numbered
from .._runtime.kernel import kernel


class Nodes(NamedTuple):
    """One row a node. Branches share these arrays with their tree: never write to them."""

    members: np.ndarray
    height: np.ndarray
    midpoint: np.ndarray  # NaN where a node has none
    number: np.ndarray  # a leaf's observation, from 1; 0 for other nodes
    label: np.ndarray
    extras: dict[str, np.ndarray]  # R's other attributes as objects, None where a node lacks one
    names: np.ndarray | None = None  # by observation, for the caller's index that they remember

    @property
    def is_leaf(self) -> np.ndarray:
        return self.members == 1

    @property
    def ends(self) -> np.ndarray:
        """The row after each node's branch."""
        return np.arange(len(self.members)) + 2 * self.members - 1

    @property
    def widths(self) -> np.ndarray:
        """How many leaves each node had before it was cut, which is the room it takes in a plot."""
        before = self.extras.get("x.member")
        if before is None:
            return self.members
        return np.where(np.equal(before, np.array(None)), self.members, before).astype(np.int64)

    def leaf_labels(self) -> np.ndarray:
        """Return the labels from left to right: integers if they all are, else objects."""
        labels = self.label[self.is_leaf]
        if all(type(label) is int and abs(label) < 2**63 for label in labels):
            labels = labels.astype(np.int64)
        if isinstance(self.names, RowNames):
            names = self.names[np.clip(self.number[self.is_leaf], 1, len(self.names)) - 1]
            if as_objects(names).tolist() == labels.tolist():  # unless cut or relabelled
                return RowNames(labels, names.index, names.rule)
        return labels

    def forks(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Return the rows that are not leaves, and those of their left and right children."""
        rows = np.flatnonzero(self.members > 1)
        return rows, rows + 1, rows + 2 * self.members[rows + 1]

    def parents(self) -> np.ndarray:
        """Return the row above each row. The root stands above itself."""
        forks, left, right = self.forks()
        parents = np.zeros_like(self.members)
        parents[left] = parents[right] = forks
        return parents

    def highest(self, values: np.ndarray) -> np.ndarray:
        """Given a value for each row, return the largest in each row's branch."""
        highest = np.array(values, float)
        _raise_to_branches(self.members, highest)
        return highest

    def extremes(self, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Given a value for each leaf, return the least and the largest in each row's branch."""
        of_first_leaf = values[self.first_leaves()]
        return -self.highest(-of_first_leaf), self.highest(of_first_leaf)

    def first_leaves(self) -> np.ndarray:
        """Return how many leaves stand to the left of each row's branch."""
        return np.cumsum(self.is_leaf) - self.is_leaf

    def step_heights(self) -> np.ndarray:
        """Return the forks' heights, each raised to those of its branches in an inversion."""
        return self.highest(np.where(self.is_leaf, -np.inf, self.height))[~self.is_leaf]

    def step_order(self) -> np.ndarray:
        """Sort the forks by height, the last first on ties, but each after its own branches."""
        return np.argsort(-self.step_heights(), kind="stable")[::-1]

    def trunk(self, k: int) -> np.ndarray:
        """Mark the forks that a cut into `k` groups undoes."""
        trunk = np.zeros_like(self.is_leaf)
        trunk[self.forks()[0][self.step_order()[::-1][: k - 1]]] = True
        return trunk

    def groups_below(self, trunk: np.ndarray) -> np.ndarray:
        """Number each row's branch below the `trunk`, from 0 on the left. The trunk is −1."""
        tops = ~trunk & trunk[self.parents()]
        tops[0] = not trunk[0]
        return np.where(trunk, -1, tops.cumsum() - 1)

    def take(self, rows: Any) -> Self:
        members, height, midpoint, number, label, extras, names = self
        extras = {name: column[rows] for name, column in extras.items()}
        return type(self)(
            members[rows], height[rows], midpoint[rows], number[rows], label[rows], extras, names
        )

    def branch(self, row: int) -> Self:
        return self.take(slice(row, row + 2 * self.members[row] - 1))

    def swapped(self, swap: np.ndarray) -> Self:
        """Exchange the children of the rows marked in `swap`."""
        target, source = np.zeros_like(self.members), np.zeros_like(self.members)
        _swap(self.members, swap, target, source)
        return self.take(source).centred()

    def pruned(self, kept: np.ndarray) -> Self:
        """Keep the leaves that are marked, and the forks that still join two of them."""
        before, first = np.append(0, np.cumsum(kept)), self.first_leaves()
        members = before[first + self.members] - before[first]
        forks, left, right = self.forks()
        stays = members > 0
        stays[forks] = stays[left] & stays[right]
        return self._replace(members=members).take(stays).centred()

    def hung(self, hang: float) -> Self:
        """Put each leaf below its fork by this share of the root's height."""
        with np.errstate(invalid="ignore"):  # from infinite heights
            hung = np.fmax(self.height[self.parents()] - hang * self.height[0], 0)
        return self._replace(height=np.where(self.is_leaf, hung, self.height))

    def centred(self) -> Self:
        """Put each fork midway between its children."""
        midpoint = self.midpoint.copy()
        _centre(self.members, self.widths, midpoint)
        return self._replace(midpoint=midpoint)


def nodes_of_merge(merge: np.ndarray, heights: np.ndarray, labels: np.ndarray | None) -> Nodes:
    """Lay out a checked `merge`, with its leaves at height 0."""
    rows = 2 * len(merge) + 1
    members, branches = np.ones(rows, np.int64), np.empty(rows, np.int64)
    _lay_out(merge, np.empty(len(merge), np.int64), members, branches)
    number = np.maximum(-branches, 0)
    leaves = np.flatnonzero(number)
    height = np.concatenate(([0.0], heights))[np.maximum(branches, 0)]
    label = np.empty(rows, object)
    names = numbered(labels, len(leaves))
    label[leaves] = as_objects(names)[number[leaves] - 1]
    return Nodes(members, height, np.full(rows, np.nan), number, label, {}, names).centred()


def as_objects(items: Any) -> np.ndarray:
    """Return a 1-D object array, in which tuples stay whole and dates stay dates."""
    if isinstance(items, np.ndarray) and items.dtype.kind in "OUiub":
        return np.asarray(items).astype(object)
    return np.fromiter(items, object, len(items))


@kernel
def _lay_out(
    merge: np.ndarray, sizes: np.ndarray, members: np.ndarray, branches: np.ndarray
) -> None:
    """`branches` receives each row's name in `merge`."""
    for step in range(len(merge)):
        left, right = merge[step, 0], merge[step, 1]
        sizes[step] = (sizes[left - 1] if left > 0 else 1) + (sizes[right - 1] if right > 0 else 1)
    branches[0] = len(merge)
    for row in range(len(branches)):
        step = branches[row] - 1
        if step >= 0:
            left = merge[step, 0]
            members[row] = sizes[step]
            branches[row + 1] = left
            branches[row + 2 * (sizes[left - 1] if left > 0 else 1)] = merge[step, 1]


@kernel
def _swap(members: np.ndarray, swap: np.ndarray, target: np.ndarray, source: np.ndarray) -> None:
    for row in range(len(members)):
        source[target[row]] = row
        if members[row] > 1:
            first, second = row + 1, row + 2 * members[row + 1]
            if swap[row]:
                first, second = second, first
            target[first] = target[row] + 1
            target[second] = target[row] + 2 * members[first]


@kernel
def _centre(members: np.ndarray, widths: np.ndarray, midpoint: np.ndarray) -> None:
    for row in range(len(members) - 1, -1, -1):
        if members[row] > 1:
            left, right = midpoint[row + 1], midpoint[row + 2 * members[row + 1]]
            left, right = 0.0 if np.isnan(left) else left, 0.0 if np.isnan(right) else right
            midpoint[row] = (widths[row + 1] + left + right) / 2


@kernel
def _raise_to_branches(members: np.ndarray, highest: np.ndarray) -> None:
    for row in range(len(members) - 1, -1, -1):
        if members[row] > 1:
            highest[row] = max(highest[row], highest[row + 1], highest[row + 2 * members[row + 1]])
