"""Figures and axes in the manner of R's base graphics, unless the user's style says otherwise."""

from typing import Any

import numpy as np
from matplotlib import pyplot, rcParams, rcParamsDefault
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine

from ..graphics import Panels

POINTS_PER_INCH = 72
# R's defaults: the side of a figure in inches, and the share of its range that an axis gains at
# each end.
SIDE = 7.0
MARGIN = 0.04


def styled(setting: Any, ours: Any) -> Any:
    """Return the user's value of a matplotlib setting if they changed it, or else `ours`."""
    return ours if rcParams[setting] == rcParamsDefault[setting] else rcParams[setting]


def line_width(lwd: Any = 1) -> Any:
    """In points. R's lines are half as wide as matplotlib's."""
    return lwd * rcParams["lines.linewidth"] / 2


def new_figure(width: float = SIDE, height: float = SIDE, pad: float = 0.05) -> Figure:
    """`pad` is the room around each axes. All are in inches."""
    layout = ConstrainedLayoutEngine(w_pad=pad, h_pad=pad, rect=(0.01, 0.01, 0.98, 0.98))
    return pyplot.figure(figsize=styled("figure.figsize", (width, height)), layout=layout)


def axes_for(ax: Axes | None, width: float = SIDE, height: float = SIDE) -> Axes:
    """Return the caller's axes, or those of a new figure of this size in inches."""
    if ax is None:
        return new_figure(width, height).add_subplot()
    if not isinstance(ax, Axes):
        raise TypeError(f"'ax' must be one matplotlib Axes, not {type(ax).__name__}")
    return ax


def panels(ax: "Panels | None", count: int) -> list[Any]:
    """Return the `ax` of each of several plots: the caller's, or new ones side by side."""
    if ax is None:
        return [None] if count == 1 else list(new_figure(count * SIDE).subplots(1, count))
    given = np.array(ax, object).ravel()
    if len(given) != count:
        raise TypeError(
            f"'ax' must hold {'two axes' if count == 2 else f'{count} Axes'}, one for each plot "
            f"that 'which_plots' chooses, not {len(given)}"
        )
    return [axes_for(each) for each in given]


def size_in_points(ax: Axes) -> np.ndarray:
    return np.array(ax.bbox.size) * POINTS_PER_INCH / ax.figure.dpi


def padded(low: float, high: float) -> tuple[float, float]:
    margin = MARGIN * (high - low)
    return low - margin, high + margin
