"""mclust's `adjustedRandIndex` (Hubert and Arabie, 1985)."""

import numpy as np

from .._inputs.aliases import Clusters
from .._inputs.labels import labels_in, read_labels
from .._inputs.matching import warn_if_pair_reordered
from .._rbase.tables import FrameTable
from ..validation.indices.formulas import corrected_rand


def adjustedRandIndex(x: Clusters, y: Clusters | None = None) -> float:
    """Measure how well two partitions of the same objects agree: 1 is fully, 0 is by chance.

    Parameters
    ----------
    x, y
        Labels of any type, paired by position, or fits that hold them. An object whose label is
        NA in either is left out. Without `y`, `x` is the `table` of the two.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> iris = rs.data("iris")
    >>> round(rs.adjustedRandIndex(rs.pam(iris.iloc[:, :4], 3), iris["Species"]), 4)
    0.7302
    """
    if y is None:
        counts = _counts_in(x)
        return (
            1.0 if counts.shape == (1, 1) else corrected_rand(counts, counts.sum(1), counts.sum(0))
        )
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
    counts = np.unique(cells, return_counts=True)[1] if sparse else np.bincount(cells)
    return corrected_rand(counts, np.bincount(first), np.bincount(second))


def _counts_in(table: object) -> np.ndarray:
    """Any other matrix is more likely to be two columns of labels than counts."""
    if not isinstance(table, FrameTable):
        raise TypeError(
            'argument "y" is missing, with no default: pass two sets of labels, or their table()'
        )
    counts = np.asarray(table)
    if counts.dtype.kind not in "iuf" or not ((counts >= 0) & (counts == counts.round())).all():
        raise ValueError("the table must hold counts")
    return counts.astype(np.int64)
