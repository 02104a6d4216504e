"""Divides a heat map's room in inches, which is exact and much quicker than a layout engine."""

import functools
from typing import Any

import numpy as np
from matplotlib import pyplot
from matplotlib.axes import Axes
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from .canvas import POINTS_PER_INCH, SIDE, axes_for, styled

# The parts, from the left and from the top.
START, TREE, STRIPS, CELLS, LABELS, END, KEY = range(7)
# In inches. The transforms of an axes allow no size of 0.
_MARGIN, _NOTHING = 0.08, 1e-6
_LEAST_CELLS_SHARE = 0.36
TITLE_PAD = 6  # points
_LINE_HEIGHT = 1.25


class HeatLayout:
    """The inches of each part, across (0) and down (1), in a new figure or within `host`.

    Cells that have no size take what is left. A new figure fits those that have one, unless its
    own `size` is given.
    """

    def __init__(self, host: Axes | None, size: tuple[float | None, float | None]) -> None:
        self.inches = np.zeros((2, KEY + 1))
        self.inches[:, [START, END]] = _MARGIN
        self._host, self._size = host, size
        self._axes: list[Axes] = []
        if host is None:
            usual = styled("figure.figsize", (SIDE + 1.2, SIDE + 0.5))
            self.figure: Any = pyplot.figure(figsize=usual, layout="none")
        else:
            self.figure = axes_for(host).figure
            host.set_axis_off()

    def add(self, column: int, row: int, last_row: int | None = None, **sharing: Axes) -> Axes:
        """Open bare axes, which follow their part whenever the figure is drawn."""
        add: Any = self.figure.add_axes if self._host is None else self._host.inset_axes
        ax: Axes = add((0, 0, 1, 1), frame_on=False, autoscale_on=False, **sharing)
        ax.set_axis_off()
        ax.set_axes_locator(functools.partial(self._locate, column, row, last_row or row))
        ax.apply_aspect(self._locate(column, row, last_row or row))
        self._axes.append(ax)
        return ax

    def settle(self) -> None:
        """Apply the inches now, so that text can be fitted to them."""
        if self._host is None:
            needed = np.where(self.inches[:, CELLS], self.inches.sum(1), self.room())
            self.figure.set_size_inches([a or b for a, b in zip(self._size, needed, strict=True)])
        for ax in self._axes:
            locate: Any = ax.get_axes_locator()
            ax.apply_aspect(locate())

    def room(self) -> np.ndarray:
        return np.array((self._host or self.figure).bbox.size) / self.figure.dpi

    def _with_headings(self) -> np.ndarray:
        """Add room for the titles that users give to the cells or to the figure afterwards."""
        inches = self.inches.copy()
        inches[1, START] += sum(text_room(ax.title) for ax in self._axes[:1])
        if self._host is None and (heading := self.figure.get_suptitle()):
            inches[1, START] += max(
                text_room(text) for text in self.figure.texts if text.get_text() == heading
            )
        return inches

    def _locate(self, column: int, row: int, last_row: int, *_: Any) -> Bbox:
        across, down = map(_edges, self._with_headings(), self.room())
        box = Bbox([[across[column], 1 - down[last_row + 1]], [across[column + 1], 1 - down[row]]])
        if self._host is None:
            return box
        return box.transformed(self._host.transAxes - self.figure.transSubfigure)


def text_room(text: Text) -> float:
    """The inches across a title and its pad."""
    height = len(text.get_text().splitlines()) * text.get_fontproperties().get_size_in_points()
    return (TITLE_PAD + _LINE_HEIGHT * height) / POINTS_PER_INCH if height else 0


def _edges(inches: np.ndarray, room: float) -> np.ndarray:
    """Where the parts start and end, as shares of the room. If it is short, all give way alike."""
    sizes = np.maximum(inches, _NOTHING)
    if not inches[CELLS]:
        others = inches.sum()
        sizes[CELLS] = max(room - others, others * _LEAST_CELLS_SHARE / (1 - _LEAST_CELLS_SHARE))
    spare = max(room - sizes.sum(), 0)
    return (spare / 2 + np.append(0, sizes.cumsum())) / (sizes.sum() + spare)
