"""R's `emControl`."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from .._inputs.aliases import Numbers
from .._inputs.matrices import as_numeric_vector
from .._rbase.arguments import as_flag, as_number
from .._rbase.result import RList
from .linear_algebra import EPSILON
from .state import Limits

_NO_LIMIT = 2**31 - 1


def emControl(
    eps: float = EPSILON,
    tol: Numbers = (1e-5, 2**-26),
    itmax: Numbers = (_NO_LIMIT, _NO_LIMIT),
    equalPro: bool = False,
) -> RList:
    """Set when `Mclust` stops iterating, and when it gives a fit up as degenerate.

    Parameters
    ----------
    eps
        A variance this small is singular.
    tol, itmax
        The relative change that counts as converged, and the most iterations: first for EM, then
        for the M-steps that iterate. One `tol` serves both; one `itmax` limits only EM.
    equalPro
        Whether all components have the same mixing proportion.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> fit = rs.Mclust(rs.data("faithful"), 2, "VVV", control=rs.emControl(tol=1e-9))
    >>> round(fit.loglik, 3)
    -1130.264
    """
    eps = as_number(eps, "invalid 'eps' argument")
    tolerances, limits = _one_or_two(tol, "tol"), _one_or_two(itmax, "itmax")
    for name, values in (("eps", np.array([eps])), ("tol", tolerances), ("itmax", limits)):
        if not (values >= 0).all():
            raise ValueError(f"{name} is negative or NA: got {values.min()}")
        if name != "itmax" and values.max() >= 1:
            raise ValueError(f"{name} is not less than 1: got {values.max()}")
    if limits.min() < 1:
        raise ValueError(f"itmax must be at least 1: got {limits.min()}")
    return RList(
        eps=eps,
        tol=np.resize(tolerances, 2),
        itmax=np.append(limits, _NO_LIMIT)[:2].clip(max=_NO_LIMIT).astype(np.int64),
        equalPro=as_flag(equalPro, "equalPro"),
    )


def _one_or_two(value: Any, name: str) -> np.ndarray:
    values = as_numeric_vector(value, f"'{name}' must be numeric")
    if len(values) not in (1, 2):
        raise ValueError(f"'{name}' takes one or two numbers, not {len(values)}")
    return values


def limits_of(control: Any) -> Limits:
    if not isinstance(control, Mapping | None):
        raise TypeError(f"'control' must come from emControl(), not be a {type(control).__name__}")
    eps, tol, itmax, equal_proportions = emControl(**(control or {})).values()
    return Limits._make([eps, *tol.tolist(), *itmax.tolist(), equal_proportions])
