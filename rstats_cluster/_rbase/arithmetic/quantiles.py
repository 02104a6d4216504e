"""R's default quantiles: Hyndman and Fan's definition 7."""

from typing import Any

import numpy as np

from ..missing import NAN


def quantiles(ascending: np.ndarray, shares: Any) -> np.ndarray:
    """Return the quantile at each share, from 0 to 1, of sorted values without NA."""
    if not len(ascending):
        return np.full(np.shape(shares), np.nan)
    # R counts positions from 1, and their rounding can show in the last bit.
    positions = 1 + (len(ascending) - 1) * np.asarray(shares)
    below, above = (ascending[step(positions).astype(int) - 1] for step in (np.floor, np.ceil))
    weight = positions % 1
    with np.errstate(invalid="ignore"):
        between = (1 - weight) * below + weight * above
    return np.where(below == above, below, np.where(np.isnan(between), NAN, between))
