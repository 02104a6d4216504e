"""R's sums, means and variance, with the bits of its 80-bit accumulators.

A result that is not a number is NA if an NA went into it, and otherwise `NAN`.
"""

import math

import numpy as np

from ..._runtime.kernel import kernel, read_only
from ..missing import NAN, is_nan_proper
from .column_totals import chained_total, column_totals, round_totals
from .extended import add, divide, to_float
from .moments import (
    corrected_mean,
    deviation,
    first_mean,
    largest_size,
    scaling_exponent,
    sum_of_deviations,
    sum_of_products,
)
from .running_sum import Total, quotient, rounded_sum
from .wide_totals import is_wide, wide_chained_squares, wide_column_totals


def r_sum(values: np.ndarray) -> float:
    """R's `sum` of a vector."""
    values = np.asarray(values, float)
    return _with_r_nan(rounded_sum(_total(values)), values)


def r_mean(values: np.ndarray, na_rm: bool = False) -> float:
    """R's `mean` of a double vector: a first mean plus the mean deviation from it."""
    values = np.asarray(values, float)
    if na_rm:
        values = values[~np.isnan(values)]
    total = _total(values)
    if total[2] != 1 and math.isinf(rounded_sum(total)):
        return _mean_of_shares(read_only(values))
    return _with_r_nan(_refined_mean(values, total), values)


def r_var(values: np.ndarray) -> float:
    """R's `var` of a vector."""
    values = np.asarray(values, float)
    if len(values) < 2 or np.isnan(values).any():
        return math.nan
    mean = _refined_mean(values, _total(values))
    if not math.isfinite(mean):
        return NAN
    exponent = scaling_exponent(largest_size(read_only(values)))
    centre = math.ldexp(mean, exponent), 0.0, 2.0**exponent
    squares = sum_of_products(values, values, centre, centre)
    return _variance(squares, len(values) - 1.0, exponent)


def column_sums(x: np.ndarray, na_rm: bool = False) -> np.ndarray:
    """R's `colSums`."""
    return _by_column(x, na_rm, averaged=False)


def column_means(x: np.ndarray, na_rm: bool = False) -> np.ndarray:
    """R's `colMeans`, which has one pass and so can differ from `r_mean`."""
    return _by_column(x, na_rm, averaged=True)


def total_sum_of_squares(x: np.ndarray) -> float:
    """R's ``sum(scale(x, scale = FALSE)^2)`` for a float64 matrix."""
    chain = wide_chained_squares if is_wide(x) else chained_total
    squares = _only_total(chain(x, column_means(x)))
    return _with_r_nan(rounded_sum(squares), x)


def _by_column(x: np.ndarray, na_rm: bool, *, averaged: bool) -> np.ndarray:
    x = np.asarray(x, float)
    totals = (wide_column_totals if is_wide(x) else column_totals)(x, bool(na_rm))
    results, any_missing = round_totals(totals, averaged=averaged)
    if any_missing:
        for column in np.flatnonzero(np.isnan(results)):
            results[column] = NAN if na_rm else _with_r_nan(math.nan, x[:, column])
    return results


def _total(values: np.ndarray) -> Total:
    return _only_total(chained_total(values.reshape(-1, 1)))


def _only_total(totals: np.ndarray) -> Total:
    high, low, factor, _ = totals[0].tolist()
    return high, low, factor or 1.0


def _refined_mean(values: np.ndarray, total: Total) -> float:
    if not len(values):
        return NAN
    if not math.isfinite(total[0]):
        return total[0]
    centre = first_mean(total, float(len(values)), largest_size(read_only(values)))
    return corrected_mean(centre, sum_of_deviations(values, centre), float(len(values)))


def _with_r_nan(result: float, values: np.ndarray) -> float:
    if not math.isnan(result):
        return result
    return math.nan if (np.isnan(values) & ~is_nan_proper(values)).any() else NAN


@kernel
def _mean_of_shares(values: np.ndarray) -> float:
    """When the sum overflows a double, R divides each term before it adds, in both passes."""
    count, shrink = float(len(values)), 2.0**-128
    mean = correction = 0.0, 0.0
    for value in values:
        mean = add(mean, (value / count * shrink, 0.0))
    if math.isfinite(to_float(mean, 128)):
        for value in values:
            share = divide(deviation(value, (mean[0], mean[1], shrink)), (count, 0.0))
            correction = add(correction, share)
    return to_float(add(mean, correction), 128)


@kernel
def _variance(squares: Total, divisor: float, scaled_by: int) -> float:
    ratio, exponent = quotient(squares, divisor)
    return to_float(ratio, exponent - 2 * scaled_by)
