"""R's `adist`."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from ..._inputs.aliases import Numbers, Vector
from ..._inputs.matrices import Matrix
from ..._rbase.arguments import as_flag, as_number, match_option
from ..._rbase.arrays import NamedVector
from .edits import crossed_edits
from .strings import Strings, as_strings
from .weighted import Costs

_OPERATIONS = "insertions", "deletions", "substitutions"
# Python lowers these two by their context or into two letters; R goes letter by letter.
_SINGLE_LOWER_CASE = str.maketrans({"\u0130": "i", "\u03a3": "\u03c3"})


def adist(
    x: Vector,
    y: Vector | None = None,
    costs: Numbers | Mapping[str, float] | None = None,
    counts: bool = False,
    fixed: bool = True,
    partial: bool = False,
    ignore_case: bool = False,
    useBytes: bool = False,
) -> np.ndarray | pd.DataFrame:
    """Compute the Levenshtein distance from each string of `x` to each of `y`.

    Parameters
    ----------
    x, y
        Vectors of strings; `y` defaults to `x`. NA gives NA.
    costs
        A dict with the costs of "insertions", "deletions" and "substitutions", or prefixes of
        these. Each defaults to 1.
    counts, fixed, partial
        Only the defaults are supported.
    ignore_case, useBytes
        Whether to compare in lower case, and whether to compare UTF-8 bytes.

    Returns
    -------
    A matrix, which is a DataFrame if the strings have names. `as_dist` makes it a dist.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.adist("kitten", ["sitting", "Kitten"], ignore_case=True)
    array([[3., 0.]])
    """
    if as_flag(counts, "counts") or as_flag(partial, "partial") or not as_flag(fixed, "fixed"):
        raise ValueError("counts=True, partial=True and fixed=False are not supported")
    prices = _costs(costs)
    form = as_flag(ignore_case, "ignore.case"), as_flag(useBytes, "useBytes")
    sources = _comparable(as_strings(x, "x"), *form)
    targets = sources if y is None or y is x else _comparable(as_strings(y, "y"), *form)
    values = crossed_edits(sources, targets, "adist", prices)
    return Matrix(values, sources.names, targets.names).to_result()


def _comparable(strings: Strings, ignore_case: bool, use_bytes: bool) -> Strings:
    if use_bytes:
        return strings.encoded()
    if ignore_case:
        lowered = [text.translate(_SINGLE_LOWER_CASE).lower() for text in strings.texts]
        return strings._replace(texts=lowered)
    return strings


def _costs(costs: Any) -> Costs:
    if costs is None:
        return Costs()
    if isinstance(costs, NamedVector) and costs.names is not None:
        costs = costs.to_pandas()
    if not isinstance(costs, Mapping | pd.Series):
        raise TypeError(f"'costs' must have names, as in {{'substitutions': 2}}: got {costs!r}")
    prices = {}
    for name, value in costs.items():
        operation = match_option(name, _OPERATIONS, "unknown cost component")
        price = as_number(value, "cost components must be non-negative")
        if not 0 <= price < math.inf:
            raise ValueError(f"cost components must be non-negative: {operation} cost {price}")
        prices[operation.removesuffix("s")] = price
    return Costs(**prices)
