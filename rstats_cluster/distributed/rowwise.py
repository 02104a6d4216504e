"""Lazy results with an entry for each row, cut up and indexed like the data."""

from collections.abc import Callable
from functools import partial
from typing import Any

import dask.array as da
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


def rows_of_clusters(centers: pd.DataFrame, cluster: Any) -> Any:
    """Return each row's centre."""
    if is_frame(cluster):
        return cluster.map_partitions(
            lambda labels: centers.iloc[labels.to_numpy() - 1].set_axis(labels.index),
            meta=centers.iloc[:0].set_axis(cluster._meta.index),
        )
    values = centers.to_numpy()
    return da.map_blocks(
        lambda labels: values[labels - 1],
        cluster,
        new_axis=1,
        chunks=(cluster.chunks[0], values.shape[1:]),
        meta=values[:0],
    )


def _vector(label: Labeller, part: Any) -> np.ndarray:
    return np.asarray(label(part) if len(part) else (), np.int64)


def _series(label: Labeller, part: Any) -> pd.Series:
    return pd.Series(_vector(label, part), part.index, name="cluster")


def _predict_block(label: Labeller, part: Any) -> np.ndarray:
    try:
        return label(part)
    except ValueError as error:
        raise ValueError(f"{error} (counting from the start of its Dask block)") from None
