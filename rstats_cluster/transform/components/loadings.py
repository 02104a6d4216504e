"""R's `loadings` class, which prints only its larger entries."""

import copy
from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np
import pandas as pd

from ..._inputs.matrices import as_numeric_matrix
from ..._rbase.arguments import as_count, as_flag, as_number
from ..._rbase.arithmetic.rounding import r_round
from ..._rbase.arithmetic.sums import column_sums
from ..._rbase.names import r_names
from ..._rbase.printing.layout import matrix_text
from ..._rbase.printing.number_format import format_numbers
from ..._rbase.result_base import Result, checked

_FOOTER = ("SS loadings", "Proportion Var", "Cumulative Var")


class Loadings(Result, pd.DataFrame):
    """Each column's weight in each component. Whatever is derived from it is a plain DataFrame."""

    r_class: ClassVar[tuple[str, ...]] = ("loadings",)

    def to_text(self, digits: int = 3, cutoff: float = 0.1, sort: bool = False) -> str:
        """Return what R prints: `digits` decimals, and blanks for magnitudes below `cutoff`.

        `sort` groups the rows by the component in which they are largest, if that is above 0.5.
        """
        table = loadings_text(self, digits, cutoff, sort)
        values, _, names = as_numeric_matrix(self)
        squares = column_sums(values**2)
        rows = [squares, squares / len(values), np.cumsum(squares / len(values))]
        footer = r_round(rows[: 3 if len(squares) > 1 else 2], int(digits))
        return f"{table}\n\n{matrix_text(footer, _FOOTER[: len(footer)], names)}"

    def __deepcopy__(self, memo: Any = None) -> "Loadings":
        twin = Loadings(self.copy())
        twin.attrs = copy.deepcopy(self.attrs, memo)
        return twin


def loadings_text(x: pd.DataFrame, digits: int, cutoff: float, sort: bool = False) -> str:
    """The heading and the table, without the sums of squares."""
    values, row_names, names = as_numeric_matrix(x)
    if as_flag(sort, "sort"):
        sizes = abs(values)
        groups = np.where(sizes.max(axis=1) < 0.5, sizes.shape[1], sizes.argmax(axis=1))
        order = groups.argsort(kind="stable")
        values, row_names = values[order], None if row_names is None else row_names[order]
    rounded = r_round(values, as_count(digits, "invalid 'digits' argument", minimum=0))
    cells = np.array(format_numbers(rounded.ravel()), object).reshape(values.shape)
    cells[abs(values) < as_number(cutoff, "invalid 'cutoff' argument")] = " " * len(cells.flat[0])
    return f"\nLoadings:\n{matrix_text(cells, r_names(row_names), names, quote=False)}"


def loadings(x: Mapping[str, Any]) -> Loadings | None:
    """Return the loadings of a `princomp` fit. Those of `prcomp` are its `rotation`, so give None.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.loadings(rs.princomp(rs.data("USArrests"), cor=True))["Comp.1"].round(2).tolist()
    [0.54, 0.58, 0.28, 0.54]
    """
    if not isinstance(x, Mapping):
        raise TypeError(f"loadings() needs the result of princomp(), not {type(x).__name__}")
    return checked(x).get("loadings")
