"""The `plot` methods of trees."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal, Unpack

import numpy as np

from .._inputs.aliases import Vector
from .._inputs.matching import warn_if_reordered
from .._rbase.arguments import as_flag, as_number, match_arg
from .._rbase.names import held
from ..hierarchy.cutting.cutree import checked_group_counts, cutree
from ..hierarchy.dendrogram import Dendrogram, nodes_of
from ..hierarchy.tree import Hclust, checked_hang, checked_heights, checked_order, nodes_of_tree
from . import draw
from .graphics import Graphics, Settings
from .tree_layout import Layout, dendrogram_layout, hclust_layout, node_clusters

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def plot_hclust(
    self: Hclust,
    labels: Vector | Literal[False] | None = None,
    hang: float = 0.1,
    check: bool = True,
    *,
    k: int | None = None,
    ax: Axes | None = None,
    **graphics: Unpack[Graphics],
) -> Axes:
    """Draw the tree, with its leaves at 1…n in `order`.

    Parameters
    ----------
    labels
        A label for each observation, in the order of the data, or False for none.
    hang
        How far each leaf hangs below its fork, as a share of the range of heights. A negative
        value takes all leaves down to 0.
    check
        Accepted as in R. The tree is always checked.
    k
        Colour the branches of this many clusters, with a key to their numbers in `cutree`.
    ax
        The axes to draw on. By default, those of a new figure.
    graphics
        R's graphical arguments. `col` colours the lines, or the `k` clusters, and `cex` is the
        labels' largest size. By default `xlab` and `sub` name the distance and the linkage.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> ax = rs.hclust(rs.dist(rs.data("USArrests")), "ave").plot(hang=-1, k=4)
    """
    labelled = labels is not False and labels is not np.False_
    warn_if_reordered(labels, held(self, "labels"), "labels")
    nodes = nodes_of_tree({**self, "labels": labels} if labelled and labels is not None else self)
    count, hang = int(nodes.members[0]), checked_hang(hang)
    # R measures from the first step to the last, even where inversions make others more extreme.
    first, last = checked_heights(self, count)[[0, -1]].tolist()
    drop = hang * (last - first)
    layout = hclust_layout(
        nodes, checked_order(self, count), drop if min(hang, drop) >= 0 else None
    )
    trunk = None
    if k is not None:
        group = np.asarray(cutree(self, as_number(k, "invalid 'k'")))[nodes.number - 1]
        trunk = group[nodes.is_leaf][nodes.first_leaves()] != group[nodes.ends - 1]
    captions = {
        name: f'{function} (*, "{method}")'
        for name, function, method in (
            ("xlab", "dist", self.get("dist.method")),
            ("sub", "hclust", self.get("method")),
        )
        if isinstance(method, str)
    }
    titled = {"main": "Cluster Dendrogram", "ylab": "Height", **graphics}
    par = draw.Par(titled, frame_plot=False, xaxt="n", **captions)
    return _draw(ax, layout, trunk, par, leaflab="perpendicular" if labelled else "none")


def plot_dendrogram(
    self: Dendrogram,
    type: str = "rectangle",
    center: bool = False,
    edge_root: bool | None = None,
    nodePar: Settings | None = None,
    edgePar: Settings | None = None,
    leaflab: str = "perpendicular",
    *,
    horiz: bool = False,
    k: int | None = None,
    ax: Axes | None = None,
    **graphics: Unpack[Graphics],
) -> Axes:
    """Draw the tree. Arguments that are not listed here are those of `Hclust.plot`.

    Parameters
    ----------
    type
        The shape of the forks: "rectangle" or "triangle".
    center
        Whether a fork stands over the middle of its leaves, not of its two branches.
    edge_root
        Whether a line leads to the root. By default only a single leaf has one.
    nodePar, edgePar
        The "pch", "cex", "col" and "bg" of a point at each node, and the "lab.col", "lab.cex"
        and "lab.font" of the labels; the "col", "lty" and "lwd" of the edge above each node. Each
        is one value, or one for forks and one for leaves. A node's own attribute comes first.
    leaflab
        "perpendicular", "textlike" for level labels, or "none".
    horiz
        Whether the root is on the left, with the first leaf at the bottom.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> d = rs.as_dendrogram(rs.hclust(rs.dist(rs.data("USArrests"))))
    >>> ax = d.plot(horiz=True, k=3, nodePar={"pch": [None, 19], "cex": 0.6})
    """
    nodes, horiz = nodes_of(self, "plot"), as_flag(horiz, "horiz")
    trunk = None
    if k is not None:
        count = checked_group_counts(as_number(k, "invalid 'k'"), nodes.members[0])[0]
        trunk = nodes.trunk(count)
    # As in R, these two turn with the tree.
    xaxt, yaxt = (graphics.get("xaxt", "n"), graphics.get("yaxt", "s"))[:: -1 if horiz else 1]
    return _draw(
        ax,
        dendrogram_layout(nodes, as_flag(center, "center")),
        trunk,
        draw.Par({**graphics, "xaxt": xaxt, "yaxt": yaxt}, frame_plot=False),
        nodePar,
        edgePar,
        root="left" if horiz else "top",
        leaflab=match_arg(leaflab, ("perpendicular", "textlike", "none")),
        triangle=match_arg(type, ("rectangle", "triangle")) == "triangle",
        edge_root=self.leaf if edge_root is None else as_flag(edge_root, "edge_root"),
    )


def _draw(
    ax: Axes | None,
    layout: Layout,
    trunk: np.ndarray | None,
    par: draw.Par,
    nodePar: Settings | None = None,
    edgePar: Settings | None = None,
    **options: Any,
) -> Axes:
    """If `trunk` marks the forks above a cut, each branch below it takes its cluster's colour."""
    if trunk is None:
        style = draw.tree_style(layout.nodes, par, nodePar, edgePar)
        return draw.tree(ax, layout, style, par, **options)
    cluster = node_clusters(layout.nodes, trunk)
    count = cluster.max() + 1
    rgba = draw.cluster_colours(count) if par.col is None else par.colours(count)
    par.col = None
    style = draw.tree_style(layout.nodes, par, nodePar, edgePar)
    style.edge_col[~trunk] = rgba[cluster[~trunk]]
    ax = draw.tree(ax, layout, style, par, **options)
    draw.cluster_key(ax, range(1, count + 1), rgba, par)
    return ax
