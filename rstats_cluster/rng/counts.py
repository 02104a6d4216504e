"""`rbinom` and `rpois`."""

import numpy as np

from .._inputs.aliases import Numbers
from .._rbase.arguments import LARGEST_INTEGER
from .._rbase.conditions import warn
from .binomial import binomial, plan_binomial
from .filling import UNUSED, draw, filler, parameter
from .poisson import first_chances, poisson

# With fewer trials no candidate lies far enough from the mode for R's square to overflow.
_SAFE_SIZE = 46_340

_fill_binomial = filler(binomial, plan_binomial)
_fill_poisson = filler(poisson, first_chances)


def rbinom(n: Numbers, size: Numbers, prob: Numbers) -> np.ndarray:
    """Draw R's binomial counts.

    Parameters
    ----------
    n
        How many to draw, or a vector of that length.
    size, prob
        The whole number of trials and the chance of success in each, recycled.

    Returns
    -------
    Integers; but floats if an invalid parameter gives NA, or a count exceeds R's integers.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.set_seed(4)
    >>> rs.rbinom(6, 1, 0.3)
    array([0, 0, 0, 0, 1, 0])
    """
    sizes, chances = parameter(size), parameter(prob)
    rule = "'size' must be a whole number from 0, and 'prob' from 0 to 1"
    counts, invalid, largest = draw(_fill_binomial, n, sizes, chances, rule)
    if sizes[0] > _SAFE_SIZE if len(sizes) == 1 else (sizes > _SAFE_SIZE).any():
        _finish_large_sizes(counts, sizes, chances)
        largest = np.fmax.reduce(counts, initial=0)
    return _as_counts(counts, invalid, largest)


def rpois(n: Numbers, lambda_: Numbers) -> np.ndarray:
    """Draw R's Poisson counts.

    Parameters
    ----------
    n
        How many to draw, or a vector of that length.
    lambda_
        The means, recycled.

    Returns
    -------
    Integers; but floats if an invalid mean gives NA, or a count exceeds R's integers.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.set_seed(4)
    >>> rs.rpois(6, 3)
    array([3, 0, 2, 2, 4, 2])
    """
    rule = "'lambda' must be finite and not negative"
    return _as_counts(*draw(_fill_poisson, n, parameter(lambda_), UNUSED, rule))


def _finish_large_sizes(counts: np.ndarray, sizes: np.ndarray, chances: np.ndarray) -> None:
    """Resolve the two marks that `binomial` can leave on a draw."""
    if len(at := np.flatnonzero(counts < 0)):
        from scipy.stats import binom  # slow to import

        counts[at] = binom.isf(-counts[at], sizes[at % len(sizes)], chances[at % len(chances)])
    if len(at := np.flatnonzero(counts > np.floor(counts))):
        counts[at] = np.floor(counts[at])
        warn(
            f"R differs from position {at[0] + 1} on: with so many trials an overflow makes its "
            "draws vary too much"
        )


def _as_counts(values: np.ndarray, invalid: bool, largest: float) -> np.ndarray:
    if largest > LARGEST_INTEGER:
        # R holds integers, which have NA but no NaN, until the first count that needs a double.
        early = values[: np.argmax(values > LARGEST_INTEGER)]
        early[np.isnan(early)] = np.nan
        return values
    return np.where(np.isnan(values), np.nan, values) if invalid else values.astype(np.int64)
