"""The arrows of a biplot, and the second pair of axes that measures them."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import FancyArrowPatch

from .par import Par


def arrows(ax: Axes, tips: np.ndarray, colour: np.ndarray, head: float, **style: Any) -> None:
    """Draw from the origin to each tip. `head` is the length of a barb, in points."""
    style |= {"arrowstyle": "->, head_length=0.87, head_width=0.5", "shrinkA": 0, "shrinkB": 0}
    for tip in tips[tips.any(axis=1)]:
        ax.add_artist(FancyArrowPatch((0, 0), tip, mutation_scale=head, color=colour, **style))


def far_axes(ax: Axes, ratio: float, colour: np.ndarray, par: Par) -> None:
    """Add axes at the top and right whose values are `ratio` times those opposite."""
    there_and_back = (lambda near: np.multiply(near, ratio), lambda far: np.divide(far, ratio))
    if par.shows["x"]:
        ax.secondary_xaxis("top", functions=there_and_back).tick_params(colors=colour)
    if par.shows["y"]:
        ax.secondary_yaxis("right", functions=there_and_back).tick_params(colors=colour)
