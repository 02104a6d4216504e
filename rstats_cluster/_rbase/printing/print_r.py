"""R's `print` for any Python value: which R object it stands for, and that object's text."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from ..frames import r_dimnames
from . import layout
from .cells import as_atomic, format_cells
from .layout import matrix_text, vector_text
from .number_format import check_digits, label_text
from .text_width import escape, width_of

_PRINTED_ATTRIBUTES = ("scaled:center", "scaled:scale")
_SYNTACTIC_NAME = re.compile(r"([^\W\d_]|\.(?!\d))[\w.]*")
_RESERVED_WORD = re.compile(
    "if|else|repeat|while|function|for|in|next|break|TRUE|FALSE|NULL|Inf|NaN"
    "|NA(_(integer|real|character|complex)_)?"
)


def to_text(x: Any, digits: int = 7) -> str:
    """What `print_r` prints, without the final newline."""
    return _text(x, check_digits(digits), path="")


def _text(x: Any, digits: int, path: str) -> str:
    """`path` is how R names x within the lists that hold it, such as ``$a[[2]]``."""
    if x is None:
        return "NULL"
    # Asking the type keeps a column called "to_text" from passing for the method.
    if hasattr(type(x), "to_text"):
        return x.to_text(digits)
    if isinstance(x, Mapping):
        return list_text(list(x.values()), list(x), digits, path)
    if isinstance(x, list | tuple) and _is_list(x):
        return list_text(x, None, digits, path)
    lines = [_frame_text(x, digits) if isinstance(x, pd.DataFrame) else _array_text(x, digits)]
    attributes = getattr(x, "attrs", None) or {}
    for name in _PRINTED_ATTRIBUTES:
        value = attributes.get(name)
        if value is not None and getattr(value, "cells", None) in (None, x.size):
            lines += [f'attr(,"{name}")', to_text(value, digits)]
    return "\n".join(lines)


def _is_list(items: Sequence[Any]) -> bool:
    return not items or not all(map(pd.api.types.is_scalar, items[: layout.MAX_PRINT]))


def _array_text(x: Any, digits: int) -> str:
    if pd.api.types.is_scalar(x):
        return vector_text([x], digits=digits)
    if isinstance(x, list | tuple | range):
        return vector_text(x, digits=digits)
    if isinstance(x, pd.Series | pd.Index | pd.api.extensions.ExtensionArray):
        names = r_dimnames(x)[0] if isinstance(x, pd.Series) else None
        values = x.array if isinstance(x, pd.Series) else x
        if isinstance(x.dtype, pd.CategoricalDtype):
            return _factor_text(pd.Categorical(values), names)
        return vector_text(values, names, digits)
    if not isinstance(x, np.ndarray):
        raise TypeError(f"cannot print a {type(x).__name__} as R does: R has no such object")
    if x.ndim > 2:
        raise ValueError(f"cannot print an array of {x.ndim} dimensions: the limit is 2")
    if x.ndim == 2:
        return matrix_text(x, digits=digits)
    return vector_text(np.atleast_1d(x), digits=digits)


def _frame_text(frame: pd.DataFrame, digits: int) -> str:
    dtypes = set(frame.dtypes)
    row_names, column_names = r_dimnames(frame)
    if len(dtypes) == 1 and dtypes.pop().kind in "biuf":
        return matrix_text(frame, row_names, column_names, digits)
    rows, columns = frame.shape
    if column_names is None:
        column_names = [f"V{j + 1}" for j in range(columns)]
    if not columns:
        return f"data frame with 0 columns and {rows} row{'s' * (rows != 1)}"
    if not rows:
        names = vector_text([label_text(name) for name in column_names], quote=False)
        return f"{names}\n<0 rows> (or 0-length row.names)"
    shown = min(rows, layout.most_entries() // columns)
    vectors = [as_atomic(column) for _, column in frame.iloc[:shown].items()]
    cells = [format_cells(vector, mode, shown, digits, quote=False) for vector, mode in vectors]
    row_names = range(1, shown + 1) if row_names is None else row_names[:shown]
    text = layout.table_text(cells, (shown, columns), row_names, column_names, True, True)
    return text if shown == rows else f"{text}\n{layout.omission_notice(f'{rows - shown} rows')}"


def _factor_text(factor: pd.Categorical, names: np.ndarray | None) -> str:
    levels = [label_text(level) for level in factor.categories]
    if len(factor):
        # A missing value has code -1, which picks the last text.
        texts = np.array([*levels, "<NA>"], dtype=object)[factor.codes]
        values = vector_text(texts, names, quote=False)
    else:
        values = "ordered()" if factor.ordered else "factor()"
    return f"{values}\n{_levels_line(list(map(escape, levels)), factor.ordered)}"


def _levels_line(levels: list[str], ordered: bool) -> str:
    separator = " < " if ordered else " "
    room = layout.LINE_WIDTH - 15
    ends = np.cumsum([width_of(level) + len(separator) for level in levels])
    if len(levels) <= 1 or ends[-1] <= room:
        return "Levels: " + separator.join(levels)
    fitting = int(np.count_nonzero(ends <= room))
    kept = [*levels[: max(1, fitting - 1)], "...", *(levels[-1:] if fitting > 1 else [])]
    return f"{len(levels)} Levels: " + separator.join(kept)


def list_text(items: Sequence[Any], names: list[Any] | None, digits: int, path: str = "") -> str:
    if not items:
        return "list()" if names is None else "named list()"
    shown = layout.entries_shown(len(items))
    lines = []
    for position, item in enumerate(items[:shown]):
        name = "" if names is None else label_text(names[position])
        item_path = path + (f"${_backquoted(name)}" if name else f"[[{position + 1}]]")
        lines += [item_path, _text(item, digits, item_path), ""]
    if shown < len(items):
        lines.append(layout.omission_notice(f"{len(items) - shown} entries"))
    return "\n".join(lines)


def _backquoted(name: str) -> str:
    is_plain = _SYNTACTIC_NAME.fullmatch(name) and not _RESERVED_WORD.fullmatch(name)
    return name if is_plain else f"`{escape(name)}`"
