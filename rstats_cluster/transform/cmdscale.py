"""R's `cmdscale`: classical multidimensional scaling (Gower 1966; Cailliez 1983)."""

from typing import Any, Literal, overload

import numpy as np
import pandas as pd

from .._inputs.aliases import Data
from .._inputs.distances import refuse_similarities
from .._inputs.matching import columns_as_rows
from .._inputs.matrices import Matrix, as_numeric_matrix
from .._rbase.arguments import as_flag, as_number
from .._rbase.conditions import warn
from .._rbase.dist_object import Dist
from .._rbase.result import RList
from .._runtime.memory import require_memory
from .principal_axes import leading_axes


class Scaling(RList):
    """The `points`, all eigenvalues, the centred squares, the added constant and the fit."""

    r_names = ("points", "eig", "x", "ac", "GOF")

    points: np.ndarray | pd.DataFrame
    eig: np.ndarray | None
    x: np.ndarray | None
    ac: float
    GOF: np.ndarray


@overload
def cmdscale(
    d: Data, k: int = 2, *, eig: Literal[True], add: bool = False, x_ret: bool = False
) -> Scaling: ...
@overload
def cmdscale(d: Data, k: int = 2) -> pd.DataFrame | np.ndarray: ...
@overload
def cmdscale(
    d: Data,
    k: int = 2,
    eig: bool = False,
    add: bool = False,
    x_ret: bool = False,
    list_: bool | None = None,
) -> Scaling | Any: ...
def cmdscale(
    d: Data,
    k: int = 2,
    eig: bool = False,
    add: bool = False,
    x_ret: bool = False,
    list_: bool | None = None,
) -> Scaling | pd.DataFrame | np.ndarray:
    """Place objects in `k` dimensions so that their distances are close to `d`.

    The result is R's up to rounding. With more than 32 objects, an axis can be mirrored.

    Parameters
    ----------
    d
        A dist, or a square matrix of distances.
    eig, x_ret
        Whether to return the eigenvalues, and the doubly centred squared distances.
    add
        Whether to first add the smallest constant that makes the distances Euclidean.
    list_
        Whether to return a `Scaling` rather than the points alone. By default any of the three
        options above asks for one.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.cmdscale(rs.data("eurodist")).round().loc["Athens"].tolist()
    [2290.0, 1799.0]
    """
    eig, add, x_ret = as_flag(eig, "eig"), as_flag(add, "add"), as_flag(x_ret, "x_ret")
    as_list = eig or add or x_ret if list_ is None else as_flag(list_, "list_")
    distances, labels = _checked_distances(d)
    for name, asked in (("eig", eig), ("x.ret", x_ret)):
        if asked and not as_list:
            warn(f"{name}=TRUE is disregarded when list.=FALSE")
    size, wanted = len(distances), as_number(k, "invalid 'k'")
    if not 1 <= wanted < size:
        raise ValueError(f"'k' must be in {{1, 2, ..  n - 1}}: got {k} for n = {size}")
    k = int(wanted)
    require_memory((96 if add else 32) * size**2, f"scaling {size:,} objects", "use a sample")

    constant = _additive_constant(distances) if add else 0.0
    if add:
        distances = (distances + constant) * (1 - np.eye(size))
    centred = _doubly_centred(distances**2)
    values, vectors = leading_axes(centred / -2, k)
    positive = np.count_nonzero(values[:k] > 0)
    if positive < k:
        warn(f"only {positive} of the first {k} eigenvalues are > 0")
    points = vectors[:, :positive] * np.sqrt(values[:positive])
    if labels is not None:
        points = Matrix(points, labels).to_frame()
    if not as_list:
        return points
    with np.errstate(invalid="ignore"):
        fit = values[:positive].sum() / np.array([np.abs(values).sum(), values[values > 0].sum()])
    return Scaling(
        points=points,
        eig=values if eig else None,
        x=centred if x_ret else None,
        ac=constant,
        GOF=fit,
    )


def _checked_distances(d: Any) -> tuple[np.ndarray, np.ndarray | None]:
    phrase = "distances must be result of 'dist' or a square matrix"
    refuse_similarities(d)
    matrix = as_numeric_matrix(columns_as_rows(d, "d"), refuse_text=phrase)
    values = matrix.values
    if values.shape[0] != values.shape[1]:
        raise ValueError(f"{phrase}: got {values.shape[0]} × {values.shape[1]}")
    for bad, problem in (
        (np.isnan(values), "NA values not allowed in 'd'"),
        (np.abs(values) > 1e150, "infinite or missing values in 'x': too large to square"),
    ):
        if cell := matrix.first(bad):
            raise ValueError(f"{problem}: see {cell.place}")
    return values, d.Labels if isinstance(d, Dist) else matrix.row_names


def _doubly_centred(square: np.ndarray) -> np.ndarray:
    """Add one term at a time, as R does: the last bits decide the signs of the axes."""
    centred = square - square.cumsum(axis=1)[:, -1:] / len(square)
    centred -= centred.cumsum(axis=0)[-1] / len(square)
    return centred


def _additive_constant(distances: np.ndarray) -> float:
    size = len(distances)
    blocks = [
        [np.zeros((size, size)), -_doubly_centred(distances**2)],
        [-np.eye(size), 2 * _doubly_centred(distances)],
    ]
    return float(np.linalg.eigvals(np.block(blocks)).real.max())
