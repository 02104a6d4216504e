"""`cor` and `cov`."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..._inputs.aliases import Data
from ..._inputs.matching import warn_if_pair_reordered
from ..._inputs.matrices import Matrix, as_numeric_matrix
from ..._inputs.tables import as_table
from ..._rbase.arguments import match_arg, match_option
from ..._rbase.conditions import warn
from ..._rbase.dist_object import Dist
from ..._rbase.frames import labelled_frame
from ..._rbase.names import name_at
from ..._runtime.kernel import read_only
from ..._runtime.memory import allocate
from ..._runtime.row_order import by_rows
from .complete import correlate_complete
from .kendall import correlate_kendall
from .pair_tiles import NO_SPREAD
from .pairwise import correlate_pairwise, covary_pairwise
from .ranks import correlate_pairwise_ranks, rank_columns

_USES = "all.obs", "complete.obs", "pairwise.complete.obs", "everything", "na.or.complete"
_METHODS = "pearson", "kendall", "spearman"


def cor(x: Data, y: Data | None = None, use: str = "everything", method: str = "pearson") -> Any:
    """Correlate the columns of `x` with each other, or with those of `y`.

    Parameters
    ----------
    x, y
        Numeric data with the same number of rows. A `dist` counts as the vector of its values.
    use
        What NAs do. "everything": their columns give NA. "all.obs": they are an error.
        "complete.obs": their rows are dropped, and it is an error if none is left.
        "na.or.complete": the same, but with NA for that error. "pairwise.complete.obs": each pair
        of columns uses the rows that it shares.
    method
        "pearson", "kendall" or "spearman".

    Returns
    -------
    A float for two vectors. Otherwise a matrix, which is a DataFrame if any columns have names.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.print_r(rs.cor(rs.data("faithful")))
              eruptions   waiting
    eruptions 1.0000000 0.9008112
    waiting   0.9008112 1.0000000
    >>> rs.cor([1, 2, 3, None], [1, 8, 27, 64], use="complete", method="spearman")
    1.0
    """
    return _pair_columns(x, y, use, method, scaled=True)


def cov(x: Data, y: Data | None = None, use: str = "everything", method: str = "pearson") -> Any:
    """Compute the covariances of the columns of `x` with each other, or with those of `y`.

    The divisor is n − 1. The arguments and the result are as for `cor`, except that pairs of
    columns can use the rows that they share only with "pearson".

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.print_r(rs.cov(rs.data("faithful")))
              eruptions   waiting
    eruptions  1.302728  13.97781
    waiting   13.977808 184.82331
    """
    return _pair_columns(x, y, use, method, scaled=False)


def match_use(use: str) -> str:
    return match_option(use, _USES, "invalid 'use' argument")


def _pair_columns(x: Any, y: Any, use: str, method: str, scaled: bool) -> Any:
    """Return correlations or, unless `scaled`, covariances."""
    use = match_use(use)
    method = match_arg(method, _METHODS)
    pairwise = use == "pairwise.complete.obs"
    if pairwise and method != "pearson" and not scaled:
        raise ValueError(f"cannot handle 'pairwise.complete.obs': not for a {method} covariance")
    x, y = as_table(x), as_table(y)
    if y is None and _is_vector(x):
        raise ValueError("supply both 'x' and 'y' or a matrix-like 'x': 'x' is a lone vector")
    inputs = [_coerce(x, "x", scaled)] + ([] if y is None else [_coerce(y, "y", scaled)])
    first, last = inputs[0], inputs[-1]
    if len(first.values) != len(last.values):
        raise ValueError(
            f"incompatible dimensions: 'x' has {len(first.values)} rows and 'y' {len(last.values)}"
        )

    warn_if_pair_reordered(x, y)
    columns = _usable_columns(inputs, use)
    shape = len(columns[0]), len(columns[-1])
    wanted = "the correlations" if scaled else "the covariances"
    out = allocate(shape, wanted, "take a block of columns at a time with 'y'")
    if columns[0].shape[1] < 2 or not out.size:
        out.fill(np.nan)
    elif method == "kendall":
        correlate_kendall(columns[0], columns[-1], pairwise, scaled, out)
    elif pairwise:
        correlate = correlate_pairwise if method == "pearson" else correlate_pairwise_ranks
        (correlate if scaled else covary_pairwise)(columns[0], columns[-1], out)
    else:
        if method == "spearman":
            columns = [read_only(rank_columns(each)) for each in columns]
        correlate_complete(columns[0], columns[-1], method == "spearman", scaled, out)
    if scaled and y is None and not pairwise and columns[0].shape[1] > 1:
        # R warns of no column's correlation with itself, but of any constant one after the first.
        constant = out.diagonal() == NO_SPREAD
        out[:1, constant] = NO_SPREAD
        np.fill_diagonal(out, 1)
    if scaled:
        _warn_of_no_spread(out, first.column_names, last.column_names)

    if y is not None and _is_vector(x) and _is_vector(y):
        return out.item()
    if first.column_names is None and last.column_names is None:
        return out
    return labelled_frame(out, first.column_names, last.column_names)


def _is_vector(x: Any) -> bool:
    if isinstance(x, list | tuple):
        return not len(x) or np.ndim(x[0]) == 0
    return np.ndim(x) < 2


def _coerce(x: Any, name: str, scaled: bool) -> Matrix:
    values = np.asarray(x) if isinstance(x, Dist) else x
    in_cov = f"is.numeric({name}) || is.logical({name}) is not TRUE"
    return as_numeric_matrix(values, refuse_text=f"'{name}' must be numeric" if scaled else in_cov)


def _usable_columns(inputs: Sequence[Matrix], use: str) -> list[np.ndarray]:
    """Return each input with a column to a row, without the observations that `use` drops."""
    columns = [by_rows(data.values.T) for data in inputs]
    if use in ("all.obs", "pairwise.complete.obs"):
        for name, each in zip("xy", columns, strict=False):
            if not each.size:
                raise ValueError(f"'x' is empty: '{name}' has no rows or no columns")
    if use == "all.obs":
        for name, data in zip("xy", inputs, strict=False):
            if cell := data.first(np.isnan(data.values)):
                raise ValueError(f"missing observations in cov/cor: '{name}' at {cell.place}")
    if use in ("complete.obs", "na.or.complete"):
        complete = ~np.any([np.isnan(each).any(axis=0) for each in columns], axis=0)
        if use == "complete.obs" and not (complete.any() and len(columns[0])):
            raise ValueError("no complete element pairs: no row is free of NA")
        if not complete.all():
            columns = [each.compress(complete, axis=1) for each in columns]
    return [read_only(each) for each in columns]


def _warn_of_no_spread(out: np.ndarray, x_names: Any, y_names: Any) -> None:
    undefined = out == NO_SPREAD
    if undefined.any():
        out[undefined] = np.nan
        i, j = divmod(int(undefined.argmax()), out.shape[1])
        pair = f"{name_at(i, x_names)} and {name_at(j, y_names)}"
        warn(f"the standard deviation is zero: the first pair to give NA is columns {pair}")
