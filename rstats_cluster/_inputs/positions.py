"""Reads the positions of rows, which R counts from 1."""

from typing import Any

import numpy as np

from .matrices import as_numeric_vector


def as_positions(value: Any, size: int, phrase: str) -> np.ndarray:
    """Turn positions from 1 into positions from 0. Errors start with `phrase`."""
    positions = np.trunc(as_numeric_vector(value, phrase))
    valid = (positions >= 1) & (positions <= size)
    if not valid.all():
        raise ValueError(f"{phrase}: {positions[valid.argmin()]:g} is not a position in 1…{size}")
    return positions.astype(int) - 1
