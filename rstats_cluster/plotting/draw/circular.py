"""Draws a tree around a circle."""

import math

import numpy as np
from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties

from ..tree_layout import Layout
from .canvas import SIDE, axes_for, size_in_points
from .par import Par
from .text import font_size, lettering, text_width
from .tree_style import TreeStyle
from .trees import branches

_ARC_POINTS = 33
_LONGEST_LABEL, _LINE_HEIGHT = 30, 1.2
_SMALLEST, _GAP = 3.0, 3.0  # in points
_MOST_LABEL_SHARE = 0.45
# A new figure grows with the leaves, up to a limit. In inches.
_LEAF_ROOM, _LONGEST_SIDE = 0.06, 12.0


def circular_tree(
    ax: Axes | None, layout: Layout, style: TreeStyle, par: Par, labelled: bool = True
) -> Axes:
    """Draw a finished plot, with the root in the middle and the leaves clockwise from the top."""
    leaves, parents = np.flatnonzero(layout.nodes.is_leaf), layout.nodes.parents()
    angles = np.pi / 2 - 2 * np.pi * (layout.x - 0.5) / (layout.span[1] // 1)
    radii = (layout.y.max() - layout.y) / (np.ptp(layout.y) or 1)
    # An edge follows its parent's circle, and then runs outwards.
    turns = np.linspace(angles[parents], angles, _ARC_POINTS, axis=1)
    path = np.c_[radii[parents, None] * np.exp(1j * turns), radii * np.exp(1j * angles)]

    side = float(np.clip(_LEAF_ROOM * len(leaves), SIDE, _LONGEST_SIDE))
    ax = axes_for(ax, side, side)
    branches(ax, layout, style, "top", np.stack([path.real, path.imag], axis=-1))
    share = _label(ax, layout, style, leaves, angles) if labelled else 0
    reach = 1.02 / (1 - share)
    ax.set(xlim=(-reach, reach), ylim=(-reach, reach), aspect="equal")
    ax.set_axis_off()
    par.add_titles(ax, ["main"])
    return ax


def _label(
    ax: Axes, layout: Layout, style: TreeStyle, leaves: np.ndarray, angles: np.ndarray
) -> float:
    """Write along the spokes, every so many if need be. Return the share of the radius taken."""
    texts, font = lettering(ax, layout.nodes.label[leaves], _LONGEST_LABEL)
    # The longest few texts hold the widest, and measuring thousands is slow.
    unit = FontProperties(family=font["family"], size=1)
    width = max(1, *(text_width(text, unit) for text in sorted(texts, key=len)[-20:]))
    radius = size_in_points(ax).min() / 2
    largest = min(font_size() * style.label_cex[leaves].max(), _MOST_LABEL_SHARE * radius / width)
    # The size at which labels just fill the circle that their own length leaves.
    fitting = (radius - _GAP) / (len(leaves) * _LINE_HEIGHT / (2 * np.pi) + width)
    step = math.ceil(_SMALLEST / fitting) if fitting < _SMALLEST else 1
    size = min(largest, max(fitting, _SMALLEST))
    share = min((1.1 * size * width + _GAP) / radius, _MOST_LABEL_SHARE + 0.1)
    start = 1 + _GAP / (radius * (1 - share))
    for row, text in zip(leaves[::step], texts[::step], strict=True):
        x, y = np.cos(angles[row]), np.sin(angles[row])
        ax.text(
            *(start * x, start * y, text),
            rotation=np.degrees(angles[row]) + 180 * (x < 0),
            ha="right" if x < 0 else "left",
            size=size,
            color=style.label_col[row],
            rotation_mode="anchor",
            va="center",
            in_layout=False,
            **font,
        )
    return share
