"""R's sums, means and variance, with the bits of its 80-bit accumulators.

A result that is not a number is NA if an NA went into it, and otherwise `NAN`.
"""

import math

import numpy as np

from ..._runtime.kernel import kernel, read_only
from ..missing import NAN, is_nan_proper
from .column_totals import chained_total, column_totals, flat_cells, round_totals, short_squares
from .extended import add, divide, to_float
from .moments import (
    TERMS_PER_CALL,
    add_deviations,
    add_products,
    corrected_mean,
    deviation,
    first_mean,
    first_mean_of,
    largest_size,
    new_scratch,
    scaling_exponent,
    sum_of_deviations,
    sum_of_products,
)
from .row_totals import plain_row_totals
from .running_sum import ZERO, Total, add_elements, extended_sum, quotient, rounded_sum
from .wide_totals import is_wide, wide_chained_squares, wide_column_totals

_FEWEST_SIDE_BY_SIDE = 8
_FEW_CELLS = 4000  # which take less time to sum than several kernels take to call


def r_sum(values: np.ndarray) -> float:
    """R's `sum` of a vector."""
    values = read_only(np.asarray(values, float))
    is_short = len(values) <= TERMS_PER_CALL
    total = _short_sum(values) if is_short else rounded_sum(_total(values))
    return total if total == total else _with_r_nan(total, values)


def r_mean(values: np.ndarray, na_rm: bool = False) -> float:
    """R's `mean` of a double vector: a first mean plus the mean deviation from it."""
    values = np.asarray(values, float)
    if na_rm:
        values = values[~np.isnan(values)]
    if len(values) <= TERMS_PER_CALL:
        mean = short_mean(read_only(values), new_scratch())
        if mean == mean:
            return mean
    total = _total(values)
    if total[2] != 1 and math.isinf(rounded_sum(total)):
        return _mean_of_shares(read_only(values))
    return _with_r_nan(_refined_mean(values, total), values)


def r_var(values: np.ndarray) -> float:
    """R's `var` of a vector."""
    values = np.asarray(values, float)
    if 2 <= len(values) <= TERMS_PER_CALL:
        variance = _short_variance(read_only(values), new_scratch())
        if variance == variance:
            return variance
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


def row_sums(x: np.ndarray, na_rm: bool = False) -> np.ndarray:
    """R's `rowSums`."""
    return _by_row(x, na_rm, averaged=False)


def row_means(x: np.ndarray, na_rm: bool = False) -> np.ndarray:
    """R's `rowMeans`."""
    return _by_row(x, na_rm, averaged=True)


def total_sum_of_squares(x: np.ndarray) -> float:
    """R's ``sum(scale(x, scale = FALSE)^2)`` for a float64 matrix."""
    if 0 < x.size <= _FEW_CELLS:
        room = np.empty(x.shape[1]), np.zeros((x.shape[1] + 1, 4))
        return _with_r_nan(short_squares(*flat_cells(x), len(x), *room), x)
    chain = wide_chained_squares if is_wide(x) else chained_total
    squares = _only_total(chain(x, column_means(x)))
    return _with_r_nan(rounded_sum(squares), x)


def _by_column(x: np.ndarray, na_rm: bool, *, averaged: bool) -> np.ndarray:
    x = np.asarray(x, float)
    totals = (wide_column_totals if is_wide(x) else column_totals)(x, bool(na_rm))
    results, any_missing = round_totals(totals, averaged=averaged)
    if any_missing:
        undefined = np.flatnonzero(np.isnan(results))
        is_na = len(x) > 0 and not na_rm and _na_first(x[:, undefined])
        results[undefined] = np.where(is_na, math.nan, NAN)
    return results


def _by_row(x: np.ndarray, na_rm: bool, *, averaged: bool) -> np.ndarray:
    if len(x) < _FEWEST_SIDE_BY_SIDE:
        return _by_column(x.T, na_rm, averaged=averaged)
    results = plain_row_totals(x, na_rm, averaged)
    if (unusual := np.isnan(results).nonzero()[0]).size:
        results[unusual] = _by_column(x[unusual].T, na_rm, averaged=averaged)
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
    return math.nan if _has_na(values).any() else NAN


def _na_first(x: np.ndarray) -> np.ndarray:
    """Mark the columns that meet NA before their running total is NaN. R keeps the first."""
    spoilt = is_nan_proper(x)
    if np.isinf(x).any():
        above, below = (np.logical_or.accumulate(x == end) for end in (math.inf, -math.inf))
        spoilt |= above & below
    first = (np.isnan(x) | spoilt).argmax(axis=0)
    return ~spoilt[first, np.arange(x.shape[1])]


def _has_na(values: np.ndarray) -> np.ndarray:
    return (np.isnan(values) & ~is_nan_proper(values)).any(axis=0)


@kernel
def _short_sum(values: np.ndarray) -> float:
    return extended_sum(values)


@kernel
def short_mean(values: np.ndarray, scratch: np.ndarray) -> float:
    """Take the steps of `_refined_mean` in one call. Leave an unusual sum to it, with NaN."""
    count, total = float(len(values)), add_elements(ZERO, values, len(values))
    if count == 0 or total[2] != 1 or not math.isfinite(total[0]):
        return math.nan
    centre = first_mean_of(values, total)
    return corrected_mean(centre, add_deviations(ZERO, values, centre, scratch), count)


@kernel
def _short_variance(values: np.ndarray, scratch: np.ndarray) -> float:
    mean = short_mean(values, scratch)
    if math.isnan(mean):
        return mean
    exponent = scaling_exponent(largest_size(values))
    centre = math.ldexp(mean, exponent), 0.0, math.ldexp(1.0, exponent)
    squares = add_products(ZERO, values, values, centre, centre, scratch)
    return _variance(squares, len(values) - 1.0, exponent)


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
