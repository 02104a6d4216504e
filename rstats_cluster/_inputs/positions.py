"""Reads the positions of rows, which R counts from 1."""

from typing import Any

import numpy as np
import pandas as pd

from .._rbase.names import index_of
from .aliases import Vector
from .matrices import as_numeric_vector
from .tables import as_pandas


def as_positions(value: Any, size: int, phrase: str) -> np.ndarray:
    """Turn positions from 1 into positions from 0. Errors start with `phrase`."""
    positions = np.trunc(as_numeric_vector(value, phrase))
    valid = (positions >= 1) & (positions <= size)
    if not valid.all():
        raise ValueError(f"{phrase}: {positions[valid.argmin()]:g} is not a position in 1…{size}")
    return positions.astype(int) - 1


def chosen_rows(subscript: Vector, size: int, names: np.ndarray | None, phrase: str) -> np.ndarray:
    """Read R's other subscripts too: logicals, names, and negative positions that omit rows."""
    given = pd.Series(as_pandas(subscript))
    if (missing := given.isna().to_numpy()).any():
        raise ValueError(f"{phrase}: element {missing.argmax() + 1} is NA")
    kind = pd.api.types.infer_dtype(given)
    if kind == "string":
        known = pd.Index([] if names is None else index_of(names))
        if not (found := given.isin(known)).all():
            raise ValueError(f"{phrase}: no row is called {given[~found].iloc[0]!r}")
        return known.get_indexer_for(pd.Index(given))
    numbers = as_numeric_vector(given, phrase)
    if kind == "boolean":
        if len(numbers) != size:
            raise ValueError(f"{phrase}: got {len(numbers)} logicals for {size} rows")
        return np.flatnonzero(numbers)
    if len(numbers) and numbers.max() < 0:
        return np.delete(np.arange(size), as_positions(-numbers, size, phrase))
    return as_positions(numbers, size, phrase)
