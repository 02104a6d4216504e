"""R's `heatmap`."""

import warnings
from collections.abc import Callable
from types import EllipsisType
from typing import TYPE_CHECKING, Any, Literal, Unpack, cast

import numpy as np
import pandas as pd

from .._inputs.aliases import Data, Numbers, Vector
from .._inputs.matching import values_by_name
from .._inputs.matrices import Matrix, as_numeric_matrix, as_numeric_vector
from .._rbase.arguments import as_flag, match_arg
from .._rbase.arithmetic.sums import column_means
from .._rbase.arrays import NamedVector
from .._rbase.conditions import warn
from ..distance.dist import dist
from ..hierarchy.conversion import as_dendrogram
from ..hierarchy.dendrogram import Dendrogram, nodes_of
from ..hierarchy.dendrogram.leaves import order_dendrogram
from ..hierarchy.dendrogram.reorder import reorder, rev
from ..hierarchy.hclust import hclust
from ..hierarchy.heatmap import Heatmap
from ..hierarchy.tree import as_labels
from . import draw
from .graphics import Graphics
from .tree_layout import Layout, dendrogram_layout

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_INCHES_PER_LINE = 0.17
_HEAT = (
    *("#FFFFC8", "#FFF4B7", "#FBE49A", "#F8D074", "#F7BA3C", "#F5A100"),
    *("#F28400", "#ED6200", "#E13C00", "#C32200", "#A20706", "#7D0025"),
)
_KEY_TITLES = {"row": "Row z-score", "column": "Column z-score", "none": ""}


def heatmap(
    x: Data,
    Rowv: Dendrogram | Numbers | None = None,
    Colv: Dendrogram | Numbers | Literal["Rowv"] | EllipsisType | None = ...,
    distfun: Callable[[Any], Any] = dist,
    hclustfun: Callable[[Any], Any] = hclust,
    reorderfun: Callable[[Dendrogram, Any], Dendrogram] = reorder,
    *,
    symm: bool = False,
    revC: bool | None = None,
    scale: str | None = None,
    na_rm: bool = True,
    margins: Vector | None = None,
    ColSideColors: Vector | None = None,
    RowSideColors: Vector | None = None,
    cexRow: float = 1,
    cexCol: float = 1,
    labRow: Vector | float | None = None,
    labCol: Vector | float | None = None,
    keep_dendro: bool = False,
    breaks: Vector | None = None,
    **graphics: Unpack[Graphics],
) -> Heatmap:
    """Draw a matrix in false colour, its rows and columns ordered by trees, in a new figure.

    Parameters
    ----------
    Rowv, Colv
        None clusters and then reorders by the means; a vector reorders by those weights; False
        only clusters; a dendrogram is used as it is; NaN keeps the order of `x`. ``Colv="Rowv"``,
        the default if `symm`, treats the columns as the rows.
    distfun, hclustfun, reorderfun
        The three steps that make each tree. They see `x` unscaled.
    symm, revC
        Whether `x` is symmetric, and whether the first row is at the top, as for ``Colv="Rowv"``.
    scale
        Standardise the colours by "row" (the default unless `symm`), "column" or "none".
    na_rm
        Whether means and standard deviations skip NAs.
    margins
        Lines of room for the column labels and the row labels. By default, what they need.
    ColSideColors, RowSideColors, labRow, labCol
        A colour or label for each column or row. Like weights, they go by name if they have names,
        and else in the order of `x`. False or NaN hides labels.
    cexRow, cexCol
        The largest size of the labels, as a multiple of the default.
    keep_dendro
        Whether to return the trees.
    breaks
        The values between the colours.
    graphics
        R's graphical arguments. `col` holds the colours from low to high, or a colormap or its
        name, and ``legend=False`` leaves out their key.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.heatmap(rs.data("USArrests"), scale="column").colInd
    array([1, 4, 3, 2])
    """
    col = graphics.pop("col", None)
    par, shades = draw.Par(graphics), draw.colour_scale(_HEAT if col is None else col)
    rows = as_numeric_matrix(x, refuse_text="'x' must be a numeric matrix")
    columns = rows.transposed()
    shape = rows.values.shape
    if min(shape) < 2:
        raise ValueError(f"'x' must have at least 2 rows and 2 columns: it is {shape}")
    for step in (distfun, hclustfun, reorderfun):
        if not callable(step):
            raise TypeError(f"distfun, hclustfun and reorderfun must be functions, not {step!r}")
    symm, na_rm = as_flag(symm, "symm"), as_flag(na_rm, "na_rm")
    keep_dendro = as_flag(keep_dendro, "keep_dendro")
    scale = "none" if symm and scale is None else match_arg(scale, ("row", "column", "none"))
    if Colv is ...:
        Colv = "Rowv" if symm else None
    as_rows = isinstance(Colv, str) and Colv == "Rowv"
    if (as_rows or symm) and shape[0] != shape[1]:
        raise ValueError(f'Colv = "Rowv" but nrow(x) != ncol(x): x is {shape}, not square')
    revC = as_rows if revC is None else as_flag(revC, "revC")
    column_room, row_room = _label_room(margins)

    Rowv, labRow, RowSideColors = _by_name(
        rows, "rows", Rowv=Rowv, labRow=labRow, RowSideColors=RowSideColors
    )
    Colv, labCol, ColSideColors = _by_name(
        columns, "columns", Colv=Colv, labCol=labCol, ColSideColors=ColSideColors
    )

    def tree(given: Any, data: Matrix, clustered: Matrix, name: str) -> Dendrogram | None:
        if isinstance(given, Dendrogram):
            return given
        if _is_na(given):
            return None
        weights = _weights(given, data, na_rm, name)
        found = as_dendrogram(hclustfun(distfun(clustered.to_result())))
        return found if weights is None else reorderfun(found, weights)

    row_tree = tree(Rowv, rows, rows, "Rowv")
    column_tree = row_tree if as_rows else tree(Colv, columns, rows if symm else columns, "Colv")
    row_order = _leaf_order(row_tree, shape[0], "row")
    column_order = _leaf_order(column_tree, shape[1], "column")
    if revC and row_tree is not None:
        row_tree = rev(row_tree)
    upwards, across = row_order[:: -1 if revC else 1] - 1, column_order - 1

    row_side = draw.Side(
        _layout(row_tree),
        _labels(labRow, rows, upwards, "labRow"),
        _strip(RowSideColors, upwards, "RowSideColors", "nrow"),
        cex=draw.as_scale(cexRow, "cexRow"),
        room=row_room,
        names_strips=False,
    )
    column_side = draw.Side(
        _layout(column_tree),
        _labels(labCol, columns, across, "labCol"),
        _strip(ColSideColors, across, "ColSideColors", "ncol"),
        cex=draw.as_scale(cexCol, "cexCol"),
        room=column_room,
        names_strips=False,
    )
    cells = _scaled(rows.values[np.ix_(upwards, across)], scale, na_rm)
    if not np.isfinite(cells).any():
        for extreme in ("min; returning Inf", "max; returning -Inf"):
            warn(f"no non-missing arguments to {extreme}: no cell has a finite value to colour")
    if breaks is not None:
        breaks = as_numeric_vector(breaks, "'breaks' must be numeric")
        inside = (cells >= breaks.min(initial=np.inf)) & (cells <= breaks.max(initial=-np.inf))
        cells = np.where(inside, cells, np.nan)
    drawn = draw.heat_grid(
        None, cells, row_side, column_side, par, shades, breaks=breaks, key_title=_KEY_TITLES[scale]
    )
    result = Heatmap(
        rowInd=row_order,
        colInd=column_order,
        Rowv=row_tree if keep_dendro else None,
        Colv=column_tree if keep_dendro else None,
    )
    result.figure = cast("Figure", drawn.cells.figure)
    return result


def _by_name(side: Matrix, noun: str, **arguments: Any) -> list[Any]:
    return [values_by_name(given, side.row_names, name, noun) for name, given in arguments.items()]


def _is_na(value: Any) -> bool:
    return value is not None and pd.isna(value) is True


def _weights(given: Any, data: Matrix, na_rm: bool, name: str) -> Any:
    count = len(data.values)
    if given is None:
        return NamedVector(column_means(data.values.T, na_rm), names=data.row_names)
    if isinstance(given, bool | np.bool_):
        # R takes TRUE as the weight of the first row, which leaves the others NA.
        return np.append(1, np.full(count - 1, np.nan)) if given else None
    if np.shape(given) != (count,):
        raise ValueError(
            f"'{name}' must be None, NaN, True, False, a dendrogram or {count} weights, "
            f"not {type(given).__name__} of shape {np.shape(given)}"
        )
    return given


def _leaf_order(tree: Dendrogram | None, count: int, side: str) -> np.ndarray:
    natural = np.arange(1, count + 1)
    order = natural if tree is None else order_dendrogram(tree)
    if not np.array_equal(np.sort(order), natural):
        raise ValueError(
            f"{side} dendrogram ordering gave index of wrong length: "
            f"its {len(order)} leaves must be the {side}s 1 to {count}"
        )
    return order


def _layout(tree: Dendrogram | None) -> Layout | None:
    return None if tree is None else dendrogram_layout(nodes_of(tree, "heatmap"), center=False)


def _label_room(margins: Any) -> list[Any]:
    if margins is None:
        return [None, None]
    phrase = "'margins' must be a numeric vector of length 2"
    lines = as_numeric_vector(margins, phrase)
    if len(lines) != 2 or not ((lines >= 0) & (lines < np.inf)).all():
        raise ValueError(f"{phrase}: got {margins!r}")
    return list(np.maximum(lines * _INCHES_PER_LINE, 1e-3))


def _labels(given: Any, data: Matrix, order: np.ndarray, name: str) -> np.ndarray | None:
    if given is False or _is_na(given) or (isinstance(given, str) and not given):
        return None
    given = data.row_names if given is None else given
    return order + 1 if given is None else as_labels(given, len(order), f"invalid '{name}'")[order]


def _strip(given: Any, order: np.ndarray, name: str, count: str) -> dict[str, np.ndarray]:
    if given is None:
        return {}
    if not pd.api.types.is_list_like(given) or len(given) != len(order):
        raise ValueError(
            f"'{name}' must be a character vector of length {count}(x): give {len(order)} colours"
        )
    return {"": draw.colours(given)[order]}


def _scaled(cells: np.ndarray, scale: str, na_rm: bool) -> np.ndarray:
    if scale == "none":
        return cells
    axis = int(scale == "row")
    mean, deviation = (np.nanmean, np.nanstd) if na_rm else (np.mean, np.std)
    # A constant or empty row becomes NaN, and so stays blank, as in R.
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        centred = cells - mean(cells, axis, keepdims=True)
        return centred / deviation(centred, axis, ddof=1, keepdims=True)
