"""Draws a self-organising map: one shape a unit, showing its code, its rows or a number."""

import math
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from .._inputs.matrices import as_numeric_matrix, as_numeric_vector
from .._rbase.arguments import match_arg
from .._rbase.printing.number_format import label_text
from ..distance.pairwise import pairwise
from ..maps.grid import SomGrid, unit_distances
from ..maps.measures import MEASURES
from ..maps.result import Kohonen
from .canvas import LINE_WIDTH, LITERAL, MARGIN, SIDE, annotate, axes_for
from .palette import colours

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
    "col": ("mapping",),
    "bgcol": ("codes", "mapping"),
    "codeRendering": ("codes",),
}
_HEAT = LinearSegmentedColormap.from_list(
    "heat", [(0, "#FF0000"), (0.75, "#FFFF00"), (1, "#FFFFE6")]
).with_extremes(bad="#BEBEBE")
_TERRAIN = LinearSegmentedColormap.from_list(
    "terrain", ["#00A600", "#E6E600", "#ECB176", "#F2F2F2"]
)
_MOST_SEGMENTS = 14
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


def plot_map(
    fit: Kohonen, kind: Any, shape: Any, options: dict[str, Any], main: Any, ax: Axes | None
) -> Axes:
    kind, shape = match_arg(kind, tuple(_TITLES)), match_arg(shape, ("round", "straight"))
    for name, value in options.items():
        if value is not None and kind not in _USES[name]:
            raise ValueError(f"'{name}' does not apply to a plot of type \"{kind}\"")
    if kind in ("counts", "mapping", "quality") and "data" not in fit:
        raise ValueError(f'a plot of type "{kind}" needs a map trained with keep_data=True')
    main = _TITLES[kind] if main is None else main
    if kind == "changes":
        ax = axes_for(ax)
        ax.plot(np.arange(1, len(fit.changes) + 1), fit.changes, color="black", lw=LINE_WIDTH)
        ax.margins(MARGIN)
        annotate(ax, main, "Iteration", "Mean distance to closest unit")
        return ax

    values = None if kind in ("codes", "mapping") else _unit_values(fit, kind, options["property"])
    centres = np.asarray(fit.grid.pts, float)
    width, height = np.ptp(centres, axis=0) + 1
    ax = axes_for(ax, SIDE, min(SIDE, 2 + SIDE * height / width))
    outlines = centres[:, None] + _outline(fit.grid, shape)
    units = PolyCollection(list(outlines), edgecolors="black", linewidths=LINE_WIDTH)
    ax.add_collection(units)
    if values is None:
        units.set(
            facecolor=colours(0 if options["bgcol"] is None else options["bgcol"], len(centres))
        )
    else:
        units.set(array=np.ma.masked_invalid(values), cmap=_HEAT)
        ticks = MaxNLocator(6, integer=kind == "counts", steps=[1, 2, 5, 10])
        key = ax.inset_axes((-0.06, 0.03, 0.03, 0.94))
        ax.figure.colorbar(units, cax=key, ticks=ticks, ticklocation="left")
    if kind == "codes":
        _draw_codes(ax, centres, fit.codes[0], options["codeRendering"])
    elif kind == "mapping":
        _draw_rows(ax, centres, fit.unit_classif, options["labels"], options["col"])
    low, high = outlines.min(axis=(0, 1)) - 0.1, outlines.max(axis=(0, 1)) + 0.1
    ax.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]), aspect="equal")
    ax.set_axis_off()
    annotate(ax, main)
    return ax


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


def _draw_codes(ax: Axes, centres: np.ndarray, layer: Any, rendering: Any) -> None:
    codes, _, names = as_numeric_matrix(layer)
    count = codes.shape[1]
    if rendering is None:
        rendering = "segments" if count <= _MOST_SEGMENTS else "lines"
    if match_arg(rendering, ("segments", "lines")) == "lines":
        heights = (codes - codes.min()) / (np.ptp(codes) or 1)
        across = np.broadcast_to(np.linspace(0, 1, max(count, 2)), (len(codes), max(count, 2)))
        profiles = np.stack(np.broadcast_arrays(across, heights), axis=-1)
        lines = list(centres[:, None] + 0.7 * (profiles - 0.5))
        ax.add_collection(LineCollection(lines, colors="red", linewidths=LINE_WIDTH))
        return
    spans = np.ptp(codes, axis=0)
    radii = 0.4 * (codes - codes.min(axis=0)) / np.where(spans, spans, 1)
    fills = _TERRAIN(np.linspace(0, 1, count))
    for column, fill in enumerate(fills):
        fan = np.vstack([[0, 0], _arc(column / count, (column + 1) / count, 2 + 48 // count)])
        fans = list(centres[:, None] + radii[:, column, None, None] * fan)
        ax.add_collection(PolyCollection(fans, facecolors=[fill], edgecolors="0.4", lw=0.3))
    legend = ax.legend(
        [Patch(facecolor=fill, edgecolor="0.4") for fill in fills],
        map(label_text, range(1, count + 1) if names is None else names),
        loc="upper center",
        bbox_to_anchor=(0.5, 0),
        ncols=2 if count <= 4 else 3,
        frameon=False,
    )
    for text in legend.get_texts():
        text.update(LITERAL)


def _draw_rows(ax: Axes, centres: np.ndarray, units: np.ndarray, labels: Any, col: Any) -> None:
    """Spread each unit's rows on a spiral, so that plotting takes no random draws."""
    if labels is not None and len(labels) != len(units):
        raise ValueError(f"'labels' needs one for each of {len(units)} rows, not {len(labels)}")
    ranks = pd.Series(units).groupby(units).cumcount().to_numpy()
    radii = 0.38 * np.sqrt(ranks / np.maximum(np.bincount(units)[units] - 1, 3))
    angles = _GOLDEN_ANGLE * ranks
    places = centres[units - 1] + radii[:, None] * np.c_[np.cos(angles), np.sin(angles)]
    rgba = colours(1 if col is None else col, len(units))
    if labels is None:
        ax.scatter(places[:, 0], places[:, 1], s=14, lw=LINE_WIDTH).set(fc="none", ec=rgba)
        return
    for (x, y), label, colour in zip(places, labels, rgba, strict=True):
        ax.text(x, y, label_text(label), color=colour, ha="center", va="center", size=7, **LITERAL)
