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
    "empty": "logical",
    "boolean": "logical",
    "integer": "integer",
    "floating": "numeric",
    "mixed-integer-float": "numeric",
    "decimal": "numeric",
}


def as_array(values: Any) -> np.ndarray:
    """An array of the values, in which None, NaN and pandas' markers stand for NA."""
    if isinstance(values, np.ma.MaskedArray):
        return np.where(np.ma.getmaskarray(values), np.array(None), values.data.astype(object))
    if isinstance(values, np.ndarray) or isinstance(getattr(values, "dtype", None), np.dtype):
        return np.asarray(values)
    if hasattr(values, "to_numpy"):
        return values.to_numpy(dtype=object)
    # NumPy would turn NaN among strings into "nan".
    return np.array(values, dtype=object)


def mode_of(array: np.ndarray) -> Mode:
    if array.dtype != object:
        return _MODE_OF_DTYPE.get(array.dtype.kind, "character")
    present = array[~pd.isna(array)]
    if not present.size and any(isinstance(value, float) for value in array.flat):
        return "numeric"
    return _MODE_OF_OBJECTS.get(pd.api.types.infer_dtype(present), "character")


def as_doubles(array: np.ndarray) -> np.ndarray:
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
        doubles = as_doubles(vector)
        style = common_style(doubles, digits)
        return Cells(style.apply(doubles[:shown]), style.width)
    texts = _element_texts(vector[:shown], mode, quote)
    hidden = _element_texts(_widest_candidates(vector[shown:]), mode, quote)
    return Cells(texts, max(map(width_of, texts + hidden), default=0))


def _widest_candidates(vector: np.ndarray) -> np.ndarray:
    if not vector.size:
        return vector
    if vector.dtype.kind in "biu":
        return np.array([vector.min(), vector.max()])
    return pd.unique(vector)


def _element_texts(vector: np.ndarray, mode: Mode, quote: bool) -> list[str]:
    if vector.dtype.kind in "iu":
        return list(map(str, vector.tolist()))
    texts = map(label_text, vector)
    absent = "<NA>" if mode == "character" and not quote else "NA"
    if mode == "character":
        texts = map(quoted if quote else escape, texts)
    return [absent if gap else text for text, gap in zip(texts, pd.isna(vector), strict=True)]
