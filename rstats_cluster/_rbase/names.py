"""R's names of rows and columns, to and from a pandas index."""

from typing import Any

import numpy as np
import pandas as pd


def name_at(position: int, names: Any) -> str:
    """Give a 0-based position as R counts it, with its name if it has one."""
    return f"{position + 1}" if names is None else f"{position + 1} ('{names[position]}')"


def labels_of(index: pd.Index) -> np.ndarray | None:
    """Return an axis's labels, or None for a default index: R's automatic row names."""
    if isinstance(index, pd.RangeIndex) and index.start == 0 and index.step == 1:
        return None
    return np.array(index.to_flat_index().array)


def index_of(labels: Any) -> pd.Index | None:
    if labels is None or isinstance(labels, pd.Index):
        return labels
    labels = np.asarray(labels) if isinstance(labels, np.ndarray) else list(labels)
    return pd.Index(list(labels) if len(labels) and isinstance(labels[0], tuple) else labels)
