"""R's `dendrogram` class."""

import numbers
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, ClassVar

import numpy as np

from ... import plotting
from ..._rbase.arguments import as_flag
from ..._rbase.lazy_method import lazy_method
from ..._rbase.printing.number_format import format_number
from ..._rbase.result import OneObject
from ..linkage_matrix import linkage_matrix
from ..nodes import Nodes
from .newick import newick_text
from .node_attributes import attributes_at, label_as_text, nodes_of_attributes
from .steps import steps_of


class Dendrogram(OneObject):
    """A tree seen from its root, as `as_dendrogram` returns it. It cannot be altered.

    ``d[1]`` and ``d[2]`` are its branches, as R's ``d[[1]]`` and ``d[[2]]``, and ``d[2, 1]`` is
    ``d[2][1]``. R's attributes are Python attributes, None where R has none.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> d = rs.as_dendrogram(rs.hclust(rs.dist([0, 1, 5])))
    >>> d[2]
    'dendrogram' with 2 branches and 2 members total, at height 1
    >>> d.height, d.members, d[2, 1].label
    (5.0, 3, 1)
    """

    r_class: ClassVar[tuple[str, ...]] = ("dendrogram",)
    __slots__ = ("_nodes",)

    def __init__(self, nodes: Nodes) -> None:
        if not isinstance(nodes, Nodes):
            raise TypeError("build a dendrogram with as_dendrogram() or Dendrogram.from_nodes()")
        self._nodes = nodes

    @classmethod
    def from_nodes(cls, nodes: Iterable[tuple[int | None, Mapping[str, Any]]]) -> "Dendrogram":
        """Build a tree from what `to_nodes` gives. Attributes that we do not use are kept.

        Examples
        --------
        >>> import rstats_cluster as rs
        >>> nodes = [(None, {"height": 4}), (2, {"label": "b"}), (1, {"label": "a"})]
        >>> rs.Dendrogram.from_nodes(nodes).to_newick()
        '(b:2,a:2);'
        """
        return cls(nodes_of_attributes(nodes))

    def to_nodes(self) -> list[tuple[int | None, dict[str, Any]]]:
        """List each node before its left and then its right branch, with R's attributes.

        An entry is a leaf's observation number, or None for a fork, and a dict of attributes.
        """
        numbers = self._nodes.number.tolist()
        return [(n or None, attributes_at(self._nodes, row)) for row, n in enumerate(numbers)]

    @property
    def attributes(self) -> dict[str, Any]:
        """The attributes of the root, by R's names."""
        return attributes_at(self._nodes, 0)

    @property
    def members(self) -> int:
        """How many leaves there are."""
        return int(self._nodes.members[0])

    @property
    def height(self) -> float:
        return float(self._nodes.height[0])

    @property
    def midpoint(self) -> float | None:
        """How far the root is drawn to the right of the first leaf."""
        return self.attributes.get("midpoint")

    @property
    def label(self) -> Any:
        return self._nodes.label[0]

    @property
    def leaf(self) -> bool:
        return self.members == 1

    @property
    def value(self) -> Any:
        """The weight that `reorder` gave the root."""
        return self.attributes.get("value")

    @property
    def x_member(self) -> int | None:
        """How many leaves there were before `cut`."""
        return self.attributes.get("x.member")

    def __len__(self) -> int:
        return 0 if self.leaf else 2

    def __bool__(self) -> bool:
        return True

    def __iter__(self) -> Iterator["Dendrogram"]:
        return (self[side + 1] for side in range(len(self)))

    def __reversed__(self) -> Iterator["Dendrogram"]:
        return reversed(list(self))

    def __getitem__(self, path: int | tuple[int, ...] | list[int]) -> "Dendrogram":
        members, row = self._nodes.members, 0
        for side in path if isinstance(path, tuple | list) else [path]:
            if members[row] == 1:
                raise IndexError("subscript out of bounds: a leaf has no branches")
            if not isinstance(side, numbers.Real) or side not in (1, 2):
                raise IndexError(f"subscript out of bounds: the branches are 1 and 2, not {side!r}")
            row += 1 if side == 1 else 2 * members[row + 1]
        return Dendrogram(self._nodes.branch(row))

    def __getstate__(self) -> dict[str, Any]:
        return self._nodes._asdict()  # which names no internal class

    def __setstate__(self, columns: dict[str, Any]) -> None:
        self._nodes = Nodes(**columns)

    plot = lazy_method(lambda: plotting.plot_dendrogram)
    set = lazy_method(lambda: plotting.set_look)

    def to_newick(self, *, ape: bool = False) -> str:
        """Write the tree in Newick format.

        A branch is half as long as the difference in height that it spans, so that the path
        between two leaves is as long as their cophenetic distance.

        Parameters
        ----------
        ape
            Write what R's ``ape::write.tree`` does, since ape misreads quoted labels. Spaces in
            labels become "_", each of ``,:;()`` becomes "-", and lengths have ten digits.
        """
        return newick_text(self._nodes, as_flag(ape, "ape"))

    def to_scipy(self) -> np.ndarray:
        """Return SciPy's linkage matrix, as `Hclust.to_scipy` does. The leaves must be 1…n."""
        return linkage_matrix(*steps_of(self._nodes))

    def to_text(self, digits: int = 7) -> str:
        """Return what R prints."""
        height = f"at height {format_number(self.height, digits)} "
        if self.leaf:
            return f"'dendrogram' leaf '{label_as_text(self.label)}', {height}"
        return f"'dendrogram' with 2 branches and {self.members} members total, {height}"


def nodes_of(x: Any, function: str) -> Nodes:
    """Return the columns of the dendrogram that `function` was given."""
    if not isinstance(x, Dendrogram):
        raise TypeError(
            f"'{function}' requires a dendrogram, not {type(x).__name__}; "
            "as_dendrogram() converts a tree"
        )
    return x._nodes
