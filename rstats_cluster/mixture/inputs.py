"""Drops the rows and columns that a mixture cannot be fitted to."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from .._inputs.magnitudes import refuse_unsummable
from .._inputs.matrices import Matrix
from .._inputs.observations import read_coded
from .._rbase.conditions import warn
from .._rbase.names import name_at, names_at

_MOST_LISTED = 5
NOT_NUMERIC = "'data' must be numeric"


class Kept(NamedTuple):
    """Which of the caller's rows and columns a fit uses, and the levels of its factors."""

    rows: np.ndarray
    columns: np.ndarray
    levels: dict[int, pd.Index]


def usable_part(x: Any) -> tuple[Matrix, Kept]:
    """Return a copy of the complete rows, without the columns that are constant in them."""
    data, levels, _ = read_coded(x, NOT_NUMERIC)
    refuse_unsummable(data, "data", allow_na=True)
    rows = ~np.isnan(data.values).any(axis=1)
    complete = data.values[rows]
    columns = (complete != complete[:1]).any(axis=0)
    if not columns.any():
        raise ValueError(
            f"no available data for fitting: {len(complete)} of {len(rows)} rows are complete, "
            "and no column varies among them"
        )
    row_names, column_names = data.row_names, data.column_names
    if not rows.all():
        warn(
            f"dropped for missing values: {_listed('row', np.flatnonzero(~rows), row_names)}; "
            "the result's 'labels' has an entry for every row that you passed"
        )
        row_names = names_at(row_names, np.flatnonzero(rows))
    if not columns.all():
        warn(f"dropped as constant: {_listed('column', np.flatnonzero(~columns), column_names)}")
        column_names = None if column_names is None else column_names[columns]
    values = np.asfortranarray(complete[:, columns])
    return Matrix(values, row_names, column_names), Kept(rows, columns, levels)


def _listed(noun: str, positions: Any, names: np.ndarray | None) -> str:
    listed = ", ".join(name_at(position, names) for position in positions[:_MOST_LISTED])
    more = f" and {len(positions) - _MOST_LISTED:,} more" if len(positions) > _MOST_LISTED else ""
    return f"{noun}{'s' * (len(positions) > 1)} {listed}{more}"
