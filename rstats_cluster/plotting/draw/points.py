"""Points in a plane, by cluster."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.transforms import IdentityTransform

from . import keys
from .canvas import line_width
from .keys import MOST_ENTRIES, cluster_key
from .palette import cluster_colours, colours, ink, paper
from .par import Par
from .r_symbols import Symbol, symbols
from .text import font_size, lettering

_NOISE_SYMBOL = 4


class Marks(NamedTuple):
    """How objects are drawn."""

    names: list[Any]  # of the clusters
    colours: np.ndarray  # of the clusters
    cluster: np.ndarray  # each object's, from 0; noise is −1
    inks: np.ndarray  # each object's colour
    shapes: list[Symbol]
    shape: np.ndarray  # each object's place in `shapes`

    def rows(self) -> list[np.ndarray]:
        """The objects that are noise, and then those of each cluster."""
        sizes = np.bincount(self.cluster + 1, minlength=len(self.names) + 1)
        return np.split(self.cluster.argsort(kind="stable"), sizes.cumsum()[:-1])


def cluster_marks(
    cluster: np.ndarray, names: Sequence[Any], col: Any = None, pch: Any = 1
) -> Marks:
    """`cluster` counts into `names` from 0, and is −1 for noise, which gets crosses of ink.

    `col` and `pch` hold a value for each object, or else for each cluster, recycled.
    """
    cluster, count = np.asarray(cluster), len(names)
    given, shapes = cluster_colours(count) if col is None else colours(col), symbols(pch)
    if len(given) == len(cluster) > count:
        inks, own = given, colours(ink(), count + 1)
        own[cluster] = given
        # A cluster of several colours has none of its own.
        own[cluster[(own[cluster] != given).any(axis=1)]] = ink()
    else:
        own = np.vstack([colours(given, count), ink()])
        inks = own[cluster]
    if len(shapes) == len(cluster) > count:
        shape = np.arange(len(cluster))
    else:
        shape = np.where(cluster < 0, -1, cluster % len(shapes))
    return Marks(list(names), own[:count], cluster, inks, shapes + symbols(_NOISE_SYMBOL), shape)


def scatter(
    ax: Axes, points: np.ndarray, marks: Marks, par: Par, cex: Any = 1, *, key: bool = True
) -> list[PathCollection]:
    """Draw a collection for each cluster, then any noise, and their key.

    Clusters too many for a legend share one collection. `cex` scales all the points, or each,
    beyond the user's `cex`.
    """
    noise, *groups = marks.rows()
    names, rgba = marks.names, marks.colours
    if len(groups) > MOST_ENTRIES:
        groups, names, rgba = [np.flatnonzero(marks.cluster >= 0)], ["clusters"], rgba[:1]
    if len(noise):
        groups, names, rgba = [*groups, noise], [*names, "noise"], np.vstack([rgba, ink()])
    scales = par.cex * np.broadcast_to(cex, len(points))
    grounds = colours(0 if par.bg is None else par.bg)
    ground = np.arange(len(points)) if len(grounds) == len(points) else marks.cluster % len(grounds)

    drawn, handles = [], []
    for rows, name, colour in zip(groups, names, rgba, strict=True):
        shapes = [marks.shapes[i] for i in _once(marks.shape[rows])]
        inks, fills = _once(marks.inks[rows]), _once(grounds[ground[rows]])
        drawn.append(dots(ax, points[rows], shapes, inks, _once(scales[rows]), fills, par.lwd))
        drawn[-1].set_label(str(name))
        shown = shapes if len(shapes) == 1 else symbols(16)
        handles.append(_collection(shown, colour, 1, fills[:1], par.lwd))
    if key and len(marks.names) > MOST_ENTRIES:
        cluster_key(ax, marks.names, marks.colours, par)
    elif key:
        keys.key(ax, handles, names, par, "Cluster")
    return drawn


def _once(values: np.ndarray) -> np.ndarray:
    """matplotlib stamps identical marks many times faster than it draws different ones."""
    return values[:1] if (values == values[:1]).all() else values


def dots(
    ax: Axes,
    points: np.ndarray,
    shapes: list[Symbol],
    col: Any = 1,
    cex: Any = 1,
    bg: Any = 0,
    lwd: float = 1,
) -> PathCollection:
    """Draw points. `shapes`, `col`, `cex` and `bg` hold one value, or one for each."""
    drawn = _collection(shapes, col, cex, bg, lwd)
    drawn.set(offsets=points, offset_transform=ax.transData, zorder=2)
    ax.add_collection(drawn, autolim=False)
    ax.update_datalim(points)
    ax.autoscale_view()
    return drawn


def _collection(shapes: list[Symbol], col: Any, cex: Any, bg: Any, lwd: float) -> PathCollection:
    inks, grounds = (colours(each if np.size(each) else 0) for each in (col, bg))
    fills = np.array([shape.fill for shape in shapes] or [None])[:, None]
    return PathCollection(
        [shape.path for shape in shapes],
        sizes=(0.9 * rcParams["lines.markersize"] * np.atleast_1d(cex)) ** 2,
        facecolors=np.where(fills == "col", inks, np.where(fills == "bg", grounds, 0)),
        edgecolors=inks,
        linewidths=np.where(fills[:, 0] == "col", 0, line_width(lwd)),
        transform=IdentityTransform(),
    )


def mark_centres(ax: Axes, centres: np.ndarray, marks: Marks) -> None:
    """Draw each centre as a disc that holds its cluster's name, above the densest points."""
    numbered = len(centres) <= MOST_ENTRIES  # or they would hide the points
    discs = dots(ax, centres, symbols(21), marks.colours, 3.3 if numbered else 1.3, paper(), 3)
    discs.set_zorder(4)
    texts, font = lettering(ax, marks.names if numbered else [])
    style = {"ha": "center", "va": "center_baseline", "weight": "bold", "clip_on": True, **font}
    for (x, y), text in zip(centres, texts, strict=False):
        ax.text(x, y, text, size=0.9 * font_size(), zorder=5, in_layout=False, **style)
