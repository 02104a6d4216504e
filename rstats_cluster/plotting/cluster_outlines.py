"""Draws objects in a plane, with an ellipse around each cluster."""

import itertools
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.markers import MarkerStyle
from matplotlib.patches import Polygon

from .._rbase.printing.number_format import label_text
from .canvas import LINE_WIDTH, LITERAL, MARGIN, as_scale, axes_for
from .ellipses import Ellipse, enclosing_ellipse
from .palette import colours

_MARKERS = "o^+xDvs*phP<>X"
_LINE_COLOUR = 6
_MOST_HATCHES = 6


class Style(NamedTuple):
    """The arguments of `clusplot` of the same names."""

    lines: int
    shade: bool
    color: bool
    labels: int
    plotchar: bool
    col_p: Any
    col_txt: Any
    col_clus: Any
    cex: float
    cex_txt: float
    span: bool


def draw_clusplot(
    points: np.ndarray, names: Any, labels: np.ndarray, style: Style, ax: Axes | None
) -> Axes:
    codes, clusters, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    ellipses = [enclosing_ellipse(points[labels == code], style.span) for code in codes]
    areas = np.array([ellipse.area() for ellipse in ellipses])
    densities = np.divide(sizes, areas, out=np.zeros(len(areas)), where=areas > 0)
    outlines = colours(style.col_clus)
    # Colours run from the sparsest clusters to the densest.
    ranks = densities.argsort(kind="stable").argsort() if style.color else np.arange(len(codes))
    if style.color and len(codes) > len(outlines):
        ranks = ranks * len(outlines) // len(codes)
    inks, text_inks = colours(style.col_p, len(points)), colours(style.col_txt, len(points))
    area, font = 25 * as_scale(style.cex, "cex") ** 2, 10 * as_scale(style.cex_txt, "cex_txt")

    ax = axes_for(ax)
    beside: dict[str, Any] = {"xytext": (2, 3), "textcoords": "offset points", "size": font}
    for number, ellipse in enumerate(ellipses):
        ink, outline = outlines[ranks[number] % len(outlines)], ellipse.outline()
        patch = Polygon(outline, fill=False, edgecolor=ink, linewidth=LINE_WIDTH)
        if style.shade and areas[number]:
            patch.set_hatch("/" * int(np.ceil(_MOST_HATCHES * densities[number] / densities.sum())))
            patch.set_hatch_linewidth(LINE_WIDTH / 2)
        ax.add_patch(patch)
        members = clusters == number
        marker = MarkerStyle(_MARKERS[number % len(_MARKERS) if style.plotchar else 0], "none")
        ax.scatter(*points[members].T, s=area, marker=marker, c=inks[members], lw=LINE_WIDTH)  # type: ignore[misc]
        if style.labels in (2, 4, 5):
            top = outline[outline[:, 1].argmax()]
            left: dict[str, Any] = beside | {"xytext": (-2, 3), "ha": "right"}
            ax.annotate(str(codes[number]), top, color=ink, weight="bold", style="italic", **left)
    if style.labels in (2, 3):
        for name, point, ink in zip(names, points, text_inks, strict=True):
            ax.annotate(label_text(name), point, color=ink, **beside, **LITERAL)
    if style.lines:
        links = _links(ellipses, between_centres=style.lines == 1)
        ax.add_collection(LineCollection(links, colors=colours(_LINE_COLOUR), lw=LINE_WIDTH))
    ax.margins(MARGIN)
    ax.autoscale_view()
    return ax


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
