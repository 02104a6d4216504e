"""The `plot` methods of trees: checks their arguments, lays them out and draws them."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from .._rbase.arguments import as_flag, as_number, match_arg
from ..hierarchy.cutting.cutree import checked_group_counts, cutree
from ..hierarchy.nodes import Nodes
from ..hierarchy.tree import Hclust, checked_hang, checked_heights, checked_order, nodes_of_tree
from .canvas import annotate
from .tree_layout import dendrogram_layout, hclust_layout
from .trees import draw_tree


def plot_hclust(
    tree: Hclust,
    labels: Any,
    hang: float,
    k: int | None,
    ax: Axes | None,
    titles: dict[str, Any] | None,
    **style: Any,
) -> Axes:
    labelled = labels is not False and labels is not np.False_
    nodes = nodes_of_tree({**tree, "labels": labels} if labelled and labels is not None else tree)
    count, hang = int(nodes.members[0]), checked_hang(hang)
    # R measures from the first step to the last, even where inversions make others more extreme.
    first, last = checked_heights(tree, count)[[0, -1]].tolist()
    drop = hang * (last - first)
    layout = hclust_layout(
        nodes, checked_order(tree, count), drop if min(hang, drop) >= 0 else None
    )
    trunk = None
    if k is not None:
        group = np.asarray(cutree(tree, as_number(k, "invalid 'k'")))[nodes.number - 1]
        leaves = np.flatnonzero(nodes.is_leaf)
        first_leaf = leaves[np.searchsorted(leaves, np.arange(len(group)))]
        trunk = group[first_leaf] != group[nodes.ends - 1]
    ax = draw_tree(layout, ax, labelled=labelled, trunk=trunk, **style)
    if titles is not None:
        for name, form, method in (
            ("xlab", 'dist (*, "{}")', tree.get("dist.method")),
            ("sub", 'hclust (*, "{}")', tree.get("method")),
        ):
            if titles[name] is None and isinstance(method, str):
                titles = titles | {name: form.format(method)}
        annotate(ax, **titles)
    return ax


def plot_dendrogram(
    nodes: Nodes,
    shape: str,
    center: bool,
    leaflab: str,
    k: int | None,
    ax: Axes | None,
    titles: dict[str, Any],
    **style: Any,
) -> Axes:
    triangle = match_arg(shape, ("rectangle", "triangle")) == "triangle"
    labelled = match_arg(leaflab, ("perpendicular", "none")) != "none"
    trunk = None
    if k is not None:
        count = checked_group_counts(as_number(k, "invalid 'k'"), nodes.members[0])[0]
        trunk = np.zeros_like(nodes.is_leaf)
        trunk[nodes.forks()[0][nodes.step_order()[::-1][: count - 1]]] = True
    layout = dendrogram_layout(nodes, as_flag(center, "center"))
    ax = draw_tree(layout, ax, labelled=labelled, triangle=triangle, trunk=trunk, **style)
    annotate(ax, **titles)
    return ax
