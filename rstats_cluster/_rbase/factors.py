"""How R's `factor` finds the levels of numbers."""

import numpy as np
import pandas as pd

from .printing.number_format import label_text

# Numbers further apart than this, relative to their size, differ within 15 digits.
NEAR = 2e-14


def is_factor(x: object) -> bool:
    return isinstance(getattr(x, "dtype", None), pd.CategoricalDtype)


def small_integer_levels(values: np.ndarray) -> tuple[np.ndarray, np.ndarray] | None:
    """Return the codes and levels of integers so small that counting can replace hashing."""
    if not len(values) or values.min() < 0 or values.max() > len(values):
        return None
    values = values.astype(np.intp, copy=False)
    occurs = np.bincount(values) > 0
    levels = occurs.nonzero()[0]
    unbroken = levels[0] + len(levels) == len(occurs)
    return values - levels[0] if unbroken else (occurs.cumsum() - 1)[values], levels


def starts_level(ascending: np.ndarray) -> np.ndarray:
    """Mark the numbers that differ from the one before in their text, of 15 digits."""
    is_new = np.ones(len(ascending), bool)
    half = ascending / 2  # whose differences cannot overflow
    for i in np.flatnonzero(np.diff(half) <= NEAR * np.abs(half[1:])).tolist():
        is_new[i + 1] = label_text(ascending[i]) != label_text(ascending[i + 1])
    return is_new


def dense_ranks(values: np.ndarray) -> np.ndarray:
    """Rank from 1 without gaps. As in R's factors, numbers that agree to 15 digits are tied."""
    present = ~np.isnan(values)
    distinct, positions = np.unique(values[present], return_inverse=True)
    ranks = np.full(values.shape, np.nan)
    ranks[present] = starts_level(distinct).cumsum()[positions]
    return ranks
