"""Draws a matrix in false colour, with trees and labels along its sides."""

from typing import Any, NamedTuple

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import BoundaryNorm, Colormap, ListedColormap
from matplotlib.figure import Figure

from .._rbase.printing.number_format import label_text
from ..hierarchy.dendrogram import Dendrogram, nodes_of
from .canvas import LINE_WIDTH, LITERAL, POINTS_PER_INCH, SIDE, annotate, as_scale, new_figure
from .labels import Labels
from .palette import HEAT, colours
from .tree_layout import dendrogram_layout
from .trees import Branches

# In inches. Labels take what they need, up to a limit.
_TREE, _STRIP, _CELLS, _MOST_LABEL_ROOM = 1.2, 0.22, 4.8, 2.0


class Side(NamedTuple):
    """What stands along the rows, from the bottom up, or along the columns, from the left."""

    tree: Dendrogram | None
    labels: np.ndarray | None
    colours: Any
    cex: float
    room: float | None  # for the labels, in inches
    title: Any


def draw_heatmap(
    cells: np.ndarray, rows: Side, columns: Side, main: Any, col: Any, breaks: np.ndarray | None
) -> Figure:
    """The figure's first axes hold the cells; row i and column j, from 1, are centred at (j, i)."""
    shades = _colour_map(HEAT if col is None else col)
    if breaks is not None and (len(breaks) != shades.N + 1 or not (np.diff(breaks) > 0).all()):
        raise ValueError(
            f"must have one more break than colour: expected {shades.N + 1} increasing 'breaks'"
        )
    rows, columns = _checked(rows, "cexRow"), _checked(columns, "cexCol")
    figure = new_figure(SIDE + 0.5, SIDE + 0.5, pad=0.015)
    widths, heights = _sizes(rows), _sizes(columns)
    grid = figure.add_gridspec(4, 4, width_ratios=widths, height_ratios=heights, wspace=0, hspace=0)
    image = _bare(figure.add_subplot(grid[2, 2]))
    if breaks is None:
        _show(image, cells, cmap=shades)
    else:
        inside = np.where((cells >= breaks[0]) & (cells <= breaks[-1]), cells, np.nan)
        # R's intervals include their upper ends.
        norm = BoundaryNorm(np.nextafter(breaks, np.inf), shades.N, clip=True)
        _show(image, inside, cmap=shades, norm=norm)
    widths[3] = _draw_side(rows, image, [grid[2, j] for j in (0, 1, 3)], horiz=True)
    heights[3] = _draw_side(columns, image, [grid[i, 2] for i in (0, 1, 3)], horiz=False)
    grid.set_width_ratios(widths)
    grid.set_height_ratios(heights)
    if main is not None:
        figure.suptitle(label_text(main), fontweight="bold", **LITERAL)
    return figure


def _colour_map(col: Any) -> Colormap:
    if isinstance(col, Colormap) or (isinstance(col, str) and col in colormaps):
        return colormaps.get_cmap(col)
    return ListedColormap(colours(col))


def _checked(side: Side, cex_name: str) -> Side:
    strip = None if side.colours is None else colours(side.colours)
    return side._replace(colours=strip, cex=as_scale(side.cex, cex_name))


def _sizes(side: Side) -> list[float]:
    """The tree, the strip of colours, the cells and the labels. A grid allows no size of 0."""
    tree, strip = _TREE * (side.tree is not None), _STRIP * (side.colours is not None)
    return [max(size, 1e-3) for size in (tree, strip, _CELLS, 0)]


def _bare(ax: Axes) -> Axes:
    ax.set(xticks=[], yticks=[], frame_on=False)
    return ax


def _show(ax: Axes, cells: np.ndarray, **style: Any) -> None:
    extent = (0.5, cells.shape[1] + 0.5, 0.5, cells.shape[0] + 0.5)
    ax.imshow(cells, origin="lower", extent=extent, aspect="auto", interpolation="nearest", **style)


def _draw_side(side: Side, image: Axes, slots: list[Any], horiz: bool) -> float:
    """Return the inches that the labels need."""

    def beside(slot: Any) -> Axes:
        return _bare(image.figure.add_subplot(slot, **{"sharey" if horiz else "sharex": image}))

    if side.tree is not None:
        layout, ax = (
            dendrogram_layout(nodes_of(side.tree, "heatmap"), center=False),
            beside(slots[0]),
        )
        lines = Branches(layout.edges(False), horiz, colors="black", linewidths=LINE_WIDTH)
        ax.add_collection(lines, autolim=False)
        low = layout.y.min()
        high = low + 1.02 * (np.ptp(layout.y) or 1)
        ax.set(**{"xlim": (high, low)} if horiz else {"ylim": (low, high)})
    if side.colours is not None:
        _show(beside(slots[1]), side.colours[:, None] if horiz else side.colours[None])
    ax = beside(slots[2])
    ax.yaxis.set_label_position("right")
    annotate(ax, **{"ylab" if horiz else "xlab": side.title})
    if side.labels is None:
        return 1e-3
    along = np.arange(1.0, len(side.labels) + 1)
    labels = Labels(ax, side.labels, along, np.full(len(along), float(not horiz)), horiz, side.cex)
    return side.room or min(labels.reaches()[1].max() / POINTS_PER_INCH, _MOST_LABEL_ROOM)
