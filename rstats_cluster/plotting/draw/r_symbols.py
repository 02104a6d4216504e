"""R's symbols (`pch`) and kinds of line (`lty`)."""

import functools
import numbers
import re
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D

from ..._rbase.factors import is_factor
from .palette import listed

_LINE_TYPES = {
    "blank": "",
    "solid": "",
    "dashed": "44",
    "dotted": "13",
    "dotdash": "1343",
    "longdash": "73",
    "twodash": "2262",
}
_BLANK = (0, (0, 1e9))


class Symbol(NamedTuple):
    """A shape about one unit wide, and which of the arguments `col` and `bg` fills it."""

    path: Path
    fill: Literal["col", "bg", None]


def _polygon(corners: int, radius: float, turn: float = 0) -> Path:
    shape = Path.unit_regular_polygon(corners)
    return shape.transformed(Affine2D().scale(radius).rotate_deg(turn))


def _strokes(radius: float, turn: float) -> Path:
    ends = _polygon(4, radius, turn).vertices[[0, 2, 1, 3]]  # type: ignore[index]
    return Path(ends, [Path.MOVETO, Path.LINETO] * 2)


@functools.cache
def _numbered() -> list[Symbol]:
    square, diamond, circle = _polygon(4, 0.68, 45), _polygon(4, 0.68), Path.circle(radius=0.5)
    up, down = _polygon(3, 0.72), _polygon(3, 0.72, 180)
    plus, cross = _strokes(0.68, 0), _strokes(0.68, 45)
    overlaid = [
        *((square, cross), (plus, cross), (diamond, plus), (circle, _strokes(0.5, 0))),
        *((up, down), (square, _strokes(0.48, 0)), (circle, cross), (square, _polygon(3, 0.48))),
    ]
    solid = [square, circle, up, _polygon(4, 0.55), circle, Path.circle(radius=1 / 3)]
    return [
        *(Symbol(path, None) for path in (square, circle, up, plus, cross, diamond, down)),
        *(Symbol(Path.make_compound_path(*parts), None) for parts in overlaid),
        *(Symbol(path, "col") for path in solid),
        *(Symbol(path, "bg") for path in (circle, square, diamond, up, down)),
    ]


def symbols(pch: Any) -> list[Symbol]:
    """Take R's numbers 0 to 25, characters or their codes, or a factor. NA draws nothing."""
    if is_factor(pch):
        pch = pd.Categorical(pch).codes + 1
    if not (given := listed(pch)):
        raise ValueError("invalid plotting symbol: no 'pch' was given")
    return [_symbol(None if pd.isna(each) is True else each) for each in given]


@functools.lru_cache(maxsize=256)
def _symbol(pch: Any) -> Symbol:
    if isinstance(pch, numbers.Real) and 0 <= float(pch) < len(_numbered()):
        return _numbered()[int(float(pch))]
    if isinstance(pch, numbers.Real) and 32 <= float(pch) < 127:
        pch = chr(int(float(pch)))
    if pch is not None and not isinstance(pch, str):
        raise ValueError(f"invalid plotting symbol: 'pch' takes 0 to 25 or a character, not {pch}")
    if not pch or pch[0].isspace():
        return Symbol(Path([(0, 0)]), None)
    glyph = TextPath((0, 0), pch[0], size=1.5)
    middle = glyph.get_extents().get_points().mean(axis=0)
    return Symbol(Path(glyph.vertices - middle, glyph.codes), "col")


def dashes(lty: Any) -> list[Any]:
    """Return matplotlib's line styles for R's numbers, names or strings of hex digits."""
    if not (given := listed(lty)):
        raise ValueError("invalid line type: no 'lty' was given")
    return [_dash(each) for each in given]


def _dash(lty: Any) -> Any:
    if isinstance(lty, numbers.Real) and 0 <= float(lty) < np.inf:
        number = int(float(lty))
        lty = list(_LINE_TYPES)[number and (number - 1) % 6 + 1]
    if lty in ("blank", "solid"):
        return _BLANK if lty == "blank" else "solid"
    digits = _LINE_TYPES.get(lty, lty)
    if not isinstance(digits, str) or not re.fullmatch("([1-9a-fA-F]{2}){1,4}", digits):
        raise ValueError(
            f"invalid line type: 'lty' takes a number, 2 to 8 hex digits or one of "
            f"{', '.join(_LINE_TYPES)}, not {lty!r}"
        )
    return 0, tuple(int(digit, 16) for digit in digits)
