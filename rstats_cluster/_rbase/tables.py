"""R's `table` class, as pandas objects that print as R's do."""

import functools
import math
from collections.abc import Callable, Hashable, Sequence
from typing import Any, ClassVar

import numpy as np
import pandas as pd

from .arithmetic.rounding import r_round
from .printing.table_layout import contingency_text
from .result_base import Result


class Table(Result):
    """Counts by one or more variables, as `table` gives them.

    A table of two variables is a DataFrame. Any other is a Series, with a level of its index for
    each variable. Arithmetic, `round`, `T` and sorting give a table again, and pandas' other
    methods give plain pandas objects.
    """

    r_class: ClassVar[tuple[str, ...]] = ("table",)

    # False where R's dimnames have no names at all, rather than empty ones.
    _titled = True

    def dimnames(self: Any) -> list[pd.Index]:
        """Return the labels along each dimension. Each index is named for its variable."""
        is_nested = self.ndim == 1 and self.index.nlevels > 1
        return list(self.index.levels if is_nested else self.axes)

    def titles(self) -> list[str] | None:
        """Return R's ``names(dimnames(x))``."""
        names = [axis.name for axis in self.dimnames()]
        if not self._titled and not any(names):
            return None
        return ["" if name is None else str(name) for name in names]

    def to_array(self) -> np.ndarray:
        """Return the cells, with an axis for each variable."""
        return np.asarray(self).reshape([len(axis) for axis in self.dimnames()])

    def to_pandas(self: Any) -> pd.Series | pd.DataFrame:
        """Return a plain copy, which prints as pandas does."""
        return self._constructor(self, copy=True)

    def to_text(self: Any, digits: int = 7) -> str:
        """Return what R prints."""
        if self.size != math.prod(map(len, self.dimnames())):  # cells were dropped in place
            return repr(self.to_pandas())
        return contingency_text(self.to_array(), self.dimnames(), self.titles(), digits)

    def __reduce__(self: Any) -> Any:
        return Table._from_pandas, (self.to_pandas(), self._titled, self.attrs)

    @classmethod
    def _from_pandas(
        cls, cells: pd.Series | pd.DataFrame, titled: bool, attrs: Any = ()
    ) -> "Table":
        table = SeriesTable(cells) if cells.ndim == 1 else FrameTable(cells)
        table._titled, table.attrs = titled, dict(attrs)
        return table

    def __round__(self: Any, digits: int | None = None) -> "Table":
        cells = self._constructor(r_round(self, digits or 0), *self.axes)
        return Table._from_pandas(cells, self._titled)


class SeriesTable(Table, pd.Series):
    """A `Table` of one variable, or of more than two."""


class FrameTable(Table, pd.DataFrame):
    """A `Table` of two variables."""


def new_table(
    cells: np.ndarray, labels: Sequence[Any], titles: Sequence[Hashable] | None = None
) -> Table:
    """Build a table from an array, the labels along each of its axes, and the axes' names."""
    names = [None] * cells.ndim if titles is None else [None if t == "" else t for t in titles]
    axes = [
        pd.Index(each, name=name, tupleize_cols=False)
        for each, name in zip(labels, names, strict=True)
    ]
    table: Table
    if cells.ndim == 1:
        table = SeriesTable(cells, axes[0], copy=False)
    elif cells.ndim == 2:
        table = FrameTable(cells, *axes, copy=False)
    else:
        codes = np.indices(cells.shape).reshape(cells.ndim, cells.size)
        table = SeriesTable(cells.ravel(), pd.MultiIndex(axes, codes, names=names), copy=False)
    table._titled = titles is not None
    return table


def _keeping_class(method: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(method)
    def keep(self: Any, *args: Any, **kwargs: Any) -> Any:
        result = method(self, *args, **kwargs)
        if getattr(result, "ndim", 0) != self.ndim or (
            self.index.nlevels > 1 and not result.index.equals(self.index)
        ):
            return result
        return Table._from_pandas(result, self._titled)

    return keep


_OPERATORS = [
    spelling.format(name)
    for name in ("add", "sub", "mul", "truediv", "floordiv", "mod", "pow")
    for spelling in ("__{}__", "__r{}__", "{}", "r{}")
]
_METHODS = ("div", "rdiv", "copy", "round", "sort_index", "sort_values", "take", "transpose")
for _kind in SeriesTable, FrameTable:
    for _name in *_OPERATORS, *_METHODS:
        setattr(_kind, _name, _keeping_class(getattr(_kind, _name)))
