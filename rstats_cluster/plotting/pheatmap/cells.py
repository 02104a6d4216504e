"""The colour and the text of each cell."""

import math
import re
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from ..._inputs.matching import positions_by_name
from ..._inputs.matrices import Matrix, as_numeric_vector
from ..._inputs.tables import as_table
from ..._rbase.arguments import as_flag
from ..._rbase.conditions import warn
from ..._rbase.printing.number_format import label_text
from .. import draw
from ..palettes import brewer_pal, colorRampPalette

if TYPE_CHECKING:
    from matplotlib.colors import Colormap

SHADES = 100
_WHOLE_FORMAT = re.compile(r"%[-+0-9]*[di]")  # with which Python would truncate


def palette(color: Any) -> np.ndarray:
    """Return RGBA rows from low to high."""
    if color is None:
        color = colorRampPalette(brewer_pal(7, "RdYlBu")[::-1])(SHADES)
    scale = draw.colour_scale(color)
    return np.asarray(scale(np.arange(scale.N)))


def even_breaks(data: Matrix, steps: int, *, centred: bool) -> np.ndarray:
    if cell := data.first(np.isinf(data.values)):
        end = "from" if np.isneginf(data.values).any() else "to"
        raise ValueError(f"'{end}' must be a finite number: {cell}; replace it, or give 'breaks'")
    if np.isnan(data.values).all():
        raise ValueError("'from' must be a finite number: every cell is NA")
    low, high = np.nanmin(data.values), np.nanmax(data.values)
    if centred:
        low, high = min(low, -high), max(high, -low)
    breaks = np.linspace(low, high, steps + 1)
    if not (np.diff(breaks) > 0).all():
        raise ValueError(f"'breaks' are not unique: every cell is {low:g}, so give your own")
    return breaks


def checked_breaks(given: Any) -> np.ndarray:
    breaks = np.sort(as_numeric_vector(given, "'breaks' must be numeric"))
    if len(breaks) < 2 or not np.isfinite(breaks).all():
        raise ValueError(
            "'breaks' must be two or more finite numbers; values beyond them take the end colours"
        )
    if len(repeated := breaks[1:][np.diff(breaks) == 0]):
        raise ValueError(f"'breaks' are not unique: {repeated[0]:g} is repeated")
    return breaks


def shades(rgba: np.ndarray, breaks: np.ndarray, na_col: Any) -> "Colormap":
    """Give each interval its colour. One colour more serves the values above the last break."""
    steps = len(breaks) - 1
    if len(rgba) not in (steps, steps + 1):
        fault = "leave colours unused" if len(rgba) > steps else "run out of colours"
        warn(
            f"{len(breaks)} 'breaks' call for {steps} colours, not {len(rgba)}: yours are spread "
            f"over them evenly, where R would {fault}"
        )
        rgba = rgba[np.linspace(0, len(rgba) - 1, steps).round().astype(int)]
    missing = draw.colours(na_col)[0]
    return draw.colour_scale(rgba[:steps]).with_extremes(over=rgba[-1], bad=missing)


def cell_texts(display: Any, number_format: str, data: Matrix) -> np.ndarray | None:
    """Return a text for each cell of `data`, if any is to be shown."""
    if pd.api.types.is_scalar(display):
        if not as_flag(display, "display_numbers"):
            return None
        cell = data.first(np.floor(data.values) < data.values)
        if cell and _WHOLE_FORMAT.search(str(number_format)):
            raise ValueError(f'invalid format {number_format!r}: {cell}, so use one like "%.0f"')
        try:
            texts = [_formatted(number_format, value) for value in data.values.ravel().tolist()]
        except (TypeError, ValueError):
            raise ValueError(
                f"invalid 'number_format': expected one like \"%.2f\", got {number_format!r}"
            ) from None
    else:
        texts = [
            "" if pd.isna(cell) else label_text(cell)
            for cell in _lined_up(as_table(display), data).flat
        ]
    return np.array(texts, object).reshape(data.values.shape)


def _formatted(number_format: str, value: float) -> str:
    if math.isnan(value):
        return "NA"
    return number_format % value if math.isfinite(value) else label_text(value)


def _lined_up(table: Any, data: Matrix) -> np.ndarray:
    cells = np.asarray(table, object)
    if cells.shape != data.values.shape:
        raise ValueError(
            "If display_numbers provided as matrix, its dimensions have to match with mat: "
            f"they are {cells.shape} and {data.values.shape}"
        )
    if isinstance(table, pd.DataFrame):
        for axis, noun in enumerate(("rows", "columns")):
            found = positions_by_name(table.axes[axis], data[1 + axis], "display_numbers", noun)
            cells = cells if found is None else cells.take(found, axis)
    return cells
