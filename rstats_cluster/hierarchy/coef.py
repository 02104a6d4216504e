"""`coef` of a tree (Kaufman and Rousseeuw, 1990)."""

from typing import Any

import numpy as np

from .._rbase.arithmetic.sums import r_sum
from .._rbase.generics import generic
from .._rbase.missing import NAN
from .tree import Hclust
from .twins.result import Agnes, Diana


@generic
def coef(object: Any) -> float:
    """Return a tree's agglomerative or divisive coefficient. Near 1, its clusters are clear.

    It is the mean of 1 − h/H, where an object first merges at height h, and the last merge is at H.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.coef(rs.hclust(rs.dist([0, 1, 7, 8])))
    0.875
    """
    raise TypeError(
        f"no applicable method for 'coef': got {type(object).__name__}; "
        "pass the result of hclust(), agnes() or diana()"
    )


@coef.register
def _(object: Agnes) -> float:
    return object.ac


@coef.register
def _(object: Diana) -> float:
    return object.dc


@coef.register
def _(object: Hclust) -> float:
    height = np.asarray(object.height, float)
    if (falls := np.diff(height) < 0).any():
        raise ValueError(
            f"!is.unsorted(ht) is not TRUE: merge {falls.argmax() + 2} is lower than the one before"
        )
    if not height[-1]:
        return NAN
    first_merges = (np.asarray(object.merge) < 0).sum(axis=1)
    return 1 - r_sum(first_merges * height) / float(height[-1]) / (len(height) + 1)
