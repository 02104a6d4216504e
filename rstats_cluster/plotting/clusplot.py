"""R's `clusplot`, and the `plot` method of `pam`, `clara` and `fanny`."""

from __future__ import annotations

import itertools
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np

from .._inputs.aliases import Clusters, Data, Distances, Numbers
from .._inputs.distances import holds_distances
from .._inputs.labels import cluster_numbers, labels_in
from .._inputs.matching import warn_if_reordered
from .._rbase.arguments import as_flag
from .._rbase.arithmetic.rounding import r_round
from .._rbase.conditions import warn
from .._rbase.names import name_at
from .._rbase.printing.number_format import format_number
from .._rbase.result import RList
from .._rbase.result_base import checked
from ..distance.objects import given_dissimilarities
from ..medoids.observations import Observations
from ..transform.cmdscale import cmdscale
from ..transform.principal_axes import eigen_axes
from . import draw
from .ellipses import Ellipse, enclosing_ellipse
from .graphics import Colours, Graphics, Panels, shared
from .silhouette import plot_silhouette

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from ..medoids.partition import Partition

_SYMBOLS = (*range(1, 19), 0)
_LINE_COLOUR = 6
_MOST_HATCHES = 6


def clusplot(
    x: Data | Partition,
    clus: Clusters | None = None,
    diss: bool | None = None,
    *,
    dist: Distances | None = None,
    stand: bool = False,
    lines: int = 2,
    shade: bool = False,
    color: bool = False,
    labels: int = 0,
    plotchar: bool = True,
    col_p: Colours | None = None,
    col_txt: Colours | None = None,
    col_clus: Colours | None = None,
    cex_txt: float | None = None,
    span: bool = True,
    ax: Axes | None = None,
    **graphics: Unpack[Graphics],
) -> Axes:
    """Draw objects on their first two components, with an ellipse around each cluster.

    Parameters
    ----------
    x, clus, diss
        A `pam`, `clara` or `fanny` fit; or data or dissimilarities, each object's cluster, and
        whether `x` holds dissimilarities. Data gets principal components, and those `cmdscale`.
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
    col_p, col_txt, col_clus, cex_txt
        The colours of points (dark green by default), their names and ellipses; the names' size.
    span
        Whether an ellipse is the smallest around its cluster, or is shaped like its covariance.
    graphics
        R's graphical arguments. `col` and `pch` are for each cluster, or for each object.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> ax = rs.clusplot(rs.pam(rs.data("ruspini"), 4), color=True, labels=4)
    """
    title = "CLUSPLOT"
    if isinstance(x := checked(x), RList) and "clustering" in x:
        title, clus, diss = f"clusplot({x.get('call')})", x["clustering"], x.get("data") is None
        distances: Any = dist if dist is not None or "sample" in x else x.get("diss")
        x = distances if diss else x["data"]
        if x is None:
            raise ValueError("no diss nor data found: pass dist=, or fit with keep_diss=True")
    if clus is None:
        raise TypeError("The clustering vector is missing: give 'clus', or a fit such as pam's")
    diss = holds_distances(x, diss)
    points, names, explained = _scaling_plane(x) if diss else _principal_plane(x)
    clusters = cluster_numbers(clus, "clus")
    if len(clusters) != len(points):
        raise ValueError(
            f"The clustering vector is of incorrect length: "
            f"{len(clusters)} for {len(points)} objects"
        )
    warn_if_reordered(labels_in(clus, "'clus'"), names, "clus")
    if as_flag(stand, "stand"):
        spreads = points.std(axis=0, ddof=1)
        points = (points - points.mean(axis=0)) / np.where(spreads > 0, spreads, 1)
    share = format_number(r_round(100 * explained, 2))
    par = draw.Par(
        graphics,
        main=title,
        sub=f"These two components explain {share} % of the point variability.",
        xlab="Component 1",
        ylab="Component 2",
        col="darkgreen" if draw.paper()[:3].mean() > 0.5 else 3,
        pch=_SYMBOLS if as_flag(plotchar, "plotchar") else 1,
    )
    lines, labels = (
        draw.as_choice(lines, "lines", range(3)),
        draw.as_choice(labels, "labels", range(6)),
    )
    shade, color, span = as_flag(shade, "shade"), as_flag(color, "color"), as_flag(span, "span")
    text_size = par.cex if cex_txt is None else draw.as_scale(cex_txt, "cex_txt")
    codes, cluster, sizes = np.unique(clusters, return_inverse=True, return_counts=True)
    col = par.col if col_p is None else draw.colours(col_p, len(points))
    marks = draw.cluster_marks(cluster, codes.tolist(), col, par.pch)
    text_inks = marks.inks if col_txt is None else draw.colours(col_txt)
    ellipses = [enclosing_ellipse(points[cluster == j], span) for j in range(len(codes))]
    areas = np.array([ellipse.area() for ellipse in ellipses])
    densities = np.divide(sizes, areas, out=np.zeros(len(areas)), where=areas > 0)
    inks = _ellipse_colours(densities, color, col_clus)

    ax = draw.axes_for(ax)
    draw.scatter(
        ax, points, marks, par, key=bool(plotchar) or "col" in graphics or col_p is not None
    )
    outlines = [ellipse.outline() for ellipse in ellipses]
    for corners, ink, density in zip(outlines, inks, densities, strict=True):
        hatches = (
            int(np.ceil(_MOST_HATCHES * density / densities.sum())) if shade and density else 0
        )
        draw.outline(ax, corners, ink, hatch="/" * hatches or None, **par.line)
    if labels in (2, 4, 5):
        tops = np.array([corners[corners[:, 1].argmax()] for corners in outlines])
        above: dict[str, Any] = {"beside": False, "va": "bottom", "clip_on": False}
        draw.write(ax, tops, codes, inks, text_size, weight="bold", style="italic", **above)
    if labels in (2, 3):
        names = range(1, len(points) + 1) if names is None else names
        draw.write(ax, points, names, text_inks, 0.8 * text_size)
    if lines:
        draw.lines(ax, _links(ellipses, between_centres=lines == 1), _LINE_COLOUR, **par.line)
    return par.finish(ax)


def _ellipse_colours(densities: np.ndarray, by_density: bool, given: Colours | None) -> np.ndarray:
    count = len(densities)
    if not by_density:
        return draw.colours(5 if given is None else given, count)
    # Colours run from the sparsest clusters to the densest.
    inks = draw.colours([2, 4, 6, 3] if given is None else given)
    return inks[densities.argsort(kind="stable").argsort() * min(count, len(inks)) // count]


def _links(ellipses: list[Ellipse], between_centres: bool) -> list[np.ndarray]:
    """Join the pairs of ellipses that do not overlap on the line between their centres."""
    links = []
    for first, second in itertools.combinations(ellipses, 2):
        step = second.centre - first.centre
        start, stop = first.reach(step), 1 - second.reach(step)
        if start < stop:
            links.append(
                first.centre + np.outer([0, 1] if between_centres else [start, stop], step)
            )
    return links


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
    variances, directions = eigen_axes(centred.T @ centred).with_first_row_positive()
    explained = variances[:2].sum() / variances.sum() if variances.any() else 1
    return centred @ directions[:, :2], names, explained


class ClusplotStyle(Graphics, total=False):
    """The arguments that `clusplot` has beyond R's graphical ones."""

    stand: bool
    lines: int
    shade: bool
    color: bool
    labels: int
    plotchar: bool
    col_p: Colours | None
    col_txt: Colours | None
    col_clus: Colours | None
    cex_txt: float | None
    span: bool


def plot_partition(
    self: Partition,
    which_plots: Numbers | None = None,
    *,
    nmax_lab: int = 40,
    max_strlen: int = 5,
    data: Data | None = None,
    dist: Distances | None = None,
    ax: Panels | None = None,
    **style: Unpack[ClusplotStyle],
) -> Any:
    """Draw the `clusplot` (1), the silhouette (2), or by default those that the fit allows.

    `data` or `dist` supplies what the fit did not keep. `style` holds the arguments of `clusplot`
    and R's graphical ones. One plot returns its Axes; two are drawn side by side, or on a pair
    given as `ax`, and return both.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> left, right = rs.pam(rs.data("ruspini"), 4).plot()
    """
    if which_plots is None:
        kept = (data, dist, self.get("data"), None if "sample" in self else self.diss)
        which_plots = [1] * any(each is not None for each in kept)
        which_plots += [2] * (self.get("silinfo") is not None or not which_plots)
    chosen = np.ravel(which_plots).tolist()
    if not chosen or not set(chosen) <= {1, 2}:
        raise ValueError(f"'which_plots' must be 1, 2 or both, not {which_plots!r}")
    widths = self._stored_silhouette() if 2 in chosen else None
    graphics: Any = {
        name: value for name, value in style.items() if name not in clusplot.__annotations__
    }
    draw.Par(graphics)  # refuses bad ones before a figure opens
    fit = self if data is None else type(self)(**vars(self) | {"data": data})
    drawn = [
        plot_silhouette(
            widths, nmax_lab, max_strlen, ax=each, **shared(graphics) if 1 in chosen else graphics
        )
        if number == 2 and widths is not None
        else clusplot(fit, dist=dist, ax=each, **style)
        for number, each in zip(chosen, draw.panels(ax, len(chosen)), strict=True)
    ]
    return drawn[0] if len(drawn) == 1 else tuple(drawn)
