"""`kNNdistplot` from R's package dbscan."""

from __future__ import annotations

from typing import TYPE_CHECKING, Unpack

import numpy as np

from .._inputs.aliases import Data, Numbers
from .._inputs.matrices import as_numeric_vector
from .._rbase.arguments import as_count
from ..density.knn_distance import BAD_K, kNNdist
from . import draw
from .graphics import Graphics

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def kNNdistplot(
    x: Data,
    k: Numbers | None = None,
    minPts: Numbers | None = None,
    *,
    ax: Axes | None = None,
    **graphics: Unpack[Graphics],
) -> Axes:
    """Draw the sorted `kNNdist`. The height of the curve's knee is a good `eps` for `dbscan`.

    Parameters
    ----------
    x
        A finite matrix or data frame, or a dist.
    k, minPts
        Give one of them: `minPts` stands for ``k + 1``. Several values draw several curves.
    graphics
        R's graphical arguments. `col` and `lty` are for each curve.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.kNNdistplot(rs.data("ruspini"), minPts=5).get_ylabel()
    '4-NN distance'
    """
    if (k is None) == (minPts is None):
        raise TypeError("k or minPts need to be specified. Give one of them, not both")
    given = as_numeric_vector(minPts if k is None else k, BAD_K) - (k is None)
    ks = [as_count(each, BAD_K) for each in given.tolist()]
    distances = np.sort(kNNdist(x, max(ks, default=0), all=True).to_numpy(), axis=0)
    par = draw.Par(
        graphics,
        xlab="Points sorted by distance",
        ylab=f"{ks[0] if len(ks) == 1 else 'k'}-NN distance",
        col=1 if len(ks) == 1 else draw.cluster_colours(len(ks)),
    )
    styles = [draw.curve_style(par, "l", number) for number in range(len(ks))]
    ax, ranks = draw.axes_for(ax), np.arange(1, len(distances) + 1)
    curves = [
        draw.curve(ax, ranks, distances[:, each - 1], style)
        for each, style in zip(ks, styles, strict=True)
    ]
    if len(ks) > 1:
        draw.key(ax, curves, [f"k = {each}" for each in ks], par, loc="upper left", frameon=False)
    return par.finish(ax)
