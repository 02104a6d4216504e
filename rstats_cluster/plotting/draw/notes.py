"""Short texts around the forks of a tree."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Self

import numpy as np
from matplotlib.axes import Axes
from matplotlib.transforms import offset_copy

from .canvas import size_in_points
from .par import as_choice, as_scale
from .text import FACES, font_size, lettering

# Each place's alignment, and its offset in ems.
_PLACES = {
    "left": ("right", "baseline", -0.2, 0.1),
    "far left": ("right", "baseline", -2.3, 0.1),
    "right": ("left", "baseline", 0.2, 0.1),
    "below": ("center", "top", 0, -0.25),
}
_SMALLEST = 5.0  # in points
_EMS_A_LEAF = 1.6


class NoteStyle(NamedTuple):
    cex: float
    font: int
    lift: float  # of the notes above a fork, as a share of the plot's height

    @classmethod
    def checked(cls, cex: Any, font: Any, lift: float) -> Self:
        return cls(as_scale(cex, "cex"), as_choice(font or 1, "font", range(1, 5)), lift)


def fork_notes(
    ax: Axes, forks: np.ndarray, notes: Mapping[str, tuple[list[str], Any]], style: NoteStyle
) -> None:
    """At each of `_PLACES` in `notes`, write a text for every fork, in one RGBA colour."""
    width, height = size_in_points(ax)
    crowded = max(_SMALLEST, width / (len(forks) + 1) / _EMS_A_LEAF)
    size = style.cex * min(font_size(), crowded / 0.8)
    for place, (texts, colour) in notes.items():
        ha, va, right, up = _PLACES[place]
        rise = up * size + style.lift * height * (up > 0)
        moved = offset_copy(ax.transData, ax.figure, right * size, rise, "points")  # type: ignore[arg-type]
        texts, font = lettering(ax, texts)
        look = {"ha": ha, "va": va, "size": size, "color": colour, **font, **FACES[style.font - 1]}
        for (x, y), text in zip(forks, texts, strict=True):
            ax.text(x, y, text, transform=moved, in_layout=False, **look)
