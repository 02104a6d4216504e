"""`var` and `sd`."""

import math
from typing import Any

import numpy as np
import pandas as pd

from ..._inputs.aliases import Data, Number
from ..._inputs.matrices import as_numeric_matrix
from ..._inputs.tables import as_table
from ..._rbase.arguments import as_flag
from ..._rbase.arithmetic.sums import r_var
from ..._rbase.dist_object import Dist
from ..._rbase.factors import is_factor
from .cor import cov


def var(
    x: Data | Number, y: Data | None = None, na_rm: bool = False, use: str | None = None
) -> Any:
    """Compute the variance of a vector, or the covariances of columns. The divisor is n − 1.

    Parameters
    ----------
    x, y, use
        As for `cov`.
    na_rm
        Whether to drop the rows that hold an NA, unless `use` is given.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.var([1, 2, 6]), rs.var([1, 2, 6], [1, 0, 2])
    (7.0, 2.0)
    """
    na_rm = as_flag(na_rm, "na_rm")
    first = _numbers(x)
    if y is None and use is None and first.ndim == 1:
        return r_var(first[~np.isnan(first)] if na_rm else first)
    if y is None and first.ndim == 1:
        y = first
    if use is None:
        use = "na.or.complete" if na_rm else "everything"
    return cov(first, None if y is None else _numbers(y), use)


def sd(x: Data | Number, na_rm: bool = False) -> float:
    """Compute the standard deviation of a vector, or of all a matrix's cells, with divisor n − 1.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.sd([1, 3, None, 5], na_rm=True)
    2.0
    """
    variance = var(np.asarray(_numbers(x)).ravel("F"), na_rm=na_rm)
    return variance if math.isnan(variance) else math.sqrt(variance)


def _numbers(x: Any) -> np.ndarray | pd.DataFrame:
    """Unlike `cov`, R's `var` reads text as numbers."""
    if type(x) is np.ndarray and x.dtype == float and x.ndim == 1:
        return x
    if x is None:
        raise TypeError("'x' is NULL")
    x = np.asarray(x) if isinstance(x, Dist) else as_table(x)
    if is_factor(x):
        raise TypeError("Calling var(x) on a factor x is defunct. Its levels are not numbers")
    data = as_numeric_matrix(x)
    return data.values[:, 0] if np.ndim(x) < 2 else data.to_result()
