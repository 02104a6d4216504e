"""The vegan package's `decostand`."""

from collections.abc import Sequence
from typing import Any, overload

import numpy as np
import pandas as pd

from .._inputs.aliases import Data
from .._inputs.matching import columns_by_name, warn_if_reordered
from .._inputs.matrices import as_numeric_matrix
from .._inputs.tables import as_pandas
from .._rbase.arguments import as_flag, as_number, match_arg
from .._rbase.arithmetic.sums import column_sums
from .._rbase.column_values import ColumnValues
from .._rbase.conditions import warn
from .._rbase.missing import is_nan_proper
from .._rbase.names import name_at
from .._rbase.printing.print_r import to_text
from .scale import ScaledMatrix, scale

_METHODS = "total", "max", "range", "standardize"
_OTHER_METHODS = (
    *("frequency", "normalize", "rank", "rrank", "pa", "chi.square", "hellinger", "log"),
    *("clr", "rclr", "alr"),
)


class StandardisedMatrix(ScaledMatrix):
    """An array with the `attrs` that a DataFrame from `decostand` has."""

    def to_text(self, digits: int = 7) -> str:
        lines = [super().to_text(digits)]
        if self.attrs:
            lines.append('attr(,"parameters")')
            for name, value in self.attrs["parameters"].items():
                lines += [f'attr(,"parameters")${name}', to_text(value, digits), ""]
            lines += ['attr(,"decostand")', to_text(self.attrs["decostand"])]
        return "\n".join(lines)


@overload
def decostand(
    x: np.ndarray | Sequence[Any],
    method: str,
    MARGIN: int | None = None,
    range_global: Data | None = None,
    *,
    na_rm: bool = False,
) -> StandardisedMatrix: ...
@overload
def decostand(
    x: Data,
    method: str,
    MARGIN: int | None = None,
    range_global: Data | None = None,
    *,
    na_rm: bool = False,
) -> pd.DataFrame | Any: ...
def decostand(
    x: Data,
    method: str,
    MARGIN: int | None = None,
    range_global: Data | None = None,
    *,
    na_rm: bool = False,
) -> StandardisedMatrix | pd.DataFrame:
    """Standardise the columns or the rows of `x`.

    Parameters
    ----------
    x
        Numeric data. A vector is one column.
    method
        "total" divides by the sum and "max" by the maximum; "range" maps the extremes to 0 and 1;
        "standardize" gives mean 0 and variance 1.
    MARGIN
        1 for rows or 2 for columns. **The default is rows for "total"**, and columns for the rest.
    range_global
        Other data, whose extremes "range" uses instead.
    na_rm
        Whether to skip NAs. Otherwise one blanks its row or column, except in "standardize".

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
    method = match_arg(method, _METHODS + _OTHER_METHODS)
    if method in _OTHER_METHODS:
        raise ValueError(
            f'method "{method}" is not supported; choose "total", "max", "range" or '
            '"standardize", or use unit_ranks()'
        )
    if range_global is not None and method != "range":
        raise ValueError(f'\'range_global\' serves the method "range", not "{method}"')
    margin = as_number(2 - (method == "total") if MARGIN is None else MARGIN, "invalid 'MARGIN'")
    if margin not in (1, 2):
        raise ValueError(f"'MARGIN' does not match dim(X): expected 1 or 2, got {MARGIN!r}")
    na_rm = as_flag(na_rm, "na.rm")
    x = as_pandas(x)
    data = as_numeric_matrix(x, refuse_text="'x' must be numeric")
    values, names = (data.values.T, data.row_names) if margin == 1 else data[::2]
    noun = "row" if margin == 1 else "column"
    if not values.size:
        raise ValueError(f"'x' is empty: its shape is {data.values.shape}")
    if method == "total" and (cell := data.first(data.values < 0)):
        warn(f"input data contains negative entries: the first is in {cell.place}")

    if margin == 2:
        range_global = columns_by_name(range_global, names, "range_global")
    else:
        warn_if_reordered(range_global, names, "range_global")
    reference = values if range_global is None else _reference(range_global, margin, values)
    if na_rm and method in ("max", "range"):
        _warn_of_no_extremes(reference, method, noun, names)
    scaled, used = _standardise(values, method, reference, na_rm)
    if np.isnan(scaled).any() and (undefined := is_nan_proper(scaled).any(axis=0)).any():
        warn(
            "result contains NaN, perhaps due to impossible mathematical operation: the first is "
            f"in {noun} {name_at(int(undefined.argmax()), names)}"
        )
    parameters = {name: ColumnValues(numbers, names=names) for name, numbers in used.items()}
    attrs = {"parameters": {**parameters, "margin": margin}, "decostand": method}
    if method == "standardize" and not isinstance(x, pd.DataFrame):
        attrs = {f"scaled:{name}": numbers for name, numbers in parameters.items()} | attrs
    result = data.shaped_like(scaled.T if margin == 1 else scaled, x)
    if isinstance(result, np.ndarray):
        return StandardisedMatrix(result, attrs=attrs)
    result.attrs |= attrs
    return result


def _reference(range_global: Any, margin: float, values: np.ndarray) -> np.ndarray:
    given = as_numeric_matrix(range_global, refuse_text="'range_global' must be numeric").values
    reference = given.T if margin == 1 else given
    if reference.shape[1] != values.shape[1] or not reference.size:
        raise ValueError(
            f"range matrix does not match data matrix: 'range_global' is {given.shape}, and 'x' "
            f"has {values.shape[1]} {'rows' if margin == 1 else 'columns'}"
        )
    return reference


def _standardise(
    values: np.ndarray, method: str, reference: np.ndarray, na_rm: bool
) -> tuple[np.ndarray, dict[str, np.ndarray]]:
    """Return the standardised columns, and R's names for the numbers that served."""
    if method == "standardize":
        scaled = scale(values)
        return np.asarray(scaled), {key[len("scaled:") :]: v for key, v in scaled.attrs.items()}
    if method == "total":
        used = {"total": column_sums(values, na_rm)}
    elif method == "max":
        used = {"max": _extremes(reference, na_rm)[1]}
    else:
        lowest, highest = _extremes(reference, na_rm)
        with np.errstate(all="ignore"):
            used = {"min": lowest, "range": highest - lowest}
    return np.asarray(scale(values, used.get("min", False), used[method])), used


def _warn_of_no_extremes(values: np.ndarray, method: str, noun: str, names: Any) -> None:
    if (empty := np.isnan(values).all(axis=0)).any():
        cause = f"{noun} {name_at(int(empty.argmax()), names)} is all NA"
        if method == "range":
            warn(f"no non-missing arguments to min; returning Inf: {cause}")
        warn(f"no non-missing arguments to max; returning -Inf: {cause}")


def _extremes(values: np.ndarray, na_rm: bool) -> tuple[np.ndarray, np.ndarray]:
    lower, higher = (np.fmin, np.fmax) if na_rm else (np.minimum, np.maximum)
    return lower.reduce(values, initial=np.inf), higher.reduce(values, initial=-np.inf)
