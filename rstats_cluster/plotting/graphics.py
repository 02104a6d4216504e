"""The types of R's graphical arguments. `draw.Par` checks and applies them."""

from collections.abc import Hashable, Mapping, Sequence
from typing import TYPE_CHECKING, Literal, TypeAlias, TypedDict, cast

import numpy as np

from .._inputs.aliases import Numbers, Vector

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.colors import Colormap

# A name, "#RRGGBB" or a number in R's palette; or several.
Colours: TypeAlias = str | Numbers
ColourScale: TypeAlias = "Colours | Colormap"
# R's number for a symbol or a character; or several.
Symbols: TypeAlias = str | Numbers
# R's number or name for a kind of line, or the lengths of its dashes in hex digits; or several.
LineTypes: TypeAlias = str | Numbers
# A text, or its lines. False and NaN leave it out.
Title: TypeAlias = str | float | Sequence[str] | None
# Columns by name, or counted from 1.
Columns: TypeAlias = Hashable | Vector
# The axes of a plot that may have several panels.
Panels: TypeAlias = "Axes | Sequence[Axes] | np.ndarray"
# One of R's lists of settings, such as `nodePar`. Its names take dots or underscores.
Settings: TypeAlias = Mapping[str, str | Numbers | None]
Edge: TypeAlias = Literal["bottom", "left", "top", "right"]


class Graphics(TypedDict, total=False):
    """What every plot takes as keywords. As in R, a plot ignores those it has no use for."""

    main: Title
    sub: Title
    xlab: Title
    ylab: Title
    ann: bool

    xlim: Vector | None
    ylim: Vector | None
    asp: float | None
    axes: bool
    xaxt: Literal["s", "n"]
    yaxt: Literal["s", "n"]
    las: int
    frame_plot: bool
    bty: str

    col: "ColourScale | None"
    bg: Colours | None
    pch: Symbols | None
    lty: LineTypes | None
    lwd: float

    cex: float
    cex_names: float
    cex_main: float
    cex_sub: float
    cex_lab: float
    cex_axis: float
    col_main: Colours
    col_sub: Colours
    col_lab: Colours
    col_axis: Colours
    font_main: int
    font_sub: int
    font_lab: int
    font_axis: int

    ask: bool  # no plot waits for a key

    legend: bool
    legendArgs: Settings | None


def shared(graphics: Graphics) -> Graphics:
    """What suits both of two plots side by side. The rest is meant for one of them."""
    own = ("xlab", "ylab", "xlim", "ylim", "col", "pch")
    return cast(Graphics, {name: value for name, value in graphics.items() if name not in own})
