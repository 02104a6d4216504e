"""Gives each column one of `daisy`'s six types, and recodes its values to suit."""

import math

import numpy as np
import pandas as pd

from ..._inputs.variables import Variables
from ..._rbase.conditions import warn
from ..._rbase.factors import dense_ranks
from ..._rbase.printing.number_format import label_text
from .scaling import to_unit_range, two_valued

_TYPE_OF_CLASS = {"numeric": "I", "factor": "N", "character": "N", "ordered": "O", "logical": "A"}
_TYPE_OF_IGNORED_KEY = {"factor": "N", "ordered": "O", "numeric": "I", "integer": "I"}
# A later key overrules an earlier one.
_TYPE_OF_KEY = {"asymm": "A", "symm": "S", "ordratio": "T"}


def assign_types(
    table: Variables, listed: dict[str, list[int]], warn_binary: bool, warn_logical: bool
) -> list[str]:
    """Return a letter for each column and recode `table.values`, binary columns as 0 or 1."""
    declared = {column: letter for key, letter in _TYPE_OF_KEY.items() for column in listed[key]}
    declared |= _convert_classes(table, listed, declared)
    types = [
        declared.get(i) or _TYPE_OF_CLASS.get(name, "") for i, name in enumerate(table.classes)
    ]

    _check_binary(table, sorted({*listed["asymm"], *listed["symm"]}))
    _warn_if_r_mistakes_columns(table, sorted({*listed["ordratio"], *listed["logratio"]}))
    _rank(table, listed["ordratio"])
    _take_logarithms(table, listed["logratio"], types)
    for column, levels in table.levels.items():
        if types[column] in ("A", "S"):
            only_ones = len(levels) == 1 and label_text(levels[0]) in ("1", "TRUE")
            table.values[:, column] -= not only_ones

    interval = [column for column, letter in enumerate(types) if letter == "I"]
    if warn_binary and (columns := two_valued(table.values, interval)):
        warn(
            f"binary variable(s) {numbered(columns)} treated as interval scaled: only two values "
            f'occur in {table.name(columns)}; type={{"symm": ...}} or "asymm" declares them binary'
        )
    logical = [i for i, name in enumerate(table.classes) if name == "logical" and i not in declared]
    if warn_logical and logical:
        warn(
            f"setting 'logical' variable{'s' * (len(logical) > 1)} {numbered(logical)} to type "
            f"'asymm': two rows that are both False are not compared in {table.name(logical)}"
        )
    if untyped := [column for column, letter in enumerate(types) if not letter]:
        raise TypeError(
            f"invalid type {table.classes[untyped[0]]} for column numbers {numbered(untyped)}: "
            f'convert {table.name(untyped)} to numbers, or rank with type={{"ordratio": ...}}'
        )
    return types


def numbered(columns: list[int]) -> str:
    """List 0-based columns as R's messages do."""
    return ", ".join(str(column + 1) for column in columns)


def _convert_classes(
    table: Variables, listed: dict[str, list[int]], overruled: dict[int, str]
) -> dict[int, str]:
    """Apply the keys that R documents but ignores."""
    declared: dict[int, str] = {}
    for key, letter in _TYPE_OF_IGNORED_KEY.items():
        for column in listed[key]:
            if column not in overruled and declared.setdefault(column, letter) != letter:
                raise ValueError(f"invalid 'type': {table.name([column])} is given two types")
    changed = []
    for column, letter in sorted(declared.items()):
        r_class, values = table.classes[column], table.values[:, column]
        if letter == _TYPE_OF_CLASS.get(r_class):
            continue
        if column not in table.levels and letter != "I":
            original = pd.DataFrame(table.source).iloc[:, column]
            if original.dtype.kind in "iu":  # long identifiers would be tied as floats
                values[:] = original.rank(method="dense").to_numpy(float, na_value=np.nan)
            else:
                values[:] = dense_ranks(values)
        elif column in table.levels and letter == "I":
            values[:] = _level_numbers(table, column)
        changed.append(column)
    if changed:
        warn(f"R differs: it ignores the 'type' that is given for {table.name(changed)}")
    return declared


def _spelt_numbers(table: Variables, column: int) -> np.ndarray:
    """Return the number that each row's level spells, or NA."""
    codes = np.nan_to_num(table.values[:, column]).astype(int)
    texts = [label_text(level) for level in table.levels[column]]
    spelt = pd.to_numeric(np.array(texts, object), errors="coerce")
    return np.array([np.nan, *spelt])[codes]


def _level_numbers(table: Variables, column: int) -> np.ndarray:
    numbers, codes = _spelt_numbers(table, column), table.values[:, column]
    if (unread := codes[np.isnan(numbers) & ~np.isnan(codes)]).size:
        raise ValueError(
            f"invalid 'type': {table.name([column])} cannot be numeric, since it holds "
            f"{table.levels[column][int(unread[0]) - 1]!r}"
        )
    return numbers


def _check_binary(table: Variables, columns: list[int]) -> None:
    counts, worded, strays = {}, [], {}
    for column in columns:
        values = table.values[:, column]
        present = ~np.isnan(values)
        if column in table.levels:
            values = _spelt_numbers(table, column)
        distinct = np.unique(values[present])
        counts[column] = len(table.levels.get(column, distinct))
        if np.isnan(distinct).any():
            worded.append(column)
        if others := set(distinct[~np.isnan(distinct)].tolist()) - {0, 1}:
            strays[column] = min(others)
    if many := [column for column in columns if counts[column] > 2]:
        raise ValueError(
            "at least one binary variable has more than 2 levels. "
            f"There are {counts[many[0]]} in {table.name(many[:1])}"
        )
    if few := [column for column in columns if counts[column] < 2]:
        warn(f"at least one binary variable has not 2 different levels. See {table.name(few)}")
    if worded:
        warn(
            f"NAs introduced by coercion: the levels of binary {table.name(worded)} are not "
            "numbers; nothing is lost, and the later level counts as 1"
        )
    if strays:
        column = min(strays)
        raise ValueError(
            "at least one binary variable has values not in {0,1,NA}: "
            f"{table.name([column])} holds {strays[column]:g}"
        )


def _warn_if_r_mistakes_columns(table: Variables, columns: list[int]) -> None:
    """R finds the columns to transform by their names."""
    if not columns:
        return
    if table.column_names is None:
        warn("R differs: without column names, its 'ordratio' and 'logratio' transform nothing")
        return
    names = list(map(label_text, table.column_names))
    if hidden := [column for column in columns if names.index(names[column]) != column]:
        warn(
            f"R differs: it transforms the first column of the same name, not {table.name(hidden)}"
        )


def _rank(table: Variables, columns: list[int]) -> None:
    original = table.values[:, columns] if len(columns) > 1 else None
    for column in columns:
        table.values[:, column] = dense_ranks(table.values[:, column])
    if original is not None and table.column_names is not None:
        jointly = to_unit_range(dense_ranks(original))
        if not np.array_equal(jointly, to_unit_range(table.values[:, columns]), equal_nan=True):
            warn(f"R differs: its 'ordratio' ranks {table.name(columns)} together, not each alone")


def _take_logarithms(table: Variables, columns: list[int], types: list[str]) -> None:
    negative = []
    for column in columns:
        values = table.values[:, column]
        if table.classes[column] == "character" and types[column] == "N":
            raise TypeError(
                f"invalid type character for column numbers {column + 1}: "
                f"'logratio' needs numbers in {table.name([column])}"
            )
        if types[column] in ("A", "S") and column not in table.levels:
            raise ValueError(f"invalid 'type': binary {table.name([column])} has no logarithm")
        if types[column] in ("I", "O", "T"):
            if (values < 0).any():
                negative.append(column)
            # NumPy's vectorised log10 can differ from the C library's in the last bit.
            values[:] = [
                math.log10(value) if value > 0 else -math.inf if value == 0 else math.nan
                for value in values.tolist()
            ]
    if negative:
        warn(f"NaNs produced: 'logratio' makes NA of the negative values in {table.name(negative)}")
