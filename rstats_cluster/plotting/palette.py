"""R's colours."""

import numbers
import re
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.colors import to_rgba

PALETTE = ("#000000", "#DF536B", "#61D04F", "#2297E6", "#28E2E5", "#CD0BBC", "#F5C710", "#9E9E9E")
HEAT = (
    *("#FFFFC8", "#FFF4B7", "#FBE49A", "#F8D074", "#F7BA3C", "#F5A100"),
    *("#F28400", "#ED6200", "#E13C00", "#C32200", "#A20706", "#7D0025"),
)

# Names that mean another colour, or nothing, to matplotlib.
_R_NAMES = {
    "gray": "#BEBEBE",
    "green": "#00FF00",
    "grey": "#BEBEBE",
    "maroon": "#B03060",
    "purple": "#A020F0",
    "transparent": "none",
}
_GREY = re.compile(r"gr[ae]y(100|\d\d?)")


def colours(col: Any, count: int | None = None) -> np.ndarray:
    """Return RGBA rows for one colour or several, recycled to `count` rows if that is given.

    A number counts into R's palette from 1; 0 and NA are transparent.
    """
    listed = list(col) if pd.api.types.is_list_like(col) else [col]
    if not listed:
        raise ValueError("invalid color specification: no colours were given")
    rgba = np.array([_colour(each) for each in listed])
    return rgba if count is None else np.resize(rgba, (count, 4))


def _colour(col: Any) -> tuple[float, ...]:
    if isinstance(col, str):
        if grey := _GREY.fullmatch(col):
            return to_rgba(str(int(grey[1]) / 100))
        col = int(col) if col.isdecimal() else _R_NAMES.get(col, col)
    if pd.isna(col) is True:
        col = 0
    if isinstance(col, numbers.Real) and 0 <= float(col) < np.inf:
        number = int(float(col))
        col = PALETTE[(number - 1) % len(PALETTE)] if number else "none"
    try:
        return to_rgba(col)
    except (TypeError, ValueError):
        raise ValueError(
            f"invalid color name {col!r}: give a number in R's palette, '#RRGGBB', "
            "or a name that matplotlib knows"
        ) from None
