"""Users' text: never markup, in any script, and short enough to draw."""

import collections
import functools
import os
import unicodedata
import weakref
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.figure import FigureBase
from matplotlib.font_manager import FontProperties
from matplotlib.text import Text
from matplotlib.textpath import text_to_path
from matplotlib.transforms import offset_copy

from ..._rbase.conditions import warn
from ..._rbase.printing.number_format import label_text
from .fonts import families_for
from .palette import colours

# R's fonts 1 to 4.
FACES: list[dict[str, Any]] = [
    {"weight": weight, "style": style}
    for style in ("normal", "italic")
    for weight in ("normal", "bold")
]
# In characters: a name beside a point, and what is kept before the place where labels differ.
_LONGEST_NAME, _CONTEXT = 20, 4
# Past this share of the plot's width, names run to the left.
_TURNING = 0.65

_warned: weakref.WeakSet[FigureBase] = weakref.WeakSet()


class Lettering(NamedTuple):
    """Texts that can be drawn, and the keywords with which matplotlib must draw them."""

    texts: list[str]
    font: dict[str, Any]


def lettering(ax: Axes, labels: Iterable[Any], longest: int | None = None) -> Lettering:
    """All of a user's text goes through here. With `longest`, each becomes one short line."""
    texts = list(map(label_text, labels))
    families, missing = families_for("".join(texts))
    if missing:
        if ax.figure.figure not in _warned:
            _warned.add(ax.figure.figure)
            script = unicodedata.name(min(missing), "given").split()[0]
            warn(
                f"no installed font has the {script} characters, so their codes are drawn: "
                "install one and restart Python. Noto covers every script; on Debian or Ubuntu, "
                f"apt install fonts-noto-{'cjk' if script == 'CJK' else 'core fonts-noto-cjk'}"
            )
        codes = {ord(each): each.encode("unicode_escape").decode() for each in missing}
        texts = [text.translate(codes) for text in texts]
    if longest is not None:
        texts = shortened(texts, longest)
    return Lettering(texts, {"family": families, "parse_math": False, "usetex": False})


def shortened(texts: list[str], longest: int) -> list[str]:
    """Leave out the middle of long texts, but not the part that tells them apart."""
    short = {text: _elided(text, longest) for text in texts}
    for alike in _clashes(short):
        head = longest // 4
        start = len(os.path.commonprefix(alike)) - _CONTEXT  # noqa: RUF071
        for text in alike:
            if start > head:
                short[text] = (
                    _elided(text[:head], head) + "…" + _elided(text[start:], longest - head - 1)
                )
    for alike in _clashes(short):  # they differ in too many places
        for number, text in enumerate(alike, 1):
            short[text] += f" ({number})"
    return [short[text] for text in texts]


def _elided(text: str, longest: int) -> str:
    if not text.isprintable():
        text = " ".join(text.split())
    tail = (longest - 1) // 2
    return text if len(text) <= longest else f"{text[: longest - 1 - tail]}…{text[-tail:]}"


def _clashes(short: dict[str, str]) -> list[list[str]]:
    originals = collections.defaultdict(list)
    for text, shown in short.items():
        originals[shown].append(text)
    return [alike for alike in originals.values() if len(alike) > 1]


def abbreviated(labels: Iterable[Any], count: int) -> list[str]:
    """Keep the first characters, as R does, of the labels that those tell apart."""
    texts = list(map(label_text, labels))
    short = {text: text[:count] for text in texts}
    short |= {text: text for alike in _clashes(short) for text in alike}
    return [short[text] for text in texts]


def font_size(setting: Any = "font.size") -> float:
    """In points, for one of matplotlib's settings, which may hold a word such as "large"."""
    return FontProperties(size=rcParams[setting]).get_size_in_points()


@functools.lru_cache(maxsize=4096)
def text_width(text: str, font: FontProperties) -> float:
    """In points."""
    return text_to_path.get_text_width_height_descent(text, font, ismath=False)[0]


def write(
    ax: Axes,
    places: np.ndarray,
    labels: Iterable[Any],
    col: Any = 1,
    cex: float = 1,
    *,
    beside: bool = True,
    longest: int = _LONGEST_NAME,
    **style: Any,
) -> list[Text]:
    """Name points: `beside` them, to the right unless they are near that edge, or on them.

    The names stay within the axes, so they take no room from the plot.
    """
    texts, font = lettering(ax, labels, longest)
    style = {"size": cex * font_size(), "clip_on": True, "in_layout": False, **font, **style}
    turning = ax.dataLim.x0 + _TURNING * ax.dataLim.width if beside else np.inf
    sides: list[dict[str, Any]] = [{"ha": "center", "va": "center"}] * 2
    if beside:
        sides = [
            {"ha": ha, "transform": offset_copy(ax.transData, ax.figure, x, 3, "points")}  # type: ignore[arg-type]
            for ha, x in (("left", 2), ("right", -2))
        ]
    return [
        ax.text(x, y, text, color=colour, **sides[int(x > turning)] | style)
        for (x, y), text, colour in zip(places, texts, colours(col, len(texts)), strict=True)
    ]
