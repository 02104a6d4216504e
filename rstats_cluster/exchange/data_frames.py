"""The rows and columns of one of R's data frames."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pandas as pd

from .._rbase.conditions import warn
from .columns import column, filled, needs_pandas
from .consistency import is_data_frame
from .times import is_time
from .values import RValue

_Convert = Callable[[RValue], Any]
_KEPT_BY_COLUMNS = frozenset({"class", "levels", "tzone", "units", "balanced"})


def frame_from_r(x: RValue, convert: _Convert) -> pd.DataFrame:
    """`convert` turns an item of a list column into a Python object."""
    rows = x.attributes["row.names"].values
    index: Any = filled(x.attributes["row.names"])
    if np.ma.is_masked(rows):  # R's short form of 1…n, with n negative if they are automatic
        index = pd.RangeIndex(-rows[1]) if rows[1] <= 0 else pd.RangeIndex(1, int(rows[1]) + 1)
    named = list(_columns(x, "", convert))
    columns = {i: values for i, (_, values) in enumerate(named)}
    frame = pd.DataFrame(columns, index if len(rows) else None, copy=False)
    frame.columns = pd.Index([name for name, _ in named])
    return frame


def _columns(x: RValue, prefix: str, convert: _Convert) -> Iterator[tuple[Any, Any]]:
    """A column that is a matrix or a frame is spread out, under the names that R prints."""
    for own_name, part in zip(x.listed("names") or [], x.values, strict=True):
        name = f"{prefix}{own_name}" if prefix else own_name
        if is_data_frame(part):
            yield from _columns(part, f"{name}.", convert)
        elif len(part.shape) > 1 and part.type != "list":
            yield from _matrix_columns(part, name)
        else:
            yield name, _plain_column(part, name, convert)


def _matrix_columns(x: RValue, name: str) -> Iterator[tuple[str, Any]]:
    if not len(x.values):
        return
    by_column = x.values.reshape((x.shape[0], -1), order="F").T
    labels = x.dimnames[1] if len(x.shape) == 2 else None
    for j, values in enumerate(by_column):
        label = f"{name}.{j + 1 if labels is None else labels[j]}" if len(by_column) > 1 else name
        yield label, column(RValue(x.type, values))


def _plain_column(x: RValue, name: str, convert: _Convert) -> Any:
    lost = x.attributes.keys() - _KEPT_BY_COLUMNS
    if x.type == "list" and is_time(x):
        lost.discard("names")
    elif x.classes and not needs_pandas(x) and x.classes != ("AsIs",):
        lost |= x.attributes.keys()
    if lost:
        warn(f"column '{name}' loses its attributes here: {', '.join(sorted(lost))}")
    if x.type == "list" and not is_time(x):
        return np.fromiter(map(convert, x.values), object, len(x.values))
    return column(x)
