"""The `plot` method of `som`: one shape a unit, showing its code, its rows or a number."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np
import pandas as pd

from .._inputs.aliases import Vector
from .._inputs.matrices import as_numeric_matrix, as_numeric_vector
from .._rbase.arguments import match_arg
from ..distance.pairwise import pairwise
from ..maps.grid import SomGrid, unit_distances
from ..maps.measures import MEASURES
from ..maps.result import Kohonen
from . import draw
from .graphics import Colours, Graphics

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_TITLES = {
    "codes": "Codes plot",
    "changes": "Training progress",
    "counts": "Counts plot",
    "dist.neighbours": "Neighbour distance plot",
    "mapping": "Mapping plot",
    "property": "Property plot",
    "quality": "Quality plot",
}
# The types of plot that use each option.
_USES = {
    "property": ("property",),
    "labels": ("mapping",),
    "bgcol": ("codes", "mapping"),
    "codeRendering": ("codes",),
}
_HEAT = ("#FF0000", "#FF5500", "#FFAA00", "#FFFF00", "#FFFFE6")
_TERRAIN = ("#00A600", "#E6E600", "#ECB176", "#F2F2F2")
_MOST_SEGMENTS = 14
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


def plot_map(
    self: Kohonen,
    type: str = "codes",
    *,
    labels: Vector | None = None,
    bgcol: Colours | None = None,
    property: Vector | None = None,
    codeRendering: str | None = None,
    shape: str = "round",
    ax: Axes | None = None,
    **graphics: Unpack[Graphics],
) -> Axes:
    """Draw the map.

    Parameters
    ----------
    type
        "codes"; "changes" during training; each unit's "counts" of rows, mean distance to its
        neighbours' codes ("dist.neighbours") or to its rows ("quality"); the rows in their units
        ("mapping"); or a "property". A prefix will do.
    labels
        For "mapping": a text for each row.
    bgcol
        For "codes" and "mapping": a colour for each unit.
    property
        For "property": a number for each unit.
    codeRendering
        "segments", the default below 15 columns, or "lines".
    shape
        Of the units: "round" or "straight".
    graphics
        R's graphical arguments. `col` is for each row of a "mapping" or each segment of the
        "codes"; where units show a number, it is a scale as for `heatmap`.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> ax = rs.som(rs.scale(rs.data("USArrests")), rs.somgrid(4, 3, "hex")).plot("counts")
    """
    kind, shape = match_arg(type, tuple(_TITLES)), match_arg(shape, ("round", "straight"))
    options = {"labels": labels, "bgcol": bgcol, "property": property}
    for name, value in (options | {"codeRendering": codeRendering}).items():
        if value is not None and kind not in _USES[name]:
            raise ValueError(f"'{name}' does not apply to a plot of type \"{kind}\"")
    if kind in ("counts", "mapping", "quality") and "data" not in self:
        raise ValueError(f'a plot of type "{kind}" needs a map trained with keep_data=True')
    if kind == "changes":
        par = draw.Par(graphics, main=_TITLES[kind], xlab="Iteration")
        style, ax = draw.curve_style(par, "l"), draw.axes_for(ax)
        draw.curve(ax, np.arange(1, len(self.changes) + 1), self.changes, style)
        return par.finish(ax, ylab="Mean distance to closest unit")

    par = draw.Par(graphics, main=_TITLES[kind], axes=False, pch=1)
    centres = np.asarray(self.grid.pts, float)
    fills = draw.colours(0 if bgcol is None else bgcol, len(centres))
    if numeric := kind not in ("codes", "mapping"):
        values = np.ma.masked_invalid(_unit_values(self, kind, property))
        shades = draw.ramp(_HEAT) if par.col is None else draw.colour_scale(par.col)
    else:
        par.colours()
    if labels is not None and (count := np.shape(labels)[:1]) != (rows := len(self.unit_classif),):
        raise ValueError(f"'labels' needs one for each of {rows} rows, not {sum(count)}")
    width, height = np.ptp(centres, axis=0) + 1
    ax = draw.axes_for(ax, height=min(draw.SIDE, 2 + draw.SIDE * height / width))
    outlines = centres[:, None] + _outline(self.grid, shape)
    units = draw.polygons(ax, outlines, fills, **par.line)
    low, high = outlines.min(axis=(0, 1)) - 0.1, outlines.max(axis=(0, 1)) + 0.1
    ax.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]), aspect="equal")
    ax.patch.set_visible(False)
    if numeric:
        units.set(array=values, cmap=shades.with_extremes(bad="#BEBEBE"))
        if par.legend is not None:
            key = ax.inset_axes((-0.06, 0.03, 0.03, 0.94))
            draw.colour_key(key, units, whole=kind == "counts", ticklocation="left")
    elif kind == "codes":
        _draw_codes(ax, centres, self.codes[0], codeRendering, par)
    else:
        _draw_rows(ax, centres, self.unit_classif, labels, par)
    return par.finish(ax)


def _arc(start: float, stop: float, count: int) -> np.ndarray:
    """Points on the unit circle, between angles given in turns."""
    angles = 2 * math.pi * np.linspace(start, stop, count)
    return np.c_[np.cos(angles), np.sin(angles)]


def _outline(grid: SomGrid, shape: str) -> np.ndarray:
    if shape == "round":
        return _arc(0, 1, 61) / 2
    if grid.topo == "hexagonal":
        return _arc(1 / 12, 13 / 12, 7) / math.sqrt(3)
    return _arc(1 / 8, 9 / 8, 5) / math.sqrt(2)


def _unit_values(fit: Kohonen, kind: str, given: Any) -> np.ndarray:
    units = len(fit.grid.pts)
    if kind == "property":
        values = () if given is None else as_numeric_vector(given, "'property' must be numeric")
        if len(values) != units:
            raise ValueError(
                f"'property' needs a number for each of {units} units, not {len(values)}"
            )
        return np.asarray(values)
    if kind == "dist.neighbours":
        from scipy.spatial.distance import squareform

        apart = squareform(pairwise(np.asarray(fit.codes[0], float), MEASURES[fit.dist_fcts]))
        adjacent = np.abs(unit_distances(fit.grid) - 1) < 1e-3
        totals, counts = (apart * adjacent).sum(axis=0), adjacent.sum(axis=0)
    else:
        counts = np.bincount(fit.unit_classif - 1, minlength=units)
        totals = np.bincount(fit.unit_classif - 1, fit.distances, units)
    counts = np.where(counts, counts, np.nan)
    return counts if kind == "counts" else totals / counts


def _draw_codes(ax: Axes, centres: np.ndarray, layer: Any, rendering: Any, par: draw.Par) -> None:
    codes, _, names = as_numeric_matrix(layer)
    count = codes.shape[1]
    if rendering is None:
        rendering = "segments" if count <= _MOST_SEGMENTS else "lines"
    if match_arg(rendering, ("segments", "lines")) == "lines":
        heights = (codes - codes.min()) / (np.ptp(codes) or 1)
        across = np.broadcast_to(np.linspace(0, 1, max(count, 2)), (len(codes), max(count, 2)))
        profiles = np.stack(np.broadcast_arrays(across, heights), axis=-1)
        lines = centres[:, None] + 0.7 * (profiles - 0.5)
        draw.lines(ax, lines, "red" if par.col is None else par.col, **par.line)
        return
    spans = np.ptp(codes, axis=0)
    radii = 0.4 * (codes - codes.min(axis=0)) / np.where(spans, spans, 1)
    fills = draw.ramp(_TERRAIN)(np.linspace(0, 1, count)) if par.col is None else par.colours(count)
    for column, fill in enumerate(fills):
        fan = np.vstack([[0, 0], _arc(column / count, (column + 1) / count, 2 + 48 // count)])
        fans = centres[:, None] + radii[:, column, None, None] * fan
        draw.polygons(ax, fans, fill, "gray40", linewidth=0.3)
    handles = [draw.swatch(fill, edgecolor="0.4") for fill in fills]
    below: dict[str, Any] = {"loc": "upper center", "bbox_to_anchor": (0.5, 0), "frameon": False}
    shown = range(1, count + 1) if names is None else names
    draw.key(ax, handles, shown, par, ncols=2 if count <= 4 else 3, **below)


def _draw_rows(
    ax: Axes, centres: np.ndarray, units: np.ndarray, labels: Any, par: draw.Par
) -> None:
    """Spread each unit's rows on a spiral, so that plotting takes no random draws."""
    ranks = pd.Series(units).groupby(units).cumcount().to_numpy()
    radii = 0.38 * np.sqrt(ranks / np.maximum(np.bincount(units)[units] - 1, 3))
    angles = _GOLDEN_ANGLE * ranks
    places = centres[units - 1] + radii[:, None] * np.c_[np.cos(angles), np.sin(angles)]
    if labels is None:
        shapes = draw.symbols(par.pch)
        shapes = [shapes[row % len(shapes)] for row in range(len(units) if shapes[1:] else 1)]
        draw.dots(ax, places, shapes, par.colours(len(units)), 0.7 * par.cex, lwd=par.lwd)
    else:
        draw.write(ax, places, labels, par.colours(), 0.7 * par.cex, beside=False, longest=14)
