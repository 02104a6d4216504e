"""The elbow plot, for choosing a count of clusters."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np
import pandas as pd

from .._inputs.aliases import Numbers, Vector
from .._inputs.matrices import as_numeric_vector
from .._rbase.names import labels_of
from ..hierarchy.cutting.cutree import checked_group_counts
from ..hierarchy.tree import Hclust, checked_heights, checked_merge
from . import draw
from .graphics import Graphics

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_TREE_COUNTS = 10


def elbow_plot(
    x: Vector | Hclust,
    k: Numbers | None = None,
    *,
    type: str = "b",
    ax: Axes | None = None,
    **graphics: Unpack[Graphics],
) -> Axes:
    """Plot how the spread within clusters falls as their count grows.

    Parameters
    ----------
    x
        A list of `kmeans` results, or their total within-cluster sums of squares. Or an `hclust`
        tree, for the height of the step that leaves k clusters.
    k
        The counts of clusters. By default those of the results, the labels of a Series,
        1, 2, … for other numbers, and the first ten for a tree.
    type, graphics
        R's type of curve, such as "l", and its graphical arguments.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> x = rs.data("ruspini")
    >>> ax = rs.elbow_plot([rs.kmeans(x, k, nstart=25) for k in range(1, 9)])
    """
    given: Any = x
    if isinstance(x, Hclust):
        steps = len(checked_merge(x))
        k = checked_group_counts(range(1, min(steps, _TREE_COUNTS) + 1) if k is None else k, steps)
        given, measure = checked_heights(x, steps + 1)[-k], "Height"
    else:
        measure = "Total within-cluster sum of squares"
        if isinstance(x, list | tuple) and x and all(map(_is_fit, x)):
            k = [np.size(fit["size"]) for fit in x] if k is None else k
            given = [fit["tot.withinss"] for fit in x]
        elif isinstance(x, pd.Series) and k is None:
            k = labels_of(x.index)
    if isinstance(given, Mapping) or np.ndim(given) != 1 or not len(given):
        raise TypeError("'x' must be a list of kmeans results, a vector of numbers or a tree")
    values = as_numeric_vector(given, "'x' must be numeric")
    counts = as_numeric_vector(range(1, len(given) + 1) if k is None else k, "'k' must be numeric")
    if len(counts) != len(values):
        raise ValueError(f"'x' and 'k' lengths differ: {len(values)} and {len(counts)}")
    par = draw.Par(graphics, xlab="Number of clusters", ylab=measure)
    style, ascending = draw.curve_style(par, type), np.argsort(counts)
    ax = draw.axes_for(ax, height=5)
    draw.curve(ax, counts[ascending], values[ascending], style)
    return par.finish(ax)


def _is_fit(item: Any) -> bool:
    return isinstance(item, Mapping) and "tot.withinss" in item
