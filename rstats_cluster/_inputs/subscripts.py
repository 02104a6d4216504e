"""Reads an argument that picks rows, as R's subscripts do."""

import numpy as np
import pandas as pd

from .._rbase.names import index_of
from .aliases import Vector
from .matrices import as_numeric_vector
from .tables import as_pandas


def chosen_rows(subscript: Vector, size: int, names: np.ndarray | None, phrase: str) -> np.ndarray:
    """Return the positions, from 0, that logicals, names or positions from 1 stand for.

    Negative positions leave rows out. Errors start with `phrase`.
    """
    given = pd.Series(as_pandas(subscript))
    kind = pd.api.types.infer_dtype(given)
    if kind == "string":
        known = pd.Index([]) if names is None else pd.Index(index_of(names))
        if not (found := given.isin(known)).all():
            raise ValueError(f"{phrase}: no row is called {given[~found].iloc[0]!r}")
        return known.get_indexer_for(pd.Index(given))
    numbers = np.trunc(as_numeric_vector(given, phrase))
    if np.isnan(numbers).any():
        raise ValueError(f"{phrase}: element {np.isnan(numbers).argmax() + 1} is NA")
    if kind == "boolean":
        if len(numbers) != size:
            raise ValueError(f"{phrase}: got {len(numbers)} logicals for {size} rows")
        return np.flatnonzero(numbers)
    omitting = len(numbers) and numbers.max() < 0
    places = -numbers if omitting else numbers
    if not (valid := (places >= 1) & (places <= size)).all():
        raise ValueError(f"{phrase}: {numbers[valid.argmin()]:g} is not a position in 1…{size}")
    positions = places.astype(int) - 1
    return np.delete(np.arange(size), positions) if omitting else positions
