"""The keys beside a heat map: a bar for the cells, and a legend for each strip."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import PolyCollection
from matplotlib.font_manager import FontProperties
from matplotlib.transforms import Affine2D, ScaledTranslation

from .canvas import POINTS_PER_INCH, size_in_points
from .keys import LONGEST_ENTRY, MOST_ENTRIES, colour_key
from .text import font_size, lettering, text_width

# In points.
BAR_HEIGHT, _BAR_WIDTH, _SPACE, _BESIDE = 150, 10, 12, 4
# In multiples of the font's size.
_LINE, _SWATCH = 1.4, 1.2
_FEWEST_LINES = 6


class Legend(NamedTuple):
    """A column of colours, with a name or "" for each."""

    title: Any
    rgba: np.ndarray
    names: Sequence[Any]


class Keys(NamedTuple):
    legends: Sequence[Legend] = ()
    ticks: np.ndarray | None = None  # along the bar, if not round numbers
    tick_labels: Sequence[Any] | np.ndarray = ()
    cex: float = 1


def draw_keys(ax: Axes, shades: ScalarMappable | None, title: str, keys: Keys) -> float:
    """Work from the top left corner of `ax`, and return the inches of width that it needs."""
    corner = ScaledTranslation(0, 1, ax.transAxes)  # type: ignore[arg-type]
    points = Affine2D().scale(1 / POINTS_PER_INCH) + ax.figure.dpi_scale_trans + corner
    size, width = keys.cex * font_size(), 0.0
    if shades is not None:
        height = min(BAR_HEIGHT, size_in_points(ax)[1])
        bar = ax.inset_axes((0, -height, _BAR_WIDTH, height), transform=points)
        width = _BAR_WIDTH + _fill_bar(bar, shades, title, keys, size) + _SPACE
    lines = max(int(size_in_points(ax)[1] / (_LINE * size)), _FEWEST_LINES)
    for column in _columns(keys.legends, lines):
        width += _draw_column(ax, column, width, size, points) + _SPACE
    return width / POINTS_PER_INCH


def _fill_bar(bar: Axes, shades: ScalarMappable, title: str, keys: Keys, size: float) -> float:
    """Return the points that its text needs."""
    colour_key(bar, shades, title)
    bar.spines["outline"].set_visible(False)
    bar.tick_params(labelsize=size, length=_BESIDE / 2, pad=_BESIDE / 2)
    low, high = bar.get_ylim()
    if keys.ticks is None:
        texts = bar.yaxis.get_major_formatter().format_ticks(list(bar.get_yticks()))
    else:
        inside = np.flatnonzero((keys.ticks >= low) & (keys.ticks <= high))
        texts, font = lettering(bar, [keys.tick_labels[i] for i in inside.tolist()], LONGEST_ENTRY)
        bar.set_yticks(keys.ticks[inside], texts, **font)
    return _BESIDE + _widest(texts, FontProperties(size=size)) + _LINE * size * bool(title)


class _Line(NamedTuple):
    text: Any
    colour: np.ndarray | None = None  # which a title lacks


def _columns(legends: Sequence[Legend], lines: int) -> list[list[_Line]]:
    """Stack the legends. Only one that is too long for any column is split."""
    columns: list[list[_Line]] = []
    for title, rgba, names in legends:
        entries = list(map(_Line, names[:MOST_ENTRIES], rgba))
        if len(names) > MOST_ENTRIES:
            entries.append(_Line(f"and {len(names) - MOST_ENTRIES} more", np.zeros(4)))
        if columns and len(columns[-1]) + 2 + len(entries) <= lines:
            columns[-1] += [_Line(""), _Line(title), *entries]
        else:
            starts = range(0, len(entries), lines - 1)
            columns += [[_Line("" if i else title), *entries[i : i + lines - 1]] for i in starts]
    return columns


def _draw_column(ax: Axes, column: list[_Line], left: float, size: float, points: Any) -> float:
    """Return its width in points."""
    texts, font = lettering(ax, [line.text for line in column], LONGEST_ENTRY)
    step, swatch = _LINE * size, _SWATCH * size
    boxes, width = [], 0.0
    for i, (text, line) in enumerate(zip(texts, column, strict=True)):
        indent, weight = (0.0, "bold") if line.colour is None else (swatch + _BESIDE, "normal")
        if line.colour is not None:
            boxes.append(np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * (swatch, -step))
            boxes[-1] += left, -i * step
        if text:
            place = left + indent, -(i + 0.5) * step
            drawn = ax.text(*place, text, size=size, weight=weight, va="center", **font)
            drawn.set_transform(points)
            width = max(width, indent + text_width(text, drawn.get_fontproperties()))
    fills = [line.colour for line in column if line.colour is not None]
    swatches = PolyCollection(boxes, facecolors=fills, transform=points, clip_on=False, snap=True)
    ax.add_collection(swatches, autolim=False)
    return width


def _widest(texts: Sequence[str], font: FontProperties) -> float:
    return max((text_width(text, font) for text in texts), default=0)
