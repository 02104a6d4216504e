"""Which numbers R's `factor` takes for the same level."""

import numpy as np

from .printing.number_format import label_text

# Numbers further apart than this, relative to their size, differ within 15 digits.
NEAR = 2e-14


def dense_ranks(values: np.ndarray) -> np.ndarray:
    """Rank from 1 without gaps. As in R's factors, numbers that agree to 15 digits are tied."""
    present = ~np.isnan(values)
    distinct, positions = np.unique(values[present], return_inverse=True)
    steps = np.ones(len(distinct))
    half = distinct / 2  # whose differences cannot overflow
    for i in np.flatnonzero(np.diff(half) <= NEAR * np.abs(half[1:])).tolist():
        steps[i + 1] = label_text(distinct[i]) != label_text(distinct[i + 1])
    ranks = np.full(values.shape, np.nan)
    ranks[present] = steps.cumsum()[positions]
    return ranks
