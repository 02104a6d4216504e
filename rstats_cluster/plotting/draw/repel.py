"""Moves the names of points apart."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.text import Text
from matplotlib.transforms import IdentityTransform, offset_copy

from .canvas import POINTS_PER_INCH, line_width
from .text import text_width

# In points: the room kept around a point, the gaps that are tried between it and its name, and the
# gap from which a line joins the two.
_CLEAR, _GAPS, _JOINED = 2.5, np.array([3, 6, 10, 15, 21, 28, 36, 46, 58, 72, 90.0]), 6
_ANGLES = np.radians([90, 270, 0, 180, 45, 135, 315, 225, *np.arange(22.5, 360, 45)])
_SLACK, _LINE_HEIGHT = 1.06, 1.15
# With more points, names cannot also avoid them. After so many names without room, a plot is full.
_MOST_AVOIDED, _MOST_FAILURES = 500, 200


class Repel(Artist):
    """Keeps `texts`, which stand at their points, off each other, the points and the axes' edges.

    Each takes the nearest free place, the most crowded first. That is done whenever the figure is
    drawn, so it follows resizing and zooming. A name that finds no room is left out.
    """

    zorder = -math.inf  # drawn before the texts that it arranges

    def __init__(self, ax: Axes, texts: Sequence[Text]) -> None:
        super().__init__()
        self._ax, self._texts = ax, texts
        self._points = np.reshape([text.get_position() for text in texts], (-1, 2))
        self._halves = np.reshape([_size(text) for text in texts], (-1, 2)) / 2
        self._arranged_for: Any = None
        self._leaders = LineCollection([], linewidths=line_width(0.7), alpha=0.6, zorder=1.5)
        self._leaders.set(transform=IdentityTransform(), in_layout=False)
        self.set_in_layout(False)
        ax.add_collection(self._leaders, autolim=False)
        ax.add_artist(self)

    def draw(self, renderer: Any) -> None:
        view = self._ax.bbox.bounds, self._ax.viewLim.bounds, self._ax.figure.dpi
        if view != self._arranged_for:
            self._arranged_for = view
            self._arrange()

    def _arrange(self) -> None:
        ax, pixels = self._ax, self._ax.figure.dpi / POINTS_PER_INCH
        points = ax.transData.transform(self._points) / pixels
        centres = _places(points, self._halves, ax.bbox.get_points() / pixels)
        shown = ~np.isnan(centres[:, 0])
        for text, (x, y), visible in zip(self._texts, centres - points, shown, strict=True):
            text.set_visible(visible)
            if visible:
                shifted = offset_copy(ax.transData, ax.figure, x, y, "points")  # type: ignore[arg-type]
                text.set(ha="center", va="center", transform=shifted)
        ends = points.clip(centres - self._halves, centres + self._halves)
        far = np.flatnonzero(np.hypot(*(ends - points).T) > _JOINED)
        self._leaders.set_segments(list(np.stack([points, ends], axis=1)[far] * pixels))
        self._leaders.set_color([self._texts[i].get_color() for i in far.tolist()])


def _size(text: Text) -> tuple[float, float]:
    font = text.get_fontproperties()
    return _SLACK * text_width(text.get_text(), font) + 1, _LINE_HEIGHT * font.get_size_in_points()


def _places(points: np.ndarray, halves: np.ndarray, corners: np.ndarray) -> np.ndarray:
    """Return the centre of each box, or NaN. `halves` are half their widths and heights."""
    centres = np.full_like(points, np.nan)
    rows = np.flatnonzero(((points >= corners[0]) & (points <= corners[1])).all(axis=1))
    taken = np.empty((0, 4))  # centres and halves
    if len(rows) <= _MOST_AVOIDED:
        taken = np.c_[points[rows], np.full((len(rows), 2), _CLEAR)]
        near = np.abs(points[rows, None] - points[rows]) < 4 * halves[rows, None]
        rows = rows[np.argsort(-near.all(axis=2).sum(axis=1), kind="stable")]
    ways = np.c_[np.cos(_ANGLES), np.sin(_ANGLES)]
    ways /= np.abs(ways).max(axis=1, keepdims=True)  # to the outline of a square
    failures = 0
    for row in rows:
        half = halves[row]
        tried = (points[row] + ways * (half + _GAPS[:, None, None])).reshape(-1, 2)
        tried = tried[((tried - half >= corners[0]) & (tried + half <= corners[1])).all(axis=1)]
        clashes = np.abs(tried[:, :1] - taken[:, 0]) < half[0] + taken[:, 2]
        clashes &= np.abs(tried[:, 1:] - taken[:, 1]) < half[1] + taken[:, 3]
        if len(free := tried[~clashes.any(axis=1)]):
            centres[row], taken = free[0], np.vstack([taken, [*free[0], *half]])
        elif (failures := failures + 1) == _MOST_FAILURES:
            break
    return centres
