"""Brings a Dask collection into blocks of whole rows."""

import math
from typing import Any

import dask.array as da
import dask.dataframe as dd

_LARGEST_JOINED_BLOCK = 2**24  # cells


def is_frame(x: Any) -> bool:
    return isinstance(x, dd.DataFrame | dd.Series)


def by_rows(x: Any) -> Any:
    """Return a frame as it is, and an array as a matrix with one chunk across."""
    if is_frame(x):
        return x
    if not isinstance(x, da.Array):
        raise TypeError(f"expected a Dask array, DataFrame or Series, not {type(x).__name__}")
    if x.ndim not in (1, 2):
        raise ValueError(f"data must be a vector or a matrix, not {x.ndim}-dimensional")
    if x.ndim == 1:
        return x if x.dtype.names else x[:, None]
    if math.isnan(x.shape[1]):
        x = x.copy().compute_chunk_sizes()
    if x.numblocks[1] == 1:
        return x
    # Joining long columns as they are would put all the data on one worker.
    rows = max(1, _LARGEST_JOINED_BLOCK // max(1, x.shape[1]))
    return x.rechunk((rows, -1) if x.chunksize[0] > rows else {1: -1})
