"""Frames that carry the caller's index, and still know R's names for their rows and columns."""

from typing import Any

import numpy as np
import pandas as pd

from .names import RowNames, index_of, is_default, labels_of, r_names
from .public import public

# In `attrs`, which slices inherit: for an axis of positions from 0, R's rule and their count.
POSITIONS = "r_positions"
_AXES = ("index", "columns")

Names = np.ndarray | None


@public
class RenamedFrame(pd.DataFrame):
    """A DataFrame with the caller's index, which R names otherwise. Its offspring are plain."""

    _metadata = ["_r_axes"]
    _r_axes: tuple[Names, Names] = (None, None)


def labelled_frame(values: Any, rows: Any, columns: Any = None) -> pd.DataFrame:
    """Wrap values without copying. An axis without names gets a default index."""
    axes = [index_of(names) for names in (rows, columns)]
    rules = [getattr(names, "rule", "labels") for names in (rows, columns)]
    if rules == ["labels", "labels"]:
        return pd.DataFrame(values, *axes, copy=False)
    positions = {
        name: [rule, count]
        for name, axis, rule in zip(_AXES, axes, rules, strict=True)
        if rule in ("numbers", "none") and axis is not None and (count := _positions_spanned(axis))
    }
    if len(positions) + rules.count("labels") < 2:
        frame = RenamedFrame(values, *axes, copy=False)
        frame._r_axes = rows, columns
    else:
        frame = pd.DataFrame(values, *axes, copy=False)
    frame.attrs = {POSITIONS: positions} if positions else {}
    return frame


def labelled_series(values: Any, names: Names) -> pd.Series:
    if getattr(names, "rule", "labels") == "labels":
        return pd.Series(values, index_of(names), copy=False)
    return labelled_frame(values, names)[0].rename(None)


def axis_names(x: pd.DataFrame | pd.Series, axis: int) -> Names:
    """Return the names of the rows (0) or columns (1), for a result to pass on."""
    index = x.columns if axis else x.index
    if type(x) is RenamedFrame and isinstance(held := x._r_axes[axis], RowNames):
        if index.equals(held.index):
            return held.copy()
    elif not x.attrs:
        return labels_of(index)
    rule, count = x.attrs.get(POSITIONS, {}).get(_AXES[axis], (None, 0))
    # `attrs` outlive a change of index.
    if rule is None or not 0 < _positions_spanned(index) <= count:
        return labels_of(index)
    return RowNames(index.to_numpy() + (rule == "numbers"), index, rule)


def r_dimnames(x: pd.DataFrame | pd.Series) -> list[Any]:
    """Return R's names for each axis, as printouts and files show them."""
    return [r_names(axis_names(x, axis)) for axis in range(x.ndim)]


def _positions_spanned(index: pd.Index) -> int:
    """Count from 0 to the last position in an index, or return 0 if it holds other labels."""
    if index.name is not None or index.dtype != np.int64 or not len(index):
        return 0
    if is_default(index):
        return len(index)
    positions = np.asarray(index)
    return int(positions.max()) + 1 if positions.min() >= 0 else 0
