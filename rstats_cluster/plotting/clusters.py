"""The `plot` methods of `kmeans` and `dbscan`: the data in their clusters' colours."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Unpack

import numpy as np
import pandas as pd

from .._inputs.aliases import Data, Vector
from .._inputs.matching import warn_if_reordered
from .._inputs.matrices import Matrix, as_numeric_matrix, as_numeric_vector
from .._inputs.points import as_points
from .._inputs.tables import as_table
from .._rbase.arguments import as_flag
from . import draw
from .ellipses import convex_hull
from .graphics import Graphics
from .projection import project

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from ..centroids.result import Kmeans
    from ..density.dbscan import Dbscan


def plot_kmeans(
    self: Kmeans,
    x: Data,
    columns: Vector | None = None,
    *,
    segments: bool = False,
    ax: Axes | None = None,
    **graphics: Unpack[Graphics],
) -> Axes:
    """Draw the rows of `x` in their clusters' colours, and each centre as a numbered disc.

    Parameters
    ----------
    x
        The data that were clustered.
    columns
        Two columns, by name or counted from 1. By default, data with more than two are shown on
        their first two principal components.
    segments
        Whether a line joins each point to its centre.
    ax
        The axes to draw on. By default, those of a new figure.
    graphics
        R's graphical arguments. `col` and `pch` are for each cluster, or for each row.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> x = rs.data("ruspini")
    >>> ax = rs.kmeans(x, 4, nstart=10).plot(x, segments=True)
    """
    par, segments = draw.Par(graphics, pch=1), as_flag(segments, "segments")
    means = as_numeric_matrix(self.centers, refuse_text="'centers' must be numeric")
    numbers = range(1, len(means.values) + 1)
    given = as_numeric_vector(self.cluster, "'cluster' must be numeric")
    if not np.isin(given, numbers).all():
        raise ValueError(f"every 'cluster' must be a number from 1 to {len(numbers)}")
    cluster = given.astype(int) - 1
    data = _data(x, means, len(cluster))
    warn_if_reordered(self.cluster, data.row_names, "cluster")
    points, centres, names = project(data, means.values, cluster, columns)
    marks = draw.cluster_marks(cluster, numbers, par.col, par.pch)
    ax = draw.axes_for(ax)
    draw.scatter(ax, points, marks, par)
    if segments:
        draw.lines(ax, np.stack([points, centres[cluster]], axis=1), marks.inks, **par.line)
    draw.mark_centres(ax, centres, marks)
    return par.finish(ax, xlab=names[0], ylab=names[1])


def _data(x: Any, means: Matrix, count: int) -> Matrix:
    """A frame may hold the clustered columns in another order, and others besides."""
    names = [] if means.column_names is None else list(means.column_names)
    x = as_table(x)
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


def plot_dbscan(
    self: Dbscan,
    x: Data,
    columns: Vector | None = None,
    *,
    hulls: bool = False,
    ax: Axes | None = None,
    **graphics: Unpack[Graphics],
) -> Axes:
    """Draw the rows of `x` in their clusters' colours, and noise as crosses.

    Parameters
    ----------
    x
        The data that were clustered.
    columns
        Two columns, by name or counted from 1. The default for wider data is their first two
        principal components.
    hulls
        Whether to shade each cluster's convex hull, as R's ``hullplot`` does.
    graphics
        R's graphical arguments. `col` and `pch` are for each cluster, or for each row.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> x = rs.data("ruspini")
    >>> ax = rs.dbscan(x, 15).plot(x, hulls=True)
    """
    par, hulls = draw.Par(graphics, pch=16), as_flag(hulls, "hulls")
    data, cluster = as_points(x, "x", "plot"), np.asarray(self.cluster)
    if len(data.values) != len(cluster):
        raise ValueError(
            f"'x' must be the data that were clustered: it has {len(data.values)} rows, "
            f"not {len(cluster)}"
        )
    no_centres = np.zeros((cluster.max() + 1, data.values.shape[1]))
    points, _, names = project(data, no_centres, cluster, columns)
    marks = draw.cluster_marks(cluster - 1, range(1, cluster.max() + 1), par.col, par.pch)
    ax = draw.axes_for(ax)
    if hulls:
        corners = [convex_hull(points[rows]) for rows in marks.rows()[1:]]
        draw.polygons(ax, corners, marks.colours * [1, 1, 1, 0.2], marks.colours, **par.line)
    draw.scatter(ax, points, marks, par, cex=0.75)
    return par.finish(ax, xlab=names[0], ylab=names[1])
