"""R's `reorder` and `rev`, which turn the branches of a dendrogram about their forks."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
import pandas as pd

from ..._inputs.aliases import Numbers
from ..._inputs.matching import warn_if_reordered
from ..._inputs.matrices import as_numeric_matrix
from ..._rbase.arguments import as_number
from ..._rbase.arithmetic import extended
from ..._rbase.arithmetic.sums import r_mean
from ..._runtime.kernel import kernel
from ..nodes import Nodes, as_objects
from . import Dendrogram, nodes_of
from .node_attributes import VALUE_NAME

_Reversible = TypeVar("_Reversible", bound=Any)
_MODERATE = 1e100


def rev(x: _Reversible) -> _Reversible:
    """Mirror a dendrogram, or reverse a vector.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.order_dendrogram(rs.rev(rs.as_dendrogram(rs.hclust(rs.dist([0, 1, 5])))))
    array([2, 1, 3])
    """
    if isinstance(x, list | tuple | range):
        return cast(_Reversible, x[::-1])
    if isinstance(x, np.ndarray | pd.Series | pd.Index) and x.ndim == 1:
        return x[::-1].copy()
    nodes = nodes_of(x, "rev")
    return cast(_Reversible, Dendrogram(nodes.swapped(~nodes.is_leaf)))


def reorder(
    x: Dendrogram, wts: Numbers, agglo_FUN: Callable[[np.ndarray], Any] = sum
) -> Dendrogram:
    """Put the lighter branch of every fork on the left. Ties stay, and NA goes right.

    Parameters
    ----------
    wts
        A weight for each observation, in the order of the data.
    agglo_FUN
        Gives a fork's weight from those of its two branches. `sum` and `numpy.mean` are computed
        with R's arithmetic.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> d = rs.as_dendrogram(rs.hclust(rs.dist([0, 1, 5])))
    >>> rs.order_dendrogram(rs.reorder(d, [0, 1, 5]))
    array([1, 2, 3])
    """
    nodes = nodes_of(x, "reorder.dendrogram")
    if not callable(agglo_FUN):
        raise TypeError(f"'agglo_FUN' must be a function, such as numpy.mean, not {agglo_FUN!r}")
    matrix = as_numeric_matrix(wts, refuse_text="'wts' must be numeric")
    weights, leaves = matrix.values.ravel(order="F"), nodes.is_leaf
    observations = nodes.number[leaves] - 1
    if observations.max() >= len(weights):
        raise ValueError(
            f"'wts' has {len(weights)} weights, but the tree holds observation "
            f"{observations.max() + 1}"
        )
    named = matrix.row_names is not None and matrix.values.shape[1] == 1
    names = as_objects(matrix.row_names)[observations] if named else None
    if named:
        warn_if_reordered(wts, nodes.leaf_labels()[observations.argsort()], "wts")
    return Dendrogram(_by_weight(nodes, weights[observations], agglo_FUN, names))


def turned_towards(nodes: Nodes, places: np.ndarray) -> Nodes:
    """Bring the leaves near to these places, counted from 0, as dendextend's `rotate` does."""
    return _by_weight(nodes, places + 1.0, np.mean, None)


def _by_weight(
    nodes: Nodes,
    weights: np.ndarray,
    combine: Callable[[np.ndarray], Any],
    names: np.ndarray | None,
) -> Nodes:
    """The `weights` and their `names` are those of the leaves, from left to right."""
    leaves = nodes.is_leaf
    value = np.zeros(len(leaves))
    value[leaves] = weights
    _weigh_forks(nodes, value, combine)

    extras = nodes.extras | {"value": value.astype(object)}
    extras.pop(VALUE_NAME, None)
    if names is not None:
        extras[VALUE_NAME] = np.empty(len(leaves), object)
        extras[VALUE_NAME][leaves] = names
    forks, left, right = nodes.forks()
    swap = np.zeros_like(leaves)
    swap[forks] = ~(value[left] <= value[right]) & ~np.isnan(value[right])
    return nodes._replace(extras=extras).swapped(swap)


def _weigh_forks(nodes: Nodes, value: np.ndarray, combine: Callable[[np.ndarray], Any]) -> None:
    if combine in (sum, np.sum):
        _sum_branches(nodes.members, value)
        return
    if combine is np.mean:
        weights = value[nodes.is_leaf]
        if ((weights > 1 / _MODERATE) & (weights < _MODERATE)).all():
            _average_branches(nodes.members, value)
            return
        combine = r_mean
    for fork, left, right in np.column_stack(nodes.forks())[::-1].tolist():
        value[fork] = as_number(combine(np.sort(value[[left, right]])), "invalid 'agglo_FUN'")


@kernel
def _sum_branches(members: np.ndarray, value: np.ndarray) -> None:
    for row in range(len(members) - 1, -1, -1):
        if members[row] > 1:
            left, right = value[row + 1], value[row + 2 * members[row + 1]]
            # R rounds twice, to 80 bits and then to 64, which can differ from rounding once.
            high, low = extended.add((left, 0.0), (right, 0.0))
            value[row] = high + low if np.isfinite(high + low) else left + right


@kernel
def _average_branches(members: np.ndarray, value: np.ndarray) -> None:
    """R's `mean` of two numbers, which cannot overflow or underflow here."""
    for row in range(len(members) - 1, -1, -1):
        if members[row] > 1:
            left, right = (value[row + 1], 0.0), (value[row + 2 * members[row + 1]], 0.0)
            high, low = extended.add(left, right)
            mean = high / 2, low / 2
            high, low = extended.add(extended.subtract(left, mean), extended.subtract(right, mean))
            high, low = extended.add(mean, (high / 2, low / 2))
            value[row] = high + low
