"""R's `clusplot`."""

from typing import TYPE_CHECKING, Any

import numpy as np

from .._rbase.arguments import as_flag, as_number
from .._rbase.arithmetic.rounding import r_round
from .._rbase.conditions import warn
from .._rbase.dist_object import Dist
from .._rbase.names import name_at
from .._rbase.printing.number_format import format_number
from .._rbase.result import RList
from ..distance.objects import given_dissimilarities
from ..medoids.observations import Observations
from ..transform.cmdscale import cmdscale
from ..validation.silhouette import as_labels

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def clusplot(
    x: Any,
    clus: Any = None,
    diss: bool | None = None,
    *,
    dist: Any = None,
    stand: bool = False,
    lines: int = 2,
    shade: bool = False,
    color: bool = False,
    labels: int = 0,
    plotchar: bool = True,
    col_p: Any = "darkgreen",
    col_txt: Any = None,
    col_clus: Any = None,
    cex: float = 1,
    cex_txt: float | None = None,
    span: bool = True,
    xlim: Any = None,
    ylim: Any = None,
    main: str | None = None,
    sub: str | None = None,
    xlab: str = "Component 1",
    ylab: str = "Component 2",
    ax: "Axes | None" = None,
) -> "Axes":
    """Draw objects on their first two components, with an ellipse around each cluster.

    Parameters
    ----------
    x, clus, diss
        A `pam` or `clara` fit; or data or dissimilarities, each object's cluster, and whether `x`
        holds dissimilarities. Data gets principal components, and dissimilarities `cmdscale`.
    dist
        The dissimilarities, for a fit that kept neither them nor its data.
    stand
        Whether both components are scaled to unit variance.
    lines
        0 for none, 1 to join the ellipses' centres, 2 to join their outlines.
    shade, color
        Whether hatching, and the order of `col_clus`, show the clusters' densities.
    labels
        2 names points and ellipses, 3 points, 4 and 5 ellipses, 0 and 1 neither.
    plotchar
        Whether each cluster has its own symbol.
    col_p, col_txt, col_clus, cex, cex_txt
        The colours of points, their names and ellipses, and the sizes of the first two.
    span
        Whether an ellipse is the smallest around its cluster, or is shaped like its covariance.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> ax = rs.clusplot(rs.pam(rs.data("ruspini"), 4), color=True, labels=4)
    """
    from .canvas import annotate
    from .cluster_outlines import Style, draw_clusplot

    title = "CLUSPLOT"
    if isinstance(x, RList) and "clustering" in x:
        title, clus, diss = f"clusplot({x['call']})", x["clustering"], "data" not in x
        x = x.get("data", dist if dist is not None or "sample" in x else x["diss"])
        if x is None:
            raise ValueError("no diss nor data found: pass dist=, or fit with keep_diss=True")
    if clus is None:
        raise TypeError("The clustering vector is missing: give 'clus', or a pam or clara fit")
    diss = isinstance(x, Dist) if diss is None else as_flag(diss, "diss")
    points, names, explained = _scaling_plane(x) if diss else _principal_plane(x)
    clusters = as_labels(clus)
    if len(clusters) != len(points):
        raise ValueError(
            f"The clustering vector is of incorrect length: "
            f"{len(clusters)} for {len(points)} objects"
        )
    if as_flag(stand, "stand"):
        spreads = points.std(axis=0, ddof=1)
        points = (points - points.mean(axis=0)) / np.where(spreads > 0, spreads, 1)
    color = as_flag(color, "color")
    style = Style(
        lines=_choice(lines, "lines", 2),
        shade=as_flag(shade, "shade"),
        color=color,
        labels=_choice(labels, "labels", 5),
        plotchar=as_flag(plotchar, "plotchar"),
        col_p=col_p,
        col_txt=col_p if col_txt is None else col_txt,
        col_clus=([2, 4, 6, 3] if color else 5) if col_clus is None else col_clus,
        cex=cex,
        cex_txt=cex if cex_txt is None else cex_txt,
        span=as_flag(span, "span"),
    )
    ax = draw_clusplot(
        points, np.arange(len(points)) + 1 if names is None else names, clusters, style, ax
    )
    ax.set_xlim(xlim)
    ax.set_ylim(ylim)
    if sub is None:
        share = format_number(r_round(100 * explained, 2))
        sub = f"These two components explain {share} % of the point variability."
    annotate(ax, title if main is None else main, xlab, ylab, sub)
    return ax


def _choice(value: Any, name: str, highest: int) -> int:
    number = as_number(value, f"invalid '{name}'")
    if number not in range(highest + 1):
        raise ValueError(f"invalid '{name}': expected 0 to {highest}, got {value!r}")
    return int(number)


def _scaling_plane(x: Any) -> tuple[np.ndarray, Any, float]:
    d = given_dissimilarities(x)
    scaling = cmdscale(d, min(2, (d.Size or 0) - 1), eig=True, add=True)
    points = np.asarray(scaling["points"])
    return np.pad(points, [(0, 0), (0, 2 - points.shape[1])]), d.Labels, scaling["GOF"][1]


def _principal_plane(x: Any) -> tuple[np.ndarray, Any, float]:
    """More than two columns are standardised first."""
    values, names, column_names = Observations(x, stand=False).given
    missing = np.isnan(values)
    if empty := np.flatnonzero(missing.all(axis=0)).tolist():
        raise ValueError(f"column {name_at(empty[0], column_names)} has only missing values")
    if missing.any():
        warn("Missing values were displaced by the median of the corresponding variable(s)")
        values = np.where(missing, np.nanmedian(values, axis=0), values)
    if values.shape[1] == 1:
        return np.c_[values, np.zeros(len(values))], names, 1.0
    centred = values - values.mean(axis=0)
    if values.shape[1] > 2:
        centred /= np.where(np.ptp(values, axis=0) > 0, centred.std(axis=0), np.inf)
    variances, directions = np.linalg.eigh(centred.T @ centred)
    leading = directions[:, :-3:-1]
    leading = leading * np.where(leading[0] < 0, -1, 1)  # R's choice of signs
    return (
        centred @ leading,
        names,
        variances[-2:].sum() / variances.sum() if variances.any() else 1,
    )
