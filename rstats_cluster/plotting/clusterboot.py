"""The histograms of a `clusterboot` result."""

from __future__ import annotations

from typing import TYPE_CHECKING, Unpack

import numpy as np

from ..stability.clusterboot import Clboot
from . import draw
from .graphics import Graphics, Panels

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_WIDTH, _HEIGHT = 5.0, 1.7
_BINS = 20
_TITLES = {"boot": "Bootstrap", "subset": "Subsetting"}


def plot_clboot(x: Clboot, *, ax: Panels | None = None, **graphics: Unpack[Graphics]) -> list[Axes]:
    """Draw a histogram of Jaccard indices for each cluster, in a column for each scheme.

    Parameters
    ----------
    ax
        One axes for each histogram, cluster by cluster.
    graphics
        R's graphical arguments, for every panel.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> fit = rs.clusterboot(rs.data("ruspini"), 10, clustermethod=rs.kmeansCBI, k=2, count=False)
    >>> first, second = fit.plot()
    """
    schemes = [name for name in _TITLES if x.get(f"{name}result") is not None]
    panels = []
    for cluster in range(x.nc):
        for name in schemes:
            par = draw.Par(
                {"col": "lightgray", **graphics},
                main=f"{_TITLES[name]}, cluster {cluster + 1}",
                xlab="Jaccard similarity",
                ylab="Frequency",
            )
            panels.append((np.asarray(x[f"{name}result"])[cluster], par))
    if ax is None:
        ax = draw.new_figure(len(schemes) * _WIDTH, x.nc * _HEIGHT).subplots(x.nc, len(schemes))
    axes = draw.panels(ax, len(panels))
    edges, outline = np.arange(_BINS + 1) / _BINS, draw.colours(1)[0]
    for each, (indices, par) in zip(axes, panels, strict=True):
        # A bin holds its right edge, so that an index of 0.5 lies with the dissolved.
        bins = np.searchsorted(edges[1:], indices[~np.isnan(indices)])
        counts = np.bincount(bins, minlength=_BINS)
        each.bar(edges[:-1], counts, 1 / _BINS, align="edge", fc=par.colours(1)[0], ec=outline)
        par.finish(each)
    return axes
