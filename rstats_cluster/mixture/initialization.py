"""Reads the `initialization` of `Mclust`."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from .._inputs.matrices import as_numeric_matrix, as_numeric_vector
from ..rng.sampling import draw_rows

_MOST_ROWS_IN_START = 2000


class Initialization(NamedTuple):
    """Rows are counted from 0."""

    subset: np.ndarray | None  # the rows to build the start on, or None for all
    merges: np.ndarray | None  # the first rows of the groups that the caller's tree merges


def read_initialization(initialization: Any, values: np.ndarray, groups: int) -> Initialization:
    if not isinstance(initialization, Mapping | None):
        raise TypeError(f"'initialization' must be a dict, not {type(initialization).__name__}")
    given = {key: value for key, value in (initialization or {}).items() if value is not None}
    if unsupported := [key for key in given if key not in ("subset", "hcPairs")]:
        raise ValueError(
            f"initialization by {unsupported[0]!r} is not supported; 'subset' and 'hcPairs' are"
        )
    count, rows, merges = len(values), None, None
    if "subset" in given:
        rows = _rows_named(given["subset"], count)
    elif count > _MOST_ROWS_IN_START and not given:
        rows = draw_rows(count, _MOST_ROWS_IN_START)[0]
    if rows is not None:
        count = len(rows)
        if groups > 1 and (count < groups or not np.ptp(values[rows], axis=0).any()):
            raise ValueError(
                f"the {count} rows of the starting subset are too few or too alike for {groups} "
                "components; pass others as initialization={'subset': rows}"
            )
    if "hcPairs" in given:
        merges = _merges_named(given["hcPairs"], count)
    return Initialization(rows, merges)


def _rows_named(subset: Any, count: int) -> np.ndarray:
    numbers = as_numeric_vector(subset, "'subset' must hold row numbers")
    if pd.api.types.infer_dtype(np.ravel(subset)) == "boolean":
        if len(numbers) != count or np.isnan(numbers).any():
            raise ValueError(f"a logical 'subset' needs a value for all {count} complete rows")
        return np.flatnonzero(numbers)
    if len(outside := numbers[~((numbers >= 1) & (numbers <= count))]):
        raise ValueError(f"subscript out of bounds: 'subset' has {outside[0]:g}, not 1…{count}")
    return numbers.astype(np.int64) - 1


def _merges_named(hc_pairs: Any, count: int) -> np.ndarray:
    """Each column names a group by its first row, and then a later group that joins it."""
    pairs = as_numeric_matrix(hc_pairs, refuse_text="'hcPairs' must hold row numbers").values
    if pairs.shape != (2, count - 1):
        raise ValueError(
            f"'hcPairs' must be 2 × {count - 1}, a column for each merge of the {count} rows in "
            f"the start, not {pairs.shape[0]} × {pairs.shape[1]}"
        )
    merges, live = np.sort(pairs.T) - 1, set(range(count))
    for step, (kept, absorbed) in enumerate(merges.tolist(), 1):
        if kept == absorbed or not {kept, absorbed} <= live:
            raise ValueError(
                f"column {step} of 'hcPairs' has {kept + 1:g} and {absorbed + 1:g}, which are not "
                "the first rows of two groups"
            )
        live.remove(absorbed)
    return merges.astype(np.int64)
