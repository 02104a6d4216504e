"""R's `dist`."""

import math
from typing import Any

import numpy as np

from .._inputs.aliases import Data
from .._inputs.matrices import Matrix, as_numeric_matrix
from .._rbase.arguments import as_flag, as_number, match_option
from .._rbase.conditions import warn
from .._rbase.dist_object import Dist
from .angles import correlations, cosines
from .covariance import whitened
from .metrics import METRICS, MINKOWSKI_OF_SQUARES, SQUARED_ROOT, Metric
from .pairwise import pairwise

_METHODS = tuple(METRICS)
_ADDITIONS = "mahalanobis", "cosine", "correlation", "sqeuclidean"
_SIMPLER_POWERS = {1.0: METRICS["manhattan"], 2.0: MINKOWSKI_OF_SQUARES}


def dist(
    x: Data, method: str = "euclidean", diag: bool = False, upper: bool = False, p: float = 2
) -> Dist:
    """Compute the distances between the rows of `x`.

    Parameters
    ----------
    x
        A matrix or data frame; a vector is one column. A pair of rows skips the columns in which
        either has NA, and sums are scaled up to make up for them.
    method
        "euclidean", "maximum", "manhattan", "canberra", "binary" or "minkowski", or a prefix.
        Four additions to R's must be spelt in full: "sqeuclidean"; "cosine", 1 − cos;
        "correlation", 1 − r, which is NA for a row with any NA; and "mahalanobis", under the
        covariance of all rows, which takes no NA.
    diag, upper
        Whether printing shows the diagonal and the upper triangle.
    p
        The power for "minkowski".

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.dist([[0, 0], [3, 4], [6, 0]])
      1 2
    2 5
    3 6 5
    """
    method = match_method(method)
    attributes: dict[str, Any] = {"Diag": as_flag(diag, "diag"), "Upper": as_flag(upper, "upper")}
    data = as_numeric_matrix(x)
    distances = _distances(data, method, p)
    if method == "minkowski":
        attributes["p"] = _as_power(p)
    return Dist(
        distances,
        Size=len(data.values),
        Labels=data.row_names,
        method=method,
        call=f'dist(x = x, method = "{method}")',
        **attributes,
    )


def match_method(method: Any) -> str:
    """Return the full name of one of `dist`'s methods."""
    if isinstance(method, str) and method and "euclidian".startswith(method):
        return "euclidean"
    return match_option(method, _METHODS, "invalid distance method", in_full=_ADDITIONS)


def metric_inputs(data: Matrix, method: str, p: Any) -> tuple[np.ndarray, Metric, list[float]]:
    """Return the rows, metric and parameters by which a loop computes one of R's six methods."""
    if method == "minkowski":
        power = _as_power(p)
        return data.values, _SIMPLER_POWERS.get(power, METRICS[method]), [power]
    return _presence(data) if method == "binary" else data.values, METRICS[method], []


def _as_power(p: Any) -> float:
    power = as_number(p, "distance(): invalid p")
    if not 0 < power < math.inf:
        raise ValueError(f"distance(): invalid p: 'p' must be finite and positive, not {p!r}")
    return power


def _distances(data: Matrix, method: str, p: Any) -> np.ndarray:
    match method:
        case "sqeuclidean":
            return pairwise(data.values, SQUARED_ROOT)
        case "mahalanobis":
            return pairwise(whitened(data), METRICS["euclidean"])
        case "cosine":
            return cosines(data, "row", as_distance=True)
        case "correlation":
            return correlations(data, "row", as_distance=True)
    return pairwise(*metric_inputs(data, method, p))


def _presence(data: Matrix) -> np.ndarray:
    """Recode as 0, 1 and NA."""
    infinite = np.isinf(data.values)
    if infinite.any():
        # R warns only of those that it compares with a value that is not NA.
        infinite &= np.count_nonzero(~np.isnan(data.values), axis=0) > 1
        if cell := data.first(infinite):
            warn(f"treating non-finite values as NA: the first is in {cell.place}")
    return np.where(np.isfinite(data.values), data.values != 0, np.nan)
