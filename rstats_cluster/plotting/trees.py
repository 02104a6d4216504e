"""Draws trees, and boxes around their clusters."""

import itertools
from typing import Any

import numpy as np
from matplotlib import pyplot
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator

from .._inputs.matrices import as_numeric_vector
from .._rbase.arguments import as_flag
from .canvas import LINE_WIDTH, MARGIN, SIDE, as_scale, axes_for, padded, size_in_points
from .labels import Labels
from .palette import PALETTE, colours
from .tree_layout import Layout

# A new figure grows with the leaves, up to a limit. In inches.
_LEAF_ROOM, _LONGEST_SIDE = 0.16, 14.0
_MOST_LABEL_SHARE = 0.45
_ROOT_EDGE = 1 / 16


class Branches(LineCollection):
    """The lines of a tree, by which `draw_boxes` finds the last one drawn."""

    _drawn = itertools.count()

    def __init__(self, edges: np.ndarray, horiz: bool, **style: Any) -> None:
        lines = list(edges[..., ::-1] if horiz else edges)
        super().__init__(lines, capstyle="round", joinstyle="round", **style)
        self.horiz, self.serial = horiz, next(self._drawn)


def draw_tree(
    layout: Layout,
    ax: Axes | None,
    *,
    labelled: bool = True,
    horiz: bool = False,
    triangle: bool = False,
    edge_root: bool = False,
    axes: bool = True,
    frame_plot: bool = False,
    xlim: Any = None,
    ylim: Any = None,
    trunk: np.ndarray | None = None,
    col: Any = None,
    lwd: float = 1,
    cex: float = 1,
) -> Axes:
    """If `trunk` marks the forks above a cut, each branch below it gets its own colour."""
    leaves = layout.nodes.is_leaf
    width, cex = LINE_WIDTH * as_scale(lwd, "lwd"), as_scale(cex, "cex")
    horiz, axes = as_flag(horiz, "horiz"), as_flag(axes, "axes")
    frame = as_flag(frame_plot, "frame_plot")
    given = {"xlim": xlim, "ylim": ylim}
    limits = {name: _limits(ends, name) for name, ends in given.items() if ends is not None}
    rgba = _node_colours(layout, trunk, col)
    edges = layout.edges(triangle)
    if as_flag(edge_root, "edge_root"):
        edges[0, 0, 1] += _ROOT_EDGE * (layout.y[0] or 1)
    side = float(np.clip(_LEAF_ROOM * leaves.sum(), SIDE, _LONGEST_SIDE))
    ax = axes_for(ax, *((SIDE, side) if horiz else (side, SIDE)))
    ax.add_collection(Branches(edges, horiz, colors=rgba, linewidths=width), autolim=False)

    set_span, set_heights = (ax.set_ylim, ax.set_xlim) if horiz else (ax.set_xlim, ax.set_ylim)
    first, last = padded(*layout.span)
    set_span(min(first, 0.5), max(last, layout.span[1] // 1 + 0.5))
    lowest, highest = edges[..., 1].min(), edges[..., 1].max()
    if lowest == highest:
        lowest, highest = lowest - (abs(lowest) or 1) / 2, highest + (abs(highest) or 1) / 2
    bottom, top = padded(lowest, highest)
    if labelled:
        tips = layout.y[leaves]
        labels = Labels(ax, layout.nodes.label[leaves], layout.x[leaves], tips, horiz, cex)
        shown, reaches = labels.reaches()
        shares = np.minimum(reaches / size_in_points(ax)[int(not horiz)], _MOST_LABEL_SHARE)
        bottom = (top - (top - tips[shown]) / (1 - shares - MARGIN / 2)).min(initial=bottom)
    set_heights(*((top, bottom) if horiz else (bottom, top)))
    ax.set(**limits)
    if labelled:
        labels.arrange()
    # As in R, the scale leaves out the room taken by hanging leaves.
    start = min(0, layout.nodes.height.min()) if highest > 0 else bottom
    scale = limits.get("xlim" if horiz else "ylim", (max(bottom, start), top))
    _draw_scale(ax, horiz, axes, frame, *sorted(scale))
    return ax


def _limits(given: Any, name: str) -> tuple[float, float]:
    ends = as_numeric_vector(given, f"invalid '{name}' value")
    if len(ends) != 2 or not np.isfinite(ends).all() or ends[0] == ends[1]:
        raise ValueError(f"invalid '{name}' value: expected two different numbers, got {given!r}")
    return padded(*ends)


def _node_colours(layout: Layout, trunk: np.ndarray | None, col: Any) -> np.ndarray:
    if trunk is None:
        return colours(1 if col is None else col, 1)
    starts = ~trunk & trunk[layout.nodes.parents()]
    starts[0] = not trunk[0]
    groups = colours(PALETTE[1:] if col is None else col, int(starts.sum()))
    return np.where(trunk[:, None], colours(1), groups[np.cumsum(starts) - 1])


def _draw_scale(ax: Axes, horiz: bool, axes: bool, frame: bool, low: float, high: float) -> None:
    """R's axis of heights runs only from its first tick to its last."""
    heights, positions = (ax.xaxis, ax.yaxis) if horiz else (ax.yaxis, ax.xaxis)
    ticks = np.asarray(MaxNLocator(7, steps=[1, 2, 5, 10]).tick_values(low, high))
    ticks = ticks[(ticks >= low) & (ticks <= high)]
    limits = ax.axis()
    positions.set_ticks([])
    heights.set_ticks(ticks if axes else [])
    ax.axis(limits)
    ax.grid(False)
    ax.spines[:].set_visible(frame)
    if axes and not frame:
        spine = ax.spines["bottom" if horiz else "left"]
        spine.set_visible(True)
        spine.set_bounds(ticks[0], ticks[-1])


def draw_boxes(spans: np.ndarray, top: float, border: Any, ax: Axes | None) -> None:
    """Draw a box over each span of positions, from below the labels up to the height `top`."""
    borders = colours(border, len(spans))
    ax, horiz = _tree_axes(ax)
    bottom, far = sorted(ax.get_xlim() if horiz else ax.get_ylim())
    bottom += (far - bottom) / 500  # or the edge of the axes would hide the line
    for (first, last), colour in zip(spans, borders, strict=True):
        corner, size = (first, bottom), (last - first, top - bottom)
        if horiz:
            corner, size = corner[::-1], size[::-1]
        ax.add_artist(Rectangle(corner, *size, fill=False, edgecolor=colour, linewidth=1))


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
