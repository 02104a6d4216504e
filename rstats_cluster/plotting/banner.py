"""Draws the banner of an `agnes` or `diana` tree, alone or beside the tree."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from .._rbase.printing.number_format import label_text
from .canvas import LITERAL, SIDE, annotate, axes_for, new_figure
from .palette import colours

# With more bars, white lines between them would hide the bars themselves.
_MOST_PARTED_BARS = 100


def draw_banner(
    heights: np.ndarray,
    labels: Sequence[Any] | np.ndarray | None,
    longest_label: int,
    from_left: bool,
    col: Any,
    titles: dict[str, Any],
    ax: Axes | None,
) -> Axes:
    """Objects stand at 1…n from the top. A bar between two spans the heights that join them."""
    joined, apart = colours(col, 2)
    ax = axes_for(ax)
    lowest, highest = min(heights.min(), 0), heights.max()
    upper = np.arange(1, len(heights) + 1)
    far = np.full(len(heights), highest)
    corners = [(heights, upper), (far, upper), (far, upper + 1), (heights, upper + 1)]
    parted = len(heights) <= _MOST_PARTED_BARS
    bars = PolyCollection(
        list(np.array(corners).transpose(2, 0, 1)),
        facecolors=[joined],
        edgecolors="white" if parted else "none",
        linewidths=0.5,
        antialiased=parted,
    )
    ax.add_collection(bars, autolim=False)
    ax.set_facecolor(apart)
    ends = (lowest, highest if highest > lowest else lowest + 1)
    ax.set(xlim=ends if from_left else ends[::-1], ylim=(len(heights) + 1, 1))
    texts = [] if labels is None else [label_text(label)[:longest_label] for label in labels]
    ax.yaxis.set_ticks_position("right" if from_left else "left")
    ax.set_yticks(np.arange(1, len(texts) + 1), texts, **LITERAL)
    ax.grid(False)
    annotate(ax, **titles)
    return ax


def panels(ax: Any, count: int) -> Sequence[Axes | None]:
    """Return the axes for one plot or two: the caller's, or new ones side by side."""
    if count == 1:
        return [ax]
    if ax is None:
        return new_figure(count * SIDE).subplots(1, count)
    if np.shape(ax) != (count,):
        raise TypeError("the banner and the tree need two axes in 'ax'; or set 'which_plots'")
    return [axes_for(each) for each in ax]
