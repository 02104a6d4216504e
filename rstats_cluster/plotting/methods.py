"""The `plot` methods of results."""

import textwrap
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from .._rbase.arguments import as_flag
from .._rbase.arithmetic.rounding import r_round
from .._rbase.printing.number_format import format_number

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_TITLE_WIDTH = 40


def plot_hclust(
    self: Any,
    labels: Any = None,
    hang: float = 0.1,
    check: bool = True,
    axes: bool = True,
    frame_plot: bool = False,
    ann: bool = True,
    main: str | None = "Cluster Dendrogram",
    sub: str | None = None,
    xlab: str | None = None,
    ylab: str | None = "Height",
    *,
    k: int | None = None,
    col: Any = None,
    lwd: float = 1,
    cex: float = 1,
    ax: "Axes | None" = None,
) -> "Axes":
    """Draw the tree, with its leaves at 1…n in `order`.

    Parameters
    ----------
    labels
        A label for each observation, in the order of the data, or False for none.
    hang
        How far each leaf hangs below its fork, as a share of the range of heights. A negative
        value takes all leaves down to 0.
    check
        Accepted as in R. The tree is always checked.
    axes, frame_plot, ann
        Whether to draw the scale of heights, a frame, and the titles.
    main, sub, xlab, ylab
        The titles. By default `xlab` and `sub` name the distance and the linkage.
    k
        Colour the branches of this many clusters, from left to right.
    col, lwd, cex
        The colour of the lines, or of the `k` clusters; their width; the labels' largest size.
    ax
        The axes to draw on. By default, those of a new figure.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> ax = rs.hclust(rs.dist(rs.data("USArrests")), "ave").plot(hang=-1, k=4)
    """
    from .tree_methods import plot_hclust

    titles = {"main": main, "sub": sub, "xlab": xlab, "ylab": ylab}
    style = {"axes": axes, "frame_plot": frame_plot, "col": col, "lwd": lwd, "cex": cex}
    return plot_hclust(self, labels, hang, k, ax, titles if ann else None, **style)


def plot_twins(
    self: Any,
    *,
    which_plots: Any = None,
    main: str | None = None,
    sub: str | None = None,
    nmax_lab: int = 35,
    max_strlen: int = 5,
    ax: Any = None,
    **style: Any,
) -> Any:
    """Draw the banner beside the tree and return both axes, or one plot and its axes.

    Parameters
    ----------
    which_plots
        1 for the banner alone, or 2 for the tree.
    main, sub
        The titles. By default they give the call and the coefficient.
    nmax_lab, max_strlen
        As for `bannerplot`.
    ax
        The axes to draw in, two for both plots.
    style
        Arguments for `pltree`, such as `hang` and `cex`.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> banner, tree = rs.agnes(rs.data("agriculture")).plot()
    >>> tree.get_xlabel()
    'Agglomerative Coefficient = 0.78'
    """
    from .twins import plot_twins

    merging = "ac" in self
    if sub is None:
        kind, value = ("Agglomerative", self["ac"]) if merging else ("Divisive", self["dc"])
        sub = f"{kind} Coefficient = {format_number(r_round(value, 2))}"
    banner = {"fromLeft": merging, "sub": sub, "nmax_lab": nmax_lab, "max_strlen": max_strlen}
    return plot_twins(self, which_plots, main, banner, ax, **style)


def plot_dendrogram(
    self: Any,
    type: str = "rectangle",
    center: bool = False,
    edge_root: bool | None = None,
    *,
    leaflab: str = "perpendicular",
    horiz: bool = False,
    axes: bool = True,
    frame_plot: bool = False,
    xlim: Any = None,
    ylim: Any = None,
    main: str | None = None,
    sub: str | None = None,
    xlab: str | None = None,
    ylab: str | None = None,
    k: int | None = None,
    col: Any = None,
    lwd: float = 1,
    cex: float = 1,
    ax: "Axes | None" = None,
) -> "Axes":
    """Draw the tree. Arguments that are not listed here are those of `Hclust.plot`.

    Parameters
    ----------
    type
        The shape of the forks: "rectangle" or "triangle".
    center
        Whether a fork stands over the middle of its leaves, not of its two branches.
    edge_root
        Whether a line leads to the root. By default only a single leaf has one.
    leaflab
        "perpendicular", or "none" for no labels.
    horiz
        Whether the root is on the left, with the first leaf at the bottom.
    xlim, ylim
        The limits of the axes.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> d = rs.as_dendrogram(rs.hclust(rs.dist(rs.data("USArrests"))))
    >>> ax = d.plot(horiz=True, k=3)
    """
    from .tree_methods import plot_dendrogram

    titles = {"main": main, "sub": sub, "xlab": xlab, "ylab": ylab}
    style = {"axes": axes, "frame_plot": frame_plot, "col": col, "lwd": lwd, "cex": cex}
    style |= {"horiz": horiz, "edge_root": self.leaf if edge_root is None else edge_root}
    style |= {"xlim": xlim, "ylim": ylim}
    return plot_dendrogram(self._nodes, type, center, leaflab, k, ax, titles, **style)


def plot_dbscan(
    self: Any,
    x: Any,
    columns: Any = None,
    *,
    hulls: bool = False,
    col: Any = None,
    main: str | None = None,
    ax: "Axes | None" = None,
) -> "Axes":
    """Draw the rows of `x` in their clusters' colours, and noise as black crosses.

    Parameters
    ----------
    x
        The data that were clustered.
    columns
        Two columns, by name or counted from 1. The default for wider data is their first
        two principal components.
    hulls
        Whether to shade each cluster's convex hull, as R's ``hullplot`` does.
    col
        A colour for each cluster, recycled.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> x = rs.data("ruspini")
    >>> ax = rs.dbscan(x, 15).plot(x, hulls=True)
    """
    from .density import plot_dbscan

    shaded = as_flag(hulls, "hulls")
    return plot_dbscan(x, np.asarray(self.cluster), columns, shaded, col, ax, main)


def plot_clique(
    self: Any,
    data: Any,
    columns: Any = None,
    *,
    col: Any = None,
    main: str | None = None,
    ax: "Axes | None" = None,
) -> "Axes":
    """Draw the rows on the grid of two columns, and shade that subspace's dense cells.

    Parameters
    ----------
    data
        The data that were clustered.
    columns
        Two columns, by name or counted from 1. By default, the pair with the most clusters.
    col
        A colour for each cluster of that pair, recycled.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> x = rs.data("faithful")
    >>> ax = rs.CLIQUE(x, tau=0.02).plot(x)
    """
    from .density import plot_dense_cells

    return plot_dense_cells(self, data, columns, col, ax, main)


def plot_partition(
    self: Any,
    which_plots: Any = None,
    *,
    nmax_lab: int = 40,
    max_strlen: int = 5,
    data: Any = None,
    dist: Any = None,
    main: str | None = None,
    ax: Any = None,
    **style: Any,
) -> Any:
    """Draw the `clusplot` (1), the silhouette (2), or by default those that the fit allows.

    `data` or `dist` supplies what the fit did not keep, and `style` goes to `clusplot`. One
    plot returns its Axes; two are drawn side by side, or on a pair given as `ax`, and return
    both.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> left, right = rs.pam(rs.data("ruspini"), 4).plot()
    """
    from .canvas import SIDE, new_figure
    from .clusplot import clusplot

    if which_plots is None:
        kept = (data, dist, self.get("data"), None if "sample" in self else self.diss)
        which_plots = [1] * any(each is not None for each in kept)
        which_plots += [2] * (self.get("silinfo") is not None or not which_plots)
    chosen = np.ravel(which_plots).tolist()
    if not chosen or not set(chosen) <= {1, 2}:
        raise ValueError(f"'which_plots' must be 1, 2 or both, not {which_plots!r}")
    widths = self._stored_silhouette() if 2 in chosen else None
    if ax is None and len(chosen) > 1:
        ax = new_figure(len(chosen) * SIDE, SIDE).subplots(1, len(chosen))
    if np.size(ax) != len(chosen):
        raise ValueError(f"'ax' must hold {len(chosen)} Axes, or 'which_plots' choose one plot")
    fit = self if data is None else type(self)(**vars(self) | {"data": data})
    drawn = [
        widths.plot(nmax_lab, max_strlen, main, ax=each)
        if number == 2 and widths is not None
        else clusplot(fit, dist=dist, main=main, ax=each, **style)
        for number, each in zip(chosen, np.ravel(ax), strict=True)
    ]
    return drawn[0] if len(drawn) == 1 else tuple(drawn)


def plot_kmeans(
    self: Any,
    x: Any,
    columns: Any = None,
    *,
    segments: bool = False,
    col: Any = None,
    main: str | None = None,
    xlab: str | None = None,
    ylab: str | None = None,
    ax: "Axes | None" = None,
) -> "Axes":
    """Draw the rows of `x` in their clusters' colours, and each centre as an asterisk.

    Parameters
    ----------
    x
        The data that were clustered.
    columns
        Two columns, by name or counted from 1. By default, data with more than two are shown
        on their first two principal components.
    segments
        Whether a line joins each point to its centre.
    col
        A colour for each cluster. By default, R's palette.
    ax
        The axes to draw on. By default, those of a new figure.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> x = rs.data("ruspini")
    >>> ax = rs.kmeans(x, 4, nstart=10).plot(x, segments=True)
    """
    from .clusters import plot_clusters

    titles = {"main": main, "xlab": xlab, "ylab": ylab}
    return plot_clusters(x, self.cluster, self.centers, columns, segments, col, ax, titles)


def plot_gap(
    self: Any,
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
    from .gap import plot_gap

    title = textwrap.fill(self.call, _TITLE_WIDTH) if main is None else main
    titles = {"main": title, "xlab": xlab, "ylab": ylab}
    return plot_gap(self.Tab, type, titles, do_arrows, arrowArgs or {}, col, ax)


def plot_silhouette(
    self: Any,
    nmax_lab: int = 40,
    max_strlen: int = 5,
    main: str | None = None,
    sub: str | None = None,
    xlab: str | None = None,
    col: Any = "gray",
    do_col_sort: bool = True,
    border: Any = 0,
    *,
    do_n_k: bool = True,
    do_clus_stat: bool = True,
    ax: "Axes | None" = None,
) -> "Axes":
    """Draw a bar for each object, cluster by cluster.

    Parameters
    ----------
    nmax_lab, max_strlen
        Fewer objects than `nmax_lab` are named, by their first `max_strlen` characters.
    col, do_col_sort, border
        One colour, one a cluster or one a row; whether the last follow their rows when those
        are sorted; and the colour of the bars' edges.
    do_n_k, do_clus_stat
        Whether to state the counts, and each cluster's size and mean width.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> ax = rs.silhouette(rs.pam(rs.data("ruspini"), 4)).plot(col=[2, 3, 4, 5])
    """
    from .silhouette import draw_silhouette

    titles = {"main": main, "sub": sub, "xlab": xlab}
    return draw_silhouette(
        self, nmax_lab, max_strlen, col, do_col_sort, border, do_n_k, do_clus_stat, ax, titles
    )


def plot_map(
    self: Any,
    type: str = "codes",
    *,
    labels: Any = None,
    main: str | None = None,
    bgcol: Any = None,
    property: Any = None,
    codeRendering: str | None = None,
    shape: str = "round",
    col: Any = None,
    ax: "Axes | None" = None,
) -> "Axes":
    """Draw the map.

    Parameters
    ----------
    type
        "codes"; "changes" during training; each unit's "counts" of rows, mean distance to
        its neighbours' codes ("dist.neighbours") or to its rows ("quality"); the rows in
        their units ("mapping"); or a "property". A prefix will do.
    labels, col
        For "mapping": a text and a colour for each row.
    bgcol
        For "codes" and "mapping": a colour for each unit.
    property
        For "property": a number for each unit.
    codeRendering
        "segments", the default below 15 columns, or "lines".
    shape
        Of the units: "round" or "straight".

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> ax = rs.som(rs.scale(rs.data("USArrests")), rs.somgrid(4, 3, "hex")).plot("counts")
    """
    from .maps import plot_map

    options = {"labels": labels, "col": col, "bgcol": bgcol, "property": property}
    return plot_map(self, type, shape, options | {"codeRendering": codeRendering}, main, ax)


def plot_mixture(
    self: Any,
    what: str = "BIC",
    dimens: Any = None,
    xlab: str | None = None,
    ylab: str | None = None,
    addEllipses: bool = True,
    main: str | None = None,
    *,
    ax: "Axes | None" = None,
) -> Any:
    """Draw the "BIC" curves, or the data's "classification", "uncertainty" or "density".

    Parameters
    ----------
    dimens
        The variables to show, by name or position from 1; by default all. More than two give
        a grid of pairs, and an array of Axes in return.
    addEllipses
        Whether to outline each component at one standard deviation from its mean.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.Mclust(rs.data("faithful")).plot("classification").get_xlabel()
    'eruptions'
    """
    from .mixtures import plot_mixture

    titles = {"xlab": xlab, "ylab": ylab, "main": main}
    return plot_mixture(self, what, dimens, addEllipses, titles, ax)


def plot_bic(
    self: Any,
    *,
    xlab: str | None = None,
    ylab: str | None = None,
    main: str | None = None,
    ax: "Axes | None" = None,
) -> "Axes":
    """Draw each model's BIC against the number of components."""
    from .mixtures import plot_bic

    return plot_bic(self, {"xlab": xlab, "ylab": ylab, "main": main}, ax)
