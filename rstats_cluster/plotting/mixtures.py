"""The `plot` method of `Mclust`: a mixture's components over one variable, two or each pair."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple, Unpack

import numpy as np

from .._inputs.aliases import Numbers
from .._inputs.matrices import as_numeric_matrix
from .._rbase.arguments import as_count, as_flag, match_arg
from . import draw
from .ellipses import Ellipse
from .graphics import Colours, Columns, Graphics, Symbols
from .mixture_bic import plot_bic

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from ..mixture.result import MclustFit

_NAME_SHARE = 0.7  # of the figure's width, for the names on the diagonal of a grid of pairs
_KINDS = ("BIC", "classification", "uncertainty", "density")
_DENSITY_TYPES = ("contour", "hdr", "image", "persp")
_SYMBOLS = (16, 15, 17, 18, 0, 2, 3, 1, 4, 5, 6, 8)
# The shares of the rows that the highest density regions hold.
_REGIONS = np.array([0.75, 0.5, 0.25])
_MOST_VARIABLES = 12
_GRID = 200


class _View(NamedTuple):
    """A fit's rows and components in some of its variables."""

    points: np.ndarray  # n × variables
    means: np.ndarray  # G × variables
    covariances: np.ndarray  # G × variables × variables
    proportions: np.ndarray
    components: np.ndarray  # each row's, from 0
    uncertainty: np.ndarray


class _Look(NamedTuple):
    what: str  # a kind of plot, or a type of density
    ellipses: bool
    marks: draw.Marks
    par: draw.Par


def plot_mixture(
    self: MclustFit,
    what: str = "BIC",
    dimens: Columns | None = None,
    *,
    addEllipses: bool = True,
    type: str = "contour",
    G: Numbers | None = None,
    modelNames: str | list[str] | None = None,
    symbols: Symbols | None = None,
    colors: Colours | None = None,
    ax: Axes | None = None,
    **graphics: Unpack[Graphics],
) -> Any:
    """Draw the "BIC" curves, or the data's "classification", "uncertainty" or "density".

    Parameters
    ----------
    dimens
        The variables to show, by name or position from 1; by default all. More than two give a
        grid of pairs, and an array of Axes in return.
    addEllipses
        Whether to outline each component at one standard deviation from its mean.
    type
        For a density of two variables: "contour", "image", a "persp" surface, or "hdr" for the
        densest regions that hold a quarter, a half and three quarters of the rows.
    G, modelNames
        For the BIC: the numbers of components and the models to show.
    symbols, colors, graphics
        mclust's names for `pch` and `col`, and R's graphical arguments, such as `legendArgs`.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.Mclust(rs.data("faithful")).plot("classification").get_xlabel()
    'eruptions'
    """
    what, type = match_arg(what, _KINDS), match_arg(type, _DENSITY_TYPES)
    if graphics.get("main") is True:
        graphics["main"] = what[0].upper() + what[1:]
    if what == "BIC":
        if dimens is not None:
            raise ValueError("'dimens' does not apply to the BIC plot; pass 'what' too")
        return plot_bic(self.BIC, G, modelNames, symbols, colors, ax=ax, **graphics)
    if G is not None or modelNames is not None:
        raise ValueError("'G' and 'modelNames' apply only to the BIC plot")
    usual = 16 if what == "uncertainty" else _SYMBOLS
    par = draw.Par(graphics, col=colors, pch=usual if symbols is None else symbols)
    components = np.asarray(self.classification) - 1
    col = None if what == "density" and type == "image" else par.col
    marks = draw.cluster_marks(components, range(1, self.G + 1), col, par.pch)
    look = _Look(
        type if what == "density" else what, as_flag(addEllipses, "addEllipses"), marks, par
    )
    values, _, given = as_numeric_matrix(self.data)
    if np.isnan(values).any():
        raise self._invalid("data", "it holds NA")
    names = [f"V{j + 1}" for j in range(self.d)] if given is None else list(given)
    chosen = _variables(dimens, names)
    if len(chosen) > 2:
        if ax is not None or {"xlab", "ylab"} & par.given.keys():
            raise ValueError("'ax', 'xlab' and 'ylab' need one panel; choose two 'dimens'")
        return _draw_pairs(self, chosen, names, look)
    if len(chosen) == 2:
        if look.what == "persp" and ax is None:
            ax = draw.new_figure().add_subplot(projection="3d")
        ax, ylab = draw.axes_for(ax), names[chosen[1]]
        _draw_plane(ax, _view(self, chosen), look, alone=True, key=True)
    else:
        ax, ylab = draw.axes_for(ax, height=4.5), what.capitalize()
        _draw_line(ax, _view(self, chosen), look)
    return par.finish(ax, xlab=names[chosen[0]], ylab=ylab)


def _variables(dimens: Any, names: list[Any]) -> list[int]:
    chosen = []
    for each in range(1, len(names) + 1) if dimens is None else np.array(dimens, object).ravel():
        if isinstance(each, str):
            position = names.index(each) if each in names else len(names)
        else:
            position = as_count(each, "invalid 'dimens'") - 1
        if position >= len(names):
            raise ValueError(f"invalid 'dimens': {each!r} is none of the {len(names)} variables")
        chosen.append(position)
    if not 0 < len(chosen) <= _MOST_VARIABLES or len(set(chosen)) < len(chosen):
        raise ValueError(f"'dimens' must choose from 1 to {_MOST_VARIABLES} different variables")
    return chosen


def _view(fit: MclustFit, variables: list[int]) -> _View:
    variance = fit.parameters["variance"]
    if fit.d == 1:
        sigma = np.resize(variance.sigmasq, (fit.G, 1, 1))
    else:
        sigma = np.moveaxis(variance.sigma, -1, 0)
    return _View(
        np.asarray(fit.data)[:, variables],
        np.asarray(fit.parameters["mean"]).reshape(fit.d, fit.G).T[:, variables],
        sigma[:, variables][:, :, variables],
        np.atleast_1d(fit.parameters["pro"]),
        np.asarray(fit.classification) - 1,
        np.asarray(fit.uncertainty),
    )


def _draw_pairs(fit: MclustFit, chosen: list[int], names: list[Any], look: _Look) -> np.ndarray:
    count, side = len(chosen), max(draw.SIDE, 1.3 * len(chosen))
    figure = draw.new_figure(side, side, pad=0.02)
    if surfaces := look.what == "persp":
        grid = figure.subplots(count, count, subplot_kw={"projection": "3d"})
    else:
        grid = figure.subplots(count, count, sharex="col", sharey="row")
    texts, font = draw.lettering(grid[0, 0], [names[j] for j in chosen], longest=18)
    diagonal = []
    for (row, column), ax in np.ndenumerate(grid):
        ax.tick_params(labelsize="small")
        if row != column:
            view = _view(fit, [chosen[column], chosen[row]])
            _draw_plane(ax, view, look, alone=False, key=(row, column) == (0, count - 1))
        else:
            middle = {"ha": "center", "va": "center", "transform": ax.transAxes, "clip_on": True}
            write = ax.text2D if surfaces else ax.text
            diagonal.append(write(0.5, 0.5, texts[row], **middle, **font))
        if surfaces:
            ax.set_axis_off()
        ax.set(**look.par.limits)
        look.par.style_axes(ax)
    # A name that overflows its panel would lose the end that tells it from the others.
    widest = max(name.get_window_extent().width for name in diagonal)
    excess = max(widest / (_NAME_SHARE * figure.bbox.width / count), 1)
    for name in diagonal:
        name.set_size(name.get_size() / excess)
    look.par.add_headings(grid[0, 0])
    return grid


def _draw_plane(ax: Axes, view: _View, look: _Look, alone: bool, key: bool) -> None:
    across, up = map(_span, view.points.T)
    ax.set(xlim=across[[0, -1]], ylim=up[[0, -1]])  # whatever the ellipses cover
    if look.what in _DENSITY_TYPES:
        _draw_density(ax, view, np.dstack(np.meshgrid(across, up)), look, alone)
        return
    size: Any = 0.8 if alone else 0.5
    if look.what == "uncertainty":
        # Doubt is scaled to the most that there is, but rounding error is not doubt.
        size *= np.sqrt(0.7 + 7 * view.uncertainty / max(view.uncertainty.max(), 0.01))
    for points in draw.scatter(ax, view.points, look.marks, look.par, size, key=key):
        points.set_alpha(0.7 if look.what == "uncertainty" else None)
    if look.ellipses:
        for mean, covariance in zip(view.means, view.covariances, strict=True):
            corners = Ellipse.of_covariance(mean, covariance).outline()
            draw.outline(ax, corners, draw.ink(0.8), zorder=3, **look.par.line)
        draw.dots(ax, view.means, draw.symbols(3), draw.ink(0.8)).set_zorder(3)


def _draw_density(ax: Any, view: _View, grid: np.ndarray, look: _Look, labelled: bool) -> None:
    x, y, heights, par = grid[..., 0], grid[..., 1], _density(view, grid), look.par
    if look.what == "image" and par.col is not None:
        shades = draw.colour_scale(par.col)
    else:
        shades = draw.ramp(np.array([draw.paper(), par.colours()[0]]))
    if look.what == "contour":
        ink = draw.ink(0.7) if par.col is None else par.colours()[0]
        levels = ax.contour(x, y, heights, 10, colors=[ink])
        levels.set(**par.line)
        if labelled:
            ax.clabel(levels, fontsize="x-small")
    elif look.what == "hdr":
        floors = np.quantile(_density(view, view.points), 1 - _REGIONS)
        for floor, strength in zip(floors, (0.2, 0.4, 0.6), strict=True):
            ax.contourf(x, y, heights, [floor, np.inf], colors=[shades(strength)])
    elif look.what == "image":
        image = ax.pcolormesh(x, y, heights, cmap=shades, rasterized=True)
        if labelled and par.legend is not None:
            draw.colour_key(ax.inset_axes((1.02, 0, 0.03, 1)), image, "Density")
    elif ax.name == "3d":
        ax.plot_surface(x, y, heights, color=shades(0.2), edgecolor=shades(0.6), linewidth=0.2)
    else:
        raise TypeError('type="persp" needs an \'ax\' made with projection="3d"')


def _draw_line(ax: Axes, view: _View, look: _Look) -> None:
    values, groups, par = view.points[:, 0], len(view.means), look.par
    if look.what in _DENSITY_TYPES:
        x = _span(values)
        ax.plot(x, _density(view, x[:, None]), **draw.curve_style(par, "l"))
        return
    doubts = look.what == "uncertainty"
    for k in range(groups):
        own = view.components == k
        low, high = (0, view.uncertainty[own]) if doubts else (k + 0.9, k + 1.1)
        ax.vlines(values[own], low, high, colors=look.marks.inks[own], label=str(k + 1))
    # All rows together, as a rug beneath.
    low, high = (-0.03, -0.005) if doubts else (-0.1, 0.1)
    ax.vlines(values, low, high, color=draw.ink(0.8), linewidth=draw.line_width())
    if doubts:
        ax.set_ylim(draw.padded(0, 1))
        draw.cluster_key(ax, look.marks.names, look.marks.colours, par)
    else:
        ax.set_yticks(range(groups + 1), ["all", *map(str, range(1, groups + 1))])


def _span(values: np.ndarray) -> np.ndarray:
    return np.linspace(*draw.padded(values.min(), values.max()), _GRID)


def _density(view: _View, at: np.ndarray) -> np.ndarray:
    """The mixture's marginal density at points whose last axis holds the variables."""
    total = np.zeros(at.shape[:-1])
    for share, mean, covariance in zip(view.proportions, view.means, view.covariances, strict=True):
        squares = ((at - mean) @ np.linalg.inv(covariance) * (at - mean)).sum(axis=-1)
        total += share * np.exp(-squares / 2) / np.sqrt(np.linalg.det(2 * np.pi * covariance))
    return total
