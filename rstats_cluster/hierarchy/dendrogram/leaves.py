"""R's `order.dendrogram`, `labels` and `is.leaf`."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ..._rbase.dist_object import Dist
from ..nodes import as_objects
from . import Dendrogram, nodes_of


def order_dendrogram(x: Dendrogram) -> np.ndarray:
    """Return the observations at the leaves, from left to right, counted from 1.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.order_dendrogram(rs.as_dendrogram(rs.hclust(rs.dist([0, 1, 5]))))
    array([3, 1, 2])
    """
    nodes = nodes_of(x, "order.dendrogram")
    return nodes.number[nodes.is_leaf]


def labels(object: Any) -> np.ndarray | None:
    """Return the labels of a dendrogram from left to right, or those of a dist.

    As in R, any other result gives the names of its components: an `hclust` tree keeps its labels
    in ``tree.labels``.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.labels(rs.as_dendrogram(rs.hclust(rs.dist(rs.data("USArrests")[:3]))))
    array(['Arizona', 'Alabama', 'Alaska'], dtype=object)
    """
    if isinstance(object, Dist):
        return None if object.Labels is None else as_objects(object.Labels)
    if isinstance(object, Mapping):
        return as_objects(list(object))
    return nodes_of(object, "labels").leaf_labels()


def is_leaf(object: object) -> bool:
    """Say whether a dendrogram is a single leaf.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> [rs.is_leaf(branch) for branch in rs.as_dendrogram(rs.hclust(rs.dist([0, 1, 5])))]
    [True, False]
    """
    return isinstance(object, Dendrogram) and object.leaf
