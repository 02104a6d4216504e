"""The curves that R draws while `NbClust` runs."""

from __future__ import annotations

from typing import TYPE_CHECKING, Unpack

from ..stability.nbclust.result import NbClustResult
from ..stability.nbclust.rules import bends, steps
from . import draw
from .graphics import Graphics, Panels

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_SIDE = 4.0
# R's labels, and its differences: those that it calls Hubert's second are absolute first ones.
_PANELS = {
    "Hubert": ("Hubert Statistic values", "Hubert statistic second differences", steps),
    "Dindex": ("Dindex Values", "Second differences Dindex Values", bends),
}


def plot_nbclust(
    x: NbClustResult, *, ax: Panels | None = None, **graphics: Unpack[Graphics]
) -> list[Axes]:
    """Plot the Hubert index and the Dindex, each beside its differences, whose peak marks a knee.

    Parameters
    ----------
    ax
        Two axes for each of these indices that was computed.
    graphics
        R's graphical arguments, for every panel.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> fit = rs.NbClust(rs.data("ruspini"), method="average", index="dindex")  # doctest: +ELLIPSIS
    *** : The D index ...
    >>> values, differences = fit.plot()
    """
    if not (curves := getattr(x, "_curves", None)):
        raise ValueError('there is nothing to plot: use index "hubert", "dindex" or "all"')
    panels = []
    for name, (counts, values) in curves.items():
        label, differences_label, differences = _PANELS[name]
        for at, shown, ylab, col in (
            (counts, values, label, "red"),
            (counts[1:-1], differences(values)[1:-1], differences_label, "blue"),
        ):
            par = draw.Par({"col": col, **graphics}, xlab="Number of clusters", ylab=ylab)
            panels.append((at, shown, par, draw.curve_style(par), counts))
    if ax is None:
        ax = draw.new_figure(2 * _SIDE, len(curves) * _SIDE).subplots(len(curves), 2)
    axes = draw.panels(ax, len(panels))
    for each, (at, shown, par, style, counts) in zip(axes, panels, strict=True):
        draw.curve(each, at, shown, style)
        each.set_xlim(draw.padded(counts[0], counts[-1]))
        par.finish(each)
    return axes
