"""R's `factor`: the sorted levels of a vector, and each value's place among them."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from .._rbase.factors import is_factor, small_integer_levels, starts_level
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
    if values.dtype.kind in "iu" and (small := small_integer_levels(values)):
        codes, occurring = small
        return Factor(codes, pd.Index(occurring))
    codes, distinct = pd.factorize(values)
    levels = pd.Index(distinct, tupleize_cols=False).infer_objects()
    if levels.dtype == object and levels.inferred_type.startswith("mixed"):
        levels = levels.map(label_text)  # R would hold them all as text
    ranks, levels = levels.factorize(sort=True)
    if mode == "numeric":
        is_new = starts_level(levels.to_numpy(float))
        ranks, levels = (is_new.cumsum() - 1)[ranks], levels[is_new]
    return Factor(np.append(ranks, -1)[codes], levels)
