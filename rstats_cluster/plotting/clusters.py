"""Draws points by cluster, and the curve by which their count is chosen."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.ticker import MaxNLocator

from .._inputs.matrices import Matrix, as_numeric_matrix, as_numeric_vector
from .._rbase.arguments import as_flag
from .canvas import LINE_WIDTH, MARGIN, SIDE, annotate, axes_for
from .palette import PALETTE, colours
from .projection import project

_CIRCLES: dict[str, Any] = {"marker": "o", "fillstyle": "none", "markeredgewidth": LINE_WIDTH}
_ASTERISKS: dict[str, Any] = {"marker": (8, 2, 0), "s": 300, "linewidths": 1.5}


def plot_clusters(
    x: Any,
    clustering: Any,
    centers: Any,
    columns: Any,
    segments: bool,
    col: Any,
    ax: Axes | None,
    titles: dict[str, Any],
) -> Axes:
    """Each cluster's points carry its number, for ``ax.legend()``."""
    means = as_numeric_matrix(centers, refuse_text="'centers' must be numeric")
    numbers = as_numeric_vector(clustering, "'cluster' must be numeric")
    if not np.isin(numbers, np.arange(1, len(means.values) + 1)).all():
        raise ValueError(f"every 'cluster' must be a number from 1 to {len(means.values)}")
    cluster = numbers.astype(int) - 1
    points, centres, names = project(_data(x, means, len(cluster)), means.values, cluster, columns)
    segments = as_flag(segments, "segments")
    if pd.api.types.is_list_like(col) and len(col) == len(points) > len(centres):
        raise ValueError(f"'col' takes a colour for each of {len(centres)} clusters, not each row")
    rgba = colours(PALETTE if col is None else col, len(centres))
    ax = axes_for(ax)
    if segments:
        lines = list(np.stack([points, centres[cluster]], axis=1))
        ax.add_collection(LineCollection(lines, colors=rgba[cluster], linewidths=LINE_WIDTH))
    for number, colour in enumerate(rgba):
        members = points[cluster == number]
        ax.plot(*members.T, linestyle="", color=colour, label=str(number + 1), **_CIRCLES)
    ax.scatter(centres[:, 0], centres[:, 1], c=rgba, zorder=3, **_ASTERISKS)
    ax.margins(MARGIN)
    given = {name: title for name, title in titles.items() if title is not None}
    annotate(ax, **{"xlab": names[0], "ylab": names[1]} | given)
    return ax


def _data(x: Any, means: Matrix, count: int) -> Matrix:
    """A frame may hold the clustered columns in another order, and others besides."""
    names = [] if means.column_names is None else list(means.column_names)
    if isinstance(x, pd.DataFrame) and x.columns.is_unique and names and set(names) <= set(x):
        x = x[names]
    data = as_numeric_matrix(x, refuse_text="'x' must be numeric")
    expected = (count, means.values.shape[1])
    if data.values.shape != expected:
        raise ValueError(
            f"'x' must be the data that were clustered: its shape is {data.values.shape}, "
            f"not {expected}"
        )
    if len(bad := np.argwhere(~np.isfinite(data.values))):
        raise ValueError(f"'x' has NA or an infinite value in {data.place(*bad[0])}")
    return data


def draw_elbow(counts: np.ndarray, values: np.ndarray, ax: Axes | None) -> Axes:
    ax = axes_for(ax, SIDE, 5)
    ax.plot(counts, values, marker="o", color="black", markerfacecolor="white", lw=LINE_WIDTH)
    ax.xaxis.set_major_locator(MaxNLocator(15, integer=True, steps=[1, 2, 5, 10]))
    ax.margins(MARGIN)
    return ax
