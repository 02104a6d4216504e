"""What factoextra's plots share: ggpubr's arguments, a theme, and their data on the axes."""

from __future__ import annotations

import difflib
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypedDict, cast

import numpy as np
import pandas as pd

from ..._inputs.aliases import Vector
from ..._rbase.arguments import match_option
from .. import draw
from ..graphics import Colours, Title

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    class DataAxes(Axes):
        """Plain axes, with what they show as a table."""

        data: pd.DataFrame


class Ggpar(TypedDict, total=False):
    """The keywords that R hands to ggpubr's `ggpar`."""

    main: Title
    title: Title
    submain: Title
    subtitle: Title
    xlab: Title
    ylab: Title
    xlim: Vector | None
    ylim: Vector | None
    palette: Colours | None
    ggtheme: str
    legend: str | Vector
    legend_title: Title


_SYNONYMS = {"title": "main", "submain": "subtitle"}
_LEGENDS: dict[str, dict[str, Any]] = {
    "right": {},
    "left": {"loc": "center right", "bbox_to_anchor": (-0.12, 0.5)},
    "top": {"loc": "lower right", "bbox_to_anchor": (1, 1), "ncols": 8, "columnspacing": 0.8},
    "bottom": {"loc": "upper center", "bbox_to_anchor": (0.5, -0.1), "ncols": 8},
    "none": {},
}


def class_in_r(x: object) -> tuple[str, ...]:
    return getattr(x, "r_class", ()) or (type(x).__name__,)


class Look:
    """A plot's `Ggpar`, checked. Make it before the figure, which a bad one then never opens."""

    def __init__(self, given: Mapping[str, Any], **defaults: Any) -> None:
        for name in given.keys() - Ggpar.__annotations__:
            close = difflib.get_close_matches(name, Ggpar.__annotations__, n=1)
            hint = f"did you mean {close[0]!r}?" if close else "style the axes that it returns"
            raise TypeError(f"{name!r} is not an argument of this plot; {hint}")
        chosen = defaults | {
            _SYNONYMS.get(name, name): value for name, value in given.items() if value is not None
        }
        self.theme = draw.theme(chosen.pop("ggtheme", "classic"))
        self.palette, self._subtitle = chosen.pop("palette", None), chosen.pop("subtitle", None)
        legend, title = chosen.pop("legend", "right"), chosen.pop("legend_title", "cluster")
        self.par = draw.Par(chosen, legendArgs={"title": title}, font_main=1)
        if pd.api.types.is_list_like(legend) and np.shape(legend) == (2,):
            place = {"loc": "center", "bbox_to_anchor": tuple(map(float, legend))}
        else:
            legend = match_option(legend, [*_LEGENDS], "invalid 'legend'")
            place = _LEGENDS[legend]
        hidden = isinstance(legend, str) and legend == "none"
        self.par.legend = None if hidden else {**(self.par.legend or {}), **place, "frameon": False}

    def colours(self, count: int) -> np.ndarray:
        """The `palette` for so many clusters."""
        if (named := draw.named_palette(self.palette, count)) is not None:
            return named
        if len(given := draw.colours(self.palette)) < count:
            raise ValueError(
                f"Insufficient values in manual scale. {count} needed but only {len(given)} "
                "provided in 'palette'"
            )
        return given[:count]

    def finish(self, ax: Axes, data: pd.DataFrame, **names: Any) -> DataAxes:
        """`names` are an `xlab` and a `ylab` taken from the data."""
        self.theme.apply(ax)
        return self.headed(self.par.finish(ax, **names), data)

    def headed(self, ax: Axes, data: pd.DataFrame) -> DataAxes:
        """Move the title of a finished plot to the left, above any subtitle."""
        pad = 0.6 * draw.font_size()
        if self._subtitle:
            (text,), font = draw.lettering(ax, [self._subtitle])
            ax.annotate(
                text, (0, 1), (0, pad), "axes fraction", "offset points", va="baseline", **font
            )
            pad += 1.4 * draw.font_size()
        title = ax.title
        ax.set_title(title.get_text(), {"size": title.get_fontsize(), "weight": "normal"}, pad=pad)
        title.set(x=0, ha="left")
        vars(ax)["data"] = data
        return cast("DataAxes", ax)
