"""factoextra's `get_dist`."""

from typing import Any

import numpy as np

from .._inputs.aliases import Data
from .._inputs.matrices import as_numeric_matrix
from .._rbase.arguments import as_flag
from .._rbase.condensed import allocate_pairs, row_origin
from .._rbase.conditions import warn
from .._rbase.dist_object import Dist
from .._rbase.names import name_at
from .._rbase.short_names import full_names
from .._runtime.kernel import kernel
from ..transform.correlation.cor import cov
from ..transform.scale import scale
from .dist import dist

CORRELATIONS = ("pearson", "spearman", "kendall")
_BLOCK = 128  # rows


def get_dist(x: Data, method: str = "euclidean", stand: bool = False, **keywords: Any) -> Dist:
    """Compute distances between rows, by correlation or by any method of `dist`.

    Parameters
    ----------
    method
        "pearson", "spearman" or "kendall", in full, for R's ``as.dist(1 - cor(t(x)))``. A row that
        is constant or has an NA has NA distances. Any other method goes to `dist`.
    stand
        Whether to `scale` the columns first.
    keywords
        For `dist`, such as `p`.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.get_dist([[1, 2, 3], [2, 4, 9], [3, 2, 1]], "spearman")
      1 2
    2 0
    3 2 2
    """
    keywords = full_names(dist, keywords)
    if as_flag(stand, "stand"):
        x = scale(x)
    if not (isinstance(method, str) and method in CORRELATIONS):
        return dist(x, method, **keywords)
    values, names, _ = as_numeric_matrix(x, refuse_text="'x' must be numeric")
    distances = _one_minus_correlations(values, names, method)
    call = f'get_dist(x = x, method = "{method}")'
    return Dist(distances, Labels=names, Size=len(values), call=call, Diag=False, Upper=False)


def _one_minus_correlations(x: np.ndarray, names: Any, method: str) -> np.ndarray:
    """Take the steps of R's ``cor(t(x))`` a block of rows at a time, so as to need no square."""
    size, x = len(x), np.ascontiguousarray(x)
    distances, spreads = allocate_pairs(size), np.empty(size)
    for top in reversed(range(0, size, _BLOCK)):  # so that the later rows' spreads are known
        covariances = cov(x[top : top + _BLOCK].T, x[top:].T, method=method)
        spreads[top : top + _BLOCK] = np.sqrt(covariances.diagonal())
        _store_block(covariances, spreads, top, distances)
    if size > 1 and len(constant := np.flatnonzero(spreads == 0)):
        warn(f"the standard deviation is zero: row {name_at(constant[0], names)} is constant")
    return distances


@kernel
def _store_block(
    covariances: np.ndarray, spreads: np.ndarray, top: int, distances: np.ndarray
) -> None:
    for row in range(top, top + len(covariances)):
        values, others = covariances[row - top, row + 1 - top :], spreads[row + 1 :]
        out = distances[row_origin(len(spreads), row) + row + 1 :]
        for i in range(len(values)):
            product = spreads[row] * others[i]
            ratio = values[i] / product
            out[i] = 1 - (1 if ratio > 1 else -1 if ratio < -1 else ratio) if product else np.nan
