"""Draws a matrix in false colour, with trees, strips and labels along its sides, and its keys."""

import itertools
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import BoundaryNorm, Colormap, Normalize
from matplotlib.font_manager import FontProperties

from ..._rbase.conditions import warn
from ..tree_layout import Layout
from .canvas import POINTS_PER_INCH, size_in_points
from .heat_keys import BAR_HEIGHT, Keys, draw_keys
from .heat_layout import (
    CELLS,
    END,
    KEY,
    LABELS,
    START,
    STRIPS,
    TITLE_PAD,
    TREE,
    HeatLayout,
    text_room,
)
from .labels import EdgeLabels
from .par import Par
from .shapes import lines
from .text import font_size, lettering, text_width, write
from .tree_style import tree_style
from .trees import branches

# In points: a gap, a strip, the usual side of all the cells, the least side of a cell that has a
# border, and the smallest font for its text.
_GAP, _STRIP, _USUAL_SIDE, _LEAST_BORDERED, _SMALLEST = 4, 14, 400, 3, 2
# As shares: of a strip, the space beside it; of a side, the most that labels take.
_STRIP_SPACE, _MOST_LABEL_SHARE = 0.2, 0.3
# A picture has about so many pixels a side.
_PIXELS = 500
_CHAINED = 128  # edges; matplotlib does not align much longer paths with the pixels
_MEASURED = 5  # of the cells' longest texts


class Side(NamedTuple):
    """What stands along the rows or the columns, in the order of the cells. Sizes are in inches."""

    tree: Layout | None = None
    labels: Sequence[Any] | np.ndarray | None = None
    strips: Mapping[Any, np.ndarray] = {}  # RGBA rows by name, from the cells outwards
    gaps: Sequence[int] | np.ndarray = ()  # each follows so many cells
    cex: float = 1
    room: float | None = None  # for the labels
    angle: int = 90  # of the columns' labels, anticlockwise from level
    tree_size: float = 1.2
    cell_size: float | None = None
    names_strips: bool = True

    def places(self, count: int) -> np.ndarray:
        """The middle of each row or column: 1…n, if there are no gaps."""
        cell = self.cell_size * POINTS_PER_INCH if self.cell_size else _USUAL_SIDE / count
        before = np.searchsorted(np.sort(self.gaps), np.arange(count), side="right")
        return np.arange(1, count + 1) + _GAP / cell * (before - before[0])


class HeatGrid(NamedTuple):
    cells: Axes
    key: Axes  # the column on the right, whose top holds the colour key
    places: tuple[np.ndarray, np.ndarray]  # of the rows and the columns

    def write(self, texts: np.ndarray, col: Any, size: float) -> None:
        """Put a text in each cell, in a font of `size` points or as much less as they need."""
        longest, font = lettering(self.cells, sorted(set(texts.flat), key=len)[-_MEASURED:])
        unit = FontProperties(family=font["family"], size=1)
        widest = max(1, *(text_width(text, unit) for text in longest))
        size = min(size, *_cell_points(self.cells) / (1.05 * widest, 1))
        if size < _SMALLEST:
            warn("the cells are too small to hold text: give them, or the figure, a larger size")
            return
        i, j = np.nonzero(texts != "")
        middles = np.c_[self.places[1][j], self.places[0][i]]
        write(self.cells, middles, texts[i, j], col, size / font_size(), beside=False)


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
    keys: Keys = Keys(),  # noqa: B008
    from_top: bool = False,
    border: np.ndarray | None = None,
    size: tuple[float | None, float | None] = (None, None),
) -> HeatGrid:
    """Draw a finished plot, in a new figure of this `size` in inches or in the place of `ax`.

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
        norm = BoundaryNorm(np.nextafter(breaks, np.inf), shades.N)
    up, across = rows.places(len(cells)), columns.places(cells.shape[1])

    layout = HeatLayout(ax, size)
    for axis, side, other, last in (0, rows, columns, across[-1]), (1, columns, rows, up[-1]):
        layout.inches[axis, TREE] = side.tree_size * (side.tree is not None)
        layout.inches[axis, STRIPS] = len(side.strips) * _STRIP * keys.cex / POINTS_PER_INCH
        layout.inches[axis, CELLS] = last * (other.cell_size or 0)
    layout.settle()
    image = _with_axis(layout.add(CELLS, CELLS))
    _show(image, cells, up, across, cmap=shades, norm=norm)
    image.set(xlim=(0.5, across[-1] + 0.5), ylim=(0.5, up[-1] + 0.5)[:: -1 if from_top else 1])
    image.set(**par.limits)
    edges = [_Edge(layout, image, rows, up, 0), _Edge(layout, image, columns, across, 1)]
    for edge in edges:
        edge.draw(par, keys.cex)
    _add_titles(layout, par)

    key = layout.add(KEY, STRIPS, END)
    keyed = par.legend is not None and finite.size > 0
    if rows.cell_size and (keyed or keys.legends):  # a few low rows must not squash the keys
        lacking = BAR_HEIGHT / POINTS_PER_INCH - layout.inches[1, STRIPS:END].sum()
        layout.inches[1, END] += max(lacking, 0)
    layout.settle()
    scale = ScalarMappable(norm, shades) if keyed else None
    layout.inches[0, KEY] = draw_keys(key, scale, key_title, keys)
    layout.settle()
    if border is not None and _cell_points(image).min() >= _LEAST_BORDERED:
        _add_borders(image, up, across, border)
        for edge in edges:
            edge.add_borders(border)
    return HeatGrid(image, key, (up, across))


class _Edge:
    """Draws a `Side`, whose parts follow each other across (`axis` 0, the rows) or down (1)."""

    def __init__(
        self, layout: HeatLayout, image: Axes, side: Side, places: np.ndarray, axis: int
    ) -> None:
        self.layout, self.image, self.side, self.places = layout, image, side, places
        self.axis, self.turn = axis, 1 - 2 * axis  # the step that puts (across, along) as (x, y)
        self.strips: Axes | None = None
        self.ranks = 1 + (1 + _STRIP_SPACE) * np.arange(len(side.strips))

    def draw(self, par: Par, cex: float) -> None:
        side = self.side
        if side.tree is not None:
            x = np.interp(side.tree.x, np.arange(1, len(self.places) + 1), self.places)
            tree, style = side.tree._replace(x=x), tree_style(side.tree.nodes, par)
            edges = None if "edgePar" in tree.nodes.extras else _joined(tree.edges(False))
            branches(self._add(TREE), tree, style, ("left", "top")[self.axis], edges)
        if side.strips:
            self._draw_strips(cex)
        if side.labels is not None and par.shows["yx"[self.axis]]:
            ax, angle = self._add(LABELS), side.angle if self.axis else 90
            cex = side.cex * par.cex_names
            self._label(ax, side.labels, self.places, self.axis, side.room, angle, cex=cex)

    def add_borders(self, colour: np.ndarray) -> None:
        if self.strips is not None:
            up, across = (self.places, self.ranks)[:: self.turn]
            _add_borders(self.strips, up, across, colour)

    def _add(self, part: int) -> Axes:
        column, row = (part, CELLS)[:: self.turn]
        return self.layout.add(column, row, None, **{f"share{'yx'[self.axis]}": self.image})

    def _draw_strips(self, cex: float) -> None:
        self.strips = ax = self._add(STRIPS)
        rgba = np.array(list(self.side.strips.values())).swapaxes(0, 1 - self.axis)
        _show(ax, rgba, *(self.places, self.ranks)[:: self.turn])
        limits = (self.ranks[-1] + 0.5 + _STRIP_SPACE / 2, 0.5 - 1.5 * _STRIP_SPACE)
        ax.set(**{f"{'xy'[self.axis]}lim": limits[:: self.turn]})
        if self.side.names_strips:  # among the other side's labels
            column, row = (STRIPS, LABELS)[:: self.turn]
            names = self.layout.add(column, row, None, **{f"share{'xy'[self.axis]}": ax})
            self._label(names, list(self.side.strips), self.ranks, 1 - self.axis, cex=cex, font=2)

    def _label(
        self,
        ax: Axes,
        texts: Any,
        places: np.ndarray,
        axis: int,
        room: float | None = None,
        angle: int = 90,
        **look: Any,
    ) -> None:
        """Write to the right of the cells (`axis` 0) or below them, and make room there."""
        towards: Any = ("right", "bottom")[axis]
        labels = EdgeLabels(
            ax, texts, places, axis, towards, parallel=angle == 0, angle=angle or 90, **look
        )
        inches = self.layout.inches
        room = room or labels.reaches()[1].max(initial=1) / POINTS_PER_INCH
        if not inches[axis, CELLS]:
            room = min(room, _MOST_LABEL_SHARE * self.layout.room()[axis])
        inches[axis, LABELS] = max(inches[axis, LABELS], room)
        if angle % 90:  # slanted labels overhang the cells
            end, beside = (START, slice(TREE, CELLS)) if angle < 90 else (END, slice(LABELS, END))
            inches[0, end] += max(room - inches[0, beside].sum(), 0)


def _joined(edges: np.ndarray) -> np.ndarray:
    """Chain edges that look alike, with NaN between them: a few long paths are much quicker."""
    padding = (0, -len(edges) % _CHAINED), (0, 1), (0, 0)
    points = np.pad(edges, padding, constant_values=np.nan)
    return points.reshape(len(points) // _CHAINED, -1, 2)


def _add_titles(layout: HeatLayout, par: Par) -> None:
    """Each stands beyond the axes of a part, in a margin that grows to hold it."""
    for names, column, row, axis, margin in (
        (["main"], CELLS, TREE, 1, START),
        (["xlab", "sub"], CELLS, LABELS, 1, END),
        (["ylab"], LABELS, CELLS, 0, END),
    ):
        if par.given.keys() & names:
            ax = _with_axis(layout.add(column, row))
            ax.yaxis.set_label_position("right")
            par.add_titles(ax, names, TITLE_PAD)
            titles = ax.title, ax.xaxis.label, ax.yaxis.label, *ax.texts
            layout.inches[axis, margin] += sum(map(text_room, titles))


def _with_axis(ax: Axes) -> Axes:
    """Let bare axes show the titles of an axis, though no ticks."""
    ax.set(xticks=[], yticks=[])
    ax.set_axis_on()
    return ax


def _cell_points(image: Axes) -> np.ndarray:
    return size_in_points(image) / np.abs(image.viewLim.size)


def _runs(places: np.ndarray) -> list[slice]:
    """The blocks between gaps."""
    starts = np.flatnonzero(np.diff(places) > 1.001) + 1
    return [slice(*ends) for ends in itertools.pairwise([0, *starts, len(places)])]


def _show(ax: Axes, cells: np.ndarray, up: np.ndarray, across: np.ndarray, **style: Any) -> None:
    """Draw an image for each block."""
    style |= {
        "origin": "lower",
        "aspect": "auto",
        # A PDF then keeps every one of many rows. A few are enlarged here, since viewers blur.
        "interpolation": "none" if max(cells.shape) > _PIXELS else "nearest",
        "interpolation_stage": "rgba" if cells.size < _PIXELS**2 else "data",
    }
    for i, j in itertools.product(_runs(up), _runs(across)):
        extent = (across[j][0] - 0.5, across[j][-1] + 0.5, up[i][0] - 0.5, up[i][-1] + 0.5)
        ax.imshow(cells[i, j], extent=extent, **style)


def _add_borders(ax: Axes, up: np.ndarray, across: np.ndarray, colour: np.ndarray) -> None:
    paths = []
    for i, j in itertools.product(_runs(up), _runs(across)):
        ys, xs = (np.append(places[0] - 0.5, places + 0.5) for places in (up[i], across[j]))
        paths += [[(x, ys[0]), (x, ys[-1])] for x in xs] + [[(xs[0], y), (xs[-1], y)] for y in ys]
    lines(ax, paths, colour, capstyle="projecting")
