"""Keys: legends, and bars of colour."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import ListedColormap, Normalize
from matplotlib.font_manager import FontProperties
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from .canvas import size_in_points
from .par import Par
from .text import font_size, lettering, text_width

LONGEST_ENTRY = 24  # characters
MOST_ENTRIES, _MOST_INSIDE = 60, 12
# In multiples of the font's size.
_ENTRY_HEIGHT, _HANDLE_WIDTH = 1.8, 3
_INSIDE: dict[str, Any] = {
    "loc": "best",
    "fontsize": "small",
    "title_fontsize": "small",
    "labelspacing": 0.2,
}
_BESIDE: dict[str, Any] = {
    "loc": "upper left",
    "bbox_to_anchor": (1.01, 1),
    "borderaxespad": 0,
    "frameon": False,
}


def swatch(colour: Any, **style: Any) -> Artist:
    return Patch(facecolor=colour, **style)


def key(
    ax: Axes,
    handles: Sequence[Artist],
    names: Sequence[Any] | np.ndarray,
    par: Par,
    title: Any = "",
    **place: Any,
) -> None:
    """Add a legend where `legendArgs` or `place` says, or else beside axes that can shrink."""
    if par.legend is None or not len(handles):
        return
    fit_columns = "ncols" in place and "ncols" not in par.legend  # within the axes' width
    if "loc" in par.legend:
        place = {name: place[name] for name in {"ncols", "fontsize"} & {*place}}
    elif "loc" not in place:
        beside = ax.figure.figure.get_layout_engine() is not None or len(handles) > _MOST_INSIDE
        rows = max(size_in_points(ax)[1] // (_ENTRY_HEIGHT * font_size("legend.fontsize")), 4)
        columns = {"ncols": math.ceil(len(handles) / rows), "columnspacing": 0.8}
        place = (_BESIDE if beside else _INSIDE) | columns | place
    options: dict[str, Any] = {"handlelength": 1.2, "handletextpad": 0.5} | place | par.legend
    if (inset := options.pop("inset", None)) is not None and "bbox_to_anchor" not in options:
        options["bbox_to_anchor"] = (*inset, *(1 - 2 * inset))
    (title, *texts), font = lettering(ax, [options.pop("title", title), *names], LONGEST_ENTRY)
    if fit_columns:
        widest = (
            max(text_width(text, FontProperties(family=font["family"], size=1)) for text in texts)
            + _HANDLE_WIDTH
        )
        fitting = size_in_points(ax)[0] // (widest * font_size("legend.fontsize"))
        options["ncols"] = int(np.clip(fitting, 1, options["ncols"]))
    # Some versions of matplotlib drop an entry whose label starts with an underscore.
    legend = ax.legend(handles, [""] * len(texts), **options)
    legend.set_title(title)
    legend.get_title().update(font)
    for entry, text in zip(legend.get_texts(), texts, strict=True):
        entry.set(text=text, **font)


def cluster_key(
    ax: Axes,
    names: Sequence[Any] | np.ndarray,
    rgba: np.ndarray,
    par: Par,
) -> None:
    """Say which colour is which cluster: in a legend or, for very many, along a bar."""
    if len(names) <= MOST_ENTRIES:
        key(ax, [swatch(colour) for colour in rgba], names, par, "Cluster")
    elif par.legend is not None:
        bar = ax.inset_axes((1.02, 0, 0.03, 1))
        colour_key(bar, ScalarMappable(Normalize(0.5, len(names) + 0.5), ListedColormap(rgba)))
        ticks = np.unique(np.linspace(1, len(names), _MOST_INSIDE).round().astype(int))
        texts, font = lettering(ax, [names[tick - 1] for tick in ticks], LONGEST_ENTRY)
        bar.set_yticks(ticks, texts, **font)
        bar.set(ylabel="Cluster", ylim=(len(names) + 0.5, 0.5))


def colour_key(
    bar: Axes, shades: ScalarMappable, title: Any = "", *, whole: bool = False, **style: Any
) -> None:
    """Fill the axes `bar` with the scale of an image or collection. `whole` ticks only integers."""
    ticks = MaxNLocator(5, integer=whole, steps=[1, 2, 5, 10])
    (title,), font = lettering(bar, [title], LONGEST_ENTRY)
    drawn = bar.figure.colorbar(shades, cax=bar, ticks=ticks, spacing="proportional", **style)
    drawn.set_label(title, **font)
    drawn.minorticks_off()
