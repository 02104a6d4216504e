"""`runif` and `rnorm`."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from .._inputs.aliases import Numbers
from .._inputs.matrices import as_numeric_vector
from .._rbase.arguments import PLAIN_NUMBER, as_number
from .._rbase.conditions import warn
from .._rbase.missing import NAN
from .._runtime.kernel import inline, kernel
from .._runtime.memory import allocate
from .normal_quantile import normal_quantile
from .stream import global_stream, spans
from .twister import fine_uniform, uniform

_INVALID = "invalid arguments"
_LONGEST_VECTOR = 2**52


def runif(n: Numbers, min: Numbers = 0, max: Numbers = 1) -> np.ndarray:
    """Draw R's uniform numbers.

    Parameters
    ----------
    n
        How many to draw, or a vector of that length.
    min, max
        The limits, recycled. Equal limits draw nothing; reversed or infinite ones give NaN.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.set_seed(1)
    >>> rs.print_r(rs.runif(3, max=[1, 10, 100]))
    [1]  0.2655087  3.7212390 57.2853363
    """
    return _draw(_fill_uniform, n, min, max, "'min' and 'max' must be finite and in that order")


def rnorm(n: Numbers, mean: Numbers = 0, sd: Numbers = 1) -> np.ndarray:
    """Draw R's normal numbers.

    Parameters
    ----------
    n
        How many to draw, or a vector of that length.
    mean, sd
        Recycled. A zero `sd` draws nothing; a negative or infinite one gives NaN.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.set_seed(7)
    >>> rs.print_r(rs.rnorm(2))
    [1]  2.287247 -1.196772
    """
    return _draw(_fill_normal, n, mean, sd, "'mean' must not be NA, nor 'sd' negative or infinite")


def _draw(fill: Callable[..., bool], n: Any, first: Any, second: Any, rule: str) -> np.ndarray:
    first, second = _parameter(first), _parameter(second)
    out = allocate((_length(n),), "the random numbers", "draw them in batches")
    if len(out) and not (len(first) and len(second)):
        warn("NAs produced: a parameter is empty")
        return np.full_like(out, np.nan)
    invalid = False
    with global_stream as state:
        for start, stop in spans(len(out)):
            invalid |= fill(state, first, second, start, stop, out)
    if invalid:
        warn(f"NAs produced, first at position {np.isnan(out).argmax() + 1}: {rule}")
    return out


def _length(n: Any) -> int:
    if not isinstance(n, PLAIN_NUMBER) and np.size(n) != 1:
        return np.shape(n)[1] if hasattr(n, "columns") else int(np.size(n))
    number = as_number(n, _INVALID)
    if not 0 <= number <= _LONGEST_VECTOR:
        raise ValueError(f"{_INVALID}: 'n' must be a count from 0 to 2**52, not {n!r}")
    return int(number)


def _parameter(value: Any) -> np.ndarray:
    if isinstance(value, PLAIN_NUMBER):
        return np.array([value], float)
    return np.array(as_numeric_vector(value, f"{_INVALID}: parameters must be numeric"))


def _filler(variate: Callable[[np.ndarray, float, float], float]) -> Callable[..., bool]:
    @kernel
    def fill(
        state: np.ndarray,
        first: np.ndarray,
        second: np.ndarray,
        start: int,
        stop: int,
        out: np.ndarray,
    ) -> bool:
        """Return whether any result is NaN."""
        i, j = start % len(first), start % len(second)
        invalid = False
        for position in range(start, stop):
            value = variate(state, first[i], second[j])
            out[position] = value
            invalid |= math.isnan(value)
            i = i + 1 if i + 1 < len(first) else 0
            j = j + 1 if j + 1 < len(second) else 0
        return invalid

    return fill


@inline
def _uniform_between(state: np.ndarray, low: float, high: float) -> float:
    if not -math.inf < low <= high < math.inf:
        return NAN
    return low if low == high else low + (high - low) * uniform(state)


@inline
def _normal(state: np.ndarray, mean: float, sd: float) -> float:
    if math.isnan(mean) or not 0 <= sd < math.inf:
        return NAN
    if sd == 0 or math.isinf(mean):
        return mean
    return mean + sd * normal_quantile(fine_uniform(state, 2.0**27))


_fill_uniform = _filler(_uniform_between)
_fill_normal = _filler(_normal)
