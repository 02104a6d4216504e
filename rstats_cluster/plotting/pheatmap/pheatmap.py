"""`pheatmap`, of R's package of that name."""

import math
import os
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, cast

import numpy as np

from ..._inputs.aliases import Data, Distances, Number, Numbers, Tree, Vector
from ..._inputs.matching import values_by_name
from ..._inputs.matrices import Matrix, as_numeric_matrix, as_numeric_vector
from ..._inputs.tables import as_table
from ..._rbase.arguments import as_count, as_flag, as_number, match_arg, match_option
from ..._rbase.names import is_default, r_names
from ..._rbase.printing.number_format import label_text
from ...centroids.kmeans import kmeans
from ...centroids.result import Kmeans
from ...hierarchy.tree import Hclust, as_labels
from ...transform.totals import flat_numbers
from .. import draw
from . import cells
from .annotations import read_annotations, strips_and_legends
from .arrangement import SideOptions, is_given, standardised
from .result import Pheatmap

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.colors import Colormap
    from matplotlib.figure import Figure

_ANGLES = ("270", "0", "45", "90", "315")
_KMEANS_STEPS = 100
_TITLE_SIZE = 1.3


def pheatmap(
    mat: Data,
    color: "Vector | str | Colormap | None" = None,
    kmeans_k: Number | None = None,
    breaks: Numbers | None = None,
    border_color: str | float | None = "grey60",
    cellwidth: Number | None = None,
    cellheight: Number | None = None,
    scale: str = "none",
    cluster_rows: bool | Tree = True,
    cluster_cols: bool | Tree = True,
    clustering_distance_rows: str | Distances = "euclidean",
    clustering_distance_cols: str | Distances = "euclidean",
    clustering_method: str = "complete",
    clustering_callback: Callable[[Hclust, Any], Tree] | None = None,
    cutree_rows: Number | None = None,
    cutree_cols: Number | None = None,
    treeheight_row: Number = 50,
    treeheight_col: Number = 50,
    legend: bool = True,
    legend_breaks: Numbers | None = None,
    legend_labels: Vector | None = None,
    annotation_row: Data | None = None,
    annotation_col: Data | None = None,
    annotation: Data | None = None,
    annotation_colors: Mapping[Any, Any] | None = None,
    annotation_legend: bool = True,
    annotation_names_row: bool = True,
    annotation_names_col: bool = True,
    drop_levels: bool = True,
    show_rownames: bool = True,
    show_colnames: bool = True,
    main: str | None = None,
    fontsize: Number = 10,
    fontsize_row: Number | None = None,
    fontsize_col: Number | None = None,
    angle_col: str | int = 270,
    display_numbers: bool | Data = False,
    number_format: str = "%.2f",
    number_color: str = "grey30",
    fontsize_number: Number | None = None,
    gaps_row: Numbers | None = None,
    gaps_col: Numbers | None = None,
    labels_row: Vector | None = None,
    labels_col: Vector | None = None,
    filename: str | os.PathLike[str] | None = None,
    width: Number | None = None,
    height: Number | None = None,
    silent: bool = False,
    na_col: str = "#DDDDDD",
    *,
    ax: "Axes | None" = None,
) -> Pheatmap:
    """Draw a clustered heat map with annotations. Unlike `heatmap`, it scales before it clusters.

    Parameters
    ----------
    color, breaks, na_col
        The colours from low to high, or a colormap or its name; the values between them, which
        are one more; and the colour of NA.
    kmeans_k
        Show the centres of so many k-means clusters in place of the rows.
    border_color
        None or NaN draws no borders. Nor do cells under 3 points have any.
    cellwidth, cellheight, treeheight_row, treeheight_col
        In points. By default the cells fill the figure; otherwise a new figure fits them.
    scale
        "none", or standardise each "row" or "column".
    cluster_rows, cluster_cols
        Whether to cluster, or the tree to use.
    clustering_distance_rows, clustering_distance_cols, clustering_method
        "correlation", a method of `dist`, or a dist; and a method of `hclust`. Spell them in full.
    clustering_callback
        Takes each tree and the matrix whose rows it clusters, and returns the tree to use.
    cutree_rows, cutree_cols, gaps_row, gaps_col
        Leave gaps between so many clusters or, on a side without a tree, after these positions.
    legend, legend_breaks, legend_labels
        Whether to show the colour bar, where its ticks are, and their texts.
    annotation_row, annotation_col
        Tables indexed by the names of the rows or columns. Each variable becomes a strip of
        colour. `annotation` is an older name for the second.
    annotation_colors
        By variable: a dict of each level's colour, or the colours that numbers run through.
    drop_levels
        Whether a factor's unused levels are left out.
    fontsize, fontsize_row, fontsize_col, fontsize_number
        In points. Labels and numbers shrink where they would overlap.
    angle_col
        270, 0, 45, 90 or 315.
    display_numbers, number_format, number_color
        Whether to write the values in the cells, or a matrix of what to write.
    labels_row, labels_col
        In place of the names. They go by name if they have names, and else in the order of `mat`.
    filename, width, height
        A file to save, whose extension gives its type, and the figure's size in inches.
    silent
        Keep the figure from pyplot, and so off the screen, as `filename` does.
    ax
        Draw in the place of these axes.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> cars = rs.data("mtcars")
    >>> drawn = rs.pheatmap(cars, scale="column", annotation_row=cars[["cyl"]], cutree_rows=3)
    >>> drawn.tree_col.order
    array([11,  6,  4,  2,  3,  7,  8,  1,  5,  9, 10])
    """
    fontsize = draw.as_scale(fontsize, "fontsize")
    title_cex = _TITLE_SIZE * fontsize / draw.font_size("axes.titlesize")
    par = draw.Par({"main": main, "legend": legend, "cex_main": title_cex})
    angle = int(match_arg(label_text(angle_col), _ANGLES))
    size = _optional(width, "width"), _optional(height, "height")
    number_size = _optional(fontsize_number, "fontsize_number") or 0.8 * fontsize
    number_rgba, rgba = draw.colours(number_color), cells.palette(color)
    border = None if border_color is False else draw.colours(border_color)
    hidden = (as_flag(silent, "silent") or is_given(filename)) and ax is None
    if is_given(filename):
        draw.check_file_type(filename)
    if clustering_callback is not None and not callable(clustering_callback):
        raise TypeError(f"'clustering_callback' must be a function, not {clustering_callback!r}")

    data = _scaled(mat, scale)
    edges = cells.checked_breaks(breaks) if is_given(breaks) else None
    if edges is None and scale != "none":
        edges = cells.even_breaks(data, len(rgba), centred=True)
    fit = None
    if is_given(kmeans_k):
        fit = kmeans(data.to_result(), as_count(kmeans_k, "invalid 'kmeans_k'"), _KMEANS_STEPS)
        data = as_numeric_matrix(fit.centers)
        labels_row = [f"Cluster: {i} Size: {count}" for i, count in enumerate(fit.size, 1)]
        annotation_row = _of_clusters(annotation_row, fit)

    # What is quick to refuse comes before the trees.
    count, drop_levels = data.values.shape, as_flag(drop_levels, "drop_levels")
    annotation_col = annotation_col if is_given(annotation_col) else annotation
    annotations = [
        read_annotations(annotation_row, data.row_names, count[0], "annotation_row", drop_levels),
        read_annotations(
            annotation_col, data.column_names, count[1], "annotation_col", drop_levels
        ),
    ]
    strips, legends = strips_and_legends(annotations, annotation_colors)
    legends = legends if as_flag(annotation_legend, "annotation_legend") else []
    keys = draw.Keys(legends, *_ticks(legend_breaks, legend_labels), fontsize / draw.font_size())
    texts = cells.cell_texts(display_numbers, number_format, data)
    row_side = draw.Side(
        labels=_labels(labels_row, data, "row", show_rownames),
        strips=strips[0],
        cex=(_optional(fontsize_row, "fontsize_row") or fontsize) / draw.font_size(),
        tree_size=_inches(treeheight_row, "treeheight_row"),
        cell_size=_inches(_optional(cellheight, "cellheight") or 0, "cellheight"),
        names_strips=as_flag(annotation_names_row, "annotation_names_row"),
    )
    column_side = draw.Side(
        labels=_labels(labels_col, data.transposed(), "col", show_colnames),
        strips=strips[1],
        cex=(_optional(fontsize_col, "fontsize_col") or fontsize) / draw.font_size(),
        angle=angle,
        tree_size=_inches(treeheight_col, "treeheight_col"),
        cell_size=_inches(_optional(cellwidth, "cellwidth") or 0, "cellwidth"),
        names_strips=as_flag(annotation_names_col, "annotation_names_col"),
    )

    shared = clustering_method, clustering_callback
    rows = SideOptions(
        "row", cluster_rows, clustering_distance_rows, *shared, cutree_rows, gaps_row
    ).arrange(data)
    # R clusters the columns once the rows are in order, which decides the last bits of the sums.
    columns = SideOptions(
        "col", cluster_cols, clustering_distance_cols, *shared, cutree_cols, gaps_col
    ).arrange(data.take_rows(rows.order).transposed())

    if edges is None:
        edges = cells.even_breaks(data, len(rgba), centred=False)
    shown = np.ix_(rows.order, columns.order)
    grid = draw.heat_grid(
        ax,
        np.nan_to_num(data.values[shown], nan=np.nan),  # an infinite value is not missing
        *(rows.applied(row_side), columns.applied(column_side)),
        *(par, cells.shades(rgba, edges, na_col)),
        breaks=edges,
        keys=keys,
        from_top=True,
        border=border,
        size=size,
    )
    if texts is not None:
        grid.write(texts[shown], number_rgba, number_size)
    result = Pheatmap(
        tree_row=rows.tree or math.nan, tree_col=columns.tree or math.nan, kmeans=fit or math.nan
    )
    result.figure = cast("Figure", grid.cells.figure.figure)
    if hidden:
        draw.hide(result.figure)
    if is_given(filename):
        draw.save(result.figure, filename)
    return result


def _scaled(mat: Data, scale: str) -> Matrix:
    phrase = "scale argument shoud take values"
    match_option(scale, (), phrase, in_full=("none", "row", "column"))
    table = as_table(mat)
    data = as_numeric_matrix(table, refuse_text="'x' must be numeric")
    if not data.values.size:
        raise ValueError(f"'mat' must have rows and columns: its shape is {data.values.shape}")
    if scale == "none":
        return data
    whole = flat_numbers(table, phrase)[1]
    if scale == "row":
        return standardised(data, whole)
    return standardised(data.transposed(), whole).transposed()


def _of_clusters(annotation_row: Any, fit: Kmeans) -> Any:
    """R numbers a table's rows from 1, as it does the clusters."""
    table: Any = as_table(annotation_row)
    unnamed = hasattr(table, "set_axis") and is_default(table.index)
    if unnamed and len(table) != len(fit.size):
        raise ValueError("with 'kmeans_k', 'annotation_row' must have a row for each cluster")
    return table.set_axis(range(1, len(table) + 1)) if unnamed else table


def _optional(size: Any, name: str) -> float | None:
    return draw.as_scale(size, name) if is_given(size) else None


def _inches(points: Any, name: str) -> float:
    if as_number(points, f"invalid '{name}'") == 0:
        return 0
    return draw.as_scale(points, name) / draw.POINTS_PER_INCH


def _labels(given: Any, data: Matrix, side: str, show: bool) -> np.ndarray | None:
    if not as_flag(show, f"show_{side}names"):
        return None
    if not is_given(given):
        return cast("np.ndarray | None", r_names(data.row_names))
    argument, noun = f"labels_{side}", "rows" if side == "row" else "columns"
    given = values_by_name(given, data.row_names, argument, noun)
    return as_labels(given, len(data.values), f"invalid '{argument}'")


def _ticks(breaks: Any, labels: Any) -> tuple[np.ndarray | None, list[Any]]:
    if not is_given(breaks):
        return None, []
    ticks = as_numeric_vector(breaks, "'legend_breaks' must be numeric")
    texts = draw.listed(labels if is_given(labels) else ticks)
    if len(texts) != len(ticks):
        raise ValueError(
            "Lengths of legend_breaks and legend_labels must be the same: "
            f"they are {len(ticks)} and {len(texts)}"
        )
    return ticks, texts
