"""The scales on which `daisy` compares a column: its range, its spread or its ranks."""

import numpy as np

from ..._rbase.arithmetic.sums import column_means
from ..._rbase.factors import NEAR, dense_ranks
from ..._runtime.kernel import inline, kernel


def column_extremes(x: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return each column's least and greatest value, NA if it has none."""
    return np.fmin.reduce(x, axis=0, initial=np.nan), np.fmax.reduce(x, axis=0, initial=np.nan)


def to_unit_range(x: np.ndarray) -> np.ndarray:
    """Map each column onto [0, 1], and a constant one to 0. The ranges must be finite."""
    low, high = column_extremes(x)
    return (x - low) / np.where(high > low, high - low, 1)


def centred_with_spreads(x: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the columns less their means, and their mean absolute deviations."""
    with np.errstate(over="ignore", invalid="ignore"):
        centred = x - column_means(x, na_rm=True)
    return centred, column_means(np.abs(centred), na_rm=True)


def two_valued(x: np.ndarray, columns: list[int]) -> list[int]:
    """Return those of `columns` whose values have just two ranks, in ten rows or more."""
    if len(x) < 10:
        return []
    candidates = (i for i in columns if _may_have_two_ranks(x[:, i]))
    return [i for i in candidates if np.nanmax(dense_ranks(x[:, i])) == 2]


@kernel
def _may_have_two_ranks(values: np.ndarray) -> bool:
    """Whether the values vary, but no three are clearly apart. Most columns show three at once."""
    first = second = np.nan
    varies = False
    for value in values:
        if np.isnan(first):
            first = value
        varies |= value < first or value > first
        if _clearly_apart(value, first):
            if _clearly_apart(value, second):
                return False
            if np.isnan(second):
                second = value
    return varies


@inline
def _clearly_apart(a: float, b: float) -> bool:
    return abs(a - b) > NEAR * min(abs(a), abs(b))
