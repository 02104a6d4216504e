"""dendextend's `tanglegram`."""

from typing import TYPE_CHECKING, Any, Unpack

import numpy as np

from .._inputs.aliases import Numbers, Tree, Vector
from .._inputs.matrices import as_numeric_vector
from .._rbase.arguments import as_flag, match_arg
from .._rbase.conditions import warn
from ..hierarchy.comparison.dendlist import Dendlist, Trees, chosen_pair, two_trees
from ..hierarchy.comparison.entanglement import matched_leaves
from ..hierarchy.comparison.leaf_pairs import Leaves, inverse, shared_nodes, tree_nodes
from ..hierarchy.dendrogram import Dendrogram, nodes_of
from ..hierarchy.dendrogram.node_attributes import with_settings
from ..hierarchy.dendrogram.reorder import turned_towards
from ..hierarchy.nodes import Nodes
from . import draw
from .graphics import Colours, Graphics, Title
from .palettes import hex_codes
from .tree_colours import (
    color_branches,
    color_labels,
    rainbow,
    with_branch_colours,
    with_label_settings,
)
from .tree_layout import dendrogram_layout

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# In inches: the figure's width, the room for a leaf, and the figure's greatest height.
_WIDTH, _LEAF_ROOM, _TALLEST = 10.0, 0.16, 14.0
_THINNEST = 0.2  # points
_DOTTED = 3.0
_HANG = 0.1
_SHADES = 1000


def tanglegram(
    dend1: Trees,
    dend2: Tree | Numbers | None = None,
    sort: bool = False,
    color_lines: Colours | None = None,
    *,
    edge_lwd: float | None = None,
    columns_width: Vector = (5, 3, 5),
    which: Numbers = (1, 2),
    intersecting: bool = True,
    match_order_by_labels: bool = True,
    type: str = "rectangle",
    lab_cex: float | None = None,
    remove_nodePar: bool = False,
    main_left: Title = None,
    main_right: Title = None,
    cex_main_left: float | None = None,
    cex_main_right: float | None = None,
    k_labels: int | None = None,
    k_branches: int | None = None,
    rank_branches: bool = False,
    hang: bool = False,
    highlight_distinct_edges: bool = True,
    common_subtrees_color_lines: bool = True,
    common_subtrees_color_lines_default_single_leaf_color: str = "grey",
    common_subtrees_color_branches: bool = False,
    highlight_branches_col: bool = False,
    highlight_branches_lwd: bool = True,
    faster: bool = False,
    margin_top: float | None = None,
    margin_bottom: float | None = None,
    margin_inner: float | None = None,
    margin_outer: float | None = None,
    dLeaf: float | None = None,
    **graphics: Unpack[Graphics],
) -> Dendlist:
    """Draw two trees face to face, first leaves at the bottom, and join the leaves that match.

    Parameters
    ----------
    dend1, dend2, which
        As for `entanglement`. The names in a `dendlist` head the trees.
    sort
        Whether to turn both trees towards the order of their labels. `untangle` does better.
    color_lines
        The colours of the joining lines, in the order of the first tree's leaves. `lwd` is their
        width, and `edge_lwd` that of the trees.
    columns_width
        The shares of the left tree, the lines and the right tree.
    intersecting, match_order_by_labels
        Whether leaves that only one tree has are dropped; whether leaves match by label or by row.
    k_labels, k_branches
        So many groups for `color_labels` and `color_branches`.
    rank_branches, hang
        Whether each fork stands one step above its branches; whether leaves hang from their forks.
    highlight_distinct_edges
        Whether the edge above a set of leaves that the other tree lacks is dotted.
    common_subtrees_color_lines, common_subtrees_color_branches
        Whether each branch that is the same in both trees colours its lines, and its edges.
    highlight_branches_col, highlight_branches_lwd
        Whether higher edges are darker, and wider, unless they have colours or widths already.
    faster
        Turns off the highlights that are on by default.
    margin_top, margin_bottom, margin_inner, margin_outer, dLeaf
        Accepted as in R. The labels and titles always get the room that they need.

    Returns
    -------
    The two trees as drawn, with the `figure`.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> d = rs.dist(rs.data("USArrests"))
    >>> trees = rs.dendlist(single=rs.hclust(d, "single"), average=rs.hclust(d, "average"))
    >>> figure = rs.tanglegram(rs.untangle(trees, "step2side")).figure
    """
    trees = [tree_nodes(tree) for tree in two_trees(dend1, dend2, which)]
    names: list[Any] = [None, None]
    if isinstance(dend1, Dendlist) and dend1.names:
        names = [dend1.names[i] for i in chosen_pair(dend1, which if dend2 is None else dend2)]
    by_labels = as_flag(match_order_by_labels, "match_order_by_labels")
    if as_flag(intersecting, "intersecting") and by_labels:
        trees = _intersection(*trees)
    if as_flag(sort, "sort"):
        trees = [turned_towards(tree, Leaves.of(tree).sorted_places()) for tree in trees]
    partner = matched_leaves(trees[0], trees[1], "labels" if by_labels else "order")
    shared = [
        shared_nodes(trees[0], trees[1], partner),
        shared_nodes(trees[1], trees[0], inverse(partner)),
    ]
    groups, is_common = _common_branches(trees[0], shared[0])
    in_full = not as_flag(faster, "faster")

    # Only the common branches are numbered for their edges, but single leaves too for the lines.
    common = np.where(is_common, np.searchsorted(np.unique(groups[is_common]), groups), -1)
    palette = rainbow(common.max() + 1 + (not is_common.all()))
    colours_edges = as_flag(common_subtrees_color_branches, "common_subtrees_color_branches")
    if color_lines is None:
        color_lines = "darkgrey"
        if as_flag(common_subtrees_color_lines, "common_subtrees_color_lines") and in_full:
            alone = common_subtrees_color_lines_default_single_leaf_color
            if colours_edges:
                color_lines = np.array([*palette, "1"])[common]
            else:
                color_lines = np.where(is_common, np.array(rainbow(groups[-1] + 1))[groups], alone)

    for side, tree in enumerate(trees):
        if as_flag(remove_nodePar, "remove_nodePar"):
            tree = tree._replace(extras={k: v for k, v in tree.extras.items() if k != "nodePar"})
        if edge_lwd is not None:
            width = {"lwd": draw.as_scale(edge_lwd, "edge_lwd")}
            tree = with_settings(tree, "edgePar", [width], np.zeros_like(tree.members))
        if lab_cex is not None:
            size = {"lab.cex": draw.as_scale(lab_cex, "lab_cex")}
            tree = with_label_settings(tree, [size], np.zeros_like(partner))
        if k_labels is not None:
            tree = nodes_of(color_labels(Dendrogram(tree), k_labels), "tanglegram")
        if k_branches is not None:
            tree = nodes_of(color_branches(Dendrogram(tree), k_branches), "tanglegram")
        if as_flag(rank_branches, "rank_branches"):
            tree = _ranked(tree)
        if as_flag(hang, "hang"):
            tree = tree.hung(_HANG)
        if as_flag(highlight_distinct_edges, "highlight_distinct_edges") and in_full:
            tree = with_settings(tree, "edgePar", [{"lty": _DOTTED}], -shared[side].astype(int))
        if colours_edges:
            tree = with_branch_colours(tree, common[inverse(partner)] if side else common, palette)
        if as_flag(highlight_branches_col, "highlight_branches_col"):
            shades = draw.colour_scale("viridis")(np.linspace(0.9, 0, _SHADES))
            tree = _by_height(tree, "col", hex_codes(shades))
        if as_flag(highlight_branches_lwd, "highlight_branches_lwd") and in_full:
            tree = _by_height(tree, "lwd", np.linspace(1, 10, _SHADES).tolist())
        trees[side] = tree

    headings = [
        {"main": name if title is None else title, "cex_main": cex or graphics.get("cex_main")}
        for name, title, cex in zip(
            names, (main_left, main_right), (cex_main_left, cex_main_right), strict=True
        )
    ]
    result = Dendlist(map(Dendrogram, trees), ["dend1", "dend2"])
    result.figure = _draw(
        trees,
        partner,
        draw.colours(color_lines, len(partner)),
        columns_width,
        match_arg(type, ("rectangle", "triangle")) == "triangle",
        headings,
        graphics,
    )
    return result


def _draw(
    trees: list[Nodes],
    partner: np.ndarray,
    line_colours: np.ndarray,
    columns_width: Vector,
    triangle: bool,
    headings: list[dict[str, Any]],
    graphics: Graphics,
) -> "Figure":
    widths = as_numeric_vector(columns_width, "invalid 'columns_width'")
    if len(widths) != 3 or not (np.isfinite(widths) & (widths > 0)).all():
        raise ValueError(f"invalid 'columns_width': expected three positive numbers, got {widths}")
    whole = draw.Par(graphics, lwd=3.5)
    pars = [
        draw.Par({**graphics, **heading, "sub": None, "lwd": None, "yaxt": "n"}, frame_plot=False)
        for heading in headings
    ]
    styles = [draw.tree_style(tree, par) for tree, par in zip(trees, pars, strict=True)]
    layouts = [dendrogram_layout(tree, center=False) for tree in trees]

    height = float(np.clip(_LEAF_ROOM * len(partner), draw.SIDE, _TALLEST))
    figure = draw.new_figure(_WIDTH, height, pad=0.02)
    left, middle, right = figure.subplots(1, 3, width_ratios=widths.tolist(), sharey=True)
    middle.set(xlim=(0, 1), yticks=[])
    middle.set_axis_off()
    engine: Any = figure.get_layout_engine()
    engine.set(wspace=0)
    engine.execute(figure)  # so that the labels reserve their share of the final width
    draw.tree(left, layouts[0], styles[0], pars[0], root="left", triangle=triangle)
    draw.tree(right, layouts[1], styles[1], pars[1], root="right", triangle=triangle)
    starts, ends = (layout.x[layout.nodes.is_leaf] for layout in layouts)
    paths = np.stack(np.broadcast_arrays([0, 1], np.c_[starts, ends[partner]]), axis=-1)
    # Lines as wide as the leaves' spacing would hide each other.
    widest = max(height * draw.POINTS_PER_INCH / len(partner) / 2, _THINNEST)
    draw.lines(middle, paths, line_colours, linewidth=min(draw.line_width(whole.lwd), widest))
    whole.add_headings(middle)
    return figure


def _intersection(first: Nodes, second: Nodes) -> list[Nodes]:
    labels = Leaves.of(first).labels, Leaves.of(second).labels
    both = set(labels[0]) & set(labels[1])
    kept = [np.array([label in both for label in each]) for each in labels]
    if kept[0].all() and kept[1].all():
        return [first, second]
    if len(both) < 2:
        raise ValueError(f"the two trees have {len(both)} labels in common, and two are needed")
    warn(
        "The labels in both tree had different values - trees were pruned. "
        f"They have {len(both)} in common"
    )
    return [first.pruned(kept[0]), second.pruned(kept[1])]


def _common_branches(nodes: Nodes, shared: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Number each leaf's largest branch that both trees have, and say if it holds other leaves."""
    groups = nodes.groups_below(nodes.highest(~shared) > 0)[nodes.is_leaf]
    return groups, np.bincount(groups)[groups] > 1


def _by_height(nodes: Nodes, name: str, scale: list[Any]) -> Nodes:
    if any(own and name in own for own in nodes.extras.get("edgePar", ())):
        return nodes
    heights = dendrogram_layout(nodes, center=False).y
    shares = (heights - heights.min()) / (np.ptp(heights) or 1)
    chosen = np.rint(1 + shares * (len(scale) - 1)).astype(int) - 1
    return with_settings(nodes, "edgePar", [{name: value} for value in scale], chosen)


def _ranked(nodes: Nodes) -> Nodes:
    heights = [0] * len(nodes.members)
    for fork, left, right in np.column_stack(nodes.forks())[::-1].tolist():
        heights[fork] = 1 + max(heights[left], heights[right])
    return nodes._replace(height=np.array(heights, float))
