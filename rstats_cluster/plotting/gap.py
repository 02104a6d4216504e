"""Draws the gap curve with its error bars."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from .._rbase.arguments import as_flag, match_option
from .canvas import LINE_WIDTH, MARGIN, POINTS_PER_INCH, annotate, as_scale, axes_for
from .palette import colours

# The marker and the line of each of R's plot types.
_TYPES = {"b": ("o", "-"), "o": ("o", "-"), "p": ("o", ""), "l": ("", "-"), "n": ("", "")}
_BARS = {"col": "#CD0000", "lwd": 1, "length": 1 / 16}


def plot_gap(
    table: pd.DataFrame,
    type: str,
    titles: dict[str, Any],
    do_arrows: bool,
    bar_style: Mapping[str, Any],
    col: Any,
    ax: Axes | None,
) -> Axes:
    marker, line = _TYPES[match_option(type, tuple(_TYPES), "invalid plot type")]
    if unknown := [name for name in bar_style if name not in _BARS]:
        raise ValueError(f"invalid 'arrowArgs': got {unknown}; choose from {list(_BARS)}")
    style = {**_BARS, **bar_style}
    width = LINE_WIDTH * as_scale(style["lwd"], "lwd")
    cap = POINTS_PER_INCH * as_scale(style["length"], "length")
    curve_colour, bar_colour = colours(col)[0], colours(style["col"])[0]
    do_arrows = as_flag(do_arrows, "do_arrows")

    ax = axes_for(ax)
    ks, gap = np.arange(1, len(table) + 1), table["gap"].to_numpy()
    ax.plot(ks, gap, marker=marker, ls=line, color=curve_colour, lw=LINE_WIDTH, mfc="white")
    if do_arrows:
        errors = table["SE.sim"].to_numpy()
        ax.errorbar(
            ks, gap, errors, fmt="none", ecolor=bar_colour, lw=width, capthick=width, capsize=cap
        )
    ax.margins(MARGIN)
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    annotate(ax, **titles)
    if titles["ylab"] is None:
        ax.set_ylabel(r"$\mathrm{Gap}_k$", parse_math=True)
    return ax
