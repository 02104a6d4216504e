"""R's `factor`: the sorted levels of a vector, and each value's place among them."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from .._rbase.printing.cells import as_atomic
from .._rbase.printing.number_format import label_text


class Factor(NamedTuple):
    """Each value's position among the `levels`, or −1 if it has none."""

    codes: np.ndarray
    levels: pd.Index


def as_factor(x: Any) -> Factor:
    """Find a vector's distinct values, and sort them unless it is a Categorical."""
    if is_factor(x):
        categorical = pd.Categorical(x)
        return Factor(categorical.codes.astype(np.intp), categorical.categories)
    if isinstance(x, pd.DataFrame | Mapping | set | Iterator) or not (
        pd.api.types.is_list_like(x) or pd.api.types.is_scalar(x)
    ):
        raise TypeError(f"all arguments must be vectors: got {type(x).__name__}")
    values, mode = as_atomic([x] if pd.api.types.is_scalar(x) else x)
    values = values.ravel("F")
    if values.dtype.kind in "iu" and len(values) and (small := _of_small_integers(values)):
        return small
    codes, distinct = pd.factorize(values)
    levels = pd.Index(distinct, tupleize_cols=False).infer_objects()
    if levels.dtype == object and levels.inferred_type.startswith("mixed"):
        levels = levels.map(label_text)  # R would hold them all as text
    ranks, levels = levels.factorize(sort=True)
    if mode == "numeric":
        ranks, levels = _merge_alike(ranks, levels)
    return Factor(np.append(ranks, -1)[codes], levels)


def is_factor(x: Any) -> bool:
    return isinstance(getattr(x, "dtype", None), pd.CategoricalDtype)


def _of_small_integers(values: np.ndarray) -> Factor | None:
    """Cluster numbers need no hashing."""
    if values.min() < 0 or values.max() > len(values):
        return None
    values = values.astype(np.intp, copy=False)
    present = np.bincount(values) > 0
    return Factor((present.cumsum() - 1)[values], pd.Index(present.nonzero()[0]))


def _merge_alike(ranks: np.ndarray, levels: pd.Index) -> tuple[np.ndarray, pd.Index]:
    """R tells numbers apart by their text, of 15 digits."""
    numbers = levels.to_numpy(float)
    is_new = np.ones(len(numbers), bool)
    for i in np.flatnonzero(np.isclose(numbers[1:], numbers[:-1], rtol=1e-13, atol=0)):
        is_new[i + 1] = label_text(numbers[i + 1]) != label_text(numbers[i])
    return (is_new.cumsum() - 1)[ranks], levels[is_new]
