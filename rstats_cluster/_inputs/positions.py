"""Reads the positions of rows, which R counts from 1."""

from typing import Any

import numpy as np
import pandas as pd

from .._rbase.names import RowNames, index_of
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


def row_positions(value: Any, size: int, names: np.ndarray | None, phrase: str) -> np.ndarray:
    """The same for the data's rows, which labels find too, even if they are numbers."""
    if (labels := as_row_labels(value)) is None:
        return as_positions(value, size, phrase)
    return rows_labelled(labels, pd.RangeIndex(size) if names is None else index_of(names))


def as_row_labels(value: Any) -> pd.Index | None:
    """A pandas Index and a result's labels name rows. Other numbers are positions."""
    is_labels = isinstance(value, pd.Index | RowNames) and value.dtype.kind != "b"
    return index_of(value) if is_labels else None


def rows_labelled(labels: pd.Index, index: pd.Index) -> np.ndarray:
    """Return the first row that has each label."""
    first = (~index.duplicated()).nonzero()[0]
    found = index[first].get_indexer(labels)
    if (found < 0).any():
        raise ValueError(f"subscript out of bounds: no row is named '{labels[found.argmin()]}'")
    return first[found]


def chosen_rows(subscript: Vector, size: int, names: np.ndarray | None, phrase: str) -> np.ndarray:
    """Read R's other subscripts too: logicals, names, and negative positions that omit rows."""
    if (labels := as_row_labels(subscript)) is not None and labels.inferred_type != "string":
        return row_positions(labels, size, names, phrase)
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
