"""`fviz_nbclust` and `fviz_gap_stat`: plots for choosing the count of clusters."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from ..._inputs.aliases import Data
from ..._inputs.matrices import as_numeric_matrix
from ..._inputs.tables import as_table
from ..._rbase.arguments import as_count, as_flag, match_arg
from ..._rbase.printing.print_r import to_text
from ...validation.curves import curve
from ...validation.gap.clus_gap import clusGap
from ...validation.gap.max_se import max_se_rule
from ...validation.gap.result import ClusGap
from .. import draw
from ..graphics import Colours
from .look import Look

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from .look import DataAxes

_TITLE, _COUNT = "Optimal number of clusters", "Number of clusters k"
_MOST_TICKS, _HEIGHT = 25, 5


def fviz_nbclust(
    x: Data,
    FUNcluster: Callable[..., Any] | None = None,
    method: str = "silhouette",
    diss: Data | None = None,
    k_max: int = 10,
    nboot: int = 100,
    verbose: bool = False,
    barfill: Colours = "steelblue",
    barcolor: Colours = "steelblue",
    linecolor: Colours = "steelblue",
    print_summary: bool = True,
    *,
    ax: Axes | None = None,
    **keywords: Any,
) -> DataAxes:
    """Cluster for each k up to `k_max`, and plot a measure. The axes hold the values as `data`.

    Parameters
    ----------
    x
        A matrix or data frame; or a result of `NbClust`, for a bar chart of its indices' votes.
    FUNcluster, keywords
        Such as `kmeans`, `pam` or `hcut`, and its further arguments. It is called as by `clusGap`.
    method
        "silhouette" for the mean width, "wss" for the sum of squares within clusters, or
        "gap_stat" for `fviz_gap_stat`, whose `maxSE` may be among the keywords.
    diss
        The distances that the first two measure by. By default they are Euclidean, and are never
        stored. `FUNcluster` does not see them.
    nboot, verbose
        `B` and `verbose` of `clusGap`.
    barfill, barcolor, print_summary
        The bars' colours, and whether to print the votes.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> ax = rs.fviz_nbclust(rs.data("ruspini"), rs.pam, k_max=5)
    >>> ax.data["y"].round(2).tolist()
    [0.0, 0.58, 0.63, 0.74, 0.71]
    """
    if isinstance(x, Mapping) and "Best.nc" in x:
        return _votes(x["Best.nc"], barfill, barcolor, as_flag(print_summary, "print_summary"), ax)
    method, colour = match_arg(method, ("silhouette", "wss", "gap_stat")), draw.colours(linecolor)
    most = as_count(k_max, "k.max must bet > = 2", minimum=2)
    if np.ndim(x := as_table(x)) != 2:
        raise TypeError(
            "x should be an object of class matrix/data.frame or an object created by the function "
            f"NbClust() [NbClust package]. Got {type(x).__name__}; distances go in 'diss'"
        )
    if FUNcluster is None:
        raise TypeError(
            "The argument FUNcluster is required. Possible values are kmeans, pam, hcut, clara, ..."
        )
    if not callable(FUNcluster):
        raise TypeError(
            "The argument FUNcluster should be a function. Check if you're not overriding the "
            f"specified function name somewhere. Got {FUNcluster!r}"
        )
    if method == "gap_stat":
        max_se_rule(rule := keywords.pop("maxSE", None))
        gap = clusGap(x, FUNcluster, most, nboot, verbose=verbose, **keywords)
        return fviz_gap_stat(gap, linecolor, rule, ax=ax)
    values = curve(x, FUNcluster, method, diss, most, keywords)
    data = pd.DataFrame({"clusters": pd.Categorical(range(1, most + 1)), "y": values})
    if method == "wss":
        look = Look({}, main=_TITLE, xlab=_COUNT, ylab="Total Within Sum of Square")
        return look.finish(_curve(ax, values, None, colour[0]), data)
    title = f'{_TITLE} (method = "silhouette")'
    look = Look({}, main=title, xlab=_COUNT, ylab="Average silhouette width")
    return look.finish(_curve(ax, values, int(np.nanargmax(values)) + 1, colour[0]), data)


def fviz_gap_stat(
    gap_stat: ClusGap,
    linecolor: Colours = "steelblue",
    maxSE: Mapping[str, str | float] | None = None,
    *,
    ax: Axes | None = None,
) -> DataAxes:
    """Plot the gap and its standard error against k, with a dashed line at the chosen k.

    Parameters
    ----------
    gap_stat
        A result of `clusGap`.
    maxSE
        The "method" and "SE.factor" of the function `maxSE`, by default its own. As in R, a dict
        without a method means "firstmax".

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> ax = rs.fviz_gap_stat(rs.clusGap(rs.data("ruspini"), rs.pam, 6, B=10))
    >>> list(ax.data)
    ['logW', 'E.logW', 'gap', 'SE.sim', 'clusters', 'ymin', 'ymax']
    """
    if not isinstance(gap_stat, ClusGap):
        raise TypeError(
            f"Only an object of class clusGap is allowed. Got {type(gap_stat).__name__}"
        )
    table, colour = gap_stat.checked().Tab.reset_index(drop=True), draw.colours(linecolor)[0]
    gap, errors, counts = table["gap"], table["SE.sim"], range(1, len(table) + 1)
    chosen = max_se_rule(maxSE)(gap, errors)
    data = table.assign(clusters=pd.Categorical(counts), ymin=gap - errors, ymax=gap + errors)
    data.attrs = {}
    title = f'{_TITLE} (method = "gap_stat")'
    look = Look({}, main=title, xlab=_COUNT, ylab="Gap statistic (k)")
    ax, width = _curve(ax, gap.to_numpy(), chosen, colour), draw.line_width(1.5)
    ax.errorbar(counts, gap, errors, fmt="none", ecolor=colour, lw=width, capsize=5, capthick=width)
    return look.finish(ax, data)


def _curve(ax: Axes | None, values: np.ndarray, chosen: int | None, colour: np.ndarray) -> Axes:
    style = draw.curve_style(draw.Par({"col": colour, "pch": 19, "cex": 0.7, "lwd": 1.5}), "o")
    ax, counts = draw.axes_for(ax, height=_HEIGHT), np.arange(1, len(values) + 1)
    draw.curve(ax, counts, values, style)
    if chosen is not None:
        ax.axvline(chosen, color=colour, linewidth=style["linewidth"], ls=draw.dashes(2)[0])
    if len(counts) <= _MOST_TICKS:
        ax.set_xticks(counts)
    ax.set_xlim(0.4, len(counts) + 0.6)
    return ax


def _votes(best: Any, fill: Colours, border: Colours, printed: bool, ax: Axes | None) -> DataAxes:
    """The first row of `best` is each index's choice, or 0 for one that is judged by eye."""
    choices = as_numeric_matrix(best, refuse_text="'Best.nc' must be numeric").values[0]
    counts, votes = np.unique(choices[np.isfinite(choices)].astype(int), return_counts=True)
    if not len(counts):
        raise ValueError("no index has chosen a number of clusters")
    winner, looks = counts[votes.argmax()], (draw.colours(fill), draw.colours(border))
    if printed and np.ndim(best) == 1:
        print(to_text(best))
    elif printed:
        print("Among all indices: \n===================")
        for count, freq in zip(counts, votes, strict=True):
            print(f"* {freq} proposed  {count} as the best number of clusters")
        print("\nConclusion\n=========================")
        print(f"* According to the majority rule, the best number of clusters is  {winner} .\n")
    look = Look(
        {}, main=f"{_TITLE} - k = {winner}", xlab=_COUNT, ylab="Frequency among all indices"
    )
    ax, places = draw.axes_for(ax, height=_HEIGHT), np.arange(1, len(counts) + 1)
    ax.bar(places, votes, 0.7, color=looks[0], edgecolor=looks[1])
    ax.set_xticks(places, map(str, counts))
    data = pd.DataFrame({"Number_clusters": pd.Categorical(counts), "freq": votes}, counts)
    return look.finish(ax, data)
