"""Cosines and correlations between all pairs of rows. Messages call a row by the given `noun`."""

import math
import sys
from functools import partial

import numpy as np

from .._inputs.matrices import Matrix
from .._rbase.conditions import warn
from .._rbase.names import name_at
from .._runtime.kernel import inline, kernel, read_only
from .._runtime.threads import run_slices
from .metrics import CORRELATION, CORRELATION_DISTANCE, COSINE, COSINE_DISTANCE, PRODUCTS, SQUARES
from .pairwise import pairwise

_SMALLEST_NORMAL = sys.float_info.min
_UNSQUARABLE = -1.0  # in place of the length of a row whose squares overflow or underflow


def cosines(data: Matrix, noun: str, *, as_distance: bool) -> np.ndarray:
    """Return each pair's cosine, or 1 minus it, with the bits of the proxy package."""
    x = read_only(data.values)
    size, columns = x.shape
    lengths = np.empty(size)
    run_slices(partial(_measure, x, lengths), size, x.size, None)
    zero = _zero_lengths(lengths, data, noun)
    if zero.any():
        warn(
            f"a zero vector has no direction: {_first_of(zero, data, noun)}; its cosine counts "
            "as 0, or as 1 with another zero vector"
        )
    if not columns or not np.isfinite(x).all():
        values = _cosines_with_gaps(x)
        return np.subtract(1, values, out=values) if as_distance else values
    # Zero vectors become unit vectors along an axis of their own.
    rows = np.column_stack([x, zero, lengths + zero] if zero.any() else [x, lengths])
    return pairwise(rows, COSINE_DISTANCE if as_distance else COSINE, rows.shape[1] - 1)


def correlations(data: Matrix, noun: str, *, as_distance: bool) -> np.ndarray:
    """Return each pair's correlation, or 1 minus it."""
    x = read_only(data.values)
    size, columns = x.shape
    rows, lengths = np.empty((size, columns + 1)), np.empty(size)
    run_slices(partial(_centre, x, rows, lengths), size, 3 * x.size, None)
    constant = _zero_lengths(lengths, data, noun)
    if constant.any():
        warn(
            f"the standard deviation is zero: {_first_of(constant, data, noun)}; "
            "the correlations of a constant vector are NA"
        )
    if as_distance:
        return pairwise(
            rows[:, :-1] / np.where(constant, np.nan, lengths)[:, None], CORRELATION_DISTANCE
        )
    rows[:, -1] = lengths
    rows[np.isnan(lengths)] = 0  # like a constant row, an incomplete one then gives 0/0
    return pairwise(rows, CORRELATION, columns)


def _zero_lengths(lengths: np.ndarray, data: Matrix, noun: str) -> np.ndarray:
    if (unsquarable := lengths == _UNSQUARABLE).any():
        raise ValueError(
            f"values too large or too small to square: {_first_of(unsquarable, data, noun)}; "
            "rescale the data"
        )
    return lengths == 0


def _first_of(marked: np.ndarray, data: Matrix, noun: str) -> str:
    others = np.count_nonzero(marked) - 1
    more = f" and {others:,} more" if others else ""
    return f"{noun} {name_at(int(marked.argmax()), data.row_names)}{more}"


def _cosines_with_gaps(x: np.ndarray) -> np.ndarray:
    """Each pair has lengths of its own, over the columns that it can use."""
    first, second = (pairwise(x, metric) for metric in SQUARES)
    values = pairwise(x, PRODUCTS)
    run_slices(
        lambda a, b: _divide(values, first, second, a, b), len(values), 5 * len(values), None
    )
    return values


@kernel
def _divide(
    products: np.ndarray, first: np.ndarray, second: np.ndarray, start: int, stop: int
) -> None:
    for i in range(start, stop):
        if first[i] == 0 or second[i] == 0:
            products[i] = first[i] == second[i]
        else:
            products[i] /= math.sqrt(first[i]) * math.sqrt(second[i])


@inline
def _length(row: np.ndarray) -> float:
    """Return a row's length without its NAs, or NaN if the rest is empty or infinite."""
    squares, largest = 0.0, -1.0
    for value in row:
        if not math.isnan(value):
            squares += value * value
            largest = max(largest, abs(value))
    if not 0 <= largest < math.inf:
        return math.nan
    if largest > 0 and not _SMALLEST_NORMAL <= squares < math.inf:
        return _UNSQUARABLE
    return math.sqrt(squares)


@kernel
def _measure(x: np.ndarray, lengths: np.ndarray, start: int, stop: int) -> None:
    for i in range(start, stop):
        lengths[i] = _length(x[i])


@kernel
def _centre(x: np.ndarray, out: np.ndarray, lengths: np.ndarray, start: int, stop: int) -> None:
    """Centre each row. An incomplete one gets no length."""
    columns = x.shape[1]
    for i in range(start, stop):
        # Counting from the first value keeps a constant row exactly zero, whatever its level.
        total = 0.0
        for j in range(columns):
            total += x[i, j] - x[i, 0]
        for j in range(columns):
            out[i, j] = (x[i, j] - x[i, 0]) - total / columns
        lengths[i] = _length(out[i, :columns])
