"""A row of labels that never overlap or leave their axes."""

import functools
import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib import rcParams
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path
from matplotlib.transforms import offset_copy

from .._rbase.printing.number_format import label_text
from .canvas import LITERAL, POINTS_PER_INCH, size_in_points

# In points: the smallest font worth printing, the font once labels are skipped, and the gap
# between a label and what it names.
_SMALLEST, _THINNED, _GAP = 3.0, 7.0, 3.0
# The room that a label takes across and along its text, allowing for rounding to pixels.
_LINE_HEIGHT, _SLACK = 1.2, 1.1
_LONGEST = 60


class Labels(Artist):
    """Labels that run down from their anchors, or to the right if `horiz`.

    Their font is chosen whenever the figure is drawn, so they follow resizing and zooming. Where
    even a tiny font would overlap, only every so many are shown.
    """

    zorder = -math.inf  # drawn before the texts that it arranges

    def __init__(
        self,
        ax: Axes,
        labels: Sequence[Any] | np.ndarray,
        along: np.ndarray,
        across: np.ndarray,
        horiz: bool,
        cex: float = 1,
    ) -> None:
        super().__init__()
        self._ax, self._labels = ax, labels
        self._along, self._axis = along, int(horiz)
        self._anchors = np.column_stack((across, along) if horiz else (along, across))
        self._largest = rcParams["font.size"] * cex
        self._font = FontProperties(size=1)
        offset = {"x": _GAP, "y": 0} if horiz else {"x": 0, "y": -_GAP}
        style: dict[str, Any] = {
            "rotation": 0 if horiz else 90,
            "ha": "left" if horiz else "right",
            "va": "center",
            "rotation_mode": "anchor",
            "transform": offset_copy(ax.transData, ax.figure, units="points", **offset),  # type: ignore[arg-type]
            "in_layout": False,
        }
        # Enough to label the axes densely, even after they double in size.
        pool = min(len(labels), math.ceil(2 * size_in_points(ax)[self._axis] / _SMALLEST))
        self._texts = [ax.text(0, 0, "", **style, **LITERAL) for _ in range(pool)]
        self.set_in_layout(False)
        ax.add_artist(self)

    def reaches(self) -> tuple[np.ndarray, np.ndarray]:
        """Return which labels are shown, and how many points each needs beyond its anchor."""
        shown, size = self._choose()
        return shown, 2 * _GAP + size * self._lengths(shown)

    def arrange(self) -> None:
        shown, size = self._choose()
        pixels = self._ax.transData.transform(self._anchors[shown])
        box = self._ax.bbox
        room = box.x1 - pixels[:, 0] if self._axis else pixels[:, 1] - box.y0
        room = room * POINTS_PER_INCH / self._ax.figure.dpi - _GAP
        fitting = room / np.maximum(self._lengths(shown), 1)
        # The limits may have been set to leave some leaves out.
        depth = size_in_points(self._ax)[1 - self._axis]
        inside = (fitting >= min(size, _SMALLEST) / 2) & (room <= depth)
        size = fitting[inside].min(initial=size)
        for text in self._texts:
            text.set_visible(False)
        for text, i in zip(self._texts, shown[inside], strict=False):
            text.set(text=self._text(i), position=self._anchors[i], fontsize=size, visible=True)

    def draw(self, renderer: Any) -> None:
        self.arrange()

    def _choose(self) -> tuple[np.ndarray, float]:
        """Return the labels in view that can stand side by side, and their font size."""
        low, high = sorted(self._ax.get_ylim() if self._axis else self._ax.get_xlim())
        shown = np.flatnonzero((self._along >= low) & (self._along <= high))
        shown = shown[np.argsort(self._along[shown])]
        spacing = np.diff(self._along[shown]).min(initial=high - low) / (high - low)
        size = spacing * size_in_points(self._ax)[self._axis] / _LINE_HEIGHT
        step = 1 if size >= _SMALLEST else math.ceil(_THINNED / max(size, 1e-9))
        step = max(step, math.ceil(len(shown) / len(self._texts)))
        return shown[::step], min(size * step, self._largest)

    def _text(self, index: int) -> str:
        text = " ".join(label_text(self._labels[index]).splitlines())
        return text if len(text) <= _LONGEST else text[: _LONGEST - 1] + "…"

    def _lengths(self, shown: np.ndarray) -> np.ndarray:
        return _SLACK * np.array([_length(self._text(i), self._font) for i in shown])


@functools.lru_cache(maxsize=4096)
def _length(text: str, font: FontProperties) -> float:
    return text_to_path.get_text_width_height_descent(text, font, ismath=False)[0]
