"""Draws a silhouette: one bar an object, cluster by cluster from the top."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from .._rbase.arguments import as_count, as_flag
from .._rbase.arithmetic.rounding import r_round
from .._rbase.printing.number_format import format_number, label_text
from ..transform.summary import summary
from ..validation.silhouette_result import Silhouette, sortSilhouette
from .canvas import LITERAL, annotate, axes_for
from .palette import colours

# Beyond this many, the gaps between bars would hide them.
_PARTED_BARS = 120


def draw_silhouette(
    silhouette: Silhouette,
    nmax_lab: int,
    max_strlen: int,
    col: Any,
    do_col_sort: bool,
    border: Any,
    do_n_k: bool,
    do_clus_stat: bool,
    ax: Axes | None,
    titles: dict[str, Any],
) -> Axes:
    rows, totals = sortSilhouette(silhouette), summary(silhouette)
    codes, clusters = np.unique(rows[:, 0].astype(int), return_inverse=True)
    size, widths = len(rows), rows[:, 2]
    labelled = size < as_count(nmax_lab, "invalid 'nmax_lab'", 0)
    max_strlen = as_count(max_strlen, "invalid 'max_strlen'", 0)
    do_n_k, do_clus_stat = as_flag(do_n_k, "do_n_k"), as_flag(do_clus_stat, "do_clus_stat")
    fills, edges = colours(col), colours(border)
    if len(fills) == len(codes):
        fills = fills[clusters]
    elif as_flag(do_col_sort, "do_col_sort") and not silhouette.Ordered:
        fills = colours(col, size)[np.asarray(rows.iOrd) - 1]

    middles = np.arange(size) + clusters * max(0.5, size / 150)
    half = 0.46 if size <= _PARTED_BARS else 0.5
    corners = np.stack(
        [np.outer(widths, [0, 1, 1, 0]), middles[:, None] + [-half, -half, half, half]], axis=-1
    )
    ax = axes_for(ax)
    bars = PolyCollection(corners, facecolors=fills, edgecolors=edges)  # type: ignore[arg-type]
    bars.set_antialiased(size <= _PARTED_BARS)
    ax.add_collection(bars)
    ax.set(xlim=(min(0, widths.min()), 1), ylim=(middles[-1] + 0.5 + size / 50, -0.5), yticks=[])
    ax.spines[["left", "right", "top"]].set_visible(False)
    if labelled:
        names = np.arange(size) + 1 if rows.row_names is None else rows.row_names
        ax.set_yticks(middles, [label_text(name)[:max_strlen] for name in names], **LITERAL)
        ax.tick_params(axis="y", length=0)
    if do_clus_stat:
        centres = np.bincount(clusters, middles) / np.asarray(totals.clus_sizes)
        texts = [
            f"{code} :  {count}  |  {average:.2f}"
            for code, count, average in zip(
                codes, totals.clus_sizes, totals.clus_avg_widths, strict=True
            )
        ]
        margin = ax.secondary_yaxis("right")
        margin.set_ticks(centres, texts, fontsize=min(10, 300 / len(codes)))
        margin.tick_params(length=0)
        margin.spines[:].set_visible(False)
    above: dict[str, Any] = {"transform": ax.transAxes, "va": "bottom"}
    if do_n_k:
        ax.text(0, 1.005, f"n = {size},  {len(codes)} clusters", **above)
    if do_clus_stat:
        ax.text(1.01, 1.005, "j :  size  |  mean", **above)
    of_fit = rows.call is not None and not rows.call.startswith("silhouette")
    defaults = {
        "main": f"Silhouette plot of {rows.call}" if of_fit else "Silhouette plot",
        "xlab": "Silhouette width",
        "sub": f"Average silhouette width :  {format_number(r_round(totals.avg_width, 2))}",
    }
    annotate(ax, **defaults | {name: text for name, text in titles.items() if text is not None})
    ax.set_title(ax.get_title(), fontweight="bold", pad=22, **LITERAL)  # above the counts
    return ax
