"""The `plot` method of `clusGap`."""

from __future__ import annotations

import textwrap
from typing import TYPE_CHECKING, Unpack

import numpy as np

from .._rbase.arguments import as_flag
from . import draw
from .graphics import Graphics, Settings

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from ..validation.gap.result import ClusGap

_BARS = {"col": "red3", "lwd": 1, "length": 1 / 16}
_TITLE_WIDTH = 36


def plot_gap(
    self: ClusGap,
    type: str = "b",
    *,
    do_arrows: bool = True,
    arrowArgs: Settings | None = None,
    ax: Axes | None = None,
    **graphics: Unpack[Graphics],
) -> Axes:
    """Draw the gap against k, with a bar of one standard error each way.

    Parameters
    ----------
    type
        "p" for points, "l" for lines, "b" or "o" for both, or "n" for neither.
    do_arrows, arrowArgs
        Whether to draw the bars, and their "col", "lwd" and the "length" of their caps in inches.
    ax, graphics
        The axes to draw in instead of a new figure, and R's graphical arguments.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.clusGap(rs.data("ruspini"), rs.kmeans, 4, B=5).plot().get_xlabel()
    'k'
    """
    # Lines break between arguments.
    call = textwrap.fill(self.call.replace(" = ", "\0"), _TITLE_WIDTH).replace("\0", " = ")
    par = draw.Par(graphics, main=call, xlab="k")
    style, do_arrows = draw.curve_style(par, type), as_flag(do_arrows, "do_arrows")
    bars = _BARS | draw.settings(arrowArgs or {}, "arrowArgs", _BARS)
    width = draw.line_width(draw.as_scale(bars["lwd"], "lwd"))
    cap = draw.POINTS_PER_INCH * draw.as_scale(bars["length"], "length")
    colour = draw.colours(bars["col"])[0]

    ax = draw.axes_for(ax)
    ks, gap = np.arange(1, len(self.Tab) + 1), self.Tab["gap"].to_numpy()
    draw.curve(ax, ks, gap, style)
    if do_arrows:
        errors = self.Tab["SE.sim"].to_numpy()
        ax.errorbar(
            ks, gap, errors, fmt="none", ecolor=colour, lw=width, capthick=width, capsize=cap
        )
    par.finish(ax, ylab="Gap")
    if par.ann and "ylab" not in par.given:
        ax.set_ylabel(r"$\mathrm{Gap}_k$", parse_math=True)
    return ax
