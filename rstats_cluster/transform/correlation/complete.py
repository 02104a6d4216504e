"""Covariance and correlation over all rows. R rounds means, covariance and spreads to double."""

import math
from typing import Any

import numpy as np

from ..._rbase.arithmetic.extended import Extended, add, to_float
from ..._rbase.arithmetic.moments import (
    Scratch,
    add_products,
    largest_size,
    new_scratch,
    over,
    root,
    scaling_exponent,
    second_moments,
    two_means,
)
from ..._rbase.arithmetic.running_sum import ZERO, add_elements, rounded_quotient
from ..._rbase.arithmetic.screened import sum_and_error
from ..._rbase.missing import NAN
from ..._runtime.kernel import inline, kernel
from ..._runtime.lanes import broadcast, lane, load
from ..._runtime.threads import meanwhile, run_slices
from .deviation_tiles import centre_of, deviation_runs, exact_runner, screened_runner, suits_tiles
from .pair_tiles import NO_SPREAD, clipped, pair_runner

# A column's summary: its centre, the exponent of that centre's scale, and its standard deviation.
_EXPONENT, _SPREAD = 3, 4
SUMMARY_LENGTH = 5

# In place of the standard deviation.
_HAS_NA = -1.0
_UNSCALED = -2.0  # the covariance itself is wanted

# Sums of products of this many ranks are exact in a double.
_MOST_EXACT_RANKS = 2**18
_LANES = 32


def correlate_complete(
    x: np.ndarray, y: np.ndarray, ranked: bool, scaled: bool, out: np.ndarray
) -> None:
    """Fill `out` with correlations or, unless `scaled`, covariances."""
    symmetric = x is y
    if scaled and not symmetric and out.size == 1:
        out[0, 0] = _correlate_vectors(x[0], y[0])
        return
    summaries = [_summaries(each, symmetric, scaled) for each in ([x] if symmetric else [x, y])]
    _fill((x, y, summaries[0], summaries[-1], symmetric and scaled), ranked, out)


def _fill(pairs: Any, ranked: bool, out: np.ndarray) -> None:
    x, y, *summaries, _ = pairs
    n, symmetric = x.shape[1], x is y
    if not suits_tiles(y, fewest=16) or (ranked and n > _MOST_EXACT_RANKS):
        _by_pair(pairs, new_scratch, symmetric, 2 * n, out)
    else:
        x_runs = deviation_runs(x, summaries[0])
        data = pairs, x_runs, x_runs if symmetric else deviation_runs(y, summaries[1])
        by_tile, work = (_by_exact_tile, n / 20) if ranked else (_by_screened_tile, n / 3)
        by_tile(data, new_scratch, symmetric, work + 5, out)


def _correlate_vectors(x: np.ndarray, y: np.ndarray) -> float:
    """R's three passes wait on each other, so another thread runs the last with guessed means."""
    summaries = np.empty((2, SUMMARY_LENGTH))

    def with_guesses() -> tuple[tuple[float, float], float]:
        guesses = _guess_centre(x, summaries[0]), _guess_centre(y, summaries[1])
        return guesses, correlate_centred(x, y, summaries[0], summaries[1], new_scratch())

    early = meanwhile(with_guesses, work=2 * len(x))
    means = two_means(x, y, new_scratch())
    if early is not with_guesses:  # as it is if no thread took the job
        guesses, correlation = early()
        if means == guesses:
            return correlation
    _set_centre(summaries[0], means[0], x)
    _set_centre(summaries[1], means[1], y)
    return correlate_centred(x, y, summaries[0], summaries[1], new_scratch())


def _summaries(columns: np.ndarray, symmetric: bool, scaled: bool) -> np.ndarray:
    summaries = np.empty((len(columns), SUMMARY_LENGTH))

    def fill(start: int, stop: int) -> None:
        own = slice(2 * start, 2 * stop)
        _summarise_each(columns[own], symmetric, scaled, new_scratch(), summaries[own])

    run_slices(fill, (len(columns) + 1) // 2, 3 * columns.size, "cor")
    return summaries


@kernel
def _summarise_each(
    columns: np.ndarray, symmetric: bool, scaled: bool, scratch: Scratch, summaries: np.ndarray
) -> None:
    for i in range(0, len(columns), 2):
        j = min(i + 1, len(columns) - 1)
        find_centres(columns[i], columns[j], scratch, summaries[i], summaries[j])
    for i in range(len(columns) if scaled else 0):
        values, summary = columns[i], summaries[i]
        if summary[_SPREAD] == _UNSCALED:
            centre = centre_of(summary)
            squares = add_products(ZERO, values, values, centre, centre, scratch)[:2]
            _set_spread(summary, squares, len(values), symmetric, scratch)


@inline
def find_centres(
    x: np.ndarray, y: np.ndarray, scratch: Scratch, x_summary: np.ndarray, y_summary: np.ndarray
) -> None:
    x_mean, y_mean = two_means(x, y, scratch)
    _set_centre(x_summary, x_mean, x)
    _set_centre(y_summary, y_mean, y)


@kernel
def _guess_centre(values: np.ndarray, summary: np.ndarray) -> float:
    """R's mean is nearly always the true one, rounded, unless that is all but 0."""
    whole = len(values) - len(values) % _LANES
    highs = lows = broadcast(0.0, _LANES)
    for start in range(0, whole, _LANES):
        highs, errors = sum_and_error(highs, load(values, start, _LANES))
        lows += errors
    total = add_elements(ZERO, values[whole:], len(values) - whole)[:2]
    for i in range(_LANES):
        total = add(total, sum_and_error(lane(highs, i), lane(lows, i)))
    mean = rounded_quotient((total[0], total[1], 1.0), float(len(values)))
    _set_centre(summary, mean, values)
    return mean


@kernel
def _set_centre(summary: np.ndarray, mean: float, values: np.ndarray) -> None:
    largest = largest_size(values)
    if math.isfinite(largest):
        exponent, summary[_SPREAD] = scaling_exponent(largest), _UNSCALED
    else:
        mean, exponent, summary[_SPREAD] = 0.0, 0, _HAS_NA if math.isnan(largest) else NAN
    summary[0], summary[1], summary[2] = math.ldexp(mean, exponent), 0, math.ldexp(1.0, exponent)
    summary[_EXPONENT] = exponent


@inline
def _set_spread(
    summary: np.ndarray, squares: Extended, n: int, symmetric: bool, scratch: Scratch
) -> None:
    variance, exponent = over(squares, (n - 1.0, 0.0), scratch), int(summary[_EXPONENT])
    # Only for cor(x) does R round the variance before it takes the root.
    if symmetric or squares[0] == 0:
        summary[_SPREAD] = math.sqrt(to_float(variance, -2 * exponent))
    else:
        summary[_SPREAD] = to_float(root(variance, scratch), -exponent)


@inline
def _correlation(
    products: Extended, n: int, x_summary: np.ndarray, y_summary: np.ndarray, scratch: Scratch
) -> float:
    x_spread, y_spread = x_summary[_SPREAD], y_summary[_SPREAD]
    if x_spread == _HAS_NA or y_spread == _HAS_NA:
        return math.nan
    if x_spread == 0 or y_spread == 0:
        return NO_SPREAD
    exponent = int(x_summary[_EXPONENT] + y_summary[_EXPONENT])
    covariance = to_float(over(products, (n - 1.0, 0.0), scratch), -exponent)
    if x_spread == _UNSCALED and y_spread == _UNSCALED:
        return covariance
    return clipped(covariance / (x_spread * y_spread))


@kernel
def correlate_centred(
    x: np.ndarray, y: np.ndarray, x_summary: np.ndarray, y_summary: np.ndarray, scratch: Scratch
) -> float:
    """R's ``cor(x, y)`` of two vectors, whose summaries lack only their spreads."""
    xy, xx, yy = second_moments(x, y, centre_of(x_summary), centre_of(y_summary), scratch)
    for summary, squares in (x_summary, xx), (y_summary, yy):
        if summary[_SPREAD] == _UNSCALED:
            _set_spread(summary, squares, len(x), False, scratch)
    return _correlation(xy, len(x), x_summary, y_summary, scratch)


@kernel
def _correlate_pair(pairs: Any, scratch: Scratch, i: int, j: int) -> float:
    x, y, x_summary, y_summary, unit_diagonal = pairs
    products = 0.0, 0.0
    if _varies(x_summary[i]) and _varies(y_summary[j]) and not (unit_diagonal and i == j):
        centres = centre_of(x_summary[i]), centre_of(y_summary[j])
        products = add_products(ZERO, x[i], y[j], centres[0], centres[1], scratch)[:2]
    return _finish(pairs, scratch, i, j, products)


@inline
def _varies(summary: np.ndarray) -> bool:
    return summary[_SPREAD] > 0 or summary[_SPREAD] == _UNSCALED


@inline
def _finish(pairs: Any, scratch: Scratch, i: int, j: int, products: Extended) -> float:
    return _correlation(products, pairs[0].shape[1], pairs[2][i], pairs[3][j], scratch)


_by_pair = pair_runner(_correlate_pair)
_by_screened_tile = screened_runner(_finish, _correlate_pair)
_by_exact_tile = exact_runner(_finish)
