"""Lines and polygons, many at a time."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.patches import Polygon

from .canvas import line_width
from .palette import colours


def lines(ax: Axes, paths: Iterable[Any], col: Any = 1, **style: Any) -> LineCollection:
    style = {"linewidth": line_width()} | style
    drawn = LineCollection(list(paths), colors=colours(col), **style)
    ax.add_collection(drawn)
    ax.autoscale_view()
    return drawn


def polygons(
    ax: Axes, shapes: Iterable[Any], col: Any = 0, border: Any = 1, **style: Any
) -> PolyCollection:
    style = {"linewidth": line_width()} | style
    drawn = PolyCollection(
        list(shapes), facecolors=colours(col), edgecolors=colours(border), **style
    )
    ax.add_collection(drawn)
    ax.autoscale_view()
    return drawn


def outline(
    ax: Axes, corners: np.ndarray, colour: np.ndarray, opacity: float = 0, **style: Any
) -> Polygon:
    """Draw a cluster's ellipse or hull, tinted with its colour."""
    style = {"linewidth": line_width()} | style
    with rc_context({"hatch.linewidth": line_width() / 2}):
        drawn = Polygon(corners, facecolor=colour * [1, 1, 1, opacity], edgecolor=colour, **style)
    ax.add_patch(drawn)
    ax.autoscale_view()
    return drawn
