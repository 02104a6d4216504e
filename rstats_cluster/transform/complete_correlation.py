"""Covariance and correlation over all rows. R rounds means, covariance and spreads to double."""

import math
from typing import Any

import numpy as np

from .._rbase.arithmetic.extended import Extended, add, divide, multiply, square_root, to_float
from .._rbase.arithmetic.moments import (
    add_deviations,
    add_products,
    corrected_mean,
    deviation,
    first_mean,
    largest_size,
    new_scratch,
    scaling_exponent,
)
from .._rbase.arithmetic.running_sum import ZERO, add_elements
from .._rbase.missing import NAN
from .._runtime.kernel import inline, kernel
from .._runtime.threads import run_slices
from .pair_tiles import NO_SPREAD, WIDTH, clipped, suits_tiles, tile_runner

# A column's summary: its scaled mean, the power of two that scales it, and its standard deviation.
MEAN, EXPONENT, SPREAD = range(3)
SUMMARY_LENGTH = 3

# In place of the standard deviation.
_HAS_NA = -1.0
_UNSCALED = -2.0  # the covariance itself is wanted


def correlate_complete(x: np.ndarray, y: np.ndarray, scaled: bool, out: np.ndarray) -> None:
    """Fill `out` with correlations or, unless `scaled`, covariances."""
    n, symmetric = x.shape[1], x is y
    x_summary = _summaries(x, symmetric, scaled)
    y_summary = x_summary if symmetric else _summaries(y, symmetric, scaled)
    # A short sum crosses powers of two often, which is slow for a pair but not for a tile.
    if suits_tiles(y, fewest=8 if n < 500 else 14):
        x_runs = _deviations(x, x_summary)
        y_runs = x_runs if symmetric else _deviations(y, y_summary)
        data: Any = x_runs, y_runs, x_summary, y_summary
        _by_tile(data, new_scratch, symmetric, n + 20, out)
    else:
        data = x, y, x_summary, y_summary, symmetric and scaled
        _by_pair(data, new_scratch, symmetric, 3 * n, out)
    if symmetric and scaled:
        # R warns of a constant column after the first, even if all the others hold NA.
        out[0, x_summary[:, SPREAD] == 0] = NO_SPREAD
        out.flat[:: len(out) + 1] = 1


def _summaries(columns: np.ndarray, symmetric: bool, scaled: bool) -> np.ndarray:
    summaries = np.empty((len(columns), SUMMARY_LENGTH))

    def fill(start: int, stop: int) -> None:
        _summarise_each(
            columns[start:stop], symmetric, scaled, new_scratch(), summaries[start:stop]
        )

    run_slices(fill, len(columns), 8 * columns.size, "cor")
    return summaries


@kernel
def _summarise_each(
    columns: np.ndarray, symmetric: bool, scaled: bool, scratch: np.ndarray, summaries: np.ndarray
) -> None:
    for i in range(len(columns)):
        if scaled:
            summarise(columns[i], symmetric, scratch, summaries[i])
        else:
            _find_centre(columns[i], scratch, summaries[i])


@kernel
def _find_centre(values: np.ndarray, scratch: np.ndarray, out: np.ndarray) -> None:
    n, largest = float(len(values)), largest_size(values)
    if not math.isfinite(largest):
        out[MEAN], out[EXPONENT], out[SPREAD] = 0, 0, _HAS_NA if math.isnan(largest) else NAN
        return
    guess = first_mean(add_elements(ZERO, values, len(values)), n, largest)
    mean = corrected_mean(guess, add_deviations(ZERO, values, guess, scratch), n)
    exponent = scaling_exponent(largest)
    out[MEAN], out[EXPONENT], out[SPREAD] = math.ldexp(mean, exponent), exponent, _UNSCALED


@kernel
def summarise(values: np.ndarray, symmetric: bool, scratch: np.ndarray, out: np.ndarray) -> None:
    _find_centre(values, scratch, out)
    if out[SPREAD] != _UNSCALED:
        return
    n, exponent = float(len(values)), int(out[EXPONENT])
    high, low, _ = add_products(ZERO, values, values, _centre(out), _centre(out), scratch)
    variance = divide((high, low), (n - 1, 0.0))
    # Only for cor(x) does R round the variance before it takes the root.
    if symmetric or high == 0:
        out[SPREAD] = math.sqrt(to_float(variance, -2 * exponent))
    else:
        out[SPREAD] = to_float(square_root(variance), -exponent)


@inline
def _centre(summary: np.ndarray) -> tuple[float, float, float]:
    return summary[MEAN], 0.0, math.ldexp(1.0, int(summary[EXPONENT]))


@inline
def _correlation(products: Extended, n: int, x_summary: np.ndarray, y_summary: np.ndarray) -> float:
    x_spread, y_spread = x_summary[SPREAD], y_summary[SPREAD]
    if x_spread == _HAS_NA or y_spread == _HAS_NA:
        return math.nan
    if x_spread == 0 or y_spread == 0:
        return NO_SPREAD
    exponent = int(x_summary[EXPONENT] + y_summary[EXPONENT])
    covariance = to_float(divide(products, (n - 1.0, 0.0)), -exponent)
    if x_spread == _UNSCALED and y_spread == _UNSCALED:
        return covariance
    return clipped(covariance / (x_spread * y_spread))


@inline
def correlate_summarised(
    x: np.ndarray, y: np.ndarray, x_summary: np.ndarray, y_summary: np.ndarray, scratch: np.ndarray
) -> float:
    high, low, _ = add_products(ZERO, x, y, _centre(x_summary), _centre(y_summary), scratch)
    return _correlation((high, low), len(x), x_summary, y_summary)


@inline
def _fill_pair(data: Any, scratch: np.ndarray, i: int, j: int, out: np.ndarray) -> None:
    x, y, x_summary, y_summary, unit_diagonal = data
    if not (unit_diagonal and i == j):
        out[0] = correlate_summarised(x[i], y[j], x_summary[i], y_summary[j], scratch)


def _deviations(columns: np.ndarray, summaries: np.ndarray) -> np.ndarray:
    """Return, for each run of columns and each row, the high parts and then the low parts."""
    runs = np.zeros((-(-len(columns) // WIDTH), columns.shape[1], 2 * WIDTH))

    def fill(start: int, stop: int) -> None:
        _fill_deviations(columns, summaries, start * WIDTH, min(stop * WIDTH, len(columns)), runs)

    run_slices(fill, len(runs), 4 * columns.size, "cor")
    return runs


@kernel
def _fill_deviations(
    columns: np.ndarray, summaries: np.ndarray, start: int, stop: int, runs: np.ndarray
) -> None:
    for i in range(start, stop):
        run, place, centre = runs[i // WIDTH], i % WIDTH, _centre(summaries[i])
        for row in range(len(run)):
            run[row, place], run[row, WIDTH + place] = deviation(columns[i, row], centre)


@inline
def _fill_tile(data: Any, sums: np.ndarray, i: int, first: int, out: np.ndarray) -> None:
    x_runs, y_runs, x_summary, y_summary = data
    x, place, y = x_runs[i // WIDTH], i % WIDTH, y_runs[first // WIDTH]
    for j in range(2 * WIDTH):
        sums[j] = 0
    for row in range(len(y)):
        factor = x[row, place], x[row, WIDTH + place]
        for j in range(WIDTH):
            product = multiply(factor, (y[row, j], y[row, WIDTH + j]))
            sums[j], sums[WIDTH + j] = add((sums[j], sums[WIDTH + j]), product)
    for j in range(len(out)):
        products = sums[j], sums[WIDTH + j]
        out[j] = _correlation(products, len(y), x_summary[i], y_summary[first + j])


_by_pair = tile_runner(_fill_pair, 1)
_by_tile = tile_runner(_fill_tile, WIDTH)
