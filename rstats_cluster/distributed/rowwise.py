"""Lazy results with an entry for each row, cut up and indexed like the data."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from .layout import by_rows, is_frame

# Gives each row of a block, as Dask holds it, a cluster number.
Labeller = Callable[[Any], np.ndarray]


def lazy_labels(label: Labeller, x: Any) -> Any:
    """Return a Dask Series for a frame, and a Dask array for an array in blocks of whole rows."""
    if is_frame(x):
        meta = pd.Series(index=x._meta.index, dtype=np.int64, name="cluster")
        return x.map_partitions(partial(_series, label), meta=meta)
    return x.map_blocks(
        partial(_vector, label), drop_axis=range(1, x.ndim), meta=np.empty(0, np.int64)
    )


def predict_lazily(label: Labeller, newdata: Any) -> Any:
    """Check the columns now, and leave the rows until they are asked for."""
    x = by_rows(newdata)
    label(pd.DataFrame(x._meta) if is_frame(x) else np.empty((0, *x.shape[1:]), x.dtype))
    return lazy_labels(partial(_predict_block, label), x)


def lazy_rows(make: Callable[[Any], np.ndarray], x: Any, columns: pd.Index) -> Any:
    """Return a Dask DataFrame or matrix with the floats that `make` gives for each block of `x`."""
    if is_frame(x):
        meta = pd.DataFrame(index=x._meta.index, columns=columns, dtype=float)
        return x.map_partitions(partial(_frame, make, columns), meta=meta)
    return x.map_blocks(
        make,
        new_axis=None if x.ndim == 2 else 1,
        chunks=(x.chunks[0], (len(columns),)),
        meta=np.empty((0, 0)),
    )


def rows_of_clusters(centers: pd.DataFrame, cluster: Any) -> Any:
    """Return each row's centre."""
    values = centers.to_numpy(float)
    return lazy_rows(lambda labels: values[np.asarray(labels) - 1], cluster, centers.columns)


def relabelled(labels: Any, changes: dict[int, int], starts: np.ndarray) -> Any:
    """Give new labels to the rows at some positions. `starts` are those of an array's blocks."""
    if not changes:
        return labels
    if not is_frame(labels):
        return labels.map_blocks(partial(_change_block, changes, starts), meta=labels._meta)
    # Dask may merge partitions as it optimises, so their numbers do not tell where they start.
    counts = labels.clip(1, 1).cumsum()
    for position, label in changes.items():
        labels = labels.mask(counts == position + 1, label)
    return labels


def _change_block(
    changes: dict[int, int], starts: np.ndarray, labels: np.ndarray, block_id: Any = None
) -> np.ndarray:
    return with_changes(labels.copy(), changes, starts[block_id[0]])


def with_changes(labels: np.ndarray, changes: dict[int, int], start: int) -> np.ndarray:
    """Overwrite those of the labels, from row `start` on, whose positions are in `changes`."""
    for position, label in changes.items():
        if 0 <= position - start < len(labels):
            labels[position - start] = label
    return labels


def _frame(make: Callable[[Any], np.ndarray], columns: pd.Index, part: Any) -> pd.DataFrame:
    return pd.DataFrame(make(part), part.index, columns)


def _vector(label: Labeller, part: Any) -> np.ndarray:
    return np.asarray(label(part) if len(part) else (), np.int64)


def _series(label: Labeller, part: Any) -> pd.Series:
    return pd.Series(_vector(label, part), part.index, name="cluster")


def _predict_block(label: Labeller, part: Any) -> np.ndarray:
    try:
        return label(part)
    except ValueError as error:
        raise ValueError(f"{error} (counting from the start of its Dask block)") from None
