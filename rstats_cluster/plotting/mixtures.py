"""Draws a Gaussian mixture: its BIC curves, and its components over one or two variables."""

import itertools
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from .._inputs.matrices import as_numeric_matrix
from .._rbase.arguments import as_count, as_flag, match_arg
from .._rbase.printing.number_format import label_text
from .canvas import LINE_WIDTH, LITERAL, MARGIN, SIDE, annotate, axes_for, new_figure, padded
from .palette import colours

_KINDS = ("BIC", "classification", "uncertainty", "density")
# Black comes last, since it draws the ellipses. With 8 colours, 7 markers give 56 styles.
_COLOURS = (4, 2, 3, 6, 7, 5, 8, 1)
_MARKERS = "os^Dv<>"
_OUTLINE: dict[str, Any] = {"color": "0.2", "linewidth": LINE_WIDTH, "zorder": 3}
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


def _annotate(ax: Axes, titles: dict[str, Any], **defaults: Any) -> None:
    annotate(ax, **defaults | {name: text for name, text in titles.items() if text is not None})


def _styles(count: int) -> list[tuple[np.ndarray, str]]:
    return list(zip(colours(_COLOURS, count), itertools.cycle(_MARKERS)))


def plot_bic(table: pd.DataFrame, titles: dict[str, Any], ax: Axes | None) -> Axes:
    """A degenerate fit leaves a gap. Models of varying volume have open markers."""
    ax = axes_for(ax, SIDE, 5.5)
    for (name, bic), (colour, marker) in zip(table.items(), _styles(table.shape[1]), strict=True):
        face = "none" if name.startswith("V") else colour
        ax.plot(bic, color=colour, marker=marker, ms=5, mfc=face, lw=LINE_WIDTH, label=name)
    ax.xaxis.set_major_locator(MaxNLocator(15, integer=True, min_n_ticks=1))
    ax.margins(MARGIN)
    ax.legend(ncols=2, fontsize="small", loc="best")
    _annotate(ax, titles, xlab="Number of components", ylab="BIC")
    return ax


def plot_mixture(
    fit: Any, what: str, dimens: Any, ellipses: bool, titles: dict[str, Any], ax: Axes | None
) -> Any:
    what, ellipses = match_arg(what, _KINDS), as_flag(ellipses, "addEllipses")
    if what == "BIC":
        if dimens is not None:
            raise ValueError("'dimens' does not apply to the BIC plot; pass 'what' too")
        return plot_bic(fit.BIC, titles, ax)
    given = as_numeric_matrix(fit.data).column_names
    names = [f"V{j + 1}" for j in range(fit.d)] if given is None else list(given)
    chosen = _variables(dimens, names)
    if len(chosen) > 2:
        if ax is not None or titles["xlab"] is not None or titles["ylab"] is not None:
            raise ValueError("'ax', 'xlab' and 'ylab' need one panel; choose two 'dimens'")
        return _draw_pairs(fit, what, chosen, names, ellipses, titles["main"])
    if len(chosen) == 2:
        ax, ylab = axes_for(ax), names[chosen[1]]
        _draw_plane(ax, _view(fit, chosen), what, ellipses, size=1)
    else:
        ax, ylab = axes_for(ax, SIDE, 4.5), what.capitalize()
        _draw_line(ax, _view(fit, chosen), what)
    _annotate(ax, titles, xlab=names[chosen[0]], ylab=ylab)
    return ax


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


def _view(fit: Any, variables: list[int]) -> _View:
    variance = fit.parameters.variance
    if fit.d == 1:
        sigma = np.resize(variance.sigmasq, (fit.G, 1, 1))
    else:
        sigma = np.moveaxis(variance.sigma, -1, 0)
    return _View(
        np.asarray(fit.data)[:, variables],
        np.asarray(fit.parameters.mean).reshape(fit.d, fit.G).T[:, variables],
        sigma[:, variables][:, :, variables],
        np.atleast_1d(fit.parameters.pro),
        np.asarray(fit.classification) - 1,
        np.asarray(fit.uncertainty),
    )


def _draw_pairs(
    fit: Any, what: str, chosen: list[int], names: list[Any], ellipses: bool, main: Any
) -> np.ndarray:
    side = max(SIDE, 1.3 * len(chosen))
    figure = new_figure(side, side, pad=0.02)
    grid = figure.subplots(len(chosen), len(chosen), sharex="col", sharey="row", squeeze=False)
    for (row, column), ax in np.ndenumerate(grid):
        ax.tick_params(labelsize="small")
        if row != column:
            _draw_plane(ax, _view(fit, [chosen[column], chosen[row]]), what, ellipses, size=0.35)
        else:
            name, place = label_text(names[chosen[row]]), {"ha": "center", "va": "center"}
            ax.text(0.5, 0.5, name, transform=ax.transAxes, clip_on=True, **place, **LITERAL)
    if main is not None:
        figure.suptitle(label_text(main), fontweight="bold", **LITERAL)
    return grid


def _draw_plane(ax: Axes, view: _View, what: str, ellipses: bool, size: float) -> None:
    """Each component's points carry its number, for ``ax.legend()``."""
    if what == "density":
        x, y = np.meshgrid(*map(_span, view.points.T))
        levels = ax.contour(x, y, _density(view, np.dstack([x, y])), 10, colors="0.3")
        levels.set_linewidth(LINE_WIDTH)
        if size == 1:
            ax.clabel(levels, fontsize="x-small")
        return
    ax.margins(MARGIN)
    # Doubt is scaled to the most that there is, but rounding error is not doubt.
    doubt = view.uncertainty / max(view.uncertainty.max(), 0.01)
    for k, (colour, marker) in enumerate(_styles(len(view.means))):
        own = view.components == k
        style: dict[str, Any] = {"marker": marker, "s": 18 * size}
        if what == "uncertainty":
            style = {"marker": "o", "s": (5 + 130 * doubt[own]) * size, "alpha": 0.7}
        ax.scatter(*view.points[own].T, color=colour, linewidths=0, label=str(k + 1), **style)
        if ellipses:
            ax.plot(*_ellipse(view.means[k], view.covariances[k]), **_OUTLINE)
            ax.plot(*view.means[k], marker="+", **_OUTLINE)


def _ellipse(mean: np.ndarray, covariance: np.ndarray) -> np.ndarray:
    angles = np.linspace(0, 2 * np.pi, _GRID)
    variances, axes = np.linalg.eigh(covariance)
    return mean[:, None] + axes * np.sqrt(variances.clip(0)) @ [np.cos(angles), np.sin(angles)]


def _draw_line(ax: Axes, view: _View, what: str) -> None:
    values, groups = view.points[:, 0], len(view.means)
    if what == "density":
        x = _span(values)
        ax.plot(x, _density(view, x[:, None]), **_OUTLINE)
        return
    for k, (colour, _) in enumerate(_styles(groups)):
        own = view.components == k
        low, high = (0, view.uncertainty[own]) if what == "uncertainty" else (k + 0.9, k + 1.1)
        ax.vlines(values[own], low, high, color=colour, label=str(k + 1))
    # All rows together, as a rug beneath.
    ax.vlines(values, *((-0.03, -0.005) if what == "uncertainty" else (-0.1, 0.1)), **_OUTLINE)
    if what == "uncertainty":
        ax.set_ylim(padded(0, 1))
    else:
        ax.set_yticks(range(groups + 1), ["all", *map(str, range(1, groups + 1))])


def _span(values: np.ndarray) -> np.ndarray:
    return np.linspace(*padded(values.min(), values.max()), _GRID)


def _density(view: _View, at: np.ndarray) -> np.ndarray:
    """The mixture's marginal density at points whose last axis holds the variables."""
    total = np.zeros(at.shape[:-1])
    for share, mean, covariance in zip(view.proportions, view.means, view.covariances, strict=True):
        squares = ((at - mean) @ np.linalg.inv(covariance) * (at - mean)).sum(axis=-1)
        total += share * np.exp(-squares / 2) / np.sqrt(np.linalg.det(2 * np.pi * covariance))
    return total
