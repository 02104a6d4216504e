"""Figures, axes and titles in the manner of R's base graphics."""

from typing import Any

import numpy as np
from matplotlib import pyplot
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine

from .._rbase.arguments import as_number
from .._rbase.printing.number_format import label_text

# Users' text is never TeX.
LITERAL: dict[str, Any] = {"parse_math": False, "usetex": False}
POINTS_PER_INCH = 72
# R's defaults: the side of a figure in inches, a line's width in points, and the share of its
# range that an axis gains at each end.
SIDE = 7.0
LINE_WIDTH = 0.75
MARGIN = 0.04


def new_figure(width: float = SIDE, height: float = SIDE, pad: float = 0.05) -> Figure:
    """`pad` is the room around each axes. All are in inches."""
    layout = ConstrainedLayoutEngine(w_pad=pad, h_pad=pad, rect=(0.01, 0.01, 0.98, 0.98))
    return pyplot.figure(figsize=(width, height), layout=layout)


def axes_for(ax: Axes | None, width: float = SIDE, height: float = SIDE) -> Axes:
    """Return the caller's axes, or those of a new figure of this size in inches."""
    if ax is None:
        return new_figure(width, height).add_subplot()
    if not isinstance(ax, Axes):
        raise TypeError(f"'ax' must be one matplotlib Axes, not {type(ax).__name__}")
    return ax


def annotate(
    ax: Axes, main: Any = None, xlab: Any = None, ylab: Any = None, sub: Any = None
) -> None:
    """Add the titles that are not None or empty."""
    main, xlab, ylab, sub = ("" if t is None else label_text(t) for t in (main, xlab, ylab, sub))
    if main:
        ax.set_title(main, fontweight="bold", pad=12, **LITERAL)
    if xlab or sub:
        ax.set_xlabel("\n".join(filter(None, (xlab, sub))), **LITERAL)
    if ylab:
        ax.set_ylabel(ylab, **LITERAL)


def size_in_points(ax: Axes) -> np.ndarray:
    return np.array(ax.bbox.size) * POINTS_PER_INCH / ax.figure.dpi


def padded(low: float, high: float) -> tuple[float, float]:
    margin = MARGIN * (high - low)
    return low - margin, high + margin


def as_scale(value: Any, name: str) -> float:
    """Check a multiple of a default size, such as `cex` or `lwd`."""
    number = as_number(value, f"invalid '{name}'")
    if not 0 < number < np.inf:
        raise ValueError(f"invalid '{name}': expected a positive number, got {value!r}")
    return number
