"""Tells Dask collections from local data, without importing Dask."""

import sys
from collections.abc import Callable
from typing import Any


def is_dask(x: Any) -> bool:
    dask = sys.modules.get("dask")
    return dask is not None and hasattr(type(x), "__dask_graph__") and dask.is_dask_collection(x)


def refuse_dask(x: Any) -> None:
    """Stop NumPy from gathering a collection that may not fit in memory."""
    if is_dask(x):
        raise TypeError(
            f"got a Dask {type(x).__name__} where data in memory are needed: call .compute() on "
            "it if it fits. Only the data of kmeans, clara and their predict may stay in Dask"
        )


def lazy_text(x: Any) -> str:
    """Stand in for a collection's values in a printout."""
    return f"<lazy Dask {type(x).__name__}: call .compute() for its values>"


def label_rows(label: Callable[[Any], Any], newdata: Any) -> Any:
    """Label local rows now, and those of a Dask collection lazily."""
    if not is_dask(newdata):
        return label(newdata)
    from ..distributed.rowwise import predict_lazily

    return predict_lazily(label, newdata)
