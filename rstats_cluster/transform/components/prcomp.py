"""R's `prcomp`: principal components from the singular values of the data."""

import math
from typing import Any, ClassVar

import numpy as np
import pandas as pd

from ..._inputs.aliases import Data, Number, PerColumn
from ..._inputs.matrices import Matrix, as_numeric_matrix
from ..._rbase.arguments import as_count, as_flag, as_number
from ..._rbase.arithmetic.rounding import r_round
from ..._rbase.arrays import NamedVector
from ..._rbase.conditions import warn
from ..._rbase.generics import predict
from ..._rbase.names import name_at
from ..._rbase.printing.print_r import to_text
from ..._rbase.shapes import Numbers, Sizes
from ..._runtime.memory import require_memory
from ..principal_axes import singular_axes
from ..scale import scale_columns
from ..summary import summary
from .fit import IMPORTANCE, PrincipalComponents, Weights, by_component


class _NumbersOrFalse(Numbers):
    """False, where the step was left out."""

    def read(self, value: Any, name: str, sizes: Sizes) -> Any:
        return False if value is False or value is np.False_ else super().read(value, name, sizes)


class Prcomp(PrincipalComponents):
    """Principal components.

    Attributes
    ----------
    sdev
        The standard deviations of all components, kept or not, with divisor n − 1.
    rotation
        Each column's weight in each component that was kept.
    center, scale
        What was subtracted from each column and what it was divided by, or False.
    x
        The rows' scores, if they were asked for.
    """

    r_class: ClassVar[tuple[str, ...]] = ("prcomp",)
    r_names: ClassVar[tuple[str, ...]] = ("sdev", "rotation", "center", "scale", "x")
    r_shapes = {
        "sdev": Numbers("all", full=True),
        "rotation": Weights(),
        "center": _NumbersOrFalse("p"),
        "scale": _NumbersOrFalse("p"),
        "x": Numbers("n", "k", optional=True),
    }

    rotation: pd.DataFrame
    x: pd.DataFrame

    _summary: "PrcompSummary"
    _prediction: pd.DataFrame

    def to_text(self, digits: int = 7, print_x: bool = False) -> str:
        """Return what R prints; with `print_x`, the scores too."""
        rows, columns = self.rotation.shape
        scored = print_x and self.get("x") is not None
        return (
            f"Standard deviations (1, .., p={len(self.sdev)}):\n{to_text(self.sdev, digits)}\n\n"
            f"Rotation (n x k) = ({rows} x {columns}):\n{to_text(self.rotation, digits)}"
        ) + (f"\n\nRotated variables:\n{to_text(self.x, digits)}" if scored else "")


class PrcompSummary(Prcomp):
    """The same components, and the `importance` of each: its share of the variance."""

    r_class = ("summary.prcomp",)
    r_names = (*Prcomp.r_names, "importance")
    r_shapes = {"importance": Numbers(3, "all")}

    importance: pd.DataFrame

    def to_text(self, digits: int = 4, print_x: bool = False) -> str:
        kept, count = self.rotation.shape[1], len(self.sdev)
        which = f"first k={kept} (out of {count}) " if kept < count else ""
        table = pd.DataFrame(self.importance).iloc[:, :kept]
        return f"Importance of {which}components:\n{to_text(table, digits)}"


def prcomp(
    x: Data,
    retx: bool = True,
    center: bool | PerColumn = True,
    scale_: bool | PerColumn = False,
    tol: Number | None = None,
    rank_: Number | None = None,
) -> Prcomp:
    """Find the principal components of the columns, with R's signs.

    Parameters
    ----------
    x
        Numeric data without NA.
    retx
        Whether the result holds the rows' scores, as `x`.
    center, scale_
        How to standardise the columns first, as for `scale`.
    tol, rank_
        Keep only the components whose standard deviation is above `tol` times the first's, and
        at most `rank_` of them.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> fit = rs.prcomp(rs.data("USArrests"), scale_=True, rank_=2)
    >>> rs.summary(fit)
    Importance of first k=2 (out of 4) components:
                              PC1    PC2
    Standard deviation     1.5749 0.9949
    Proportion of Variance 0.6201 0.2474
    Cumulative Proportion  0.6201 0.8675
    >>> fit.x.loc["Alabama"].round(3).tolist()
    [-0.976, -1.122]
    """
    data = as_numeric_matrix(x, refuse_text="'x' must be numeric or complex")
    size, columns = data.values.shape
    if not size * columns:
        raise ValueError(f"a dimension is zero: 'x' is {size} × {columns}")
    retx, kept = as_flag(retx, "retx"), min(size, columns)
    if rank_ is not None:
        kept = min(kept, as_count(rank_, "as.integer(rank.) > 0 is not TRUE"))
    if tol is not None and not (tol := as_number(tol, "invalid 'tol' argument")) < 1:
        raise ValueError(f"'tol' must be below 1, or it keeps no component: got {tol:g}")
    needed = 8 * (3 * size * columns + 5 * min(size, columns) ** 2)
    require_memory(needed, f"the components of {size:,} × {columns:,} values", "use a sample")
    scaled, centres, divisors = scale_columns(data, center, scale_)
    _require_usable(data, scaled, divisors)

    singular, directions = singular_axes(scaled)
    sdev = singular / math.sqrt(max(1, size - 1))
    if tol is not None:
        kept = min(kept, int(np.count_nonzero(sdev > tol * sdev[0])))
    if not kept:
        raise ValueError("'tol' keeps no component: every column of 'x' is constant")
    if kept < len(sdev):
        directions = directions[:, :kept].copy()
    fit = Prcomp(
        sdev=sdev,
        rotation=by_component(directions, data.column_names, "PC"),
        center=centres,
        scale=divisors,
    )
    if retx:
        fit.x = by_component(scaled @ directions, data.row_names, "PC")
    for name, used in ("center", centres), ("scale", divisors):
        if used is False and f"scaled:{name}" in getattr(x, "attrs", ()):
            warn(
                f"R differs here: it takes the '{name}' that scale() left on 'x' for the fit's"
                " own, so its predict() applies that twice. The components are the same"
            )
    return fit


def _require_usable(data: Matrix, scaled: np.ndarray, divisors: NamedVector | bool) -> None:
    phrase = "infinite or missing values in 'x'"
    for column, divisor in enumerate([] if isinstance(divisors, bool) else divisors.tolist()):
        if divisor == 0 or math.isinf(divisor):
            phrase = phrase if divisor else "cannot rescale a constant/zero column to unit variance"
            name = name_at(column, data.column_names)
            raise ValueError(f"{phrase}: the scale of column {name} is {divisor:g}")
    if cell := data.first(~np.isfinite(scaled)):
        given = data.first(~np.isfinite(data.values))
        raise ValueError(f"{phrase}: {given or f'scaling leaves no number in {cell.place}'}")


@summary.register
def _summarise(object: Prcomp) -> PrcompSummary:
    table = object._importance()
    table[1:] = r_round(table[1:], 5)
    names = list(pd.DataFrame(object.rotation).columns)
    importance = pd.DataFrame(table, list(IMPORTANCE), names + [""] * (table.shape[1] - len(names)))
    return PrcompSummary(**vars(object) | {"importance": importance})


@predict.register
def _predict(object: Prcomp, newdata: Data | None = None) -> pd.DataFrame:
    if newdata is not None:
        return object._scores_of(newdata, object.rotation)
    if object.get("x") is None:
        raise ValueError("no scores are available: refit with 'retx=TRUE'")
    return object.x.copy()
