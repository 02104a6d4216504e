"""factoextra's `get_dist`."""

from typing import Any

import numpy as np

from .._inputs.aliases import Data
from .._inputs.matrices import as_numeric_matrix
from .._rbase.arguments import as_flag
from .._rbase.condensed import allocate_pairs, row_origins
from .._rbase.conditions import warn
from .._rbase.dist_object import Dist
from .._rbase.names import name_at
from .._rbase.short_names import full_names
from ..transform.cor import cov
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
    distances, origins, spreads = allocate_pairs(size), row_origins(size).tolist(), np.empty(size)
    for top in reversed(range(0, size, _BLOCK)):  # so that the later rows' spreads are known
        block = cov(x[top : top + _BLOCK].T, x[top:].T, method=method)
        spreads[top : top + _BLOCK] = np.sqrt(block.diagonal())
        with np.errstate(all="ignore"):
            block /= np.outer(spreads[top : top + _BLOCK], spreads[top:])
        block.clip(-1, 1, out=block)
        constant = np.flatnonzero(spreads[top:] == 0)
        block[:, constant] = block[constant[constant < len(block)]] = np.nan
        np.subtract(1, block, out=block)
        for row, values in enumerate(block, top):
            distances[origins[row] + row + 1 : origins[row] + size] = values[row + 1 - top :]
    if size > 1 and len(constant):
        warn(f"the standard deviation is zero: row {name_at(constant[0], names)} is constant")
    return distances
