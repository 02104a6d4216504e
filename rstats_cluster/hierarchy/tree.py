"""R's `hclust` class, and the `merge` and `order` that describe its shape."""

from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np
import pandas as pd

from .. import plotting
from .._inputs.matrices import as_numeric_matrix
from .._rbase.arguments import as_number
from .._rbase.arrays import label_array
from .._rbase.lazy_method import lazy_method
from .._rbase.names import NamesInR, held, unnamed
from .._rbase.result import RList
from .._rbase.shapes import Labels, Misfit, Numbers, Permutation, Sizes, Text
from .._runtime.kernel import kernel
from .dendrogram import Dendrogram
from .dendrogram.node_attributes import label_as_text
from .linkage_matrix import linkage_matrix
from .nodes import Nodes, nodes_of_merge


class Merge(Numbers):
    """The steps of a tree of n observations."""

    def __init__(self) -> None:
        super().__init__("n-1", 2)

    def check_values(self, value: Any, sizes: Sizes) -> None:
        checked_merge({"merge": value})


class Hclust(RList):
    """A tree of n observations, built in n − 1 steps.

    Attributes
    ----------
    merge
        What each step joined: −i is observation i, and j > 0 is the result of step j.
    height
        The distance at which each step happened.
    order
        The observations from left to right, counted from 1.
    labels, method, call, dist_method
        The observations' names, the linkage, a description of the call, and the distance.
    """

    r_class: ClassVar[tuple[str, ...]] = ("hclust",)
    r_names = ("merge", "height", "order", "labels", "method", "call", "dist.method")
    r_shapes = {
        "merge": Merge(),
        "height": Numbers("n-1"),
        "order": Permutation("n"),
        "labels": Labels("n", optional=True),
        **dict.fromkeys(("method", "call", "dist.method"), Text(optional=True)),
    }

    merge: np.ndarray
    height: np.ndarray
    order: np.ndarray
    labels = NamesInR()
    method: str | float | None  # NA in a tree that came from a dendrogram
    call: str | None
    dist_method: str | float | None

    plot = lazy_method(lambda: plotting.plot_hclust)

    def to_newick(self, *, ape: bool = False) -> str:
        """Write the tree in Newick format, as `Dendrogram.to_newick` does.

        Examples
        --------
        >>> import rstats_cluster as rs
        >>> rs.hclust(rs.dist([0, 1, 5])).to_newick()
        '(3:2.5,(1:0.5,2:0.5):2);'
        """
        return Dendrogram(nodes_of_tree(self)).to_newick(ape=ape)

    def to_scipy(self) -> np.ndarray:
        """Return SciPy's linkage matrix, with the leaves in `order`. `as_hclust` takes it back.

        Examples
        --------
        >>> import rstats_cluster as rs
        >>> rs.hclust(rs.dist([0, 1, 5])).to_scipy()
        array([[0., 1., 1., 2.],
               [2., 3., 5., 3.]])
        """
        merge = checked_merge(self)
        count = len(merge) + 1
        return linkage_matrix(merge, checked_heights(self, count), checked_order(self, count))

    def to_text(self, digits: int = 7) -> str:
        lines = [] if self.call is None else ["", "Call:", self.call, ""]
        if self.method is not None:
            lines.append(f"Cluster method   : {label_as_text(self.method)} ")
        if self.dist_method is not None:
            lines.append(f"Distance         : {label_as_text(self.dist_method)} ")
        return "\n".join([*lines, f"Number of objects: {len(self.height) + 1} ", ""])


def merge_and_order(pairs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Describe as R does a tree whose steps join `pairs` of clusters, named by lowest member."""
    count = len(pairs) + 1
    merge, order = np.empty_like(pairs), np.empty(count, np.int64)
    _describe(pairs, np.arange(-1, -count - 1, -1), merge, order)
    return merge, order


@kernel
def _describe(pairs: np.ndarray, node: np.ndarray, merge: np.ndarray, order: np.ndarray) -> None:
    """`node` holds what each name stands for in `merge`, and then serves as a stack."""
    for step in range(len(pairs)):
        left, right = node[pairs[step, 0]], node[pairs[step, 1]]
        if left > 0 and right < left:
            left, right = right, left
        merge[step, 0], merge[step, 1] = left, right
        node[pairs[step, 0]] = step + 1

    node[0], waiting = len(pairs), 1
    for position in range(len(order)):
        waiting -= 1
        branch = node[waiting]
        while branch > 0:
            node[waiting] = merge[branch - 1, 1]
            waiting += 1
            branch = merge[branch - 1, 0]
        order[position] = -branch


def nodes_of_tree(tree: Any) -> Nodes:
    merge = checked_merge(tree)
    count = len(merge) + 1
    return nodes_of_merge(merge, checked_heights(tree, count), checked_labels(tree, count))


def _component(tree: Any, name: str, sizes: Sizes, like: str | None = None) -> Any:
    """Check one component of an `Hclust`, or of a dict that stands for one."""
    try:
        return Hclust.r_shapes[like or name].read(tree.get(name), name, sizes)
    except Misfit as problem:
        raise ValueError(f"invalid 'tree' ('{name}' component): {problem}") from None


def _sized(count: int) -> Sizes:
    return Sizes(n=(count, "merge"))


def checked_heights(tree: Any, count: int) -> np.ndarray:
    heights = np.asarray(_component(tree, "height", _sized(count)), float)
    if (missing := np.isnan(heights)).any():
        raise ValueError(
            f"invalid 'tree' ('height' component): the height of step {missing.argmax() + 1} is NA"
        )
    return heights


def checked_labels(tree: Any, count: int) -> np.ndarray | None:
    """Return a copy of a tree's labels, if it has any."""
    labels = held(tree, "labels") if isinstance(tree, RList) else tree.get("labels")
    if labels is not None:
        return label_array(_component({"labels": labels}, "labels", _sized(count)))
    if tree.get("order.lab") is None:
        return None
    # R overlooks the labels of `agnes` and `diana`, but pandas needs to know the rows.
    by_leaf = label_array(_component(tree, "order.lab", _sized(count), like="labels"))
    return unnamed(by_leaf[checked_order(tree, count).argsort()])


def as_labels(labels: Any, count: int, phrase: str) -> np.ndarray:
    if not pd.api.types.is_list_like(labels, allow_sets=False) or getattr(labels, "ndim", 1) != 1:
        raise TypeError(f"{phrase}: the labels must be a vector, not {type(labels).__name__}")
    vector = label_array(labels)
    if len(vector) != count:
        raise ValueError(f"{phrase}: it has {len(vector)} labels for {count} observations")
    return vector


def checked_order(tree: Any, count: int) -> np.ndarray:
    return np.array(_component(tree, "order", _sized(count)), np.int64)


def checked_hang(hang: Any) -> float:
    number = as_number(hang, "invalid 'hang'")
    if not np.isfinite(number):
        raise ValueError(f"invalid 'hang': expected a finite number, got {hang!r}")
    return number


def checked_merge(tree: Any) -> np.ndarray:
    """Return a copy of a tree's `merge`, once it is found to join everything exactly once."""
    given = tree.get("merge") if isinstance(tree, Mapping) else None
    if "merge" in getattr(type(tree), "r_shapes", ()):
        given = _component(tree, "merge", Sizes())
    if given is None:
        raise TypeError(
            f"invalid 'tree' ('merge' component): expected the result of hclust(), "
            f"not {type(tree).__name__}; as_hclust() converts other trees"
        )
    phrase = "invalid 'tree' ('merge' component)"
    values = as_numeric_matrix(given, refuse_text=phrase).values
    steps = len(values)
    if steps < 1 or values.shape[1] != 2:
        raise ValueError(f"{phrase}: expected n − 1 rows and 2 columns, not {values.shape}")
    merge = np.empty((steps, 2), np.int64)
    step = _copy_valid(np.array(values, order="C"), np.zeros(2 * steps + 1, bool), merge)
    if step < steps:
        raise ValueError(
            f"{phrase}: row {step + 1} ({values[step, 0]:g}, {values[step, 1]:g}) must name "
            "observations or earlier steps that are not yet merged"
        )
    return merge


@kernel
def _copy_valid(values: np.ndarray, used: np.ndarray, merge: np.ndarray) -> int:
    """Copy rows up to the first invalid one, and return their count."""
    count = len(values) + 1
    for step in range(len(values)):
        for side in range(2):
            value = values[step, side]
            if not -count <= value <= step:
                return step
            branch = int(value)
            if branch != value or branch == 0 or used[branch + count]:
                return step
            used[branch + count] = True
            merge[step, side] = branch
    return len(values)
