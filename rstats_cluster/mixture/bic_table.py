"""R's `mclustBIC` class: the BIC of every fit."""

import copy
from typing import Any, ClassVar

import numpy as np
import pandas as pd

from .. import plotting
from .._rbase import notebook
from .._rbase.arrays import NamedVector
from .._rbase.lazy_method import lazy_method
from .._rbase.printing.layout import matrix_text
from .._rbase.result_base import Result
from ..transform.summary import summary
from .search import rank

_TOP = 3


class BicTable(Result, pd.DataFrame):
    """A DataFrame with a row for each G and a column for each model. Degenerate fits are NaN.

    Attributes
    ----------
    returnCodes
        How each fit ended: 0 converged, 1 EM ran out of iterations, 2 an M-step did, −1 a
        covariance was singular, −3 a component was empty.
    initialization
        Its "subset" holds the rows, from 1, that the start was built on, or None for all.
    """

    r_class: ClassVar[tuple[str, ...]] = ("mclustBIC",)
    r_optional = ("control", "warn", "n", "d", "hcPairs", "subset", "noise")
    _metadata: ClassVar[list[str]] = ["returnCodes", "initialization"]

    returnCodes: pd.DataFrame
    initialization: dict[str, Any]

    _summary: "BestFits"

    def __deepcopy__(self, memo: Any = None) -> "BicTable":
        table = BicTable(self.copy())
        for name in self._metadata:
            setattr(table, name, copy.deepcopy(getattr(self, name), memo))
        return table

    def to_text(self, digits: int = 7) -> str:
        lines = [
            "Bayesian Information Criterion (BIC): ",
            matrix_text(self.to_numpy(), self.index, self.columns, digits),
            f"\nTop {_TOP} models based on the BIC criterion: ",
            NamedVector.to_text(_best_fits(self), digits),
        ]
        return "\n".join(lines)

    plot = lazy_method(lambda: plotting.plot_bic)

    def _short_html(self) -> str:
        best = NamedVector.to_text(_best_fits(self))
        table = pd.DataFrame(self).round(2).to_html(border=0, na_rep="NA", max_rows=20)
        return table + notebook.text_html(f"Highest BICs:\n{best}")

    def _parts_in_r(self) -> dict[str, Any]:
        """R's methods read the table's axes from these. A table from R has its own in `attrs`."""
        codes = {"returnCodes": self.returnCodes.astype(float)}
        if "G" in self.attrs:
            return codes
        return codes | {
            "G": self.index.to_numpy(float),
            "modelNames": self.columns.to_numpy(object),
            "oneD": all(len(name) == 1 for name in self.columns),
            "criterion": "BIC",
        }

    def _adopt_parts(self: Any) -> None:
        self.index = self.index.astype(np.int64)
        if isinstance(codes := getattr(self, "returnCodes", None), pd.DataFrame):
            self.returnCodes = codes.set_axis(self.index).astype(np.int64, errors="ignore")


class BestFits(NamedVector):
    """The highest BICs, named "model,G"."""

    r_class: ClassVar[tuple[str, ...]] = ("summary.mclustBIC",)
    r_partial = True  # given the data, R returns a whole fit

    def to_text(self, digits: int = 7) -> str:
        if self.names is None:
            return super().to_text(digits)
        values = np.asarray(self)
        table = matrix_text(
            [values, values - values.max()], ["BIC", "BIC diff"], self.names, digits
        )
        return f"Best BIC values:\n{table}"


@summary.register
def _best_fits(object: BicTable) -> BestFits:
    cells = object.stack().dropna().items()
    best = sorted(rank(bic, groups, name) for (groups, name), bic in cells)[:_TOP]
    gaps = min(_TOP, object.size) - len(best)
    names = [f"{name},{groups}" for _, groups, name in best] + [" "] * gaps
    return BestFits([-loss for loss, _, _ in best] + [np.nan] * gaps, names=np.array(names, "O"))
