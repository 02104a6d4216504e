"""factoextra's `fviz_dend`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np

from ..._inputs.aliases import Tree
from ..._rbase.arguments import as_flag, as_number, match_arg
from ..._rbase.conditions import warn
from ..._rbase.frames import labelled_frame
from ..._rbase.result_base import checked
from ...hierarchy.conversion import as_dendrogram
from ...hierarchy.cutting.cutree import checked_group_counts
from ...hierarchy.dendrogram import Dendrogram, nodes_of
from ...hierarchy.nodes import Nodes
from .. import draw
from ..graphics import Colours, LineTypes, Title
from ..tree_colours import warn_unless_one_each
from ..tree_layout import dendrogram_layout
from .look import Ggpar, Look, class_in_r

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from .look import DataAxes

# How far a box reaches before its first leaf and past its last.
_BOX = (-0.34, 0.33)
_BOX_OPACITY = 0.2
_LINE = 2.4  # R's `lwd` for one of ggplot2's


def fviz_dend(
    x: Tree | Dendrogram,
    k: int | None = None,
    h: float | None = None,
    k_colors: Colours | None = None,
    *,
    show_labels: bool = True,
    color_labels_by_k: bool = True,
    label_cols: Colours | None = None,
    labels_track_height: float | None = None,
    repel: bool = False,
    lwd: float = 0.7,
    type: str = "rectangle",
    rect: bool = False,
    rect_border: Colours = "gray",
    rect_lty: LineTypes | None = None,
    rect_fill: bool = False,
    lower_rect: float | None = None,
    horiz: bool = False,
    cex: float = 0.8,
    sub: Title = None,
    ax: Axes | None = None,
    **ggpar: Unpack[Ggpar],
) -> DataAxes:
    """Draw a tree with its groups in colour. As in R, colours run from the left.

    Parameters
    ----------
    x, k, h
        Any tree, and the count of groups or the height of the cut. A result of `hcut`, `eclust` or
        `hkmeans` brings its own count.
    k_colors
        Colours, or the name of a palette. By default `palette`.
    show_labels, color_labels_by_k, label_cols, cex
        Whether the leaves are named; in their group's colour, or in these from the left; how large.
    type, horiz
        "rectangle", with the root on the left if `horiz`; or "circular".
    rect, rect_border, rect_lty, rect_fill
        Whether to box the groups; the boxes' colours, a palette or "cluster"; their kind of line;
        and whether to tint them.
    lower_rect, labels_track_height
        The boxes' bottom, or that much and 0.5 below zero. By default they enclose the labels.
    repel
        Accepted as in R. Labels never overlap.
    ggpar
        `palette`, `ggtheme`, titles and limits, as for `fviz_cluster`.

    Returns
    -------
    The axes. R's plot has no `data`; ours has each leaf's "x", "label" and "group" from the left.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> ax = rs.fviz_dend(rs.hclust(rs.dist([0, 1, 5, 7])), k=2, rect=True)
    >>> ax.data["group"].tolist()
    [1, 1, 2, 2]
    """
    nodes, k = _nodes_and_count(checked(x), k, h)
    type = match_arg(type, ("rectangle", "circular", "phylogenic"))
    if type == "phylogenic":
        raise ValueError('type "phylogenic" is not available; choose "rectangle" or "circular"')
    circular, horiz = type == "circular", as_flag(horiz, "horiz")
    titles = {} if circular else {"main": "Cluster Dendrogram", "ylab": "Height"}
    look = Look(ggpar, subtitle=sub, **titles, cex=cex, frame_plot=False, xaxt="n")
    look.par.lwd = _LINE * draw.as_scale(lwd, "lwd")
    layout, leaves = dendrogram_layout(nodes, center=False), nodes.is_leaf
    group, style = _groups(nodes, k or 1), draw.tree_style(nodes, look.par)
    if k is not None:
        rgba = _group_colours(look.palette if k_colors is None else k_colors, k)
        style.edge_col[group >= 0] = rgba[group[group >= 0]]
        if as_flag(color_labels_by_k, "color_labels_by_k"):
            style.label_col[leaves] = style.edge_col[leaves]
    if label_cols is not None:
        style.label_col[leaves] = draw.colours(label_cols, leaves.sum())
    labelled, filled = as_flag(show_labels, "show_labels"), as_flag(rect_fill, "rect_fill")
    names = nodes.leaf_labels()
    columns = {"x": layout.x[leaves], "label": np.asarray(names), "group": group[leaves] + 1}
    data = labelled_frame(columns, names)
    if circular:
        return look.headed(draw.circular_tree(ax, layout, style, look.par, labelled), data)

    boxes: dict[str, Any] = {}
    if as_flag(rect, "rect") and k is not None:
        if k < 2:
            raise ValueError(f"k must be between 2 and {leaves.sum() - 1} for rect=True")
        lty = (0 if filled else 2) if rect_lty is None else rect_lty
        boxes = {
            "spans": _spans(layout.x[leaves], group[leaves]),
            "top": _box_top(nodes, k),
            "border": _border(rect_border, k),
            "bottom": _box_bottom(lower_rect, labels_track_height),
            "opacity": _BOX_OPACITY * filled,
            "linestyle": draw.dashes(lty)[0],
            "zorder": 0.9,
        }
    if horiz:
        _turn(look.par)
    leaflab = "perpendicular" if labelled else "none"
    ax = draw.tree(ax, layout, style, look.par, root="left" if horiz else "top", leaflab=leaflab)
    look.theme._replace(spines=()).apply(ax)
    if boxes:
        draw.tree_boxes(ax, **boxes)
    return look.headed(ax, data)


def _nodes_and_count(x: Any, k: Any, h: Any) -> tuple[Nodes, int | None]:
    kind = class_in_r(x)
    if "hkmeans" in kind or "hcut" in kind:
        x, k = (x["hclust"], len(x["size"])) if "hkmeans" in kind else (x, x["nbclust"])
    if isinstance(x, Mapping) and not isinstance(x, Dendrogram) and "merge" not in x:
        raise TypeError(f"Can't handle an object of class {kind[0]}: it holds no tree")
    nodes = nodes_of(as_dendrogram(x), "fviz_dend")
    if k is not None and h is not None:
        raise ValueError("specify exactly one of 'k' and 'h': hcut and hkmeans bring their own k")
    if h is not None:
        return nodes, _count_at(nodes, as_number(h, "invalid 'h'"))
    if k is not None:
        k = int(checked_group_counts(as_number(k, "invalid 'k'"), nodes.members[0])[0])
    return nodes, k


def _levels(nodes: Nodes) -> dict[int, float]:
    """The height at which R cuts for each count of groups that some cut gives."""
    heights = np.sort(nodes.height[~nodes.is_leaf])
    distinct, firsts = np.unique(heights, return_index=True)
    gaps = np.diff(distinct)
    levels = distinct - (gaps.min() if len(gaps) else distinct.max(initial=0)) / 2
    return dict(zip((len(heights) + 1 - firsts).tolist(), levels.tolist(), strict=True))


def _count_at(nodes: Nodes, h: float) -> int:
    if np.isnan(h):
        raise ValueError("invalid 'h': expected a height, got NA")
    count = 1 + int(np.count_nonzero(nodes.height[~nodes.is_leaf] > h))
    in_r = min((k for k, level in _levels(nodes).items() if level < h), default=count)
    if in_r != count:
        warn(f"R differs: it draws {in_r} groups, though a cut at this height leaves {count}")
    return count


def _groups(nodes: Nodes, k: int) -> np.ndarray:
    """Number each node's group from 0 on the left. The nodes above the cut are −1."""
    if k > 1 and (nodes.height > nodes.height[nodes.parents()])[~nodes.is_leaf].any():
        warn("R differs: the tree has inversions, so R does not cut it into k groups")
    return nodes.groups_below(nodes.trunk(k))


def _group_colours(given: Any, k: int) -> np.ndarray:
    if (named := draw.named_palette(given, k, spread=True)) is not None:
        return named
    warn_unless_one_each(len(draw.colours(given)), k)
    return draw.colours(given, k)


def _border(given: Any, k: int) -> np.ndarray:
    if isinstance(given, str) and given not in ("gray", "grey"):
        named = draw.named_palette(None if given == "cluster" else given, k, spread=True)
        given = given if named is None else named
    return draw.colours(given, k)


def _spans(places: np.ndarray, group: np.ndarray) -> np.ndarray:
    firsts = np.flatnonzero(np.diff(group, prepend=-1))
    return np.c_[places[firsts], places[np.r_[firsts[1:], len(places)] - 1]] + _BOX


def _box_top(nodes: Nodes, k: int) -> float:
    """Where ties give k no level, the boxes reach the tied height."""
    if k not in (levels := _levels(nodes)):
        return float(np.sort(nodes.height[~nodes.is_leaf])[1 - k])
    return (levels[k] + levels.get(k + 1, levels[k])) / 2


def _box_bottom(lower: Any, track: Any) -> float | None:
    if lower is not None:
        return as_number(lower, "invalid 'lower_rect'")
    return None if track is None else -0.5 - as_number(track, "invalid 'labels_track_height'")


def _turn(par: draw.Par) -> None:
    """As under R's `coord_flip`, the titles and limits follow their axes."""
    other = {"xlab": "ylab", "ylab": "xlab", "xlim": "ylim", "ylim": "xlim", "x": "y", "y": "x"}

    def turned(settings: dict[str, Any]) -> dict[str, Any]:
        return {other.get(name, name): value for name, value in settings.items()}

    par.given, par.limits, par.shows = map(turned, (par.given, par.limits, par.shows))
