"""The `plot` method of silhouettes: one bar an object, cluster by cluster from the top."""

from __future__ import annotations

from typing import TYPE_CHECKING, Unpack

import numpy as np

from .._rbase.arguments import as_count, as_flag
from .._rbase.arithmetic.rounding import r_round
from .._rbase.printing.number_format import format_number
from ..transform.summary import summary
from ..validation.silhouette_result import Silhouette, sortSilhouette
from . import draw
from .graphics import Colours, Graphics

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# Beyond this many, the gaps between bars would hide them.
_PARTED_BARS = 120
# In points: the room for the counts, below the title.
_TITLE_PAD = 22


def plot_silhouette(
    self: Silhouette,
    nmax_lab: int = 40,
    max_strlen: int = 5,
    *,
    do_col_sort: bool = True,
    border: Colours | None = 0,
    do_n_k: bool = True,
    do_clus_stat: bool = True,
    ax: Axes | None = None,
    **graphics: Unpack[Graphics],
) -> Axes:
    """Draw a bar for each object, cluster by cluster.

    Parameters
    ----------
    nmax_lab, max_strlen
        Fewer objects than `nmax_lab` are named, by their first `max_strlen` characters if those
        tell them apart.
    do_col_sort, border
        Whether colours follow their rows when those are sorted; the colour of the bars' edges.
    do_n_k, do_clus_stat
        Whether to state the counts, and each cluster's size and mean width.
    graphics
        R's graphical arguments. `col` is one colour, one a cluster or one a row, and `cex_names`
        sizes the objects' names.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> ax = rs.silhouette(rs.pam(rs.data("ruspini"), 4)).plot(col=[2, 3, 4, 5])
    """
    rows, totals = sortSilhouette(self), summary(self)
    of_fit = rows.call is not None and not rows.call.startswith("silhouette")
    par = draw.Par(
        graphics,
        main=f"Silhouette plot of {rows.call}" if of_fit else "Silhouette plot",
        xlab="Silhouette width",
        sub=f"Average silhouette width :  {format_number(r_round(totals.avg_width, 2))}",
        col="gray",
        frame_plot=False,
    )
    codes, clusters = np.unique(rows[:, 0].astype(int), return_inverse=True)
    size, widths = len(rows), rows[:, 2]
    labelled = size < as_count(nmax_lab, "invalid 'nmax_lab'", 0)
    max_strlen = as_count(max_strlen, "invalid 'max_strlen'", 0)
    do_n_k, do_clus_stat = as_flag(do_n_k, "do_n_k"), as_flag(do_clus_stat, "do_clus_stat")
    fills, edges = par.colours(), draw.colours(border)
    if len(fills) == len(codes):
        fills = fills[clusters]
    elif as_flag(do_col_sort, "do_col_sort") and not self.Ordered:
        fills = par.colours(size)[np.asarray(rows.iOrd) - 1]

    middles = np.arange(size) + clusters * max(0.5, size / max(150, 5 * len(codes)))
    half = 0.46 if size <= _PARTED_BARS else 0.5
    corners = np.stack(
        [np.outer(widths, [0, 1, 1, 0]), middles[:, None] + [-half, -half, half, half]], axis=-1
    )
    ax = draw.axes_for(ax)
    draw.polygons(ax, corners, fills, edges, antialiased=size <= _PARTED_BARS, **par.line)
    ax.set(xlim=(min(0, widths.min()), 1), ylim=(middles[-1] + 0.5 + size / 50, -0.5), yticks=[])
    ax.tick_params(axis="y", length=0)
    ax.grid(False, axis="y")
    par.finish(ax, _TITLE_PAD)
    if par.shows["x"]:
        ax.spines["bottom"].set_visible(True)
    if labelled:
        names = np.arange(size) + 1 if rows.row_names is None else rows.row_names
        draw.name_rows(ax, middles, names, max_strlen, par)
    if do_n_k:
        ax.text(
            0, 1.005, f"n = {size},  {len(codes)} clusters", transform=ax.transAxes, va="bottom"
        )
    if do_clus_stat:
        texts = [
            f"{code} :  {count}  |  {average:.2f}"
            for code, count, average in zip(
                codes, totals.clus_sizes, totals.clus_avg_widths, strict=True
            )
        ]
        centres = np.bincount(clusters, middles) / np.asarray(totals.clus_sizes)
        draw.captions(ax, centres, texts, "j :  size  |  mean", par.cex)
    return ax
