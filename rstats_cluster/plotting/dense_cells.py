"""The `plot` method of `CLIQUE`."""

from __future__ import annotations

import statistics
from typing import TYPE_CHECKING, Unpack

import numpy as np

from .._inputs.aliases import Data, Vector
from .._inputs.points import as_points
from .._rbase.printing.number_format import label_text
from ..density.clique import SubspaceClustering
from . import draw
from .graphics import Graphics
from .projection import column_positions

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def plot_clique(
    self: SubspaceClustering,
    data: Data,
    columns: Vector | None = None,
    *,
    ax: Axes | None = None,
    **graphics: Unpack[Graphics],
) -> Axes:
    """Draw the rows on the grid of two columns, and shade that subspace's dense cells.

    Parameters
    ----------
    data
        The data that were clustered.
    columns
        Two columns, by name or counted from 1. By default, the pair with the most clusters.
    graphics
        R's graphical arguments. `col` and `pch` are for each cluster of that pair. The key counts
        all the fit's clusters from 1.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> x = rs.data("faithful")
    >>> ax = rs.CLIQUE(x, tau=0.02).plot(x)
    """
    par, x = draw.Par(graphics, pch=20), as_points(data, "data", "plot").values
    if not len(x) or not np.array_equal(
        np.c_[x.min(axis=0), x.max(axis=0)], self.breaks[:, [0, -1]]
    ):
        raise ValueError("'data' must be the data that were clustered: the columns' ranges differ")
    names = list(map(label_text, self.variables))
    shown = _busiest_plane(self) if columns is None else column_positions(columns, names)
    if len(set(shown)) < len(shown):
        raise ValueError(f"'columns' must be two different columns, not {columns!r}")
    breaks, labels, points = list(self.breaks[shown]), [names[j] for j in shown], x[:, shown]
    if len(shown) == 1:
        breaks.append(np.array([0.5, len(x) + 0.5]))
        labels, points = [*labels, "Index"], np.c_[points, 1 : len(x) + 1]
    clusters = {
        number: each
        for number, each in enumerate(self, 1)
        if set(np.flatnonzero(each.subspace)) == set(shown)
    }
    membership = np.full(len(x), -1)
    for rank, cluster in enumerate(clusters.values()):
        membership[cluster.objects - 1] = rank
    marks = draw.cluster_marks(membership, list(clusters), par.col, par.pch)

    ax = draw.axes_for(ax)
    for cluster, colour in zip(clusters.values(), marks.colours[:, None], strict=True):
        cells = [_corners(breaks, *cell) for cell in cluster.cells[:, np.argsort(shown)]]
        draw.polygons(ax, cells, colour * [1, 1, 1, 0.2], colour, **par.line)
    (left, right), (bottom, top) = (each[[0, -1]] for each in breaks)
    grid = [[(at, bottom), (at, top)] for at in breaks[0]]
    grid += [[(left, at), (right, at)] for at in breaks[1]]
    draw.lines(ax, grid, draw.ink(0.12), zorder=0)
    ax.grid(False)
    draw.scatter(ax, points, marks, par)
    return par.finish(ax, xlab=labels[0], ylab=labels[1])


def _busiest_plane(fit: SubspaceClustering) -> list[int]:
    """The pair of columns with the most clusters, or else the first columns."""
    pairs = [
        tuple(np.flatnonzero(each.subspace).tolist()) for each in fit if each.subspace.sum() == 2
    ]
    return list(statistics.mode(pairs) if pairs else range(min(2, len(fit.breaks))))


def _corners(breaks: list[np.ndarray], across: int, up: int = 1) -> list[tuple[float, float]]:
    (left, right), (bottom, top) = breaks[0][across - 1 : across + 1], breaks[1][up - 1 : up + 1]
    return [(left, bottom), (right, bottom), (right, top), (left, top)]
