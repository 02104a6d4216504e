"""The vegan package's `vegdist`."""

import math
from typing import NamedTuple

import numpy as np
import pandas as pd

from .._inputs.aliases import Data, Number
from .._inputs.distances import largest_magnitude, pair_names
from .._inputs.matrices import Matrix, as_numeric_matrix
from .._inputs.tables import as_table
from .._rbase.arguments import as_flag, match_option
from .._rbase.arithmetic.sums import column_sums, row_sums
from .._rbase.conditions import warn
from .._rbase.dist_object import Dist
from .._rbase.missing import is_nan_proper
from .._rbase.names import name_at, numbered
from ..transform.decostand import as_pseudocount
from ..transform.standardisations import METHODS, Margin, is_whole, standardise
from .communities import COMMUNITY_METRICS
from .pairwise import pairwise

# R takes smaller distances for rounding errors, which they cannot be in data below `_TINY`.
_FLOOR, _TINY = 1e-15, 1e-8
_MOST_LISTED = 20


class _Method(NamedTuple):
    metric: str
    maxdist: float = math.nan
    takes_empty_rows: bool = False  # without a warning
    takes_negatives: bool = False
    standardisation: str | None = None


_METHODS = {
    "bray": _Method("bray", 1.0),
    "jaccard": _Method("jaccard", 1.0),
    "kulczynski": _Method("kulczynski", 1.0),
    "horn": _Method("horn", 1.0),
    "morisita": _Method("morisita", 1.0),
    "canberra": _Method("canberra", 1.0, takes_negatives=True),
    "chord": _Method("chord", math.sqrt(2), takes_negatives=True),
    "hellinger": _Method("hellinger", math.sqrt(2), takes_negatives=True),
    "manhattan": _Method("manhattan", takes_empty_rows=True, takes_negatives=True),
    "euclidean": _Method("euclidean", takes_empty_rows=True, takes_negatives=True),
    "gower": _Method("gower", takes_empty_rows=True, takes_negatives=True, standardisation="range"),
    "chisq": _Method("euclidean", takes_empty_rows=True, standardisation="chi.square"),
    "aitchison": _Method("euclidean", standardisation="clr"),
}
_OTHER_METHODS = (
    *("altGower", "binomial", "cao", "chao", "clark", "mahalanobis", "mountford", "raup"),
    "robust.aitchison",
)


def vegdist(
    x: Data,
    method: str = "bray",
    binary: bool = False,
    diag: bool = False,
    upper: bool = False,
    na_rm: bool = False,
    *,
    pseudocount: Number = 0,
) -> Dist:
    """Compute ecologists' dissimilarities between the rows of `x`.

    Parameters
    ----------
    x
        Abundances, with a row for each site and a column for each species.
    method
        "bray", "jaccard", "kulczynski", "horn", "morisita", "canberra", "chord", "hellinger",
        "manhattan", "euclidean", "gower", "chisq" or "aitchison", or a prefix.
    binary
        Whether to reduce the data to presence first. **"jaccard" is quantitative without it.**
    diag, upper
        Whether printing shows the diagonal and the upper triangle.
    na_rm
        Whether a pair of rows skips the columns in which either has NA. Unlike in `dist`, sums are
        not scaled up. Otherwise NA is an error.
    pseudocount
        What "aitchison" adds to every value, since it takes no zeros.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.vegdist([[3, 0, 1, 7], [0, 2, 2, 5], [4, 4, 0, 1]])
              1         2
    2 0.4000000
    3 0.6000000 0.6666667
    """
    name = _match_method(method)
    chosen, shift = _METHODS[name], as_pseudocount(pseudocount)
    binary, na_rm = as_flag(binary, "binary"), as_flag(na_rm, "na.rm")
    shown = {"Diag": as_flag(diag, "diag"), "Upper": as_flag(upper, "upper")}
    x = as_table(x)
    data = as_numeric_matrix(x, refuse_text="input data must be numeric")
    size = len(data.values)
    _check_finite(data, na_rm)
    if binary:
        data = _standardised(data, "pa")
    _warn_of_unsuitable(data, name)
    if chosen.standardisation and data.values.size:
        skips_na = na_rm and name != "aitchison"  # for which R would put 0 in their place
        data = _standardised(data, chosen.standardisation, skips_na, shift)
    return Dist(
        _distances(data, name),
        maxdist=chosen.maxdist,
        Size=size,
        Labels=numbered(data.row_names, size) if isinstance(x, pd.DataFrame) else data.row_names,
        **shown,
        method="binary " * binary + name,
        call=f'vegdist(x = x, method = "{name}")',
    )


def _match_method(method: str) -> str:
    if isinstance(method, str) and method and "euclidian".startswith(method):
        return "euclidean"
    name = match_option(method, (*_METHODS, *_OTHER_METHODS), "invalid distance method")
    if name in _OTHER_METHODS:
        raise ValueError(f'method "{name}" is not supported; choose from {", ".join(_METHODS)}')
    return name


def _check_finite(data: Matrix, na_rm: bool) -> None:
    if np.isfinite(data.values).all():
        return
    if not na_rm and (cell := data.first(np.isnan(data.values))):
        raise ValueError(f"missing values are not allowed with argument 'na.rm = FALSE': {cell}")
    if cell := data.first(np.isinf(data.values)):
        raise ValueError(f"input data must be finite: {cell}")


def _standardised(data: Matrix, method: str, na_rm: bool = False, shift: float = 0) -> Matrix:
    along = Margin(data, METHODS[method].margin, na_rm, pseudocount=shift)
    return data._replace(values=standardise(along, method)[0])


def _warn_of_unsuitable(data: Matrix, name: str) -> None:
    method, values = _METHODS[name], data.values
    negative = data.first(values < 0)
    empty = row_sums(values, na_rm=True) == 0 if negative else ~(values > 0).any(axis=1)
    if not method.takes_empty_rows and empty.any():
        warn(
            f'you have empty rows: their dissimilarities may be meaningless in method "{name}"; '
            f"the first is row {name_at(int(empty.argmax()), data.row_names)}"
        )
    if negative and not method.takes_negatives:
        warn(
            f'results may be meaningless because data have negative entries in method "{name}": '
            f"{negative}"
        )
    if name == "chisq" and (empty := column_sums(values) == 0).any():
        warn(
            'data have empty species which influence the results in method "chisq": '
            f"the first is column {name_at(int(empty.argmax()), data.column_names)}"
        )
    if name == "morisita" and values.size:
        _warn_unless_counts(data._replace(values=np.nan_to_num(values)))


def _warn_unless_counts(data: Matrix) -> None:
    values, doubt = data.values, "results may be meaningless with"
    if not is_whole(values, np.rint):
        cell = data.first(values != np.trunc(values))
        warn(f'{doubt} non-integer data in method "morisita": {cell}')
    if cell := data.first((values > 0) & (values < 1)):
        warn(f'{doubt} positive values < 1 in "morisita": {cell}')
    if round(values.max()) == 1:
        warn(f'{doubt} largest integer 1 in "morisita"')
    elif len(rows := np.flatnonzero(values.max(axis=1) <= 1) + 1):
        listed = ", ".join(map(str, rows[:_MOST_LISTED])) + ", …" * (len(rows) > _MOST_LISTED)
        warn(f'"morisita" expects some counts > 1, none in row(s) {listed}')


def _distances(data: Matrix, name: str) -> np.ndarray:
    values, metric = data.values, COMMUNITY_METRICS[_METHODS[name].metric]
    is_tiny = name in ("manhattan", "euclidean") and not (abs(values) >= _TINY).any()
    parameters = np.isnan(values).any(), 0 if is_tiny else _FLOOR
    distances = pairwise(values, metric, parameters, "vegdist")

    def first(marked: np.ndarray) -> str:
        return f"rows {pair_names(len(values), int(marked.argmax()), data.row_names)}"

    if is_tiny and (erased := (distances > 0) & (distances < _FLOOR)).any():
        warn(f"R differs: it gives 0 for distances below {_FLOOR}, as that of {first(erased)}")
    if largest_magnitude(distances) == np.inf and (missing := np.isnan(distances)).any():
        if name == "hellinger" and (opposed := is_nan_proper(distances)).any():
            warn(
                f"R differs: it gives 0, not NaN, where signs are opposite, as in {first(opposed)}"
            )
        warn(f"missing values in results: the first is for {first(missing)}")
    return distances
