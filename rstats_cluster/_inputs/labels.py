"""Reads cluster labels of any type, from a vector or from a fit."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from .._rbase.factors import dense_ranks, is_factor, small_integer_levels
from .._rbase.result_base import checked
from .._rbase.shapes import Clusters
from .dask_collections import refuse_dask
from .matrices import as_numeric_vector
from .tables import as_pandas

# Where R's functions, and so users' own, put the labels in a plain list.
_USUAL_COMPONENTS = ("partition", "cluster", "clustering", "classification", "unit.classif")


class CodedLabels(NamedTuple):
    """Each object's place among the sorted `levels` that occur, or −1 for NA."""

    codes: np.ndarray
    levels: np.ndarray


def labels_in(x: Any, name: str) -> Any:
    """Return a fit's labels, from the component that its class declares, or else `x` itself."""
    x = as_pandas(x)
    if isinstance(x, pd.DataFrame) and x.shape[1] == 1:
        return x.iloc[:, 0]
    if not isinstance(x, Mapping):
        return x
    x = checked(x)
    shapes = getattr(type(x), "r_shapes", {})
    declared = [key for key, part in shapes.items() if isinstance(part, Clusters)]
    # R's `$cluster` also finds the one longer name that starts so.
    longer = [key for key in x if str(key).startswith("cluster")]
    for key in *declared, *_USUAL_COMPONENTS, *longer[: len(longer) == 1]:
        if key in x:
            return labels_in(x[key], name)
    raise TypeError(
        f"{name} holds no cluster labels: it has {list(x)}{'; cut a tree first' * ('merge' in x)}"
    )


def read_labels(labels: Any, name: str) -> CodedLabels:
    """Number the labels as R's `factor` does. Errors call them `name`."""
    labels = labels_in(labels, name)
    if _are_integers(labels) and (small := small_integer_levels(np.asarray(labels))):
        return CodedLabels(*small)
    if isinstance(getattr(labels, "dtype", None), pd.api.extensions.ExtensionDtype):
        values = pd.array(labels)
    else:
        values = _flat(labels, name)
    codes, levels = pd.factorize(values, sort=True)
    levels = np.asarray(levels)
    if levels.dtype.kind == "f" and len(levels):  # numbers that print alike are one level
        _, first, merged = np.unique(dense_ranks(levels), return_index=True, return_inverse=True)
        return CodedLabels(np.where(codes < 0, -1, merged[codes]), levels[first])
    return CodedLabels(codes, levels)


def complete_labels(labels: Any, name: str, count: int) -> CodedLabels:
    """The same, for `count` objects that must all have a label."""
    found = read_labels(labels, name)
    if len(found.codes) != count:
        raise ValueError(f"{name} has {len(found.codes)} labels for {count} rows")
    if count and found.codes.min() < 0:
        raise ValueError(f"{name} has an NA label for row {found.codes.argmin() + 1}")
    return found


def cluster_numbers(x: Any, argument: str) -> np.ndarray:
    """Return whole-number labels as they are, and number text and categories from 1."""
    phrase = f"'{argument}' must only have integer codes"
    labels = labels_in(x, f"{phrase}: {type(x).__name__}")
    if _are_integers(labels):
        return np.asarray(labels, int)
    refuse_dask(labels)
    if np.shape(labels)[1:] not in ((), (1,)) or not np.ndim(labels):
        raise TypeError(f"{phrase}: expected one label an object, got shape {np.shape(labels)}")
    codes, levels = read_labels(labels, phrase)
    if codes.min(initial=0) < 0:
        raise ValueError(f"{phrase}: label {codes.argmin() + 1} is NA")
    if pd.api.types.infer_dtype(levels) == "string":
        # A factor's unused levels keep their numbers.
        return (pd.Categorical(labels).codes if is_factor(labels) else codes).astype(int) + 1
    values = as_numeric_vector(levels, phrase)[codes]
    whole = (values == np.round(values)) & (abs(values) <= 2**53)
    if not whole.all():
        raise ValueError(f"{phrase}: label {whole.argmin() + 1} is {values[whole.argmin()]}")
    return values.astype(int)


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


def _are_integers(labels: Any) -> bool:
    is_array = isinstance(labels, np.ndarray) and not np.ma.isMaskedArray(labels)
    return is_array and labels.dtype.kind in "iu" and labels.ndim == 1
