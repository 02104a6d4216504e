"""Reads back what a plot holds."""

import itertools

import numpy as np


def segments(ax):
    """The lines of a tree, as an array of segments × ends × coordinates."""
    lines = ax.collections[0].get_segments()
    return np.array([pair for line in lines for pair in itertools.pairwise(line)])


def labels(ax):
    return [text for text in ax.texts if text.get_visible()]


def legend_texts(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def assert_legible(ax):
    """No label touches the next, or leaves the figure."""
    ax.figure.canvas.draw()
    boxes = [text.get_window_extent() for text in labels(ax)]
    assert boxes
    assert not any(first.overlaps(second) for first, second in itertools.pairwise(boxes))
    assert all(ax.figure.bbox.contains(*corner) for box in boxes for corner in box.corners())
