"""Reads the data of a mixture, and drops the rows and columns that cannot be fitted."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from .._inputs.matrices import Matrix, as_numeric_matrix
from .._inputs.variables import read_variables
from .._rbase.conditions import warn
from .._rbase.names import name_at, names_at
from ..distance.magnitudes import refusal, too_large

_MOST_LISTED = 5
_TABLES = (pd.DataFrame, pd.Series, Mapping)


class Kept(NamedTuple):
    """Which of the caller's rows and columns a fit uses, and the levels of its factors."""

    rows: np.ndarray
    columns: np.ndarray
    levels: dict[int, pd.Index]


def read_numbers(x: Any) -> tuple[Matrix, dict[int, pd.Index]]:
    """Coerce as R's `data.matrix` does: factors and text become their level numbers."""
    if not isinstance(x, _TABLES):
        return as_numeric_matrix(x, refuse_text="'data' must be numeric"), {}
    table = read_variables(x.to_frame() if isinstance(x, pd.Series) else x)
    for column, r_class in enumerate(table.classes):
        if r_class in ("Date", "difftime"):
            raise TypeError(f"{table.name([column])} holds dates or times; convert it to numbers")
    return Matrix(table.values, table.row_names, table.column_names), table.levels


def refuse_unusable(data: Matrix, name: str, *, allow_na: bool) -> None:
    """Raise unless the values are finite, with room to sum their squares."""
    unusable = too_large(data.values)
    if not allow_na:
        unusable |= np.isnan(data.values)
    if unusable.any():
        raise refusal(data, name, unusable)


def usable_part(x: Any) -> tuple[Matrix, Kept]:
    """Return a copy of the complete rows, without the columns that are constant in them."""
    data, levels = read_numbers(x)
    refuse_unusable(data, "data", allow_na=True)
    rows = ~np.isnan(data.values).any(axis=1)
    complete = data.values[rows]
    columns = (complete != complete[:1]).any(axis=0)
    if not columns.any():
        raise ValueError(
            f"no available data for fitting: {len(complete)} of {len(rows)} rows are complete, "
            "and no column varies among them"
        )
    if isinstance(x, _TABLES):
        dtypes = pd.DataFrame(dict(x) if isinstance(x, Mapping) else x).dtypes.array
        if text := [j for j in levels if not isinstance(dtypes[j], pd.CategoricalDtype)]:
            warn(f"text is fitted as its sorted rank: {_listed('column', text, data.column_names)}")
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
