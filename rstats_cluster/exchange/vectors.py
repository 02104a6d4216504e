"""R's vector for the values of an array."""

import datetime
from typing import Any

import numpy as np
import pandas as pd

from .._rbase.names import r_names
from .._rbase.printing.number_format import label_text
from ..hierarchy.nodes import as_objects
from .times import times_to_r
from .values import NUMERIC, RValue, as_floats, character

_DTYPES = {"boolean": bool, "integer": np.int64, "floating": float, "mixed-integer-float": float}
_TIMES = (datetime.date, datetime.timedelta, np.datetime64, np.timedelta64)


def gathered_times(items: Any) -> Any:
    """Gather dates, times or durations of any library into an array of pandas."""
    present = next((item for item in items if not pd.isna(item)), None)
    if isinstance(present, datetime.timedelta | np.timedelta64):
        return pd.to_timedelta(list(items))
    return pd.to_datetime([None if pd.isna(item) else item for item in items])


def vector_to_r(values: np.ndarray) -> RValue:
    if values.dtype.kind in "mM":
        return times_to_r(np.asarray(values))
    if values.dtype.kind == "c":
        return RValue("complex", values.astype(complex, copy=False))
    if values.dtype.kind in "OUT":
        missing = np.ma.getmaskarray(values) | pd.isna(np.ma.getdata(values).astype(object))
        items = np.where(missing, np.array(None), np.ma.getdata(values).astype(object))
        held = pd.api.types.infer_dtype(items)
        if held == "string" or missing.all():
            return RValue("character", items)
        if all(isinstance(item, _TIMES) for item in items[~missing]):
            return times_to_r(gathered_times(items))
        if held not in _DTYPES:
            kinds = sorted({type(item).__name__ for item in items[~missing]})
            raise TypeError(f"no R vector holds {' and '.join(kinds)} values")
        values = np.ma.array(np.where(missing, 0, items).astype(_DTYPES[held]), mask=missing)
    if values.dtype.kind == "b":
        return RValue("logical", values)
    if values.dtype.kind in "iu":
        present = np.ma.filled(values, 0)
        largest = max(int(present.max(initial=0)), -int(present.min(initial=0)))
        if largest < 2**31:
            return RValue("integer", values.astype(np.int64, copy=False))  # with room for NA
        if largest > 2**53:
            raise ValueError(f"R cannot hold {largest} exactly; convert it to text or to a float")
    elif values.dtype.kind != "f":
        raise TypeError(f"{values.dtype} is not supported: use numbers, logicals, text or factors")
    return RValue("double", np.ma.filled(values.astype(float, copy=False), np.nan))


def _is_na(values: np.ndarray) -> bool:
    return len(values) == 1 and bool(np.isnan(values[0]))


def in_storage(x: RValue, storage: str | None) -> RValue:
    """Turn integers into doubles, or doubles into integers if that changes no value."""
    if x.type == "double" and storage in ("logical", "integer") and _is_na(x.values):
        return RValue(storage, np.ma.masked_all(1, bool if storage == "logical" else int))
    if x.type == storage or x.type not in NUMERIC or storage not in NUMERIC or x.classes:
        return x
    if storage == "double":
        return RValue(storage, as_floats(x.values), x.attributes)
    if ((np.abs(x.values) < 2**31) & (x.values == np.trunc(x.values))).all():
        return RValue(storage, x.values.astype(np.int64), x.attributes)
    return x


def labels_to_r(labels: Any) -> RValue | None:
    if r_names(labels) is None:
        return None
    return character(
        label if type(label) is str else None if pd.isna(label) is True else label_text(label)
        for label in (as_objects(labels) if pd.api.types.is_list_like(labels) else [labels])
    )
