"""`table`."""

import math
from collections.abc import Hashable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from .._inputs.aliases import Data
from .._inputs.matching import warn_if_pair_reordered
from .._inputs.tables import as_pandas
from .._rbase.arguments import match_arg
from .._rbase.conditions import warn
from .._rbase.factors import is_factor
from .._rbase.missing import is_nan_proper
from .._rbase.printing.number_format import label_text
from .._rbase.result_base import Result
from .._rbase.tables import Table, new_table
from .._runtime.memory import require_memory
from .factors import Factor, as_factor

_MISSING = (math.nan,)
_AS_LOGICAL = {"0": "FALSE", "1": "TRUE"}
_NAN = "NaN"  # pandas would not tell a level of NaN from one of NA


class _Exclusions(NamedTuple):
    texts: set[str]
    na: bool
    nan: bool
    useNA: str | None = None


def table(
    *variables: Data,
    exclude: Any = _MISSING,
    useNA: str | None = None,
    dnn: str | Sequence[str] | None = None,
    **named: Data,
) -> Table:
    """Count the cases at each value of a variable, or at each combination of several.

    Parameters
    ----------
    variables, named
        Vectors, paired by position, or one frame or dict of them. Keywords give them titles. A
        Categorical keeps all its levels, in order; other values are sorted, text by code point.
    exclude
        The values to leave out. If NA is not among them, `useNA` defaults to "ifany".
    useNA
        Whether NA has a cell: "no", the usual default, "ifany" or "always".
    dnn
        The variables' titles.

    Returns
    -------
    A `Table`: a DataFrame for two variables and otherwise a Series, which prints as in R.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> counts = rs.table(cluster=[1, 1, 2], kind=["a", "b", "b"])
    >>> counts
           kind
    cluster a b
          1 1 1
          2 0 1
    >>> int(counts.loc[2, "b"])
    1
    """
    titles, vectors = _titled([*(("", each) for each in variables), *named.items()])
    if dnn is not None:
        titles = [dnn] if isinstance(dnn, str) else list(dnn)
        if len(titles) != len(vectors):
            raise ValueError(f"'dnn' has {len(titles)} titles for {len(vectors)} variables")
    excluded = _exclusions(exclude, useNA)
    factors = [_factor_of(vector, excluded) for vector in vectors]
    if len({len(factor.codes) for factor in factors}) > 1:
        pairs = zip(titles, factors, strict=True)
        lengths = [
            f"{len(factor.codes)}" + f" for {title!r}" * bool(title) for title, factor in pairs
        ]
        raise ValueError(f"all arguments must have the same length: got {', '.join(lengths)}")
    for vector in vectors[1:]:
        warn_if_pair_reordered(vectors[0], vector)
    return new_table(_counts(factors), [factor.levels for factor in factors], titles)


def _titled(arguments: list[tuple[Hashable, Any]]) -> tuple[list[Hashable], list[Any]]:
    arguments = [(title, as_pandas(value)) for title, value in arguments]
    if len(arguments) == 1 and _holds_variables(only := arguments[0][1]):
        arguments = [(label_text(title), as_pandas(value)) for title, value in only.items()]
    if not arguments:
        raise ValueError("nothing to tabulate: pass one or more vectors")
    return [title for title, _ in arguments], [value for _, value in arguments]


def _holds_variables(x: Any) -> bool:
    return isinstance(x, pd.DataFrame | Mapping) and not isinstance(x, Result)


def _exclusions(exclude: Any, useNA: str | None) -> _Exclusions:
    if useNA is not None:
        useNA = match_arg(useNA, ("no", "ifany", "always"))
    if exclude is _MISSING:
        return _Exclusions(set(), useNA in (None, "no"), useNA in (None, "no"), useNA)
    nothing = _Exclusions(set(), na=False, nan=False)
    levels = _factor_of([] if exclude is None else exclude, nothing).levels
    texts = set(map(label_text, levels.dropna()))
    if levels.hasnans and useNA not in (None, "no"):
        warn("'exclude' containing NA and 'useNA' != \"no\"' are a bit contradicting")
    return _Exclusions(texts, levels.hasnans or useNA == "no", _NAN in texts, useNA)


def _without(factor: Factor, excluded: set[str]) -> Factor:
    if factor.levels.dtype == bool:  # R reads `exclude` in the variable's type
        excluded = excluded | {_AS_LOGICAL.get(text, text) for text in excluded}
    kept = np.array([label_text(level) not in excluded for level in factor.levels], bool)
    places = np.append(np.where(kept, kept.cumsum() - 1, -1), -1)
    return Factor(places[factor.codes], factor.levels[kept])


def _factor_of(x: Any, excluded: _Exclusions) -> Factor:
    """Leave out the excluded levels. Those of NA and NaN come last, in order of appearance."""
    factor = as_factor(x)
    missing = (factor.codes < 0).nonzero()[0]
    codes, levels = _without(factor, excluded.texts) if excluded.texts else factor
    if excluded.nan and levels.dtype.kind == "O" and _NAN in levels and not is_factor(x):
        warn('R differs: it leaves out the text "NaN" as if it were missing')
    further: list[str | None] = []
    has_na = False
    if missing.size:
        values = np.asarray(x).ravel("F")[missing]
        proper = is_nan_proper(values) if values.dtype == float else np.zeros(len(missing), bool)
        has_na = not proper.all()
        for is_proper in pd.unique(proper):
            if not (excluded.nan if is_proper else excluded.na):
                codes[missing[proper == is_proper]] = len(levels) + len(further)
                further.append(_NAN if is_proper else None)
    is_asked_for = excluded.useNA == "always" or (excluded.useNA == "ifany" and has_na)
    if is_asked_for and None not in further:
        further.append(None)
    if further:
        levels = pd.Index([*levels, *further], dtype=object, tupleize_cols=False)
    return Factor(codes, levels)


def _counts(factors: list[Factor]) -> np.ndarray:
    shape = tuple(len(factor.levels) for factor in factors)
    if (size := math.prod(shape)) >= 2**31:
        raise ValueError(f"attempt to make a table with >= 2^31 elements: its extent is {shape}")
    require_memory(8 * size, f"a table of extent {shape}", "tabulate fewer distinct values")
    cells, complete = factors[0].codes, factors[0].codes >= 0
    for codes, levels in factors[1:]:
        cells = cells * len(levels) + codes
        complete &= codes >= 0
    return np.bincount(cells if complete.all() else cells[complete], minlength=size).reshape(shape)
