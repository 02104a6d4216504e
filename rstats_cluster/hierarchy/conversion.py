"""R's `as.hclust` and `as.dendrogram`."""

import functools
from collections.abc import Mapping

import numpy as np

from .._inputs.aliases import Tree
from .._rbase.arguments import as_flag
from .._rbase.result_base import python_name
from .dendrogram import Dendrogram, nodes_of
from .dendrogram.steps import steps_of
from .linkage_matrix import is_linkage_matrix, merge_and_height
from .tree import Hclust, checked_hang, checked_order, nodes_of_tree


@functools.singledispatch
def as_hclust(x: Tree) -> Hclust:
    """Convert a tree to the form that `hclust` returns.

    Another class of tree gains `as_dendrogram`, `cophenetic` and `rect_hclust` by registering its
    conversion with ``@as_hclust.register``.

    Parameters
    ----------
    x
        A dendrogram whose leaves are numbered 1…n, SciPy's linkage matrix, or a dict with
        ``merge`` and ``height``.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> d = rs.as_dendrogram(rs.hclust(rs.dist([0, 1, 5])))
    >>> rs.as_hclust(rs.rev(d)).order
    array([2, 1, 3])
    """
    if isinstance(x, Hclust):
        return x
    if is_linkage_matrix(x):
        x = merge_and_height(np.asarray(x))
    if not isinstance(x, Mapping) or "merge" not in x:
        raise TypeError(
            "argument 'x' cannot be coerced to class \"hclust\": expected a tree, "
            f"such as the result of hclust(), not {type(x).__name__}"
        )
    given = {python_name(name): value for name, value in x.items()}
    tree = Hclust(**dict.fromkeys(map(python_name, Hclust.r_names)) | given)
    nodes = nodes_of_tree(tree)
    if tree.order is None:
        tree.order = nodes.number[nodes.is_leaf]
    return tree


@as_hclust.register
def _(x: Dendrogram) -> Hclust:
    nodes = nodes_of(x, "as_hclust")
    merge, heights, order = steps_of(nodes)
    return Hclust(
        merge=merge,
        height=heights,
        order=order,
        labels=nodes.leaf_labels()[np.argsort(order)],
        call="as.hclust.dendrogram(x = x)",
        method=np.nan,
        dist_method=np.nan,
    )


def as_dendrogram(object: Tree, hang: float = -1, check: bool = True) -> Dendrogram:
    """Convert a tree to a dendrogram, whose branches can be taken, reordered and cut.

    Parameters
    ----------
    object
        A result of `hclust`, or anything that `as_hclust` takes.
    hang
        How far each leaf hangs below its fork, as a share of the root's height. A negative value
        puts all leaves at 0.
    check
        Whether to check ``order``, which is not used. The rest of the tree is always checked.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.as_dendrogram(rs.hclust(rs.dist([0, 1, 5])))
    'dendrogram' with 2 branches and 3 members total, at height 5
    """
    if isinstance(object, Dendrogram):
        return object
    hang = checked_hang(hang)
    tree = as_hclust(object)
    nodes = nodes_of_tree(tree)
    if as_flag(check, "check"):
        checked_order(tree, int(nodes.members[0]))
    return Dendrogram(nodes.hung(hang) if hang >= 0 else nodes)
