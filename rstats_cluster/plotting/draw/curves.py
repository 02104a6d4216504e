"""Curves of a measure against a count."""

from typing import Any

import numpy as np
from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from ..._rbase.arguments import match_option
from .palette import colours, paper
from .par import Par
from .r_symbols import dashes, symbols

# Whether each of R's types has points and a line.
_TYPES = {"p": (1, 0), "l": (0, 1), "b": (1, 1), "o": (1, 1), "s": (0, 1), "S": (0, 1), "n": (0, 0)}
_STEPS = {"s": "steps-post", "S": "steps-pre"}


def curve_style(par: Par, type: str = "b", number: int = 0) -> dict[str, Any]:
    """The look of a plot's curve, or of one of several: `col`, `pch` and `lty` are recycled."""
    type = match_option(type, tuple(_TYPES), "invalid plot type")
    has_points, has_line = _TYPES[type]
    colour = par.colours(number + 1)[number]
    shapes = symbols(1 if par.pch is None else par.pch)
    shape, kinds = shapes[number % len(shapes)], dashes(1 if par.lty is None else par.lty)
    # In type "b" the line stops short of the points.
    hollow = paper() if type == "b" else "none"
    fills = {"col": colour, "bg": hollow if par.bg is None else colours(par.bg)[0], None: hollow}
    reach = np.abs(shape.path.vertices).max()
    return {
        "color": colour,
        "linewidth": par.line["linewidth"],
        "linestyle": kinds[number % len(kinds)] if has_line else "",
        "drawstyle": _STEPS.get(type, "default"),
        "marker": shape.path if has_points and reach else "",
        "markersize": 2 * reach * par.cex * rcParams["lines.markersize"],
        "markerfacecolor": fills[shape.fill],
        "markeredgewidth": par.line["linewidth"],
    }


def curve(ax: Axes, counts: Any, values: Any, style: dict[str, Any]) -> Line2D:
    """Draw `values` against whole numbers, in a `curve_style`."""
    whole_ticks(ax)
    return ax.plot(counts, values, **style)[0]


def whole_ticks(ax: Axes) -> None:
    ticks = MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10], min_n_ticks=1)
    ax.xaxis.set_major_locator(ticks)
