"""Fills a vector with draws from any distribution, recycling its parameters as R does."""

import math
from collections.abc import Callable
from typing import TypeVar

import numpy as np

from .._inputs.aliases import Numbers
from .._inputs.matrices import as_numeric_vector
from .._rbase.arguments import PLAIN_NUMBER, as_number
from .._rbase.conditions import warn
from .._runtime.kernel import inline, kernel
from .._runtime.memory import allocate
from .stream import global_stream, spans

Prepared = TypeVar("Prepared")
Filler = Callable[[np.ndarray, np.ndarray, np.ndarray, int, int, np.ndarray], tuple[bool, float]]

UNUSED = np.zeros(1)  # the second parameter of a distribution that has one

_INVALID = "invalid arguments"
_LONGEST_VECTOR = 2**52


def draw(
    fill: Filler, n: Numbers, first: np.ndarray, second: np.ndarray, rule: str
) -> tuple[np.ndarray, bool, float]:
    """Return the draws, whether any is missing, and the largest of the others."""
    out = allocate((_length(n),), "the random numbers", "draw them in batches")
    if len(out) and not (len(first) and len(second)):
        warn("NAs produced: a parameter is empty")
        return np.full_like(out, np.nan), True, 0
    invalid, largest = False, 0.0
    with global_stream as state:
        for start, stop in spans(len(out)):
            has_nan, size = fill(state, first, second, start, stop, out)
            invalid, largest = invalid or has_nan, max(largest, size)
    if invalid:
        warn(f"NAs produced, first at position {np.isnan(out).argmax() + 1}: {rule}")
    return out, invalid, largest


def _length(n: Numbers) -> int:
    if not isinstance(n, PLAIN_NUMBER) and np.size(n) != 1:
        return np.shape(n)[1] if hasattr(n, "columns") else int(np.size(n))
    number = as_number(n, _INVALID)
    if not 0 <= number <= _LONGEST_VECTOR:
        raise ValueError(f"{_INVALID}: 'n' must be a count from 0 to 2**52, not {n!r}")
    return int(number)


def parameter(value: Numbers) -> np.ndarray:
    if isinstance(value, PLAIN_NUMBER):
        return np.array([value], float)
    return np.array(as_numeric_vector(value, f"{_INVALID}: parameters must be numeric"))


@inline
def nothing_prepared(first: float, second: float) -> float:
    return 0.0


def filler(
    variate: Callable[[np.ndarray, float, float, Prepared], float],
    prepare: Callable[[float, float], Prepared],
) -> Filler:
    """`variate` draws one value, given two parameters and what `prepare` made of them."""

    @kernel
    def fill(
        state: np.ndarray,
        first: np.ndarray,
        second: np.ndarray,
        start: int,
        stop: int,
        out: np.ndarray,
    ) -> tuple[bool, float]:
        i, j = start % len(first), start % len(second)
        a, b = first[i], second[j]
        prepared = prepare(a, b)
        invalid, largest = False, 0.0
        for position in range(start, stop):
            if first[i] != a or second[j] != b:
                prepared = prepare(first[i], second[j])
            a, b = first[i], second[j]  # always, since -0 equals 0
            out[position] = value = variate(state, a, b, prepared)
            invalid |= math.isnan(value)
            largest = value if value > largest else largest
            i = i + 1 if i + 1 < len(first) else 0
            j = j + 1 if j + 1 < len(second) else 0
        return invalid, largest

    return fill
