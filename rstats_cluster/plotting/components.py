"""R's `biplot` and `screeplot`."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Unpack

import numpy as np

from .._inputs.aliases import Data, Number, Numbers, Vector
from .._inputs.matrices import Matrix, as_numeric_matrix, as_numeric_vector
from .._inputs.positions import as_positions
from .._rbase.arguments import as_count, as_flag, as_number, match_arg
from .._rbase.conditions import warn
from .._rbase.names import numbered, r_names
from ..hierarchy.tree import as_labels
from ..transform.components.fit import PrincipalComponents
from . import draw
from .graphics import Graphics

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_ARROW_SHARE = 0.8  # of the way to a variable's name
# More names than this are a blot that takes seconds to draw.
_MOST_NAMED = 2_000
_BAR_WIDTH = 5 / 6


def biplot(
    x: PrincipalComponents | Data,
    y: Data | Numbers | None = None,
    *,
    choices: Numbers = (1, 2),
    scale: Number = 1,
    pc_biplot: bool = False,
    var_axes: bool = True,
    xlabs: Vector | None = None,
    ylabs: Vector | None = None,
    expand: Number = 1,
    arrow_len: Number = 0.1,
    ax: Axes | None = None,
    **graphics: Unpack[Graphics],
) -> Axes:
    """Draw the rows and the columns of some data on two of their principal components.

    The rows use the bottom and left axes, and the columns the top and right.

    Parameters
    ----------
    x, y
        A result of `prcomp` or `princomp`, and then perhaps `choices`; or two sets of points.
    choices
        The two components, from 1.
    scale, pc_biplot
        With λ = (sdev · √n) to the power `scale`, over √n if `pc_biplot`, the scores are divided by
        λ and the loadings multiplied by it.
    var_axes, arrow_len
        Whether the columns get arrows, and the length of the heads in inches.
    xlabs, ylabs
        The names of rows and of columns. Without `xlabs`, more than 2,000 rows are dots.
    expand
        How much to enlarge the columns' points against the rows'.
    graphics
        R's graphical arguments. `col` and `cex` may hold one value for rows and one for columns.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.biplot(rs.prcomp(rs.data("USArrests"), scale_=True), scale=0).get_xlabel()
    'PC1'
    """
    if isinstance(x, PrincipalComponents):
        rows, columns = _points(x.checked(), choices if y is None else y, scale, pc_biplot)
    elif y is None:
        raise TypeError('argument "y" is missing: give two sets of points, or a prcomp fit')
    else:
        rows, columns = _plane(x, "x"), _plane(y, "y")
    pair = np.resize(as_numeric_vector(graphics.pop("cex", 1), "invalid 'cex'"), 2)
    sizes = [draw.as_scale(size, "cex") for size in pair]
    par = draw.Par(graphics, col=(1, 2))
    inks, head = par.colours(2), draw.as_scale(arrow_len, "arrow_len") * draw.POINTS_PER_INCH
    count, variables = len(rows.values), len(columns.values)
    row_names = numbered(rows.row_names, count)
    if xlabs is not None:
        row_names = as_labels(xlabs, count, "invalid 'xlabs'")
    names = r_names(columns.row_names)
    if ylabs is not None:
        names = as_labels(ylabs, variables, "invalid 'ylabs'")
    elif names is None:
        names = [f"Var {number + 1}" for number in range(variables)]
    spans = _spans(rows.values)
    if not par.limits:
        spans[:] = spans[:, 0].min(), spans[:, 1].max()
    ratio = _ratio(_spans(columns.values), spans) / draw.as_scale(expand, "expand")
    tips, arrows = columns.values / ratio, as_flag(var_axes, "var_axes")

    ax = draw.axes_for(ax)
    ax.update_datalim(spans.T)
    if count > _MOST_NAMED and xlabs is None:
        draw.dots(ax, rows.values, draw.symbols(20), inks[0], sizes[0] / 2)
    else:
        draw.write(ax, rows.values, row_names, inks[0], sizes[0], beside=False)
    draw.write(ax, tips, names, inks[1], sizes[1], beside=False)
    if arrows:
        draw.arrows(ax, _ARROW_SHARE * tips, inks[1], head, **par.line)
    xlim, ylim = (draw.padded(low, high) if low < high else (-1, 1) for low, high in spans)
    ax.set(xlim=xlim, ylim=ylim)
    ax.set_box_aspect(1)
    draw.far_axes(ax, ratio, inks[1], par)
    titles = () if rows.column_names is None else rows.column_names
    return par.finish(ax, **dict(zip(("xlab", "ylab"), titles, strict=False)))


def _points(
    fit: PrincipalComponents, choices: Data | Numbers, scale: Number, pc_biplot: bool
) -> tuple[Matrix, Matrix]:
    scores, weights = ("x", "rotation") if "rotation" in fit else ("scores", "loadings")
    if fit.get(scores) is None:
        raise ValueError(f"object has no scores: its '{scores}' was left out")
    rows, columns = as_numeric_matrix(fit[scores]), as_numeric_matrix(fit[weights])
    chosen = as_positions(choices, rows.values.shape[1], "invalid 'choices'")
    if len(chosen) != 2:
        raise ValueError(f"length of choices must be 2: got {len(chosen)}")
    if not 0 <= (power := as_number(scale, "invalid 'scale'")) <= 1:
        warn("'scale' is outside [0, 1]")
    root = math.sqrt(len(rows.values))
    with np.errstate(divide="ignore"):
        factors = (np.asarray(fit.sdev)[chosen] * root) ** power
    if not (usable := (factors > 0) & (factors < np.inf)).all():
        number = chosen[usable.argmin()] + 1
        raise ValueError(f"need finite 'xlim' values: component {number} has no variance to scale")
    factors = factors / root if as_flag(pc_biplot, "pc_biplot") else factors
    names = None if rows.column_names is None else rows.column_names[chosen]
    return (
        _plane(Matrix(rows.values[:, chosen] / factors, rows.row_names, names), scores),
        _plane(Matrix(columns.values[:, chosen] * factors, columns.row_names), weights),
    )


def _plane(given: Data | Numbers | Matrix, name: str) -> Matrix:
    phrase = f"'{name}' must hold points in two columns"
    points = given if isinstance(given, Matrix) else as_numeric_matrix(given, refuse_text=phrase)
    if points.values.shape[1] != 2 or not len(points.values):
        raise ValueError(f"{phrase}: its shape is {points.values.shape}")
    if cell := points.first(~np.isfinite(points.values)):
        raise ValueError(f"need finite 'xlim' values: in '{name}', {cell}")
    return points


def _spans(points: np.ndarray) -> np.ndarray:
    """A row for each coordinate, which always takes in the origin."""
    return np.column_stack([-abs(points.min(axis=0)), abs(points.max(axis=0))])


def _ratio(variables: np.ndarray, observations: np.ndarray) -> float:
    """Return what fits the spans of the variables within those of the observations."""
    ends = observations != 0
    return float((variables[ends] / observations[ends]).max(initial=0)) or 1.0


def screeplot(
    x: PrincipalComponents,
    npcs: Number | None = None,
    type: str = "barplot",
    *,
    ax: Axes | None = None,
    **graphics: Unpack[Graphics],
) -> Axes:
    """Draw the variances of principal components, which is also their `plot` method.

    Parameters
    ----------
    x
        A result of `prcomp` or `princomp`.
    npcs, type
        How many components to show, by default up to 10; and whether as a "barplot" or "lines".
    ax, graphics
        The axes to draw in instead of a new figure, and R's graphical arguments.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.screeplot(rs.prcomp(rs.data("USArrests")), type="lines").get_ylabel()
    'Variances'
    """
    if not isinstance(x, PrincipalComponents):
        kind = x.__class__.__name__
        raise TypeError(f"a scree plot needs the result of prcomp() or princomp(), not {kind}")
    sdev = x.checked().sdev
    count = 10 if npcs is None else as_count(npcs, "invalid 'npcs'")
    variances = np.asarray(sdev)[:count] ** 2
    places = np.arange(1, len(variances) + 1)
    bars = match_arg(type, ("barplot", "lines")) == "barplot"
    par = draw.Par(graphics, ylab="Variances", col="grey" if bars else 1)
    inks, style = par.colours(len(places)), draw.curve_style(par)

    ax = draw.axes_for(ax)
    if bars:
        ax.bar(places, variances, _BAR_WIDTH, color=inks, edgecolor=draw.ink(), **par.line)
        draw.whole_ticks(ax)
    else:
        draw.curve(ax, places, variances, style)
    if (names := getattr(sdev, "names", None)) is not None and len(places) <= 10:
        texts, font = draw.lettering(ax, names[:count])
        ax.set_xticks(places, texts, **font)
    return par.finish(ax)
