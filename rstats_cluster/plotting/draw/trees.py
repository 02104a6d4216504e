"""Draws trees, and boxes around their clusters."""

import itertools
from typing import Any

import numpy as np
from matplotlib import pyplot
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator

from ..graphics import Edge
from ..tree_layout import Layout
from .canvas import MARGIN, SIDE, axes_for, line_width, padded, size_in_points
from .labels import EdgeLabels
from .palette import colours, paper
from .par import Par
from .points import dots
from .text import write
from .tree_style import TreeStyle

# A new figure grows with the leaves, up to a limit. In inches.
_LEAF_ROOM, _LONGEST_SIDE = 0.16, 14.0
_MOST_LABEL_SHARE = 0.45
_ROOT_EDGE = 1 / 16
_POINT_RADIUS, _TICK_ROOM = 3.0, 25.0
_OPPOSITE: dict[Edge, Edge] = {"top": "bottom", "bottom": "top", "left": "right", "right": "left"}


class Branches(LineCollection):
    """The lines of a tree, by which `tree_boxes` finds the last one drawn."""

    _drawn = itertools.count()

    def __init__(self, edges: np.ndarray, horiz: bool, **style: Any) -> None:
        lines = list(edges[..., ::-1] if horiz else edges)
        super().__init__(lines, capstyle="round", joinstyle="round", **style)
        self.horiz, self.serial = horiz, next(self._drawn)


def branches(
    ax: Axes, layout: Layout, style: TreeStyle, root: Edge, edges: np.ndarray | None = None
) -> None:
    """Draw a tree's lines and points, with its `root` at that edge of the axes, which they fill.

    The limits of the leaves' positions stay as they are.
    """
    horiz, edges = root in ("left", "right"), layout.edges(False) if edges is None else edges
    widths, kinds = line_width(style.edge_lwd), style.edge_lty.tolist()
    if kinds.count(kinds[0]) == len(kinds) and not np.ptp(widths):  # much faster
        widths, kinds = widths[0], kinds[:1]
    drawn = Branches(edges, horiz, colors=style.edge_col, linewidths=widths, linestyles=kinds)
    ax.add_collection(drawn, autolim=False)
    if (rows := np.flatnonzero(style.marked)).size:
        places = np.c_[layout.x, layout.y][rows, :: -1 if horiz else 1]
        looks = (style.point_col[rows], style.point_cex[rows], style.point_bg[rows])
        dots(ax, places, style.point_pch[rows].tolist(), *looks)
    low = layout.y.min()
    _set_heights(ax, root, low, low + 1.02 * (np.ptp(layout.y) or 1))


def _set_heights(ax: Axes, root: Edge, low: float, high: float) -> None:
    set_limits = ax.set_xlim if root in ("left", "right") else ax.set_ylim
    set_limits((low, high) if root in ("top", "right") else (high, low))


def tree(
    ax: Axes | None,
    layout: Layout,
    style: TreeStyle,
    par: Par,
    *,
    root: Edge = "top",
    leaflab: str = "perpendicular",
    triangle: bool = False,
    edge_root: bool = False,
) -> Axes:
    """Draw a finished plot of a tree: its branches, its labels and the scale of its heights."""
    leaves, horiz = layout.nodes.is_leaf, root in ("left", "right")
    edges = layout.edges(triangle)
    if edge_root:
        edges[0, 0, 1] += _ROOT_EDGE * (layout.y[0] or 1)
    side = float(np.clip(_LEAF_ROOM * leaves.sum(), SIDE, _LONGEST_SIDE))
    ax = axes_for(ax, *((SIDE, side) if horiz else (side, SIDE)))
    first, last = padded(*layout.span)
    (ax.set_ylim if horiz else ax.set_xlim)(min(first, 0.5), max(last, layout.span[1] // 1 + 0.5))
    branches(ax, layout, style, root, edges)
    _edge_texts(ax, layout, style, edges[..., ::-1] if horiz else edges)

    lowest, highest = edges[..., 1].min(), edges[..., 1].max()
    if lowest == highest:
        lowest, highest = lowest - (abs(lowest) or 1) / 2, highest + (abs(highest) or 1) / 2
    bottom, top = padded(lowest, highest)
    if labelled := leaflab != "none":
        tips = layout.y[leaves]
        labels = EdgeLabels(
            *(ax, layout.nodes.label[leaves], layout.x[leaves], tips, _OPPOSITE[root]),
            cex=style.label_cex[leaves],
            col=style.label_col[leaves],
            font=style.label_font[leaves],
            parallel=leaflab == "textlike" and not horiz,
            clear=_POINT_RADIUS * style.point_cex[leaves & style.marked].max(initial=0),
        )
        shown, reaches = labels.reaches()
        shares = np.minimum(reaches / size_in_points(ax)[int(not horiz)], _MOST_LABEL_SHARE)
        bottom = (top - (top - tips[shown]) / (1 - shares - MARGIN / 2)).min(initial=bottom)
    _set_heights(ax, root, bottom, top)
    ax.grid(False)
    # As in R, the scale leaves out the room taken by hanging leaves.
    start = min(0, layout.nodes.height.min()) if highest > 0 else bottom
    scale = par.limits.get("xlim" if horiz else "ylim", (max(bottom, start), top))
    ticks = _set_ticks(ax, horiz, *sorted(scale))
    par.finish(ax)
    spine = ax.spines["bottom" if horiz else "left"]
    if par.shows["x" if horiz else "y"] and not spine.get_visible():
        spine.set_visible(True)
        spine.set_bounds(ticks[0], ticks[-1])
    if labelled:
        labels.arrange()
    return ax


def _edge_texts(ax: Axes, layout: Layout, style: TreeStyle, edges: np.ndarray) -> None:
    """Write each node's `edgetext` in a box, halfway along the edge that leads to it."""
    for row, text in enumerate(layout.nodes.extras.get("edgetext", ())):
        if text is not None:
            box = {
                "boxstyle": "round",
                "fc": paper(),
                "ec": style.edge_col[row],
                "lw": line_width(),
            }
            write(ax, edges[row, -2:].mean(0, keepdims=True), [text], beside=False, bbox=box)


def _set_ticks(ax: Axes, horiz: bool, low: float, high: float) -> np.ndarray:
    # Numbers that stand side by side need room.
    room = size_in_points(ax)[0] * (high - low) / np.ptp(ax.get_xlim()) if horiz else np.inf
    most = int(np.clip(room / _TICK_ROOM, 2, 7))
    ticks = np.asarray(MaxNLocator(most, steps=[1, 2, 5, 10]).tick_values(low, high))
    ticks = ticks[(ticks >= low) & (ticks <= high)]
    (ax.xaxis if horiz else ax.yaxis).set_ticks(ticks)
    return ticks


def tree_boxes(
    ax: Axes | None,
    spans: np.ndarray,
    top: float,
    border: Any,
    *,
    bottom: float | None = None,
    opacity: float = 0,
    **style: Any,
) -> None:
    """Draw a box over each span of positions, from below the labels or `bottom`, up to `top`.

    Without `ax`, they go on the last tree in the current figure.
    """
    borders = colours(border, len(spans))
    ax, horiz = _tree_axes(ax)
    edge, far = sorted(ax.get_xlim() if horiz else ax.get_ylim())
    if bottom is None:
        bottom = edge + (far - edge) / 200  # or the edge of the axes would hide the line
    for (first, last), colour in zip(spans, borders, strict=True):
        corner, size = (first, bottom), (last - first, top - bottom)
        if horiz:
            corner, size = corner[::-1], size[::-1]
        tint = colour * [1, 1, 1, opacity]
        ax.add_artist(Rectangle(corner, *size, facecolor=tint, edgecolor=colour, **style))


def _tree_axes(ax: Axes | None) -> tuple[Axes, bool]:
    current = pyplot.gcf().axes if ax is None and pyplot.get_fignums() else []
    trees = [
        (lines.serial, each, lines.horiz)
        for each in (current if ax is None else [axes_for(ax)])
        for lines in each.collections
        if isinstance(lines, Branches)
    ]
    if not trees:
        raise ValueError(
            "plot.new has not been called yet: plot the tree first, and pass its axes as ax= "
            "if they are not in the current figure"
        )
    return max(trees)[1:]
