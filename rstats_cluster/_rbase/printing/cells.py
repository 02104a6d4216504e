"""Python values as one of R's four kinds of vector, and the text of their elements."""

import dataclasses
from typing import Any, Literal

import numpy as np
import pandas as pd

from .number_format import common_style, label_text
from .text_width import escape, quoted, width_of

Mode = Literal["logical", "integer", "numeric", "character"]

_MODE_OF_DTYPE: dict[str, Mode] = {"b": "logical", "i": "integer", "u": "integer", "f": "numeric"}
_MODE_OF_OBJECTS: dict[str, Mode] = {
    "boolean": "logical",
    "integer": "integer",
    "floating": "numeric",
    "mixed-integer-float": "numeric",
    "decimal": "numeric",
}


def as_atomic(values: Any) -> tuple[np.ndarray, Mode]:
    """The values as an array, in which None, NaN and pandas' markers are NA, and their mode."""
    dtype = next(iter(values.dtypes)) if isinstance(values, pd.DataFrame) else None
    dtype = getattr(values, "dtype", None) if dtype is None else dtype
    if dtype is None:
        # As objects, or NumPy would turn a NaN among strings into "nan".
        array = np.array(values, dtype=object)
        has_float = any(isinstance(value, float) for value in array.flat)
        return array, _mode_of_objects(array, default="numeric" if has_float else "logical")
    if isinstance(values, np.ma.MaskedArray):
        array = np.where(np.ma.getmaskarray(values), np.array(None), values.data.astype(object))
    elif dtype.kind == "f" or isinstance(dtype, np.dtype):
        array = np.asarray(values)
    else:
        array = values.to_numpy(dtype=object)
    if isinstance(dtype, pd.CategoricalDtype) or dtype.kind != "O":
        return array, _MODE_OF_DTYPE.get(dtype.kind, "character")
    return array, _mode_of_objects(array, default="character")


def _mode_of_objects(array: np.ndarray, default: Mode) -> Mode:
    present = array[~pd.isna(array)]
    if not present.size:
        return default
    return _MODE_OF_OBJECTS.get(pd.api.types.infer_dtype(present), "character")


def _as_doubles(array: np.ndarray) -> np.ndarray:
    if array.dtype == object:
        array = np.array([np.nan if v is None or v is pd.NA else v for v in array.tolist()])
    return array.astype(np.float64, copy=False)


@dataclasses.dataclass(frozen=True)
class Cells:
    """The visible elements of a vector as text, and the width that all its elements need."""

    texts: list[str]
    width: int


def format_cells(vector: np.ndarray, mode: Mode, shown: int, digits: int, quote: bool) -> Cells:
    """Format the first `shown` elements. The others still count for decimals and width."""
    if mode == "numeric":
        doubles = _as_doubles(vector)
        style = common_style(doubles, digits)
        return Cells(style.apply(doubles[:shown]), style.width)
    texts = _element_texts(vector[:shown], mode, quote)
    hidden = _element_texts(widest_candidates(vector[shown:]), mode, quote)
    return Cells(texts, max(map(width_of, texts + hidden), default=int(mode != "character")))


def widest_candidates(vector: np.ndarray) -> np.ndarray:
    """A few elements, among which is the one with the widest text."""
    if not vector.size:
        return vector
    if vector.dtype.kind in "biu":
        return np.array([vector.min(), vector.max()])
    if pd.api.types.infer_dtype(vector, skipna=False) == "string":
        texts = vector.tolist()
        joined = "".join(texts)
        if joined.isascii() and width_of(quoted(joined)) == len(joined) + 2:
            return np.array([max(texts, key=len)])
    return pd.unique(vector)


def _element_texts(vector: np.ndarray, mode: Mode, quote: bool) -> list[str]:
    if vector.dtype.kind in "iu":
        return list(map(str, vector.tolist()))
    texts = map(label_text, vector)
    absent = "<NA>" if mode == "character" and not quote else "NA"
    if mode == "character":
        texts = map(quoted if quote else escape, texts)
    return [absent if gap else text for text, gap in zip(texts, pd.isna(vector), strict=True)]
