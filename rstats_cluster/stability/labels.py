"""Reads cluster labels of any type, from a vector or from a fit."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from .._inputs.dask_collections import refuse_dask
from ..distance.daisy.scaling import dense_ranks

_COMPONENTS = ("partition", "cluster", "clustering", "classification", "unit.classif")


class Labels(NamedTuple):
    """Each object's place among the sorted `levels` that occur, or −1 for NA."""

    codes: np.ndarray
    levels: np.ndarray


def read_labels(labels: Any, name: str) -> Labels:
    """Number the labels as R's `factor` does. Errors call them `name`."""
    if isinstance(labels, np.ndarray) and _are_small(labels):
        return _counted(np.asarray(labels, np.intp))
    if isinstance(labels, Mapping):
        component = next((key for key in _COMPONENTS if key in labels), None)
        if component is None:
            raise TypeError(f"{name} holds no cluster labels: it has {list(labels)}")
        return read_labels(labels[component], name)
    if isinstance(getattr(labels, "dtype", None), pd.api.extensions.ExtensionDtype):
        values = pd.array(labels)
    else:
        values = _flat(labels, name)
    codes, levels = pd.factorize(values, sort=True)
    levels = np.asarray(levels)
    if levels.dtype.kind == "f" and len(levels):  # numbers that print alike are one level
        _, first, merged = np.unique(dense_ranks(levels), return_index=True, return_inverse=True)
        return Labels(np.where(codes < 0, -1, merged[codes]), levels[first])
    return Labels(codes, levels)


def complete_labels(labels: Any, name: str, count: int) -> Labels:
    """The same, for `count` objects that must all have a label."""
    found = read_labels(labels, name)
    if len(found.codes) != count:
        raise ValueError(f"{name} has {len(found.codes)} labels for {count} rows")
    if count and found.codes.min() < 0:
        raise ValueError(f"{name} has an NA label for row {found.codes.argmin() + 1}")
    return found


def _flat(labels: Any, name: str) -> np.ndarray:
    refuse_dask(labels)
    if np.ma.is_masked(labels):
        labels = np.where(labels.mask, np.array(None), labels.data.astype(object))
    values = np.asarray(labels)
    if values.dtype.kind in "US" and not isinstance(labels, np.ndarray):
        values = np.asarray(labels, object)  # NumPy would turn a list's NaN into text
    if values.ndim == 0 and values.dtype == object:
        raise TypeError(f"{name} must be a vector of labels or a fit, not {type(labels).__name__}")
    return values.ravel(order="F").astype(values.dtype.newbyteorder("="), copy=False)


def _are_small(values: np.ndarray) -> bool:
    """Whether these are whole numbers that can be counted in place of being hashed."""
    if values.dtype.kind not in "iu" or values.ndim != 1 or np.ma.isMaskedArray(values):
        return False
    values = np.asarray(values)
    return bool(len(values) and values.min() >= 0 and values.max() <= len(values))


def _counted(values: np.ndarray) -> Labels:
    occurs = np.bincount(values) > 0
    levels = occurs.nonzero()[0]
    unbroken = levels[0] + len(levels) == len(occurs)
    return Labels(values - levels[0] if unbroken else (occurs.cumsum() - 1)[values], levels)
