"""R's `daisy`."""

import math
import sys
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from ..._inputs.aliases import Data, PerColumn
from ..._inputs.matching import values_by_name
from ..._inputs.matrices import as_numeric_vector
from ..._inputs.variables import Variables, read_variables
from ..._rbase.arguments import as_flag, match_arg
from ..._rbase.conditions import warn
from ..._runtime.threads import run_slices
from ..dissimilarity import Dissimilarity
from ..pairwise import pairwise
from .metrics import gower_metric, interval_metric
from .scaling import centred_with_spreads, column_extremes
from .type_argument import listed_columns
from .variable_types import assign_types, numbered

_METRICS = ("euclidean", "manhattan", "gower")


def daisy(
    x: Data,
    metric: str | None = None,
    stand: bool = False,
    type: Mapping[str, Any] | None = None,
    weights: PerColumn | None = None,
    warnBin: bool | None = None,
    warnAsym: bool | None = None,
    warnConst: bool | None = None,
    warnType: bool = True,
) -> Dissimilarity:
    """Compute the dissimilarities between the rows of `x`, whose columns may be of mixed types.

    Parameters
    ----------
    x
        A data frame or numeric matrix. Numbers are interval-scaled, text and categoricals nominal,
        ordered categoricals ordinal, and booleans asymmetric binary. A pair of rows skips the
        columns in which either has NA.
    metric
        "euclidean" (the default), "manhattan" or "gower", or a prefix. Gower's coefficient is
        used whenever some column is not interval-scaled.
    stand
        Whether to centre each column and divide it by its mean absolute deviation. Gower's
        coefficient divides by the range instead.
    type
        Columns, by name or by position from 1, to treat as "asymm" (binary, where two zeros say
        nothing), "symm" (binary), "factor", "ordered", "numeric", "ordratio" (replaced by ranks)
        or "logratio" (replaced by logarithms).
    weights
        One weight for each column in Gower's coefficient, in the columns' order.
    warnBin, warnAsym, warnConst
        Whether to warn of numeric columns with two values, of booleans taken as asymmetric, and
        of constant columns under `stand`. Each defaults to `warnType`.

    Examples
    --------
    >>> import pandas as pd, rstats_cluster as rs
    >>> rs.daisy(pd.DataFrame({"size": [1, 2, 5], "colour": ["red", "blue", "red"]}))
    Dissimilarities :
          1     2
    2 0.625
    3 0.500 0.875
    <BLANKLINE>
    Metric :  mixed ;  Types = I, N
    Number of objects : 3
    """
    stand, warnType = as_flag(stand, "stand"), as_flag(warnType, "warnType")
    warnBin, warnAsym, warnConst = (
        warnType if value is None else as_flag(value, name)
        for name, value in (("warnBin", warnBin), ("warnAsym", warnAsym), ("warnConst", warnConst))
    )
    table = read_variables(x)
    types = assign_types(table, listed_columns(type, table), warnBin, warnAsym)
    chosen = match_arg(metric, _METRICS)
    attributes: dict[str, Any]
    if chosen == "gower" or set(types) - {"I"}:
        if metric is not None and chosen != "gower":
            first = next(column for column, letter in enumerate(types) if letter != "I")
            warn(
                'with mixed variables, metric "gower" is used automatically: '
                f"{table.name([first])} is not interval-scaled"
            )
        values, any_missing = _gower(table, types, weights)
        attributes = {"Metric": "mixed", "Types": np.array(types, object)}
    else:
        if weights is not None:
            warn(f'\'weights\' are unused: they apply only to metric "gower", not "{chosen}"')
        data = _standardised(table, warnConst) if stand else table.values
        _warn_if_r_confuses_na(data, table, types)
        values = pairwise(data, interval_metric(chosen, data), label="daisy")
        any_missing = not (data.size and np.isfinite(data).all()) and _any_nan(values)
        attributes = {"Metric": chosen}
    if table.values.size and np.isnan(table.values).all():
        _warn_of_no_values("'x'")
    if any_missing:
        attributes["NA_message"] = "NA-values in the dissimilarity matrix !"
    return Dissimilarity(values, Size=len(table.values), Labels=table.row_names, **attributes)


def _standardised(table: Variables, warn_constant: bool) -> np.ndarray:
    _refuse_infinite(table, "cannot be standardized")
    centred, spreads = centred_with_spreads(table.values)
    if overflowed := np.flatnonzero(np.isinf(spreads)).tolist():
        raise ValueError(f"'x' cannot be standardized: {table.name(overflowed)} overflows")
    constant = np.flatnonzero(spreads == 0).tolist()
    if constant and warn_constant:
        warn(
            f"'x' has constant columns {numbered(constant)}; these are standardized to 0: "
            f"nothing varies in {table.name(constant)}"
        )
    spreads[constant] = 1
    return centred / spreads


def _gower(table: Variables, types: list[str], weights: Any) -> tuple[np.ndarray, bool]:
    """Return the coefficients, and whether any is NA."""
    if not types:
        raise ValueError("incorrect number of dimensions: Gower's coefficient needs a column")
    data = table.values
    _put_on_gower_scale(table, types)
    weights = _checked_weights(values_by_name(weights, table.column_names, "weights"), len(types))
    asymmetric = np.array([letter == "A" for letter in types])
    sometimes_skipped = np.isnan(data).any(axis=0) | asymmetric
    metric, parameters = gower_metric(weights, asymmetric, sometimes_skipped.any())
    values = pairwise(data, metric, parameters, label="daisy")
    negative = weights.min() < 0
    if negative and _any(values, lambda part: -1 in part):
        warn("R differs: negative 'weights' give a dissimilarity of -1, which it confuses with NA")
    never_missing = not negative and weights[~sometimes_skipped].any()
    return values, not never_missing and _any_nan(values)


def _put_on_gower_scale(table: Variables, types: list[str]) -> None:
    """Map the table's measurements onto [0, 1], leaving codes as they are."""
    x = table.values
    low, high = column_extremes(x)
    if not all(0 < b - a < math.inf for a, b in zip(low.tolist(), high.tolist(), strict=True)):
        _settle_odd_ranges(table, types)
        low, high = column_extremes(x)
    measured = np.array([letter not in "ASN" for letter in types])
    x -= np.where(measured, low, 0)
    x /= np.where(measured & (low < high), high - low, 1)


def _settle_odd_ranges(table: Variables, types: list[str]) -> None:
    """Refuse an infinite range, halve one that overflows, and warn of empty or constant columns."""
    _refuse_infinite(table, "has no finite range for Gower's coefficient")
    x = table.values
    low, high = column_extremes(x)
    for column in np.flatnonzero(np.isnan(low)).tolist():
        _warn_of_no_values(table.name([column]))
    if wide := np.flatnonzero(high / 2 - low / 2 > sys.float_info.max / 2).tolist():
        warn(f"R differs: the range of {table.name(wide)} overflows there")
        x[:, wide] /= 2
    if not (low < high).any():
        _warn_if_r_confuses_na(x - low, table, types)
    if (low == high).any():
        shared = np.count_nonzero(x == 1, axis=0) > 1
        if ones := [i for i in np.flatnonzero(shared & (low == 1)).tolist() if types[i] == "A"]:
            warn(f"R differs: it counts {table.name(ones)}, which is always present, as absent")


def _warn_of_no_values(subject: str) -> None:
    for extreme in ("min; returning Inf", "max; returning -Inf"):
        warn(f"no non-missing arguments to {extreme}: {subject} has no values")


def _checked_weights(weights: Any, count: int) -> np.ndarray:
    if weights is None:
        return np.ones(count)
    values = as_numeric_vector(weights, "'weights' must be numeric")
    if len(values) not in (1, count):
        raise ValueError(
            f"'weights' must be of length p (or 1): got {len(values)} for {count} columns"
        )
    values = np.broadcast_to(values, count)
    if not sum(map(abs, values.tolist())) < np.inf:
        worst = int(np.abs(values).argmax())
        raise ValueError(f"'weights' must have a finite sum: weight {worst + 1} is {values[worst]}")
    return values


def _refuse_infinite(table: Variables, consequence: str) -> None:
    if cell := table.matrix.first(np.isinf(table.values)):
        raise ValueError(
            f"'x' {consequence}: {cell.place} is infinite, or is a 0 "
            "under 'logratio'; make it NA to skip it"
        )


def _warn_if_r_confuses_na(x: np.ndarray, table: Variables, types: list[str]) -> None:
    """R marks NA with 1.1 times the largest magnitude, which can be a value: 0 or Inf."""
    missing = np.isnan(x)
    if not missing.any():
        return
    marker = 1.1 * float(np.fmax.reduce(np.abs(x), axis=None))
    gappy, letters = missing.any(axis=0), np.array(types)
    if marker == 0 and (~gappy & (letters != "A")).any():
        return  # a complete column gives every pair its 0 all the same
    confused = (x == marker).any(axis=0) & (np.count_nonzero(~missing, axis=0) > 1)
    if marker == 0 and len(x) > 1:
        confused |= letters == "S"  # there R takes NA for 0, not 0 for NA
    if columns := np.flatnonzero(confused & gappy & (letters != "A")).tolist():
        value = "Inf" if marker == np.inf else "the only value"
        warn(f"R differs: it confuses {value} with NA in {table.name(columns)}")


def _any(values: np.ndarray, holds: Callable[[np.ndarray], Any]) -> bool:
    """Whether `holds` is true of some slice of a long vector."""
    found = []
    count = len(values)
    run_slices(lambda a, b: found.append(holds(values[a:b])), count, count / 2, "daisy")
    return any(found)


def _any_nan(values: np.ndarray) -> bool:
    return _any(values, lambda part: np.isnan(part.min(initial=0)))
