"""The vegan package's `decostand`."""

from collections.abc import Sequence
from typing import Any, overload

import numpy as np
import pandas as pd

from .._inputs.aliases import Data, Number
from .._inputs.matching import columns_by_name, warn_if_reordered
from .._inputs.matrices import as_numeric_matrix
from .._inputs.tables import as_pandas
from .._rbase.arguments import as_flag, as_number, match_arg
from .._rbase.conditions import warn
from .._rbase.printing.print_r import to_text
from .scale import ScaledMatrix, with_attrs
from .standardisations import METHODS, Margin, standardise

_OTHER_METHODS = "rank", "rrank", "rclr", "alr"


class StandardisedMatrix(ScaledMatrix):
    """An array with the `attrs` that a DataFrame from `decostand` has."""

    def to_text(self, digits: int = 7) -> str:
        lines = [super().to_text(digits)]
        if "parameters" in self.attrs:
            lines.append('attr(,"parameters")')
            for name, value in self.attrs["parameters"].items():
                lines += [f'attr(,"parameters")${name}', to_text(value, digits), ""]
        if self.attrs:
            lines += ['attr(,"decostand")', to_text(self.attrs["decostand"])]
        return "\n".join(lines)


@overload
def decostand(
    x: np.ndarray | Sequence[Any],
    method: str,
    MARGIN: int | None = None,
    range_global: Data | None = None,
    logbase: Number = 2,
    na_rm: bool = False,
    *,
    pseudocount: Number = 0,
) -> StandardisedMatrix: ...
@overload
def decostand(
    x: Data,
    method: str,
    MARGIN: int | None = None,
    range_global: Data | None = None,
    logbase: Number = 2,
    na_rm: bool = False,
    *,
    pseudocount: Number = 0,
) -> pd.DataFrame | Any: ...
def decostand(
    x: Data,
    method: str,
    MARGIN: int | None = None,
    range_global: Data | None = None,
    logbase: Number = 2,
    na_rm: bool = False,
    *,
    pseudocount: Number = 0,
) -> StandardisedMatrix | pd.DataFrame:
    """Standardise the columns or the rows of `x`.

    Parameters
    ----------
    x
        Numeric data. A vector is one column.
    method
        "total" divides by the sum and "max" by the maximum; "range" maps the extremes to 0 and 1;
        "standardize" gives mean 0 and variance 1. For abundances, "pa" gives 1 or 0 for
        presence; "frequency" makes the positive values average 1; "normalize" gives length 1;
        "hellinger" is √(x/sum); "chi.square" is √total · x / (row sum · √column sum); "log" is
        1 + log x where x is positive; and "clr" is ln x less its mean.
    MARGIN
        1 for rows or 2 for columns. **The default is rows** for "total", "normalize", "hellinger",
        "chi.square" and "clr", and columns for the rest.
    range_global
        Other data, whose extremes "range" uses instead.
    logbase
        The base for "log". Data that are not whole are first divided by their least positive value.
    na_rm
        Whether to skip NAs. Otherwise one blanks its row or column, except in "standardize", "pa",
        "log" and "clr". In "clr", True turns NAs into 0.
    pseudocount
        What "clr" adds to every value, since it takes no zeros.

    Returns
    -------
    A DataFrame if `x` is one or has names, else a 2-D array. Both hold the numbers used in
    ``.attrs["parameters"]``.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.decostand({"a": [1, 2, 5], "b": [30, 10, 20]}, "range")
          a    b
    0  0.00  1.0
    1  0.25  0.0
    2  1.00  0.5
    """
    method = match_arg(method, (*METHODS, *_OTHER_METHODS))
    if method in _OTHER_METHODS:
        raise ValueError(
            f'method "{method}" is not supported; choose from {", ".join(METHODS)}, or use '
            "unit_ranks()"
        )
    if range_global is not None and method != "range":
        raise ValueError(f'\'range_global\' serves the method "range", not "{method}"')
    margin = as_number(METHODS[method].margin if MARGIN is None else MARGIN, "invalid 'MARGIN'")
    if margin not in (1, 2):
        raise ValueError(f"'MARGIN' does not match dim(X): expected 1 or 2, got {MARGIN!r}")
    base = as_number(logbase, "invalid 'logbase'")
    if not base > 0 or base == 1:
        raise ValueError(f"invalid 'logbase': it must be positive and not 1, but is {logbase!r}")
    x = as_pandas(x)
    data = as_numeric_matrix(x, refuse_text="'x' must be numeric")
    if not data.values.size:
        raise ValueError(f"'x' is empty: its shape is {data.values.shape}")

    along = Margin(data, margin, as_flag(na_rm, "na.rm"), None, base, as_pseudocount(pseudocount))
    if range_global is not None:
        along = along._replace(reference=_reference(range_global, along))
    if method == "chi.square" and margin == 2:
        warn('R differs: it returns the result of "chi.square" transposed when MARGIN is 2')
    values, used = standardise(along, method)
    attrs = ({"parameters": used} if used else {}) | {"decostand": method}
    if method == "standardize" and not isinstance(x, pd.DataFrame):
        attrs = {f"scaled:{name}": used[name] for name in ("center", "scale")} | attrs
    return with_attrs(data.shaped_like(values, x), attrs, StandardisedMatrix)


def as_pseudocount(value: Number) -> float:
    if not np.isfinite(count := as_number(value, "invalid 'pseudocount'")):
        raise ValueError(f"invalid 'pseudocount': expected a finite number, got {value!r}")
    return count


def _reference(range_global: Any, x: Margin) -> np.ndarray:
    if x.number == 2:
        range_global = columns_by_name(range_global, x.names, "range_global")
    else:
        warn_if_reordered(range_global, x.names, "range_global")
    given = as_numeric_matrix(range_global, refuse_text="'range_global' must be numeric").values
    reference, count = x.turned(given), x.values.shape[1]
    if reference.shape[1] != count or not reference.size:
        raise ValueError(
            f"range matrix does not match data matrix: 'range_global' is {given.shape}, and 'x' "
            f"has {count} {'rows' if x.number == 1 else 'columns'}"
        )
    return reference
