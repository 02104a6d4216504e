"""`runif`, `rnorm` and `rexp`."""

import math

import numpy as np

from .._inputs.aliases import Numbers
from .._rbase.missing import NAN
from .._runtime.kernel import inline
from .exponential import standard_exponential
from .filling import UNUSED, draw, filler, nothing_prepared, parameter
from .normal_quantile import standard_normal
from .twister import uniform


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
    rule = "'min' and 'max' must be finite and in that order"
    return draw(_fill_uniform, n, parameter(min), parameter(max), rule)[0]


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
    rule = "'mean' must not be NA, nor 'sd' negative or infinite"
    return draw(_fill_normal, n, parameter(mean), parameter(sd), rule)[0]


def rexp(n: Numbers, rate: Numbers = 1) -> np.ndarray:
    """Draw R's exponential numbers.

    Parameters
    ----------
    n
        How many to draw, or a vector of that length.
    rate
        One over the mean, recycled. An infinite rate draws nothing and gives 0; any other that is
        not positive gives NaN.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.set_seed(1)
    >>> rs.print_r(rs.rexp(2))
    [1] 0.7551818 1.1816428
    """
    return draw(_fill_exponential, n, parameter(rate), UNUSED, "'rate' must be positive")[0]


@inline
def _uniform_between(state: np.ndarray, low: float, high: float, unused: float) -> float:
    if not -math.inf < low <= high < math.inf:
        return NAN
    return low if low == high else low + (high - low) * uniform(state)


@inline
def _normal(state: np.ndarray, mean: float, sd: float, unused: float) -> float:
    if math.isnan(mean) or not 0 <= sd < math.inf:
        return NAN
    if sd == 0 or math.isinf(mean):
        return mean
    return mean + sd * standard_normal(state)


@inline
def _mean_wait(rate: float, unused: float) -> float:
    return 1 / rate  # R multiplies by this; dividing by the rate differs in the last bit


@inline
def _exponential(state: np.ndarray, rate: float, unused: float, mean: float) -> float:
    if not 0 <= mean < math.inf:
        return NAN
    return mean * standard_exponential(state) if mean else 0.0


_fill_uniform = filler(_uniform_between, nothing_prepared)
_fill_normal = filler(_normal, nothing_prepared)
_fill_exponential = filler(_exponential, _mean_wait)
