"""Draws a matrix in false colour, with trees, strips and labels along its sides, and its key."""

import itertools
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import BoundaryNorm, Colormap, Normalize
from matplotlib.transforms import Bbox

from ...hierarchy.nodes import Nodes
from ..tree_layout import dendrogram_layout
from .canvas import POINTS_PER_INCH, SIDE, axes_for, new_figure
from .keys import colour_key
from .labels import EdgeLabels
from .par import Par
from .tree_style import tree_style
from .trees import branches

# In inches, at the default size. A grid allows no size of 0.
_TREE, _STRIP, _CELLS, _KEY, _NOTHING = 1.2, 0.22, 4.8, 0.4, 1e-3
# As shares of a side.
_GAP, _MOST_LABEL_SHARE = 0.012, 0.3


class Side(NamedTuple):
    """What stands along the rows or the columns, in the order of the cells."""

    tree: Nodes | None = None
    labels: Sequence[Any] | np.ndarray | None = None
    strips: Mapping[Any, np.ndarray] = {}  # RGBA rows, by the name to show or ""
    gaps: Sequence[int] = ()  # each follows so many cells
    cex: float = 1
    room: float | None = None  # for the labels, in inches
    parallel: bool = False  # whether the labels lie along the side

    def places(self, count: int) -> np.ndarray:
        """The middle of each row or column: 1…n, if there are no gaps."""
        before = np.searchsorted(np.unique(self.gaps), np.arange(count), side="right")
        return np.arange(1, count + 1) + _GAP * count * before


class HeatGrid(NamedTuple):
    cells: Axes
    key: Axes  # the column on the right, whose top holds the colour key


def heat_grid(
    ax: Axes | None,
    cells: np.ndarray,
    rows: Side,
    columns: Side,
    par: Par,
    shades: Colormap,
    *,
    breaks: np.ndarray | None = None,
    key_title: str = "",
    from_top: bool = False,
) -> HeatGrid:
    """Draw a finished plot, in a new figure or in the place of `ax`.

    The first row is at the bottom, unless `from_top`. Intervals between `breaks` include their
    upper ends, as in R, and values beyond them take the colours at the ends.
    """
    if breaks is not None and (len(breaks) != shades.N + 1 or not (np.diff(breaks) > 0).all()):
        raise ValueError(
            f"must have one more break than colour: expected {shades.N + 1} increasing 'breaks'"
        )
    finite = cells[np.isfinite(cells)]
    norm = Normalize(*((finite.min(), finite.max()) if finite.size else (0, 1)))
    if breaks is not None:
        norm = BoundaryNorm(np.nextafter(breaks, np.inf), shades.N, clip=True)
    keyed = par.legend is not None and finite.size > 0
    widths, heights = [*_sizes(rows), _KEY if keyed else _NOTHING], _sizes(columns)
    shape: dict[str, Any] = {"nrows": 4, "ncols": 5, "wspace": 0, "hspace": 0}
    shape |= {"width_ratios": widths, "height_ratios": heights}
    if ax is None:
        figure: Any = new_figure(SIDE + 1.2, SIDE + 0.5, pad=0.015)
        grid = figure.add_gridspec(**shape)
    elif (slot := axes_for(ax).get_subplotspec()) is None:
        raise TypeError("a heat map needs an 'ax' from subplots(), whose place it can divide")
    else:
        figure, grid = ax.figure, slot.subgridspec(**shape)
        ax.set_axis_off()

    image = _bare(figure.add_subplot(grid[2, 2]))
    up, across = rows.places(len(cells)), columns.places(cells.shape[1])
    _show(image, cells, up, across, cmap=shades, norm=norm)
    image.set(xlim=(0.5, across[-1] + 0.5), ylim=(0.5, up[-1] + 0.5)[:: -1 if from_top else 1])
    image.set(**par.limits)
    left = [_bare(figure.add_subplot(grid[2, j], sharey=image)) for j in (0, 1, 3)]
    above = [_bare(figure.add_subplot(grid[i, 2], sharex=image)) for i in (0, 1, 3)]
    widths[3] = _draw_side(rows, up, left, par, horiz=True)
    heights[3] = _draw_side(columns, across, above, par, horiz=False)
    # Each side's strips are named among the other side's labels.
    heights[3] = max(heights[3], _name_strips(rows, left[1], grid[3, 1], horiz=True))
    widths[3] = max(widths[3], _name_strips(columns, above[1], grid[1, 3], horiz=False))
    # Labels need their inches however small the figure, so the rest gives way.
    box = Bbox.union([each.bbox for each in (image, *left, *above)])
    for sizes, inches in zip((widths, heights), box.size / figure.dpi, strict=True):
        share = min(sizes[3] / inches, _MOST_LABEL_SHARE)
        sizes[3] = sum(sizes[:3]) * share / (1 - share)
    grid.set_width_ratios(widths)
    grid.set_height_ratios(heights)

    left[2].yaxis.set_label_position("right")
    par.add_titles(above[0], ["main"])
    par.add_titles(above[2], ["xlab", "sub"])
    par.add_titles(left[2], ["ylab"])
    key = _bare(figure.add_subplot(grid[2, 4]))
    if keyed:
        colour_key(key.inset_axes((0.5, 0.6, 0.5, 0.4)), ScalarMappable(norm, shades), key_title)
    return HeatGrid(image, key)


def _sizes(side: Side) -> list[float]:
    """The tree, the strips, the cells and the labels."""
    tree, strips = _TREE * (side.tree is not None), _STRIP * len(side.strips)
    return [max(size, _NOTHING) for size in (tree, strips, _CELLS, 0)]


def _bare(ax: Axes) -> Axes:
    ax.set(xticks=[], yticks=[], frame_on=False, autoscale_on=False)
    return ax


def _show(ax: Axes, cells: np.ndarray, up: np.ndarray, across: np.ndarray, **style: Any) -> None:
    """Draw an image for each block between gaps."""

    def runs(places: np.ndarray) -> list[slice]:
        starts = np.flatnonzero(np.diff(places) > 1 + _GAP / 2) + 1
        return [slice(*ends) for ends in itertools.pairwise([0, *starts, len(places)])]

    style |= {"origin": "lower", "aspect": "auto", "interpolation": "nearest"}
    for i, j in itertools.product(runs(up), runs(across)):
        extent = (across[j][0] - 0.5, across[j][-1] + 0.5, up[i][0] - 0.5, up[i][-1] + 0.5)
        ax.imshow(cells[i, j], extent=extent, **style)


def _draw_side(side: Side, places: np.ndarray, axes: list[Axes], par: Par, horiz: bool) -> float:
    """Fill the axes of the tree, the strips and the labels. Return the inches that those need."""
    if side.tree is not None:
        layout = dendrogram_layout(side.tree, center=False)
        layout = layout._replace(x=np.interp(layout.x, np.arange(1, len(places) + 1), places))
        branches(axes[0], layout, tree_style(side.tree, par), "left" if horiz else "top")
    if side.strips:
        strips = np.array(list(side.strips.values()))
        ranks = np.arange(1.0, len(strips) + 1)
        if horiz:
            _show(axes[1], strips.swapaxes(0, 1), places, ranks)
        else:
            _show(axes[1], strips, ranks, places)
        axes[1].set(**{"xlim" if horiz else "ylim": (0.5, len(strips) + 0.5)})
    if side.labels is None or not par.shows["y" if horiz else "x"]:
        return _NOTHING
    labels = _labels(axes[2], side.labels, places, horiz, side.cex * par.cex_names, side.parallel)
    return side.room or _room(labels)


def _name_strips(side: Side, strips: Axes, slot: Any, horiz: bool) -> float:
    if not any(name != "" for name in side.strips):
        return _NOTHING
    ax = _bare(strips.figure.add_subplot(slot, **{"sharex" if horiz else "sharey": strips}))
    return _room(_labels(ax, list(side.strips), np.arange(1.0, len(side.strips) + 1), not horiz))


def _labels(
    ax: Axes, names: Any, places: np.ndarray, horiz: bool, cex: float = 1, parallel: bool = False
) -> EdgeLabels:
    towards: Any = "right" if horiz else "bottom"
    return EdgeLabels(ax, names, places, float(not horiz), towards, cex=cex, parallel=parallel)


def _room(labels: EdgeLabels) -> float:
    return labels.reaches()[1].max(initial=1) / POINTS_PER_INCH
