"""R's `dendrapply`."""

import copy
from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec, TypeVar, overload

from ..nodes import Nodes
from . import Dendrogram, nodes_of
from .node_attributes import attributes_at, with_attributes

_Others = ParamSpec("_Others")
_Value = TypeVar("_Value")


class _Visited(Dendrogram):
    """A branch with a copy of its `attributes`, which may be edited."""

    __slots__ = ("edited",)

    def __init__(self, nodes: Nodes) -> None:
        self._nodes = nodes
        self.edited: dict[str, Any] | None = None

    @property
    def attributes(self) -> dict[str, Any]:
        if self.edited is None:
            self.edited = held = attributes_at(self._nodes, 0)
            for name in held.keys() & self._nodes.extras:  # which nodes share with the tree
                held[name] = copy.copy(held[name])
        return self.edited

    def __reduce__(self) -> tuple[Any, ...]:
        return Dendrogram.from_nodes, (self.to_nodes(),)


@overload
def dendrapply(
    X: Dendrogram,
    FUN: Callable[Concatenate[Dendrogram, _Others], Dendrogram],
    *args: _Others.args,
    **kwargs: _Others.kwargs,
) -> Dendrogram: ...
@overload
def dendrapply(
    X: Dendrogram,
    FUN: Callable[Concatenate[Dendrogram, _Others], _Value],
    *args: _Others.args,
    **kwargs: _Others.kwargs,
) -> list[Any] | _Value: ...
def dendrapply(X: Dendrogram, FUN: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
    """Call a function on each node: first on a fork, then on its left and its right branch.

    Parameters
    ----------
    FUN
        Receives a node and the other arguments. To change the node, it edits the dict
        ``node.attributes`` and returns the node. `X` stays as it is.

    Returns
    -------
    A tree of the same shape, with the attributes of the nodes that `FUN` returned. If it returns
    anything else, then its values for the leaves, in lists that nest as the branches do.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> d = rs.as_dendrogram(rs.hclust(rs.dist([0, 1, 5])))
    >>> def rename(node):
    ...     if rs.is_leaf(node):
    ...         node.attributes["label"] = f"site{node.label}"
    ...     return node
    >>> rs.dendrapply(rs.dendrapply(d, rename), lambda node: node.label)
    ['site3', ['site1', 'site2']]
    """
    nodes = nodes_of(X, "dendrapply")
    if not callable(FUN):
        raise TypeError(f"'FUN' must be a function, not {type(FUN).__name__}")
    at_leaves, edited, all_nodes = [], {}, True
    for row, is_leaf in enumerate(nodes.is_leaf.tolist()):
        node = _Visited(nodes.branch(row))
        result = FUN(node, *args, **kwargs)
        if not isinstance(result, Dendrogram):
            all_nodes = False
        elif result is not node or node.edited is not None:
            edited[row] = result.attributes
        if is_leaf:
            at_leaves.append(result)
    return Dendrogram(with_attributes(nodes, edited)) if all_nodes else _nested(nodes, at_leaves)


def _nested(nodes: Nodes, at_leaves: list[Any]) -> Any:
    waiting: list[Any] = []
    for is_leaf in nodes.is_leaf[::-1].tolist():
        waiting.append(at_leaves.pop() if is_leaf else [waiting.pop(), waiting.pop()])
    return waiting[0]
