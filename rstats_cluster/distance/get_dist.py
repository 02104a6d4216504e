"""factoextra's `get_dist`."""

from typing import Any

import numpy as np

from .._inputs.aliases import Data
from .._inputs.matrices import as_numeric_matrix
from .._rbase.arguments import as_flag
from .._rbase.condensed import lower_triangle
from .._rbase.dist_object import Dist
from .._rbase.short_names import full_names
from ..transform.cor import cor
from ..transform.scale import scale
from .dist import dist

CORRELATIONS = ("pearson", "spearman", "kendall")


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
    distances = lower_triangle(cor(values.T, method=method))
    np.subtract(1, distances, out=distances)
    call = f'get_dist(x = x, method = "{method}")'
    return Dist(distances, Labels=names, Size=len(values), call=call, Diag=False, Upper=False)
