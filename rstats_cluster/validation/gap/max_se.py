"""R's `maxSE`."""

import functools
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from ..._inputs.aliases import Numbers, Vector
from ..._inputs.matrices import as_numeric_vector
from ..._rbase.arguments import as_number, match_arg
from ..._rbase.result_base import python_name

METHODS = ("firstSEmax", "Tibs2001SEmax", "globalSEmax", "firstmax", "globalmax")


def maxSE(f: Vector, SE_f: Numbers, method: str = "firstSEmax", SE_factor: float = 1) -> int:
    """Choose the position, from 1, of a curve's maximum, allowing for its standard errors.

    Parameters
    ----------
    f, SE_f
        The curve, such as the gap for k = 1, 2, …, and its standard errors.
    method
        "firstmax" is the first local maximum and "globalmax" the highest. "firstSEmax" and
        "globalSEmax" are the first positions within the standard error of those. "Tibs2001SEmax"
        is the first position within the standard error of the next one.
    SE_factor
        How many standard errors count as near.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> gap, errors = [1, 2.8, 3, 2, 5], [0.5] * 5
    >>> [rs.maxSE(gap, errors, method) for method in ("firstSEmax", "firstmax", "globalmax")]
    [2, 3, 5]
    """
    method = match_arg(method, METHODS)
    curve = as_numeric_vector(f, "'f' must be numeric")
    errors = as_numeric_vector(SE_f, "'SE.f' must be numeric")
    factor = as_number(SE_factor, "invalid 'SE.factor'")
    if not len(curve):
        raise ValueError("(K <- length(f)) >= 1 is not TRUE: 'f' is empty")
    if len(errors) != len(curve):
        raise ValueError(f"K == length(SE.f) is not TRUE: {len(errors)} for {len(curve)} values")
    if not (errors >= 0).all():
        bad = (errors >= 0).argmin()
        raise ValueError(f"SE.f >= 0 are not all TRUE: element {bad + 1} is {errors[bad]}")
    if not factor >= 0:
        raise ValueError(f"SE.factor >= 0 is not TRUE: got {SE_factor!r}")

    with np.errstate(invalid="ignore"):
        lowered = curve - factor * errors if "SE" in method else curve
    if method.startswith("global"):
        peak = _first_reaching(curve, np.fmax.reduce(curve))
    else:
        peak = _first_reaching(curve[:-1], (lowered if method == "Tibs2001SEmax" else curve)[1:])
    if method in ("firstSEmax", "globalSEmax"):
        peak = _first_reaching(curve[:peak], lowered[peak])
    return peak + 1


def max_se_rule(settings: Mapping[str, Any] | None) -> Callable[[Vector, Numbers], int]:
    """Check factoextra's list of arguments for `maxSE`, in which no method means "firstmax"."""
    if settings is None:
        return maxSE
    phrase = "The argument maxSE must be a list containing the parameters method and SE.factor"
    if not isinstance(settings, Mapping):
        raise TypeError(f"{phrase}: expected a dict, not {type(settings).__name__}")
    given = {python_name(str(name)): value for name, value in settings.items()}
    if unknown := sorted(given.keys() - {"method", "SE_factor"}):
        raise ValueError(f"{phrase}: got {unknown}")
    given.setdefault("method", "firstmax")
    rule: Callable[[Vector, Numbers], int] = functools.partial(maxSE, **given)
    rule([0], [0])  # so that a bad setting is refused before any clustering
    return rule


def _first_reaching(values: np.ndarray, levels: Any) -> int:
    """Return the first position whose value is at least its level, or else the length."""
    reached = np.flatnonzero(values >= levels)
    if len(reached):
        return int(reached[0])
    if not (values < levels).all():
        raise ValueError("missing value where TRUE/FALSE needed: an NA in 'f' decides the answer")
    return len(values)
