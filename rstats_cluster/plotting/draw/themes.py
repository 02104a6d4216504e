"""ggplot2's themes and factoextra's palettes, in the ink and paper of the user's style."""

import functools
from importlib import resources
from typing import Any, NamedTuple

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap

from ..._rbase.arguments import match_option
from .canvas import line_width
from .colour_spaces import hues
from .palette import colours, ink, ramp

_SIDES = ("left", "bottom", "right", "top")
_MOST_DISTINCT = 20  # a colormap with more colours is a scale


class Theme(NamedTuple):
    """Colours are strengths of ink."""

    panel: float
    grid: float | None
    spines: tuple[str, ...]
    ticks: bool = True
    labels: bool = True

    def apply(self, ax: Axes) -> None:
        ax.set(facecolor=ink(self.panel), axisbelow=True)
        ax.grid(False)
        if self.grid is not None:
            ax.grid(True, color=ink(self.grid), linewidth=line_width(1.3), linestyle="solid")
        for side in _SIDES:
            ax.spines[side].set_visible(side in self.spines)
        ax.tick_params(labelcolor=ink(0.7), length=3 * self.ticks)
        if not self.labels:
            ax.set_axis_off()


_THEMES = {
    "grey": Theme(0.08, 0, ()),
    "gray": Theme(0.08, 0, ()),
    "bw": Theme(0, 0.08, _SIDES),
    "light": Theme(0, 0.13, _SIDES),
    "minimal": Theme(0, 0.08, (), ticks=False),
    "classic": Theme(0, None, _SIDES[:2]),
    "pubr": Theme(0, None, _SIDES[:2]),
    "void": Theme(0, None, (), labels=False),
}


def theme(name: Any) -> Theme:
    """Take "minimal", "theme_minimal" or "theme_minimal()", and so on."""
    if isinstance(name, str):
        name = name.removeprefix("theme_").removesuffix("()")
    return _THEMES[match_option(name, [*_THEMES], "invalid 'ggtheme'")]


def named_palette(name: Any, count: int, spread: bool = False) -> np.ndarray | None:
    """Return so many colours of a palette of ggsci's or a colormap, or None for anything else.

    With `spread`, two of Brewer's colours are the outer ones of three.
    """
    if name is None or (isinstance(name, str) and name in ("default", "hue")):
        return hues(count)
    if not isinstance(name, str):
        return None
    if name in ("grey", "gray"):
        return np.array([ink(strength) for strength in np.linspace(0.8, 0.2, count)])
    if name in _palettes():
        distinct = colours(_palettes()[name])
    elif name not in colormaps or name == "pink":
        return None
    elif isinstance(scale := colormaps[name], ListedColormap) and scale.N <= _MOST_DISTINCT:
        distinct = scale(np.arange(scale.N))
        if spread and count == 2:
            return distinct[[0, 2]]
    else:
        return scale(np.linspace(0.15, 0.85, count))
    return distinct[:count] if count <= len(distinct) else ramp(distinct)(np.linspace(0, 1, count))


@functools.cache
def _palettes() -> dict[str, list[str]]:
    rows = resources.files(__package__).joinpath("palettes.csv").read_text().split()
    return {name: shades for name, *shades in (row.split(",") for row in rows)}
