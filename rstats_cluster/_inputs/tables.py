"""Turns the tables of other libraries into pandas or NumPy, which is all that the rest reads."""

import functools
import math
import re
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from .._rbase.result import RList
from .._runtime.memory import require_memory
from .dask_collections import refuse_dask

_STORED_INDEX = re.compile(r"__index_level_\d+__")  # how pandas saves an index that has no name


def as_pandas(x: Any) -> Any:
    """Convert a table or column of another library, or a sparse matrix. Leave all else alone."""
    convert = _converter(type(x))  # type: ignore[arg-type]
    return x if convert is None else convert(x)


def as_table(x: Any) -> Any:
    """The same, for an argument where a dict can only be columns of data."""
    x = as_pandas(x)
    if not isinstance(x, Mapping):
        return x
    if isinstance(x, RList):
        raise TypeError(f"expected a vector, matrix or frame, not {type(x).__name__}")
    columns = {name: as_pandas(column) for name, column in x.items()}
    try:
        return pd.DataFrame(columns)
    except ValueError as error:
        shapes = {name: np.asarray(column, object).shape for name, column in columns.items()}
        raise ValueError(
            f"a dict of data must hold columns of one length, but the shapes are {shapes}"
        ) from error


@functools.cache
def _converter(kind: type) -> Callable[[Any], Any] | None:
    """Tell the libraries apart by name, so that none is imported."""
    libraries = {base.__module__.partition(".")[0] for base in kind.__mro__}
    if issubclass(kind, pd.Series | pd.arrays.ArrowExtensionArray):
        return _from_arrow_backed
    if libraries & {"pandas", "rstats_cluster", "dask"}:
        return None
    if issubclass(kind, np.ndarray):
        return _from_numpy
    if "polars" in libraries:
        return _from_polars
    if "xarray" in libraries:
        return _from_xarray
    if "scipy" in libraries and hasattr(kind, "toarray"):
        return _from_sparse
    return (lambda x: x.to_pandas()) if hasattr(kind, "to_pandas") else None


def _from_numpy(x: np.ndarray) -> Any:
    return pd.DataFrame(x) if x.dtype.names else x


def _from_arrow_backed(x: Any) -> Any:
    """Arrow's dictionaries are categories, which pandas leaves as they are in such a column."""
    if not (isinstance(x.dtype, pd.ArrowDtype) and hasattr(x.dtype.pyarrow_dtype, "ordered")):
        return x
    if isinstance(x, pd.Series):
        return pd.Series(_from_arrow_backed(x.array), x.index, name=x.name)
    return x.__arrow_array__().to_pandas().array


def _from_polars(x: Any) -> pd.DataFrame | pd.Series:
    """Go column by column, since polars' `to_pandas` needs pyarrow."""
    import polars

    if isinstance(x, polars.Series):
        return pd.Series(_polars_cells(x), name=x.name or None)
    columns = x.lazy().collect().get_columns()
    frame = pd.DataFrame({column.name: _polars_cells(column) for column in columns})
    levels = list(filter(_STORED_INDEX.fullmatch, frame.columns.astype(str)))
    return frame.set_index(levels).rename_axis([None] * len(levels)) if levels else frame


def _polars_cells(column: Any) -> Any:
    import polars

    if column.dtype.is_nested():
        return column.to_list()
    if column.dtype == polars.Enum:
        return pd.Categorical(column.to_numpy(), column.dtype.categories.to_list(), ordered=True)
    if zone := getattr(column.dtype, "time_zone", None):
        return pd.DatetimeIndex(column.to_numpy(), tz="UTC").tz_convert(zone).array
    # Sorted, as in pandas: polars numbers categories as it happens to meet them.
    cells = column.to_numpy()
    return pd.Categorical(cells) if column.dtype == polars.Categorical else cells


def _from_xarray(x: Any) -> pd.DataFrame | pd.Series | np.ndarray:
    refuse_dask(x)
    if len(x.dims) > (1 if isinstance(x, Mapping) else 2):
        raise ValueError(
            f"a {type(x).__name__} with the dimensions {tuple(x.dims)} is not a table: "
            "stack some, or select from it"
        )
    return x.reset_coords(drop=True).to_pandas()


def _from_sparse(x: Any) -> np.ndarray | pd.DataFrame:
    require_memory(
        8 * math.prod(x.shape),
        f"the dense form of a sparse matrix of shape {x.shape}",
        "keep fewer rows or columns",
    )
    names = getattr(x, "dimnames", None)  # as `read_rds` leaves them
    return x.toarray() if names is None else pd.DataFrame(x.toarray(), *names, copy=False)
