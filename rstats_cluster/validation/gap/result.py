"""R's `clusGap` class."""

import textwrap
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

import pandas as pd

from ..._rbase.arguments import match_arg
from ..._rbase.printing.print_r import to_text
from ..._rbase.result import RList
from .max_se import METHODS, maxSE

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_TITLE_WIDTH = 40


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

    def plot(
        self,
        type: str = "b",
        xlab: str | None = "k",
        ylab: str | None = None,
        main: str | None = None,
        do_arrows: bool = True,
        arrowArgs: Mapping[str, Any] | None = None,
        *,
        col: Any = 1,
        ax: "Axes | None" = None,
    ) -> "Axes":
        """Draw the gap against k, with a bar of one standard error each way.

        Parameters
        ----------
        type
            "p" for points, "l" for lines, "b" or "o" for both, or "n" for neither.
        xlab, ylab, main
            The titles. By default `ylab` names the gap and `main` is the call.
        do_arrows, arrowArgs
            Whether to draw the bars, and their "col", "lwd" and the "length" of their caps in
            inches.
        col, ax
            The colour of the curve, and the axes to draw in instead of a new figure.

        Examples
        --------
        >>> import rstats_cluster as rs
        >>> rs.clusGap(rs.data("ruspini"), rs.kmeans, 4, B=5).plot().get_xlabel()
        'k'
        """
        from ...plotting.gap import plot_gap

        title = textwrap.fill(self.call, _TITLE_WIDTH) if main is None else main
        titles = {"main": title, "xlab": xlab, "ylab": ylab}
        return plot_gap(self.Tab, type, titles, do_arrows, arrowArgs or {}, col, ax)
