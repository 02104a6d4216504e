"""factoextra's `fviz_cluster`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Unpack

import numpy as np
import pandas as pd

from ..._inputs.aliases import Data, Vector
from ..._inputs.labels import complete_labels, labels_in
from ..._inputs.matching import warn_if_reordered
from ..._inputs.matrices import Matrix, as_numeric_matrix, as_numeric_vector
from ..._inputs.tables import as_table
from ..._rbase.arguments import as_flag, as_number, match_option
from ..._rbase.arithmetic.rounding import r_round
from ..._rbase.conditions import warn
from ..._rbase.dist_object import Dist
from ..._rbase.frames import labelled_frame
from ..._rbase.names import numbered
from ..._rbase.printing.number_format import label_text
from ..._rbase.result_base import checked
from ...transform.principal_axes import singular_axes
from ...transform.rows import rows
from ...transform.scale import scale
from .. import draw
from ..ellipses import STATISTICAL, convex_hull, statistical_ellipse
from ..graphics import Colours, Symbols
from .look import Ggpar, Look, class_in_r

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from .look import DataAxes

_SYMBOLS = (16, 17, 15, 3, 7, 8)
_NUMBERED_SYMBOLS = 25
# What one unit of `pointsize` and of `labelsize` is, as a `cex`.
_POINT, _LABEL = 0.6, 0.075
_MOST_NAMES = 2000
_NEGLIGIBLE = 1e-9


def fviz_cluster(
    object: Mapping[str, Any],
    data: Data | None = None,
    choose_vars: Vector | None = None,
    stand: bool = True,
    axes: Vector = (1, 2),
    geom: str | Sequence[str] = ("point", "text"),
    repel: bool = False,
    show_clust_cent: bool | None = None,
    ellipse: bool = True,
    ellipse_type: str = "convex",
    ellipse_level: float = 0.95,
    ellipse_alpha: float = 0.2,
    shape: Symbols | None = None,
    pointsize: float = 1.5,
    labelsize: float = 12,
    *,
    outlier_color: Colours = 1,
    outlier_shape: Symbols = 19,
    outlier_pointsize: float | None = None,
    outlier_labelsize: float | None = None,
    star_plot: bool = False,
    ax: Axes | None = None,
    **ggpar: Unpack[Ggpar],
) -> DataAxes:
    """Draw clusters in a plane: that of two columns, or else of two principal components.

    Parameters
    ----------
    object, data
        A fit, or a dict with "data" and "cluster". The data are needed only if it holds none, as
        that of `kmeans` or `dbscan`.
    choose_vars, stand, axes
        Columns by name or from 1; whether to `scale` them; and the two components to show.
    geom, repel
        "point", "text" or both; and whether to move the names apart, omitting any without room.
    show_clust_cent, star_plot
        Whether to mark each cluster's mean, and to join its points to that. As in R, the means of
        `pam`, `clara` and `fanny` are marked only on request.
    ellipse, ellipse_type, ellipse_level, ellipse_alpha
        The outlines: the "convex" hull; the ellipse that holds this share of a "norm" or "t"
        distribution; the "confidence" ellipse of the mean; or a "euclid" circle of this radius.
    shape, pointsize, labelsize
        R's symbol for all clusters or for each, and sizes as ggplot2 has them.
    outlier_color, outlier_shape, outlier_pointsize, outlier_labelsize
        The same for the noise of `dbscan`.
    ggpar
        `palette`: colours, or a name such as "jco" or "Set2". `ggtheme`: a name such as "minimal".
        `legend`: a side or "none". Also `legend_title`, `main`, `subtitle`, `xlab`, `ylab`, `xlim`
        and `ylim`.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> x = rs.data("USArrests")
    >>> ax = rs.fviz_cluster(rs.hcut(x, 3), repel=True, palette="jco", ggtheme="minimal")
    >>> ax.get_xlabel(), list(ax.data)
    ('Dim1 (62%)', ['name', 'x', 'y', 'coord', 'cluster'])
    """
    look = Look(ggpar, main="Cluster plot", ggtheme="grey")
    object, kind = checked(object), class_in_r(object)
    table = _data_of(object, data, choose_vars)
    codes, levels = complete_labels(object, "'object'", len(table.values))
    warn_if_reordered(labels_in(object, "'object'"), table.row_names, "object")
    plane = _plane(table, as_flag(stand, "stand"), axes)
    frame = _frame(plane, table, pd.Categorical.from_codes(codes, levels))
    if "Mclust" in kind:
        frame["uncertainty"] = np.asarray(object["uncertainty"])
    if {"dbscan", "Mclust"} & {*kind} and levels[0] == 0:
        codes, levels = codes - 1, levels[1:]

    geoms = {match_option(each, ("point", "text"), "invalid 'geom'") for each in np.ravel(geom)}
    outlined = match_option(ellipse_type, ("convex", *STATISTICAL), "invalid 'ellipse_type'")
    level = draw.as_scale(ellipse_level, "ellipse_level")
    opacity = as_number(ellipse_alpha, "invalid 'ellipse_alpha'")
    if not (0 <= opacity <= 1 and (level < 1 or outlined in ("convex", "euclid"))):
        raise ValueError("'ellipse_alpha' must be from 0 to 1, and 'ellipse_level' below 1")
    point_cex = _sizes(codes < 0, pointsize, outlier_pointsize, "pointsize") * _POINT
    label_cex = _sizes(codes < 0, labelsize, outlier_labelsize, "labelsize") * _LABEL
    marks = _marks(codes, levels, look, shape, outlier_color, outlier_shape)
    centred = "partition" not in kind if show_clust_cent is None else show_clust_cent
    centred, starred = as_flag(centred, "show_clust_cent"), as_flag(star_plot, "star_plot")
    ellipse, repel = as_flag(ellipse, "ellipse"), as_flag(repel, "repel")

    ax, points = draw.axes_for(ax, height=6), plane.points
    groups = [_complete(points[members]) for members in marks.rows()[1:]]
    means = np.reshape(
        [each.mean(axis=0) if len(each) else [np.nan] * 2 for each in groups], (-1, 2)
    )
    if ellipse:
        _outline(ax, groups, marks, outlined, level, opacity)
    if starred:
        inside = codes >= 0
        rays = np.stack([points[inside], means[codes[inside]]], axis=1)
        draw.lines(ax, rays, marks.inks[inside])
    draw.scatter(ax, points, marks, look.par, point_cex * ("point" in geoms))
    if centred and len(means):
        own = [marks.shapes[marks.shape[members[0]]] for members in marks.rows()[1:]]
        draw.dots(ax, means, own, marks.colours, 2 * _POINT * pointsize)
    if "text" in geoms:
        _name(ax, points, frame["name"].to_numpy(), marks.inks, label_cex, "point" in geoms, repel)
    return look.finish(ax, frame[codes >= 0], xlab=plane.titles[0], ylab=plane.titles[1])


class _Plane(NamedTuple):
    points: np.ndarray
    titles: list[str]
    projected: bool


def _data_of(fit: Any, data: Any, columns: Any) -> Matrix:
    kind = class_in_r(fit)
    if not isinstance(fit, Mapping) or ("merge" in fit and "cluster" not in fit):
        raise TypeError(f"Can't handle an object of class {kind[0]}: it holds no clusters")
    own = fit.get("data")
    if (table := as_table(data if own is None or isinstance(own, Dist) else own)) is None:
        if "hcut" in kind:
            raise ValueError("The option 'data' is required for an object of class hcut.")
        raise ValueError("data is required for plotting kmeans/dbscan clusters: this fit has none")
    if columns is not None:
        table = rows(pd.DataFrame(table).T, columns).T.infer_objects()
    return as_numeric_matrix(table, refuse_text="'x' must be numeric")


def _plane(table: Matrix, stand: bool, axes: Any) -> _Plane:
    count = table.values.shape[1]
    if count < 2:
        raise ValueError("The dimension of the data < 2! No plot.")
    values = np.asarray(scale(table.values)) if stand else table.values
    if count == 2:
        names = ["x", "y"] if table.column_names is None else map(label_text, table.column_names)
        return _Plane(values, [f"{n} value" if n in ("x", "y") else n for n in names], False)
    if cell := table.first(~np.isfinite(values)):
        cause = f"{cell.place} has no spread to scale by" if np.isfinite(cell.value) else cell
        cause = table.first(~np.isfinite(table.values)) or cause
        raise ValueError(f"infinite or missing values in 'x': {cause}")
    chosen, count = as_numeric_vector(axes, "invalid 'axes'"), min(values.shape)
    if len(chosen) != 2:
        raise ValueError(f"axes should be of length 2: got {axes!r}")
    if not np.isin(chosen, range(1, count + 1)).all():
        raise ValueError(
            "The value of the argument axes is incorrect. The number of axes in the data is: "
            f"{count}. Please try again with axes between 1 - {count}"
        )
    if np.abs(means := values.mean(axis=0)).max() > _NEGLIGIBLE * np.abs(values).max():
        warn("R differs: with stand=False it does not centre, so its Dim1 points at the mean")
        values = values - means
    (spreads, directions), chosen = singular_axes(values), chosen.astype(int)
    shares = r_round(100 * (spreads / (np.linalg.norm(spreads) or 1)) ** 2, 1)
    titles = [f"Dim{j} ({shares[j - 1]:g}%)" for j in chosen]
    return _Plane(values @ directions[:, chosen - 1], titles, True)


def _frame(plane: _Plane, table: Matrix, clusters: pd.Categorical) -> pd.DataFrame:
    (x, y), names = plane.points.T, numbered(table.row_names, len(plane.points))
    columns = {"name": list(map(label_text, names)), "x": x.copy(), "y": y.copy()}
    if plane.projected:
        columns["coord"] = x * x + y * y
    return labelled_frame(columns | {"cluster": clusters}, names)


def _sizes(noise: np.ndarray, size: Any, of_noise: Any, name: str) -> np.ndarray:
    sizes = [as_number(each, f"invalid '{name}'") for each in (size, of_noise) if each is not None]
    if not (sizes and all(0 <= each < np.inf for each in sizes)):
        raise ValueError(f"invalid '{name}': expected a number from 0")
    return np.where(noise, sizes[-1], sizes[0])


def _marks(
    codes: np.ndarray, levels: np.ndarray, look: Look, shape: Any, noise_col: Any, noise_pch: Any
) -> draw.Marks:
    count = max(len(levels), 1)
    if shape is None:
        shape = _SYMBOLS if count <= len(_SYMBOLS) else range(1, _NUMBERED_SYMBOLS + 1)
    pch = [*np.resize(np.array(shape, object), count)]
    marks = draw.cluster_marks(codes, list(levels), look.colours(count), pch)
    marks.inks[codes < 0], marks.shapes[-1] = draw.colours(noise_col)[0], draw.symbols(noise_pch)[0]
    return marks


def _complete(points: np.ndarray) -> np.ndarray:
    return points[np.isfinite(points).all(axis=1)]


def _outline(
    ax: Axes, groups: list[np.ndarray], marks: draw.Marks, kind: str, level: float, opacity: float
) -> None:
    for points, name, colour in zip(groups, marks.names, marks.colours, strict=True):
        if len(points) >= STATISTICAL.get(kind, 1):
            around = (
                convex_hull(points)
                if kind == "convex"
                else statistical_ellipse(points, kind, level).outline()
            )
            draw.outline(ax, around, colour, opacity, linewidth=draw.line_width(1.5))
        elif kind != "convex":
            warn(f"Too few points to calculate an ellipse: cluster {name} has {len(points)}")


def _name(
    ax: Axes,
    points: np.ndarray,
    names: np.ndarray,
    inks: np.ndarray,
    cex: np.ndarray,
    beside: bool,
    repel: bool,
) -> None:
    if len(shown := np.flatnonzero((cex > 0) & np.isfinite(points).all(axis=1))) > _MOST_NAMES:
        warn(f"{len(shown):,} names are too many to read, and are left out: pass geom='point'")
        return
    texts = draw.write(ax, points[shown], names[shown], inks[shown], beside=beside)
    for text, each in zip(texts, cex[shown], strict=True):
        text.set_fontsize(each * draw.font_size())
    if repel:
        draw.Repel(ax, texts)
