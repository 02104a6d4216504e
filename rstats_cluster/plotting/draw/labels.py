"""Rows of labels that never overlap or leave their axes."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib import markers
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.transforms import ScaledTranslation, blended_transform_factory, offset_copy

from ..graphics import Edge
from .canvas import POINTS_PER_INCH, line_width, size_in_points
from .palette import colours, ink
from .par import Par
from .shapes import lines
from .text import FACES, abbreviated, font_size, lettering, text_width

# In points: the smallest font worth printing, the font once labels are skipped, the gap between a
# label and what it names, and the tick that then points from one to the other.
_SMALLEST, _THINNED, _GAP, _TICK = 3.0, 7.0, 3.0, 4.0
# The room that a label takes across and along its text, allowing for rounding to pixels.
_LINE_HEIGHT, _SLACK = 1.2, 1.1
# In characters.
_LONGEST, _LONGEST_ROW_NAME = 40, 20
# The axis that the labels stand along, the direction in which they run on the other, and the tick.
_EDGES: dict[Edge, tuple[int, int, Any]] = {
    "bottom": (0, -1, markers.TICKDOWN),
    "top": (0, 1, markers.TICKUP),
    "left": (1, -1, markers.TICKLEFT),
    "right": (1, 1, markers.TICKRIGHT),
}


class EdgeLabels(Artist):
    """Labels that run from their anchors `towards` an edge of the axes.

    Their font is chosen whenever the figure is drawn, so they follow resizing and zooming. Where
    even a tiny font would overlap, only every so many are shown, each with a tick. `cex`, `col`
    and R's `font` are recycled. With `parallel`, they lie along that edge; upright ones can
    turn to another `angle`. They keep `clear` of their anchors by so many more points.
    """

    zorder = -math.inf  # drawn before the texts that it arranges
    _slant = 1.0  # the sine of the angle between the labels and their edge

    def __init__(
        self,
        ax: Axes,
        labels: Sequence[Any] | np.ndarray,
        along: np.ndarray,
        across: np.ndarray | float,
        towards: Edge,
        *,
        cex: Any = 1,
        col: Any = 1,
        font: Any = 1,
        parallel: bool = False,
        angle: float = 90,
        clear: float = 0,
    ) -> None:
        super().__init__()
        self._ax, self._along, self._parallel, self._gap = ax, along, parallel, _GAP + clear
        self._axis, self._sign, tick = _EDGES[towards]
        self._labels, style = lettering(ax, labels, _LONGEST)
        self._anchors = np.column_stack(np.broadcast_arrays(along, across))[
            :, :: 1 - 2 * self._axis
        ]
        self._largest = font_size() * np.max(cex)
        self._scales = np.resize(cex, len(along)) / np.max(cex)
        self._inks, self._faces = colours(col, len(along)), np.resize(font, len(along)) - 1
        self._fonts = [FontProperties(family=style["family"], size=1, **face) for face in FACES]
        style |= {"rotation": angle * (self._axis == parallel), "rotation_mode": "anchor"}
        sine = math.sin(math.radians(angle))
        self._slant = abs(sine)
        if parallel:
            style |= {"ha": "center", "va": "top" if towards in ("bottom", "right") else "bottom"}
        else:
            style |= {"ha": "left" if self._sign * sine > 0 else "right", "va": "center"}
        self._texts = [ax.text(0, 0, "", in_layout=False, **style)]
        self._reserve(len(self._choose()[0]))
        self.ticks = Line2D([], [], linestyle="", marker=tick, markersize=_TICK)
        self.ticks.set(
            figure=ax.figure, color=ink(), transform=ax.transData, markeredgewidth=line_width()
        )
        self.set_in_layout(False)
        ax.add_artist(self)

    def reaches(self) -> tuple[np.ndarray, np.ndarray]:
        """Return which labels are shown, and how many points each needs beyond its anchor."""
        shown, size, gap = self._choose()
        return shown, gap + _GAP + size * self._extents(shown)[1]

    def arrange(self) -> None:
        shown, size, gap = self._choose()
        other, ax = 1 - self._axis, self._ax
        edge = ax.bbox.get_points()[int(self._sign > 0), other]
        room = self._sign * (edge - ax.transData.transform(self._anchors[shown])[:, other])
        room = room * POINTS_PER_INCH / ax.figure.dpi - gap
        fitting = room / np.maximum(self._extents(shown)[1], 1)
        # The limits may have been set to leave some leaves out.
        inside = (fitting >= min(size, _SMALLEST) / 2) & (room <= size_in_points(ax)[other])
        shown, size = shown[inside], fitting[inside].min(initial=size)
        x, y = np.eye(2)[other] * self._sign * gap
        shifted = offset_copy(ax.transData, ax.figure, x, y, "points")  # type: ignore[arg-type]
        self._reserve(len(shown))
        for text in self._texts:
            text.set_visible(False)
        for text, i in zip(self._texts, shown, strict=False):
            text.set(text=self._labels[i], position=self._anchors[i], transform=shifted)
            text.set(size=size * self._scales[i], color=self._inks[i], **FACES[self._faces[i]])
            text.set_visible(True)
        self.ticks.set_data(*self._anchors[shown if gap > self._gap else []].T)

    def draw(self, renderer: Any) -> None:
        known = len(self._texts)  # to the axes, when they began to draw
        self.arrange()
        for artist in (*self._texts[known:], self.ticks):
            artist.draw(renderer)

    def _reserve(self, count: int) -> None:
        """Texts are slow to make, so there are only as many as were ever shown together."""
        while len(self._texts) < count:
            text = self._ax.text(0, 0, "", rotation_mode="anchor", parse_math=False)
            text.update_from(self._texts[0])
            text.set_in_layout(False)
            self._texts.append(text)

    def _choose(self) -> tuple[np.ndarray, float, float]:
        """Return the labels in view that can stand side by side, their font size and their gap."""
        low, high = sorted(self._ax.get_ylim() if self._axis else self._ax.get_xlim())
        shown = np.flatnonzero((self._along >= low) & (self._along <= high))
        shown = shown[np.argsort(self._along[shown])]
        spacing = np.diff(self._along[shown]).min(initial=high - low) / (high - low)
        breadth = self._extents(shown)[0].max(initial=1) if self._parallel else _LINE_HEIGHT
        size = spacing * size_in_points(self._ax)[self._axis] * self._slant / breadth
        step = 1 if size >= _SMALLEST else math.ceil(_THINNED / max(size, 1e-9))
        return shown[::step], min(size * step, self._largest), self._gap + _TICK * (step > 1)

    def _extents(self, shown: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The room that labels take along their row and away from it, in a font of one point."""
        lengths = [text_width(self._labels[i], self._fonts[self._faces[i]]) for i in shown]
        long, tall = _SLACK * self._scales[shown] * lengths, _LINE_HEIGHT * self._scales[shown]
        away = long * self._slant + tall * math.sqrt(1 - self._slant**2)
        return (long, tall) if self._parallel else (tall, away)


def name_rows(ax: Axes, rows: np.ndarray, labels: Any, max_strlen: int, par: Par) -> None:
    """Name a few bars on the y axis of a finished plot, by their first characters."""
    if par.shows["y"]:
        longest = max(max_strlen, _LONGEST_ROW_NAME)
        texts, font = lettering(ax, abbreviated(labels, max_strlen), longest)
        limits = ax.get_ylim()
        ax.set_yticks(rows, texts, rotation=0, **font)
        ax.set_ylim(limits)
        size = par.cex_names * ax.get_yticklabels()[0].get_fontproperties().get_size_in_points()
        fitting = size_in_points(ax)[1] / abs(limits[1] - limits[0]) / _LINE_HEIGHT
        ax.tick_params(axis="y", labelsize=min(size, fitting))


def captions(ax: Axes, rows: np.ndarray, texts: list[str], heading: str, cex: float = 1) -> None:
    """Write beside ascending places on the y axis. Texts that would overlap move apart."""
    from scipy.optimize import isotonic_regression

    height = size_in_points(ax)[1]
    low, high = sorted(ax.get_ylim())
    spacing = (high - low) * min(1 / len(rows), 1.2 * _LINE_HEIGHT * cex * font_size() / height)
    steps = spacing * np.arange(len(rows))
    starts = isotonic_regression(rows - steps).x
    places = steps + starts.clip(low + spacing / 2, high - spacing / 2 - steps[-1])
    font = FontProperties(size=cex * font_size())
    lead, room = 3 * _TICK, _SLACK * max(text_width(text, font) for text in [heading, *texts])
    inches = ax.figure.dpi_scale_trans + ScaledTranslation(1, 0, ax.transAxes)  # type: ignore[arg-type]
    bounds = (0, 0, (lead + room + _GAP) / POINTS_PER_INCH, 1)
    beside = blended_transform_factory(inches, ax.transAxes)
    margin = ax.inset_axes(bounds, transform=beside, sharey=ax, xlim=(0, 1))
    margin.set_axis_off()
    margin.yaxis.set_visible(False)  # or the layout would measure the names that it shares
    start = lead / (lead + room + _GAP)
    moved = np.abs(places - rows) > spacing / 4
    if moved.any():
        lines(margin, [[(0, a), (start, b)] for a, b in zip(rows, places, strict=True)], ink(0.5))
    EdgeLabels(margin, texts, places, start, "right", cex=cex)
    margin.text(start, 1.005, heading, transform=margin.transAxes, va="bottom", fontproperties=font)
