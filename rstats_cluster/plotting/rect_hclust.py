"""R's `rect.hclust`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from .._inputs.aliases import Numbers, Vector
from .._inputs.matrices import as_numeric_matrix, as_numeric_vector
from .._rbase.arguments import as_number
from .._rbase.arrays import NamedVector
from .._rbase.names import names_at
from ..hierarchy.conversion import as_hclust
from ..hierarchy.cutting.cutree import cutree
from ..hierarchy.dendrogram import Dendrogram
from ..hierarchy.tree import checked_heights, checked_merge, checked_order
from . import draw
from .graphics import Colours

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def rect_hclust(
    tree: Mapping[str, Any] | Dendrogram | np.ndarray,
    k: int | None = None,
    which: Numbers | None = None,
    x: Numbers | None = None,
    h: float | None = None,
    border: Colours = 2,
    cluster: Vector | None = None,
    *,
    ax: Axes | None = None,
) -> list[NamedVector]:
    """Draw boxes around the clusters of a plotted tree, and return the members of each box.

    Parameters
    ----------
    k, h
        The count of clusters, or the height to cut at. Give one of them.
    which, x
        Choose clusters by their rank from the left, or by a position on the plot that each covers.
        By default all get a box, from left to right.
    border
        The boxes' colours, recycled.
    cluster
        ``cutree(tree, k)``, if it is at hand.
    ax
        By default, the axes of the last tree drawn in the current figure.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> tree = rs.hclust(rs.dist([0, 1, 10, 11, 30]))
    >>> ax = tree.plot()
    >>> [box.tolist() for box in rs.rect_hclust(tree, k=3)]
    [[5], [1, 2], [3, 4]]
    """
    tree = as_hclust(tree)
    count = len(checked_merge(tree)) + 1
    from_top, order = checked_heights(tree, count)[::-1], checked_order(tree, count)
    k = _cluster_count(k, h, from_top)
    groups, names, _ = as_numeric_matrix(
        cutree(tree, k) if cluster is None else cluster, refuse_text="'cluster' must be numeric"
    )
    groups = groups.ravel()
    if len(groups) != count or np.isnan(groups).any() or len(np.unique(groups)) != k:
        raise ValueError(f"'cluster' must put each of {count} observations in one of {k} clusters")
    numbers, firsts, sizes = np.unique(groups[order - 1], return_index=True, return_counts=True)
    from_left = np.argsort(firsts)
    before = np.append(0, np.cumsum(sizes[from_left]))
    chosen = _chosen(which, x, before)
    spans = np.column_stack([before[chosen] + 0.66, before[chosen + 1] + 0.33])
    draw.tree_boxes(ax, spans, from_top[k - 2 : k].mean(), border)
    boxes = (np.flatnonzero(groups == number) for number in numbers[from_left][chosen])
    return [NamedVector(box + 1, names=names_at(names, box)) for box in boxes]


def _cluster_count(k: Any, h: Any, from_top: np.ndarray) -> int:
    if np.size(k) != 1 or np.size(h) != 1:
        raise ValueError(f"'k' and 'h' must be a scalar: got k={k!r}, h={h!r}")
    if (k is None) == (h is None):
        raise ValueError("specify exactly one of 'k' and 'h'")
    if k is None:
        # Unlike cutree, this undoes a merge at exactly h.
        k = max(2, np.append(from_top < as_number(h, "invalid 'h'"), True).argmax() + 1)
    if not 2 <= as_number(k, "invalid 'k'") <= len(from_top):
        raise ValueError(f"k must be between 2 and {len(from_top)}: the cut makes {k} clusters")
    return int(as_number(k, "invalid 'k'"))


def _chosen(which: Any, x: Any, before: np.ndarray) -> np.ndarray:
    """Return 0-based ranks from the left. `before` counts the leaves left of each cluster."""
    k = len(before) - 1
    if which is not None and x is not None:
        raise ValueError("specify exactly one of 'which' and 'x'")
    if x is not None:
        which = np.searchsorted(before, as_numeric_vector(x, "'x' must be numeric"))
    if which is None:
        return np.arange(k)
    ranks = np.trunc(as_numeric_vector(which, "'which' must be numeric"))
    if not ((ranks >= 1) & (ranks <= k)).all():
        cause = f"got {which}" if x is None else f"'x' must lie above 0 and at most {before[-1]}"
        raise ValueError(f"all elements of 'which' must be between 1 and {k}: {cause}")
    return ranks.astype(int) - 1
