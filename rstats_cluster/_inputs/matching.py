"""Lines an argument up with the data by name, where R goes by position without looking."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from .._rbase.arrays import NamedVector
from .._rbase.column_values import ColumnValues
from .._rbase.conditions import warn
from .._rbase.dist_object import Dist
from .._rbase.names import held, index_of, is_default
from .._rbase.printing.number_format import label_text
from .tables import as_pandas, as_table

_MOST_LISTED = 5


def values_by_name(values: Any, columns: Any, argument: str, noun: str = "columns") -> Any:
    """Put one value for each of the data's `columns` in their order, if both have names."""
    values = as_pandas(values)
    if isinstance(values, ColumnValues):
        values = values.vector.to_pandas()
    elif isinstance(values, Mapping) and all(map(pd.api.types.is_scalar, values.values())):
        values = pd.Series(dict(values))
    elif isinstance(values, pd.DataFrame) and 1 in values.shape:
        values = values.iloc[0] if len(values) == 1 else values.iloc[:, 0]
    if (positions := positions_by_name(_index(values), columns, argument, noun)) is None:
        return values
    return values.iloc[positions] if isinstance(values, pd.Series) else values[positions]


def columns_by_name(table: Any, columns: Any, argument: str) -> Any:
    """Give a table the data's `columns`, in their order, if both have names."""
    table = as_table(table)
    if not isinstance(table, pd.DataFrame):
        return table
    positions = positions_by_name(table.columns, columns, argument)
    return table if positions is None else table.iloc[:, positions]


def rows_by_name(table: pd.DataFrame, names: Any, count: int, argument: str) -> np.ndarray:
    """Find the row of `table` for each of the data's `count` rows or columns, or −1 if none."""
    wanted = pd.RangeIndex(count) if names is None else index_of(names)
    if table.index.equals(wanted):
        return np.arange(count)
    given, texts = _as_text(table.index), _as_text(wanted)
    usable = np.flatnonzero(given.isin(texts))
    sole_positions(given[usable], given[usable], f"the rows of '{argument}'")
    positions = np.append(usable, -1)[given[usable].get_indexer(texts)]
    # A default index numbers the rows of one table. Any misfit shows that it was another.
    numbers_misfit = is_default(table.index) and (is_default(wanted) or positions.min() < 0)
    if numbers_misfit or not len(usable):
        raise ValueError(
            f"subscript out of bounds: the index of '{argument}' must hold the data's names, "
            f"such as {texts[:2].tolist()}, but it has {len(given)} such as {given[:2].tolist()}"
        )
    ordered, absent = np.sort(given.to_numpy()), texts[positions < 0].to_numpy()
    starting = np.searchsorted(ordered, absent + chr(0x10FFFF)) - np.searchsorted(ordered, absent)
    if (starting == 1).any():
        warn(
            f"'{argument}' has no row {absent[starting == 1][0]!r}, so that is NA; R would take "
            "the row whose name starts so"
        )
    return positions


def columns_as_rows(square: Any, argument: str) -> Any:
    """Put the columns of a matrix of pairs in the order of its rows, if they have their names."""
    square = as_pandas(square)
    if not isinstance(square, pd.DataFrame) or any(map(is_default, square.axes)):
        return square
    if (positions := _permutation(square.columns, square.index)) is None:
        return square
    warn(
        f"the columns of '{argument}' were matched to its rows by name; R would take them in order"
    )
    return square.iloc[:, positions]


def warn_if_reordered(values: Any, rows: Any, argument: str) -> None:
    """Values for the data's `rows` go by position, as in R. Warn if their names say otherwise."""
    if (given := _index(values)) is not None and rows is not None:
        _warn_of_order(given, index_of(rows), argument)


def _warn_of_order(given: pd.Index, rows: pd.Index, argument: str) -> None:
    if not is_default(given) and _permutation(given, rows) is not None:
        warn(
            f"'{argument}' names the data's rows in another order, but is taken by position as in "
            "R; to match by name, reindex it first"
        )


def warn_if_pair_reordered(x: Any, y: Any) -> None:
    """The same for two arguments that describe the same rows."""
    are_dists = isinstance(x, Dist) and isinstance(y, Dist)
    first, second = map(_objects if are_dists else _index, (x, y))
    if first is not None and second is not None:
        if is_default(second):
            _warn_of_order(first, second, "x")
        else:
            _warn_of_order(second, first, "y")


def positions_by_name(
    given: pd.Index | None, names: Any, argument: str, noun: str = "columns"
) -> np.ndarray | None:
    """Find each of the data's `names` among the `given` ones, or return None to go in order."""
    if given is None:
        return None
    wanted = pd.RangeIndex(len(given)) if names is None else index_of(names)
    if given.equals(wanted):
        return None
    if names is None or is_default(given):
        positions = _permutation(given, wanted)  # pandas calls unnamed columns 0, 1, …
    else:
        positions = _positions(_as_text(given), _as_text(wanted), argument, noun)
    if positions is not None and len(given) == len(wanted):
        warn(f"the {noun} of '{argument}' were matched by name; R would take them in order")
    return positions


def sole_positions(given: pd.Index, wanted: pd.Index, noun: str = "columns") -> np.ndarray:
    """Find the `wanted` names, which all occur, and refuse any that is not the only one."""
    positions = given.get_indexer_for(wanted)
    for names in wanted, given[positions]:
        if names.has_duplicates:
            repeated = names[names.duplicated()].tolist()[0]
            raise ValueError(f"{noun} cannot be matched by name: several are called {repeated!r}")
    return positions


def _positions(given: pd.Index, wanted: pd.Index, argument: str, noun: str) -> np.ndarray | None:
    if given.equals(wanted):
        return None
    found = wanted.isin(given)
    if found.all():
        return sole_positions(given, wanted, noun)
    lacking = ", ".join(map(repr, wanted[~found][:_MOST_LISTED]))
    same_count = len(given) == len(wanted)
    if same_count and given[found].equals(wanted[found]):
        warn(f"the {noun} of '{argument}' were taken in order, as in R: none is called {lacking}")
    elif found.any():
        raise ValueError(f"'{argument}' lacks {noun} that the data have: {lacking}")
    return None  # a count that does not fit is the caller's to refuse, in R's words


def _permutation(given: pd.Index, wanted: pd.Index) -> np.ndarray | None:
    """Find the `wanted` labels, if the `given` ones are the same in another order."""
    if len(given) != len(wanted) or given.equals(wanted):
        return None
    if given.inferred_type != wanted.inferred_type:  # a CSV file's header is always text
        given, wanted = _as_text(given), _as_text(wanted)
    if not (given.is_unique and wanted.is_unique) or given.equals(wanted):
        return None
    positions = given.to_flat_index().get_indexer(wanted.to_flat_index())
    return positions if positions.min() >= 0 else None


def _index(values: Any) -> pd.Index | None:
    if isinstance(values, pd.Series | pd.DataFrame):
        return values.index
    return index_of(held(values, "names")) if isinstance(values, NamedVector) else None


def _objects(d: Dist) -> pd.Index:
    labels = held(d, "Labels")
    return pd.RangeIndex(d.Size or 0) if labels is None else index_of(labels)


def _as_text(index: pd.Index) -> pd.Index:
    """R's names are text, so those from its files must match the caller's numbers."""
    return pd.Index([label_text(label) for label in index], dtype=object)
