"""Each metric, once. A formula compares one row with several others, one in each lane."""

import sys
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from .._runtime.kernel import inline
from .._runtime.lanes import Lanes, bits, sqrt, where
from .powers import r_power

_SMALLEST_NORMAL = sys.float_info.min


class Metric(NamedTuple):
    """How to compare two rows, column by column.

    term(a, b, parameters, column) -> (value, weight)
        One column's part. A NaN value makes the column unusable for the pair.
    combine(total, value) -> total
    finish(total, used, columns, parameters) -> distance
        `used` is the weight of the usable columns, and `columns` the count of all.
    cost
        Rough nanoseconds for one term.
    plain
        Whether finite numbers always give a usable term of weight 1.
    finish_cost
        Rough nanoseconds for `finish`.
    start(zeros) -> total
        For a metric that keeps several sums. It then sees to NAs itself, and counts its columns.
    """

    term: Callable[..., Any]
    combine: Callable[..., Any]
    finish: Callable[..., Any]
    cost: float = 0.05
    plain: bool = True
    finish_cost: float = 0.1
    start: Callable[..., Any] | None = None


@inline
def add(total: Lanes, value: Lanes) -> Lanes:
    return total + value


@inline
def _larger(total: Lanes, value: Lanes) -> Lanes:
    return where(value > total, value, total)


@inline
def squared_difference(a: float, b: Lanes, parameters: np.ndarray, column: int) -> Any:
    return (a - b) * (a - b), 1.0


@inline
def absolute_difference(a: float, b: Lanes, parameters: np.ndarray, column: int) -> Any:
    return abs(a - b), 1.0


@inline
def _powered_difference(a: float, b: Lanes, parameters: np.ndarray, column: int) -> Any:
    return r_power(abs(a - b), parameters[0]), 1.0


@inline
def _relative_difference(a: float, b: Lanes, parameters: np.ndarray, column: int) -> Any:
    difference, magnitude = abs(a - b), abs(a) + abs(b)
    ratio = where(difference == np.inf, 1.0, difference / magnitude)
    return where(magnitude > _SMALLEST_NORMAL, ratio, np.nan), 1.0


@inline
def _presence_differs(a: float, b: Lanes, parameters: np.ndarray, column: int) -> Any:
    """Compare values that are 0, 1 or NA. Two absences carry no weight."""
    return abs(a - b), where(a + b > 0, 1.0, 0.0)


@inline
def _product(a: float, b: Lanes, parameters: np.ndarray, column: int) -> Any:
    return a * b, 1.0


@inline
def _first_square(a: float, b: Lanes, parameters: np.ndarray, column: int) -> Any:
    return where(a * b == a * b, a * a, np.nan), 1.0


@inline
def _second_square(a: float, b: Lanes, parameters: np.ndarray, column: int) -> Any:
    return where(a * b == a * b, b * b, np.nan), 1.0


@inline
def _product_or_divisor(a: float, b: Lanes, parameters: np.ndarray, column: int) -> Any:
    """The parameter names the last column, which holds the rows' lengths."""
    return (a * b, column == int(parameters[0])), 1.0


@inline
def _add_or_divide(total: Lanes, value: Any) -> Lanes:
    product, is_divisor = value
    return total / product if is_divisor else total + product


@inline
def _as_is(total: Lanes, used: Lanes, columns: float, parameters: np.ndarray) -> Lanes:
    return total


@inline
def _rescaled(total: Lanes, used: Lanes, columns: float, parameters: np.ndarray) -> Lanes:
    # R divides by the ratio; multiplying by its inverse differs in the last bit.
    return total / _count_ratio(used, columns)


@inline
def _count_ratio(used: Lanes, columns: float) -> Lanes:
    """Divide counts exactly, by an inverse of 77 bits: the divider is what narrow data wait for."""
    if columns > 2**20:
        return used / columns
    coarse = np.float64(np.float32(1 / columns))
    return used * coarse + used * ((1 - coarse * columns) / columns)


@inline
def _rescaled_if_needed(total: Lanes, used: Lanes, columns: float, parameters: np.ndarray) -> Lanes:
    return _rescaled(total, used, columns, parameters) if bits(used != columns) else total


@inline
def _square_root(total: Lanes, used: Lanes, columns: float, parameters: np.ndarray) -> Lanes:
    return sqrt(_rescaled(total, used, columns, parameters))


@inline
def _squared_root(total: Lanes, used: Lanes, columns: float, parameters: np.ndarray) -> Lanes:
    # R users write dist(x)^2, which differs from the sum in the last bits.
    root = _square_root(total, used, columns, parameters)
    return root * root


@inline
def _complement(total: Lanes, used: Lanes, columns: float, parameters: np.ndarray) -> Lanes:
    return 1 - total


@inline
def _half(total: Lanes, used: Lanes, columns: float, parameters: np.ndarray) -> Lanes:
    return where(total > 4, 2.0, total / 2)


@inline
def _clipped(total: Lanes, used: Lanes, columns: float, parameters: np.ndarray) -> Lanes:
    return where(total > 1, 1.0, where(total < -1, -1.0, total))


@inline
def _pth_root(total: Lanes, used: Lanes, columns: float, parameters: np.ndarray) -> Lanes:
    return r_power(_rescaled(total, used, columns, parameters), 1 / parameters[0])


@inline
def _share(total: Lanes, used: Lanes, columns: float, parameters: np.ndarray) -> Lanes:
    return where(used > 0, total / used, 0.0)


SQUARED_EUCLIDEAN = Metric(squared_difference, add, _rescaled)
SQUARED_ROOT = Metric(squared_difference, add, _squared_root)

# For finite rows that end in their length.
COSINE = Metric(_product_or_divisor, _add_or_divide, _as_is)
COSINE_DISTANCE = Metric(_product_or_divisor, _add_or_divide, _complement)
CORRELATION = Metric(_product_or_divisor, _add_or_divide, _clipped)  # once they are centred
# The three sums of a cosine, over the columns that both rows have.
PRODUCTS = Metric(_product, add, _as_is, plain=False)
SQUARES = tuple(Metric(term, add, _as_is, plain=False) for term in (_first_square, _second_square))

# For centred rows of length 1, whose squared distance is 2(1 − r): exactly 0 between duplicates.
CORRELATION_DISTANCE = Metric(squared_difference, add, _half)

METRICS = {
    "euclidean": Metric(squared_difference, add, _square_root),
    "maximum": Metric(absolute_difference, _larger, _as_is),
    "manhattan": Metric(absolute_difference, add, _rescaled),
    "canberra": Metric(_relative_difference, add, _rescaled_if_needed, cost=0.2, plain=False),
    "binary": Metric(_presence_differs, add, _share, cost=0.2, plain=False),
    "minkowski": Metric(_powered_difference, add, _pth_root, cost=1, finish_cost=3),
}
# Euclidean but for the last bit of some roots, which R takes with `pow`.
MINKOWSKI_OF_SQUARES = Metric(squared_difference, add, _pth_root, finish_cost=1.2)
