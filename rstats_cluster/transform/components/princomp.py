"""R's `princomp`: principal components from the eigenvectors of a covariance matrix."""

import math
from collections.abc import Mapping
from typing import Any, ClassVar, NamedTuple

import numpy as np
import pandas as pd

from ..._inputs.aliases import Data, Number, Vector
from ..._inputs.matching import columns_as_rows, values_by_name, warn_if_reordered
from ..._inputs.matrices import Matrix, as_numeric_matrix, as_numeric_vector
from ..._inputs.positions import chosen_rows
from ..._rbase.arguments import as_count, as_flag, as_number
from ..._rbase.arithmetic.sums import column_sums, r_sum
from ..._rbase.arrays import NamedVector
from ..._rbase.conditions import warn
from ..._rbase.generics import predict
from ..._rbase.names import name_at, names_at
from ..._rbase.printing.layout import matrix_text
from ..._rbase.printing.number_format import format_number
from ..._rbase.printing.print_r import to_text
from ..._rbase.shapes import Numbers, Text
from ..._runtime.memory import require_memory
from ..principal_axes import eigen_axes
from ..summary import summary
from .fit import IMPORTANCE, PrincipalComponents, Weights, by_component
from .loadings import Loadings, loadings_text

_NOT_FINITE = "'x' must contain finite values only"
_NOT_A_LIST = "'covmat' is not a valid covariance list"
_ROUNDING = 9 * np.finfo(float).eps  # how far below 0 a variance may be, relative to the first


class Princomp(PrincipalComponents):
    """Principal components.

    Attributes
    ----------
    sdev
        The components' standard deviations, with divisor n.
    loadings
        Each column's weight in each component.
    center, scale
        What was subtracted from each column, and what it was divided by.
    n_obs, scores
        The number of rows and their scores; NaN and None if only covariances were given.
    """

    r_class: ClassVar[tuple[str, ...]] = ("princomp",)
    r_names: ClassVar[tuple[str, ...]] = (
        *("sdev", "loadings", "center", "scale", "n.obs", "scores", "call"),
    )
    r_shapes = {
        "sdev": Numbers("all", named=True),
        "loadings": Weights(),
        "center": Numbers("p"),
        "scale": Numbers("p"),
        "n.obs": Numbers(),
        "scores": Numbers("n", "k", optional=True),
        "call": Text(optional=True),
    }

    sdev: NamedVector
    loadings: Loadings
    center: NamedVector
    scale: NamedVector
    n_obs: float
    scores: pd.DataFrame | None
    call: str

    _summary: "PrincompSummary"
    _prediction: pd.DataFrame

    def to_text(self, digits: int = 7) -> str:
        return (
            f"Call:\n{self.get('call')}\n\nStandard deviations:\n{to_text(self.sdev, digits)}\n\n"
            f" {len(self.scale)}  variables and  {format_number(self.n_obs)} observations."
        )

    def _parts_in_r(self) -> dict[str, Any]:
        """An unknown count is R's logical NA."""
        return {"n.obs": pd.array([None], "boolean")} if pd.isna(self.get("n.obs")) is True else {}

    def _adopt_parts(self) -> None:
        if isinstance(count := self.get("n.obs"), pd.arrays.BooleanArray) and count.isna().all():
            self.n_obs = math.nan


class PrincompSummary(Princomp):
    """The same components, printed as their shares of the variance and perhaps their loadings."""

    r_class = ("summary.princomp",)
    r_names = (*Princomp.r_names, "cutoff", "print.loadings")
    r_shapes = {"cutoff": Numbers(), "print.loadings": Numbers()}

    cutoff: float
    print_loadings: bool

    def to_text(self, digits: int = 3) -> str:
        """As in R, `digits` counts the decimals of the loadings only."""
        table = matrix_text(self._importance(), IMPORTANCE, self.sdev.names)
        lines = [f"Importance of components:\n{table}"]
        if self.print_loadings:
            lines.append(loadings_text(self.loadings, digits, self.cutoff))
        return "\n".join(lines)


class _Moments(NamedTuple):
    covariances: Matrix
    centres: np.ndarray | None
    size: float


def princomp(
    x: Data | None = None,
    cor: bool = False,
    scores: bool = True,
    covmat: Data | None = None,
    subset: Vector | None = None,
    fix_sign: bool = True,
) -> Princomp:
    """Find the principal components of the columns from their covariances or correlations.

    Parameters
    ----------
    x
        Numeric data without NA, with at least as many rows as columns.
    cor
        Whether to use the correlations, which is to standardise the columns.
    scores
        Whether the result holds the rows' scores.
    covmat
        A covariance matrix to use in place of that of `x`. Or a dict with "cov", "n.obs" and
        perhaps "center", which lets `x` be scored.
    subset
        The rows to use: a logical for each, their names, or positions from 1 (negative to omit).
    fix_sign
        Whether to turn each component so that its first loading is not negative.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.summary(rs.princomp(rs.data("USArrests"), cor=True))
    Importance of components:
                              Comp.1    Comp.2    Comp.3     Comp.4
    Standard deviation     1.5748783 0.9948694 0.5971291 0.41644938
    Proportion of Variance 0.6200604 0.2474413 0.0891408 0.04335752
    Cumulative Proportion  0.6200604 0.8675017 0.9566425 1.00000000
    """
    cor, scores = as_flag(cor, "cor"), as_flag(scores, "scores")
    data = None if x is None else _rows(as_numeric_matrix(x, refuse_text=_NOT_FINITE), subset)
    if covmat is not None:
        moments = _given_moments(covmat)
    elif data is not None:
        moments = _moments_of(data)
    else:
        raise TypeError("argument is of length zero: princomp needs 'x' or 'covmat'")
    if data is not None and math.isnan(moments.size):
        warn("both 'x' and 'covmat' were supplied: 'x' will be ignored")
    square, _, names = moments.covariances
    if cell := moments.covariances.first(~np.isfinite(square)):
        raise ValueError(f"infinite or missing values in 'x': the covariance in {cell}")
    divisors = (
        _spreads(moments.covariances, data if covmat is None else None)
        if cor
        else np.ones(len(square))
    )
    axes = eigen_axes(square / np.outer(divisors, divisors))
    if axes.values[-1] < -_ROUNDING * axes.values[0]:
        raise ValueError(
            f"covariance matrix is not non-negative definite: an eigenvalue is {axes.values[-1]:g}."
            " If columns depend on each other, use prcomp"
        )
    if as_flag(fix_sign, "fix_sign"):
        axes = axes.with_first_row_positive()

    weights = Loadings(by_component(axes.directions.copy(), names, "Comp."))
    unknown = NamedVector(np.full(len(square), np.nan))
    fit = Princomp(
        sdev=NamedVector(np.sqrt(np.maximum(axes.values, 0)), names=np.array(weights.columns)),
        loadings=weights,
        center=unknown if moments.centres is None else NamedVector(moments.centres, names=names),
        scale=NamedVector(divisors, names=names),
        n_obs=moments.size,
        scores=None,
        call=f"princomp({'covmat = covmat' if x is None else 'x = x'}{', cor = TRUE' * cor})",
    )
    if scores and data is not None and moments.centres is not None:
        if covmat is None:
            fit.scores = by_component(fit._scaled(data) @ axes.directions, data.row_names, "Comp.")
        else:  # whose columns may be in another order
            fit.scores = fit._scores_of(data.to_frame(), weights)
    return fit


def _rows(data: Matrix, subset: Vector | None) -> Matrix:
    if subset is None:
        return data
    warn_if_reordered(subset, data.row_names, "subset")
    rows = chosen_rows(subset, len(data.values), data.row_names, "invalid 'subset'")
    return Matrix(data.values[rows], names_at(data.row_names, rows), data.column_names)


def _moments_of(data: Matrix) -> _Moments:
    size, columns = data.values.shape
    if size < max(columns, 2) or not columns:
        raise ValueError(
            "'princomp' can only be used with more units than variables: "
            f"'x' is {size} × {columns}; use prcomp"
        )
    if cell := data.first(~np.isfinite(data.values)):
        raise ValueError(f"{_NOT_FINITE}: {cell}")
    require_memory(24 * size * columns, f"the components of {size:,} rows", "use a sample")
    # R weights each row by 1/n, corrects for the bias, and then takes that correction back.
    weight = 1 / size
    centres = column_sums(weight * data.values)
    weighted = data.values - centres
    weighted *= math.sqrt(weight)
    with np.errstate(over="ignore", invalid="ignore"):
        unbiased = weighted.T @ weighted / (1 - r_sum(np.full(size, weight * weight)))
    names = data.column_names
    return _Moments(Matrix(unbiased * (1 - weight), names, names), centres, size)


def _given_moments(covmat: Any) -> _Moments:
    centres, size = None, math.nan
    if isinstance(covmat, Mapping):
        parts = {str(name).replace("_", "."): part for name, part in covmat.items()}
        if not {"cov", "n.obs"} <= set(parts):
            raise ValueError(f"{_NOT_A_LIST}: it needs 'cov' and 'n.obs'")
        covmat, centres = parts["cov"], parts.get("center")
        size = as_count(parts["n.obs"], _NOT_A_LIST)
    covmat = columns_as_rows(covmat, "covmat")
    square = as_numeric_matrix(covmat, refuse_text="'covmat' is of unknown type")
    rows, columns = square.values.shape
    if rows != columns or not rows:
        phrase = "'covmat' is of unknown type" if columns == 1 else "non-square matrix in 'eigen'"
        raise ValueError(f"{phrase}: 'covmat' must be square, not {rows} × {columns}")
    if centres is not None:
        centres = values_by_name(centres, square.column_names, "center")
        centres = as_numeric_vector(centres, _NOT_A_LIST).copy()
        if len(centres) != columns:
            raise ValueError(f"{_NOT_A_LIST}: {len(centres)} centres for {columns} columns")
    return _Moments(square, centres, size)


def _spreads(covariances: Matrix, data: Matrix | None) -> np.ndarray:
    variances = covariances.values.diagonal()
    varies = variances > 0
    if data is not None:  # the rounding of a constant column's mean can pass for a variance
        varies &= (data.values != data.values[0]).any(axis=0)
    if not varies.all():
        column = name_at(int(varies.argmin()), covariances.column_names)
        raise ValueError(f"cannot use 'cor = TRUE' with a constant variable: column {column}")
    return np.sqrt(variances)


@summary.register
def _summarise(object: Princomp, loadings: bool = False, cutoff: Number = 0.1) -> PrincompSummary:
    settings = {
        "cutoff": as_number(cutoff, "invalid 'cutoff' argument"),
        "print_loadings": as_flag(loadings, "loadings"),
    }
    return PrincompSummary(**vars(object) | settings)


@predict.register
def _predict(object: Princomp, newdata: Data | None = None) -> pd.DataFrame | None:
    if newdata is not None:
        return object._scores_of(newdata, object.loadings)
    return None if object.scores is None else object.scores.copy()
