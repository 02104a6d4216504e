"""Reads `daisy`'s `type` argument: which columns each key lists."""

import numbers
from collections.abc import Mapping, Sized
from typing import Any

import numpy as np
import pandas as pd

from ..._inputs.variables import Variables
from ..._rbase.conditions import warn
from ..._rbase.printing.number_format import label_text

KEYS = ("asymm", "symm", "factor", "ordered", "logratio", "ordratio", "numeric", "integer")


def listed_columns(types: Any, table: Variables) -> dict[str, list[int]]:
    """Return the 0-based columns under each of `KEYS`, which may have suffixes: "symmetric"."""
    listed: dict[str, list[int]] = {key: [] for key in KEYS}
    if types is None or (isinstance(types, Sized) and not len(types)):
        return listed
    if not isinstance(types, Mapping):
        raise TypeError(
            f"invalid 'type'; must be named list: pass a dict such as {{'asymm': [1, 3]}}, "
            f"not {types!r}"
        )
    for spelling, entries in types.items():
        columns = _positions(entries, f"type${spelling}", table)
        key = next((key for key in KEYS if str(spelling).startswith(key)), None)
        if key is None:
            raise ValueError(f"invalid 'type': got {spelling!r}; choose from {', '.join(KEYS)}")
        if listed[key] and columns != listed[key]:
            warn(f"R differs: 'type' spells {key!r} in two ways, and R would ignore one or both")
        listed[key] = sorted({*listed[key], *columns})
    return listed


def _positions(entries: Any, argument: str, table: Variables) -> list[int]:
    labels = [] if table.column_names is None else table.column_names.tolist()
    names = list(map(label_text, labels))
    is_multi_level_name = isinstance(entries, tuple) and entries in labels
    if is_multi_level_name or not pd.api.types.is_list_like(entries):
        entries = [entries]
    count = len(table.classes)
    positions = set()
    for entry in entries:
        if isinstance(entry, str | tuple):
            if label_text(entry) not in names:
                raise ValueError(f"{argument} has invalid column names: none is called {entry!r}")
            positions.add(names.index(label_text(entry)))
        elif isinstance(entry, bool | np.bool_) or not isinstance(entry, numbers.Real):
            raise TypeError(f"{argument} must contain column names or numbers: got {entry!r}")
        elif 1 <= float(entry) <= count:
            positions.add(int(float(entry)) - 1)
        else:
            raise ValueError(
                f"{argument} must be in 1:ncol(x): got {entry}, and columns count from 1 to {count}"
            )
    return sorted(positions)
