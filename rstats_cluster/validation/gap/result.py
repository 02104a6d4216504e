"""R's `clusGap` class."""

from collections.abc import Callable
from typing import Any

import pandas as pd

from ... import plotting
from ..._rbase.arguments import match_arg
from ..._rbase.lazy_method import lazy_method
from ..._rbase.printing.print_r import to_text
from ..._rbase.result import RList
from ..._rbase.shapes import Count, Numbers, Text
from .max_se import METHODS, maxSE


class ClusGap(RList):
    """The gap statistic for k = 1…K.max.

    Attributes
    ----------
    Tab
        A row for each k: "logW" of the data, its mean "E.logW" over the reference sets, their
        difference "gap", and the standard error "SE.sim". As in R, the rows have no labels.
    spaceH0, n, B, FUNcluster
        The reference space, the counts of rows and of reference sets, and the clustering function.
    """

    r_class = ("clusGap",)
    r_names = ("Tab", "call", "spaceH0", "n", "B", "FUNcluster")
    r_shapes = {
        "Tab": Numbers(None, None, columns=("gap", "SE.sim")),
        "call": Text(),
        "spaceH0": Text(),
        "B": Count(),
    }

    Tab: pd.DataFrame
    call: str
    spaceH0: str
    n: int
    B: int
    FUNcluster: Callable[..., Any]

    def to_text(self, digits: int = 7, method: str = "firstSEmax", SE_factor: float = 1) -> str:
        """Return what R prints, with k chosen by `maxSE`, or NA if a standard error is NA."""
        method = match_arg(method, METHODS)
        gap, errors = self.Tab["gap"], self.Tab["SE.sim"]
        chosen = "NA" if errors.isna().any() else maxSE(gap, errors, method, SE_factor)
        factor = f", SE.factor={SE_factor:g}" if "SE" in method else ""
        lines = [
            'Clustering Gap statistic ["clusGap"] from call:',
            self.call,
            f'B={self.B} simulated reference sets, k = 1..{len(gap)}; spaceH0="{self.spaceH0}"',
            f" --> Number of clusters (method '{method}'{factor}): {chosen}",
            to_text(self.Tab, digits),
        ]
        return "\n".join(lines)

    plot = lazy_method(lambda: plotting.plot_gap)
