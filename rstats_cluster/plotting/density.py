"""Draws dense regions: clusters among noise, neighbour distances, and a grid's dense cells."""

import statistics
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.ticker import MaxNLocator

from .._rbase.printing.number_format import label_text
from ..density.clique import SubspaceClustering
from ..density.inputs import as_points
from .canvas import LINE_WIDTH, MARGIN, annotate, axes_for
from .palette import PALETTE, colours
from .projection import column_positions, project

# Black is kept for noise, and grey is too like it.
_CLUSTER_COLOURS = PALETTE[1:-1]
_NOISE: dict[str, Any] = {"marker": "x", "color": "black", "ms": 4, "mew": LINE_WIDTH}


def plot_dbscan(
    x: Any, cluster: np.ndarray, columns: Any, hulls: bool, col: Any, ax: Axes | None, main: Any
) -> Axes:
    data = as_points(x, "x", "plot")
    if len(data.values) != len(cluster):
        raise ValueError(
            f"'x' must be the data that were clustered: it has {len(data.values)} rows, "
            f"not {len(cluster)}"
        )
    no_centres = np.zeros((cluster.max() + 1, data.values.shape[1]))
    points, _, names = project(data, no_centres, cluster, columns)
    rgba = colours(_CLUSTER_COLOURS if col is None else col, cluster.max())
    ax, clustered = axes_for(ax), cluster > 0
    if hulls:
        groups = np.split(points[cluster.argsort()], np.bincount(cluster).cumsum()[:-1])[1:]
        _shade(ax, [_hull(group) for group in groups], rgba)
    across, up = points[clustered].T
    ax.scatter(across, up, c=rgba[cluster[clustered] - 1], s=14, linewidths=0)
    ax.plot(*points[~clustered].T, linestyle="", label="noise", **_NOISE)
    ax.margins(MARGIN)
    annotate(ax, main, *names)
    return ax


def _hull(points: np.ndarray) -> np.ndarray:
    from scipy.spatial import ConvexHull, QhullError

    standard = (points - points[0]) / np.where(np.ptp(points, axis=0), np.ptp(points, axis=0), 1)
    try:
        return points[ConvexHull(standard).vertices]
    except QhullError:  # they lie on a line
        return points[np.lexsort(points.T)[[0, -1]]]


def _shade(ax: Axes, shapes: list[Any], rgba: np.ndarray) -> None:
    fill = rgba * [1, 1, 1, 0.2]
    ax.add_collection(PolyCollection(shapes, facecolors=fill, edgecolors=rgba, lw=LINE_WIDTH))


def plot_knn_distances(distances: np.ndarray, ks: list[int], ax: Axes | None, main: Any) -> Axes:
    ax, ranks = axes_for(ax), np.arange(1, len(distances) + 1)
    for k, curve, colour in zip(ks, distances.T, colours(PALETTE, len(ks)), strict=True):
        ax.plot(ranks, np.sort(curve), color=colour, lw=LINE_WIDTH, label=f"k = {k}")
    if len(ks) > 1:
        ax.legend(loc="upper left", frameon=False)
    ax.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    ax.margins(MARGIN)
    annotate(ax, main, "Points sorted by distance", f"{ks[0] if len(ks) == 1 else 'k'}-NN distance")
    return ax


def plot_dense_cells(
    fit: SubspaceClustering, data: Any, columns: Any, col: Any, ax: Axes | None, main: Any
) -> Axes:
    x = as_points(data, "data", "plot").values
    if not len(x) or not np.array_equal(
        np.c_[x.min(axis=0), x.max(axis=0)], fit.breaks[:, [0, -1]]
    ):
        raise ValueError("'data' must be the data that were clustered: the columns' ranges differ")
    names = list(map(label_text, fit.variables))
    shown = _busiest_plane(fit) if columns is None else column_positions(columns, names)
    if len(set(shown)) < len(shown):
        raise ValueError(f"'columns' must be two different columns, not {columns!r}")
    breaks, labels, points = list(fit.breaks[shown]), [names[j] for j in shown], x[:, shown]
    if len(shown) == 1:
        breaks.append(np.array([0.5, len(x) + 0.5]))
        labels, points = [*labels, "Index"], np.c_[points, 1 : len(x) + 1]
    clusters = [each for each in fit if set(np.flatnonzero(each.subspace)) == set(shown)]
    rgba = colours(_CLUSTER_COLOURS if col is None else col, len(clusters))
    ax, point_colours = axes_for(ax), colours("grey40", len(x))
    for cluster, colour in zip(clusters, rgba, strict=True):
        cells = cluster.cells[:, np.argsort(shown)]
        _shade(ax, [_corners(breaks, *cell) for cell in cells], colour[None])
        point_colours[cluster.objects - 1] = colour
    grid: dict[str, Any] = {"colors": "0.88", "linewidths": LINE_WIDTH, "zorder": 0}
    ax.vlines(breaks[0], breaks[1][0], breaks[1][-1], **grid)
    ax.hlines(breaks[1], breaks[0][0], breaks[0][-1], **grid)
    ax.scatter(points[:, 0], points[:, 1], c=point_colours, s=10, linewidths=0)
    ax.margins(MARGIN)
    annotate(ax, main, *labels)
    return ax


def _busiest_plane(fit: SubspaceClustering) -> list[int]:
    """The pair of columns with the most clusters, or else the first columns."""
    pairs = [
        tuple(np.flatnonzero(each.subspace).tolist()) for each in fit if each.subspace.sum() == 2
    ]
    return list(statistics.mode(pairs) if pairs else range(min(2, len(fit.breaks))))


def _corners(breaks: list[np.ndarray], across: int, up: int = 1) -> list[tuple[float, float]]:
    (left, right), (bottom, top) = breaks[0][across - 1 : across + 1], breaks[1][up - 1 : up + 1]
    return [(left, bottom), (right, bottom), (right, top), (left, top)]
