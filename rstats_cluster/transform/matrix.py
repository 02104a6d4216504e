"""`matrix`."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from .._inputs.aliases import Data, Number, Vector
from .._inputs.dask_collections import refuse_dask
from .._inputs.matrices import as_numeric_vector
from .._rbase.arguments import as_flag, as_number
from .._rbase.conditions import warn
from .._rbase.names import index_of
from .._runtime.memory import require_memory


def matrix(
    data: Data | Number = np.nan,
    nrow: Number | None = None,
    ncol: Number | None = None,
    byrow: bool = False,
    dimnames: Sequence[Vector | None] | None = None,
) -> np.ndarray | pd.DataFrame:
    """Fill a matrix column by column, recycling `data`.

    Parameters
    ----------
    data
        The values. A matrix or DataFrame is read by column.
    nrow, ncol
        The shape. One that is left out follows from the length of `data`; without either there
        is one column.
    byrow
        Whether to fill row by row instead.
    dimnames
        The row names and the column names, each of which may be None. A dict also names the axes.

    Returns
    -------
    A 2-D array, or a DataFrame if there are names.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.matrix(range(1, 7), ncol=3)
    array([[1, 3, 5],
           [2, 4, 6]])
    """
    cells = _cells(data)
    order: Any = "C" if as_flag(byrow, "byrow") else "F"
    rows, columns = shape = _shape(len(cells), _extent(nrow, "nrow"), _extent(ncol, "ncol"))
    _warn_of_misfit(len(cells), rows, columns)
    axes = _axes(dimnames, shape)
    size = rows * columns
    if size and not len(cells):
        cells = np.array([np.nan])
    require_memory(size * cells.itemsize, f"a {rows} × {columns} matrix", "check 'nrow' and 'ncol'")
    if size > len(cells):
        filled = np.tile(cells, -(-size // len(cells)))[:size]
    else:
        filled = cells[:size].copy()
    filled = filled.reshape(shape, order=order)
    if axes[0] is None and axes[1] is None:
        return filled
    return pd.DataFrame(filled, *axes, copy=False)


def _cells(data: Any) -> np.ndarray:
    if data is None:
        raise TypeError("'data' must be of a vector type, was 'NULL': use np.nan for NA")
    refuse_dask(data)
    cells = np.asarray(data).ravel("F")
    if cells.dtype.kind in "biuf" and not np.ma.is_masked(data):
        return cells.astype(float, copy=False) if cells.dtype.kind == "f" else cells
    if cells.dtype.kind == "U" or any(isinstance(cell, str) for cell in cells):
        return cells
    return as_numeric_vector(data, "'data' must hold numbers or text")


def _extent(value: Any, name: str) -> int | None:
    if value is None:
        return None
    number = as_number(value, "non-numeric matrix extent")
    if not number < 2**31:
        raise ValueError(f"invalid '{name}' value (too large or NA): got {value!r}")
    if number <= -1:
        raise ValueError(f"invalid '{name}' value (< 0): got {value!r}")
    return int(number)


def _shape(length: int, rows: int | None, columns: int | None) -> tuple[int, int]:
    def enough_for(other: int) -> int:
        if length and not other:
            raise ValueError(f"data is too long: {length} values for a matrix with no cells")
        return -(-length // max(other, 1))

    if rows is None:
        columns = 1 if columns is None else columns
        return enough_for(columns), columns
    return rows, enough_for(rows) if columns is None else columns


def _warn_of_misfit(length: int, rows: int, columns: int) -> None:
    if length < 2:
        return
    if rows * columns == 0:
        warn(f"non-empty data for zero-extent matrix: {length} values are unused")
    elif rows * columns % length:
        for extent, name in (rows, "rows"), (columns, "columns"):
            if length % extent and extent % length:
                warn(
                    f"data length [{length}] is not a sub-multiple or multiple of the number of "
                    f"{name} [{extent}]"
                )
                return
        warn(f"data length differs from size of matrix: [{length} != {rows} x {columns}]")


def _axes(dimnames: Any, shape: tuple[int, int]) -> list[pd.Index | None]:
    axes: list[pd.Index | None] = [None, None]
    if dimnames is None:
        return axes
    if not isinstance(dimnames, list | tuple | Mapping):
        raise TypeError(f"'dimnames' must be a list: got {type(dimnames).__name__}")
    if len(dimnames) > 2:
        raise ValueError(f"length of 'dimnames' [{len(dimnames)}] must match that of 'dims' [2]")
    titled = dimnames.items() if isinstance(dimnames, Mapping) else [(None, d) for d in dimnames]
    for i, (title, labels) in enumerate(titled):
        axis = index_of([labels] if np.isscalar(labels) else labels)
        if axis is None or not len(axis):
            continue
        if len(axis) != shape[i]:
            raise ValueError(
                f"length of 'dimnames' [{i + 1}] not equal to array extent: "
                f"{len(axis)} names for {shape[i]}"
            )
        axes[i] = axis if title is None else axis.rename(title)
    return axes
