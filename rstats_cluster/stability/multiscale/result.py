"""What `pvclust` returns."""

from typing import Any

import numpy as np
import pandas as pd

from ... import plotting
from ..._inputs import aliases
from ..._inputs.matrices import as_numeric_vector
from ..._rbase import notebook
from ..._rbase.arithmetic.rounding import r_round
from ..._rbase.lazy_method import lazy_method
from ..._rbase.printing.number_format import check_digits
from ..._rbase.printing.print_r import to_text
from ..._rbase.result import RList
from ..._rbase.shapes import Nested, Numbers
from ...hierarchy.conversion import as_hclust
from ...hierarchy.tree import Hclust
from .msfit import P_VALUES, Mslist

EDGE_COLUMNS = (*P_VALUES, *(f"se.{name}" for name in P_VALUES), "v", "c", "pchi")


class Pvclust(RList):
    """A tree of columns, and the support for each of its clusters.

    Attributes
    ----------
    hclust
        The tree of the data.
    edges
        For each merge, indexed from 1: the parts of its `Msfit`.
    count
        For each merge and scale, the number of samples whose tree has that cluster.
    msfit
        Each merge's fitted curve.
    nboot, r
        For each scale, the number of samples drawn, and their size relative to the data's.
    store
        For each scale, the samples' trees if they were asked for; None where a sample has none.
    """

    r_class = ("pvclust",)
    r_names = ("hclust", "edges", "count", "msfit", "nboot", "r", "store", "version")
    r_shapes = {
        "hclust": Nested("Hclust", n="n"),
        "edges": Numbers("n-1", None, columns=("au", "bp")),
        "count": Numbers("n-1", "scales"),
        **dict.fromkeys(("nboot", "r"), Numbers("scales")),
    }
    r_storage = {"edges": "data.frame", "count": "data.frame"}
    r_optional = ("version",)

    hclust: Hclust
    edges: pd.DataFrame
    count: pd.DataFrame
    msfit: Mslist
    nboot: np.ndarray
    r: np.ndarray
    store: list[list[Hclust | None]]

    plot = lazy_method(lambda: plotting.plot_pvclust)

    def _parts_in_r(self) -> dict[str, Any]:
        """As tuples, since an empty list would pass for an empty vector."""
        return {"store": tuple(map(tuple, self.store))}

    def _adopt_parts(self) -> None:
        for table in self.get("edges"), self.get("count"):
            if isinstance(table, pd.DataFrame):
                table.index = pd.RangeIndex(1, len(table) + 1)

    def to_text(self, digits: int = 3, which: aliases.Numbers | None = None) -> str:
        """Return what R prints, to `digits` decimals, for all merges or those in `which`."""
        edges = self.edges
        if which is not None:
            steps = as_numeric_vector(which, "'which' must be numeric")
            if not np.isin(steps, np.arange(1, len(edges) + 1)).all():
                raise ValueError(f"'which' must hold merges from 1 to {len(edges)}: got {which!r}")
            edges = edges.iloc[steps.astype(int) - 1]
        lines = [
            f"\nCluster method: {self.hclust.method}",
            f"Distance      : {self.hclust.get('dist.method') or ''}\n",
            "Estimates on edges:\n",
            to_text(_rounded(edges, check_digits(digits))),
        ]
        return "\n".join(lines) + "\n"

    def _short_html(self) -> str:
        caption = f"pvclust of {len(self.edges) + 1:,} columns: the support for each merge"
        return notebook.table_html(_rounded(self.edges, 3), caption)


@as_hclust.register
def _(x: Pvclust) -> Hclust:
    return x.hclust


def _rounded(edges: pd.DataFrame, decimals: int) -> pd.DataFrame:
    return pd.DataFrame(r_round(edges.to_numpy(float), decimals), edges.index, edges.columns)
