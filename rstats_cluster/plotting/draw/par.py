"""R's graphical arguments, checked and applied in one place for every plot."""

import difflib
from collections.abc import Callable, Collection, Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ..._inputs.matrices import as_numeric_vector
from ..._rbase.arguments import as_flag, as_number, match_option
from ..._rbase.printing.number_format import label_text
from ..._rbase.result_base import python_name
from ..graphics import Graphics
from .canvas import MARGIN, line_width, padded, styled
from .palette import colours
from .r_symbols import dashes, symbols
from .text import FACES, font_size, lettering

_TITLES = ("main", "sub", "xlab", "ylab")
# The setting of matplotlib's that each of R's kinds of text takes its size from.
_SIZES = {
    "main": "axes.titlesize",
    "sub": "axes.labelsize",
    "lab": "axes.labelsize",
    "axis": "xtick.labelsize",
}
# The sides that each type of box has.
_BOXES = {
    "o": "left bottom right top",
    "l": "left bottom",
    "7": "right top",
    "c": "left bottom top",
    "[": "left bottom top",
    "]": "bottom right top",
    "u": "left bottom right",
    "n": "",
}
_PLACES = {
    "bottomright": "lower right",
    "bottom": "lower center",
    "bottomleft": "lower left",
    "left": "center left",
    "topleft": "upper left",
    "top": "upper center",
    "topright": "upper right",
    "right": "center right",
    "center": "center",
}
# In characters, and in points below the main title.
_LONGEST_TITLE, _PAD = 60, 12


class Par:
    """A plot's graphical arguments. Make it before the figure, which a bad one then never opens.

    `defaults` stand in for the arguments that are absent or None. The plot reads what concerns
    its marks (`col`, `pch`, `cex`, `line`) and leaves titles, limits and axes to `finish`.
    """

    def __init__(self, graphics: Mapping[str, Any], **defaults: Any) -> None:
        for name in graphics.keys() - Graphics.__annotations__:
            close = difflib.get_close_matches(name, Graphics.__annotations__, n=1)
            hint = f"; did you mean {close[0]!r}?" if close else ""
            raise TypeError(f"{name!r} is not a graphical parameter, nor one of this plot's{hint}")
        self.given = given = {
            name: value
            for source in (defaults, graphics)
            for name, value in source.items()
            if value is not None
        }
        self.col, self.bg, self.pch, self.lty = map(given.get, ("col", "bg", "pch", "lty"))
        self.cex, self.lwd = (as_scale(given.get(name, 1), name) for name in ("cex", "lwd"))
        self.cex_names = as_scale(given.get("cex_names", 1), "cex_names")
        # Keywords for matplotlib.
        self.line = {"linewidth": line_width(self.lwd), "linestyle": dashes(given.get("lty", 1))[0]}
        self.legend = _legend(given.get("legendArgs", {}), given.get("legend", True))
        self.limits = {name: _limits(given[name], name) for name in {"xlim", "ylim"} & {*given}}
        self._aspect = as_scale(given["asp"], "asp") if "asp" in given else None
        axes, self.ann = (as_flag(given.get(name, True), name) for name in ("axes", "ann"))
        self.shows = {
            axis: match_option(given.get(name, "s"), "sltn", f"invalid '{name}'") != "n" and axes
            for axis, name in (("x", "xaxt"), ("y", "yaxt"))
        }
        self.las = as_choice(given.get("las", 1), "las", range(4))
        self._box = _box(given, axes)
        self._fonts = {kind: _font(given, kind) for kind in _SIZES}
        symbols(given.get("pch", 1))
        colours(given.get("bg", 0))

    def colours(self, count: int | None = None) -> np.ndarray:
        """Return `col` as RGBA rows. By default it is the ink."""
        return colours(1 if self.col is None else self.col, count)

    def finish(self, ax: Axes, pad: float = _PAD, **names: Any) -> Axes:
        """Add titles, limits and axes. `names` are an `xlab` and a `ylab` taken from the data."""
        ax.margins(MARGIN)
        ax.set(**self.limits)
        if self._aspect is not None and ax.name != "3d":
            ax.set_aspect(self._aspect, "box")
        self.style_axes(ax)
        short = lettering(ax, names.values(), _LONGEST_TITLE).texts
        self.add_titles(ax, _TITLES, pad, **dict(zip(names, short, strict=True)))
        return ax

    def style_axes(self, ax: Axes) -> None:
        font = self._fonts["axis"]
        ax.tick_params(**{f"label{name}": font[name] for name in {"size", "color"} & {*font}})
        for name, axis, upright in (("x", ax.xaxis, (2, 3)), ("y", ax.yaxis, (0, 3))):
            if not self.shows[name]:
                axis.set_ticks([])
            if self.las in upright:
                axis.set_tick_params(labelrotation=90)
            for label in axis.get_ticklabels() if "weight" in font else ():
                label.set(weight=font["weight"], style=font["style"])
        if self._box is not None:
            for side in ("left", "bottom", "right", "top"):
                ax.spines[side].set_visible(side in self._box)

    def add_titles(
        self, ax: Axes, which: Collection[str], pad: float = _PAD, **defaults: Any
    ) -> None:
        """Add some of the titles to `ax`. `pad` is the room below the main one, in points."""
        given = defaults | self.given if self.ann else {}
        (main, sub, xlab, ylab), font = lettering(
            ax, [_title(given.get(name)) if name in which else "" for name in _TITLES]
        )
        fonts = {kind: font | own for kind, own in self._fonts.items()}
        if main:
            weight = styled("axes.titleweight", "bold")
            ax.set_title(main, pad=pad, **{"weight": weight} | fonts["main"])
        if ylab:
            ax.set_ylabel(ylab, **fonts["lab"])
        if xlab and sub and fonts["sub"] != fonts["lab"]:
            label = ax.set_xlabel(xlab, **fonts["lab"])
            ax.annotate(sub, (0.5, -0.3), xycoords=label, ha="center", va="top", **fonts["sub"])
        elif xlab or sub:
            ax.set_xlabel("\n".join(filter(None, (xlab, sub))), **fonts["lab" if xlab else "sub"])

    def add_headings(self, ax: Axes) -> None:
        """Put `main` above and `sub` below all the panels of the figure that `ax` is in."""
        given = self.given if self.ann else {}
        (main, sub), font = lettering(ax, [_title(given.get(name)) for name in ("main", "sub")])
        if main:
            ax.figure.suptitle(main, **{"weight": "bold"} | font | self._fonts["main"])
        if sub:
            ax.figure.supxlabel(sub, **{"size": "medium"} | font | self._fonts["sub"])


def _title(given: Any) -> str:
    if given is False or pd.isna(given) is True:
        return ""
    return "\n".join(map(label_text, given)) if isinstance(given, list) else label_text(given)


def as_scale(value: Any, name: str) -> float:
    """Check a multiple of a default size, such as `cex` or `lwd`."""
    number = as_number(value, f"invalid '{name}'")
    if not 0 < number < np.inf:
        raise ValueError(f"invalid '{name}': expected a positive number, got {value!r}")
    return number


def as_choice(value: Any, name: str, choices: range) -> int:
    number = as_number(value, f"invalid '{name}'")
    if number not in choices:
        raise ValueError(f"invalid '{name}': expected {choices[0]} to {choices[-1]}, got {value!r}")
    return int(number)


def settings(given: Any, name: str, known: Collection[str]) -> dict[str, Any]:
    """Check one of R's lists of settings, and return it by Python's names."""
    if not isinstance(given, Mapping):
        raise TypeError(f"invalid '{name}': expected a dict, not {type(given).__name__}")
    spelt = {python_name(str(key)): value for key, value in given.items()}
    if unknown := [key for key in spelt if key not in known]:
        raise ValueError(f"invalid '{name}': got {unknown}; choose from {list(known)}")
    return spelt


def _limits(given: Any, name: str) -> tuple[float, float]:
    ends = as_numeric_vector(given, f"invalid '{name}' value")
    if len(ends) != 2 or not np.isfinite(ends).all() or ends[0] == ends[1]:
        raise ValueError(f"invalid '{name}' value: expected two different numbers, got {given!r}")
    return padded(*ends)


def _box(given: dict[str, Any], axes: bool) -> str | None:
    """None leaves the frame to the user's style."""
    sides = _BOXES[match_option(str(given.get("bty", "o")).lower(), [*_BOXES], "invalid 'bty'")]
    if not as_flag(given.get("frame_plot", axes), "frame_plot"):
        return ""
    return sides if {"bty", "frame_plot"} & {*given} else None


def _font(given: dict[str, Any], kind: str) -> dict[str, Any]:
    font: dict[str, Any] = {}
    if (name := f"cex_{kind}") in given:
        font["size"] = as_scale(given[name], name) * font_size(_SIZES[kind])
    if (name := f"col_{kind}") in given:
        font["color"] = tuple(colours(given[name])[0])
    if (name := f"font_{kind}") in given:
        font |= FACES[as_choice(given[name], name, range(1, 5)) - 1]
    return font


def _legend(arguments: Any, wanted: Any) -> dict[str, Any] | None:
    """Translate the arguments of R's `legend` into matplotlib's."""
    translations: dict[str, Callable[[Any], dict[str, Any]]] = {
        "x": lambda x: {"loc": _PLACES[match_option(x, [*_PLACES], "invalid 'legendArgs' x")]},
        "ncol": lambda ncol: {"ncols": as_choice(ncol, "ncol", range(1, 100))},
        "horiz": lambda horiz: {"ncols": 99} if as_flag(horiz, "horiz") else {},
        "cex": lambda cex: {"fontsize": as_scale(cex, "cex") * font_size("legend.fontsize")},
        "bty": lambda bty: {"frameon": bty != "n"},
        "title": lambda title: {"title": _title(title)},
        "inset": lambda inset: {"inset": np.resize(as_numeric_vector(inset, "invalid 'inset'"), 2)},
    }
    options: dict[str, Any] = {}
    for name, value in settings(arguments, "legendArgs", translations).items():
        options |= translations[name](value)
    return options if as_flag(wanted, "legend") else None
