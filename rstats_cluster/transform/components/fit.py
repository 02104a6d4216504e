"""What the results of `prcomp` and `princomp` share."""

import functools
from typing import Any

import numpy as np
import pandas as pd

from ... import plotting
from ..._inputs.aliases import Data
from ..._inputs.matrices import Matrix, as_numeric_matrix
from ..._inputs.new_rows import read_new_rows
from ..._rbase.arithmetic.sums import r_sum
from ..._rbase.frames import labelled_frame
from ..._rbase.lazy_method import lazy_method
from ..._rbase.missing import NAN
from ..._rbase.result import RList
from ..._rbase.shapes import Misfit, Numbers, Sizes
from ..scale import scale_columns

IMPORTANCE = ("Standard deviation", "Proportion of Variance", "Cumulative Proportion")


class Weights(Numbers):
    """A row for each column of the data, and a column for each of the first few components."""

    def __init__(self) -> None:
        super().__init__("p", "k")

    def read(self, value: Any, name: str, sizes: Sizes) -> Any:
        weights = super().read(value, name, sizes)
        if (kept := weights.shape[1]) > (count := sizes["all"][0]):
            raise Misfit(f"it has {kept} columns, but 'sdev' has only {count} values")
        return weights


class PrincipalComponents(RList):
    """Uncorrelated combinations of the columns, in order of their standard deviations `sdev`."""

    sdev: np.ndarray
    center: np.ndarray | bool
    scale: np.ndarray | bool

    plot = lazy_method(lambda: plotting.screeplot)

    def _importance(self) -> np.ndarray:
        """Return the rows that `IMPORTANCE` names."""
        sdev = np.asarray(self.sdev, float)
        squares = np.ldexp(sdev, -np.frexp(sdev.max())[1]) ** 2  # exactly scaled, to stay in range
        shares = squares / r_sum(squares) if squares.any() else np.full(len(sdev), NAN)
        return np.array([sdev, shares, shares.cumsum(dtype=np.longdouble)], float)

    def _scores_of(self, newdata: Data, directions: pd.DataFrame | np.ndarray) -> pd.DataFrame:
        axes = as_numeric_matrix(directions)
        new = read_new_rows(newdata, Matrix(axes.values.T, None, axes.row_names))
        with np.errstate(invalid="ignore"):
            scores = self._scaled(new) @ axes.values
        return Matrix(scores, new.row_names, axes.column_names).to_frame()

    def _scaled(self, rows: Matrix) -> np.ndarray:
        """Standardise rows whose columns are the fit's, in order, whatever they are called."""
        return scale_columns(Matrix(rows.values), *map(np.asarray, (self.center, self.scale)))[0]


@functools.lru_cache(maxsize=64)
def _component_names(prefix: str, count: int) -> pd.Index:
    return pd.Index([f"{prefix}{number}" for number in range(1, count + 1)])


def by_component(values: np.ndarray, row_names: np.ndarray | None, prefix: str) -> pd.DataFrame:
    """Name the columns `prefix` and a number. Building those names costs more than a small fit."""
    return labelled_frame(values, row_names, _component_names(prefix, values.shape[1]).view())
