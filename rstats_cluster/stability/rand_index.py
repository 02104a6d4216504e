"""mclust's `adjustedRandIndex` (Hubert and Arabie, 1985)."""

import numpy as np

from .._inputs.aliases import Clusters
from .._inputs.labels import labels_in, read_labels
from .._inputs.matching import warn_if_pair_reordered
from .._rbase.missing import NAN


def adjustedRandIndex(x: Clusters, y: Clusters) -> float:
    """Measure how well two partitions of the same objects agree: 1 is fully, 0 is by chance.

    Parameters
    ----------
    x, y
        Labels of any type, paired by position, or fits that hold them. An object whose label is
        NA in either is left out.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> iris = rs.data("iris")
    >>> round(rs.adjustedRandIndex(rs.pam(iris.iloc[:, :4], 3), iris["Species"]), 4)
    0.7302
    """
    x, y = labels_in(x, "'x'"), labels_in(y, "'y'")
    warn_if_pair_reordered(x, y)
    (first, rows), (second, columns) = read_labels(x, "'x'"), read_labels(y, "'y'")
    if len(first) != len(second):
        raise ValueError(
            f"arguments must be vectors of the same length: got {len(first)} and {len(second)}"
        )
    if len(rows) == len(columns) == 1:
        return 1.0
    if min(first.min(initial=0), second.min(initial=0)) < 0:
        known = (first >= 0) & (second >= 0)
        first, second = first[known], second[known]

    cells = first * len(columns) + second
    sparse = len(rows) * len(columns) > 4 * len(cells)
    in_both = _pairs(np.unique(cells, return_counts=True)[1] if sparse else np.bincount(cells))
    in_first, in_second = _pairs(np.bincount(first)), _pairs(np.bincount(second))
    if len(cells) < 2:
        return NAN
    by_chance = in_first * in_second / _pairs(np.array([len(cells)]))
    at_most = (in_first + in_second) / 2
    return (in_both - by_chance) / (at_most - by_chance) if at_most != by_chance else NAN


def _pairs(sizes: np.ndarray) -> float:
    return float(sizes @ (sizes - 1) // 2)
