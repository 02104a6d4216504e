"""R's colours, those of the user's matplotlib style, and a colour for each cluster."""

import functools
import numbers
from collections.abc import Sequence
from importlib import resources
from typing import Any

import numpy as np
import pandas as pd
from matplotlib import colormaps, rcParams
from matplotlib.colors import Colormap, LinearSegmentedColormap, ListedColormap, to_rgba

from ..._rbase.factors import is_factor
from .canvas import styled

# R's palette after its first colour, black, which the style's ink stands in for.
_PALETTE = ("#DF536B", "#61D04F", "#2297E6", "#28E2E5", "#CD0BBC", "#F5C710", "#9E9E9E")
# So many cluster colours are chosen to differ as much as they can, among so many candidates.
_MOST_CHOSEN, _CANDIDATES = 64, 2000
# Björn Ottosson's Oklab, in which distance is close to perceived difference.
_RGB_TO_CONES = np.array([[4122, 5363, 514], [2119, 6807, 1074], [883, 2817, 6300]]) / 1e4
_CONES_TO_LAB = np.array([[2105, 7936, -41], [19780, -24286, 4506], [259, 7828, -8087]]) / 1e4


def ink(strength: float = 1) -> np.ndarray:
    """The style's colour for text, which is black by default, thinned towards the paper's."""
    return strength * np.array(to_rgba(rcParams["text.color"])) + (1 - strength) * paper()


def paper() -> np.ndarray:
    """The style's background."""
    grounds = (rcParams["axes.facecolor"], rcParams["figure.facecolor"], "white")
    return np.array(next(rgba for rgba in map(to_rgba, grounds) if rgba[3]))


def listed(values: Any) -> list[Any]:
    return list(values) if pd.api.types.is_list_like(values) else [values]


def colours(col: Any, count: int | None = None) -> np.ndarray:
    """Return RGBA rows for one colour or several, recycled to `count` rows if that is given.

    A number or a factor's code counts into R's palette from 1; 0 and NA are transparent.
    """
    if _is_rgba(col):
        rgba = np.array(col, float, ndmin=2)
    else:
        convert = functools.cache(_colour)
        if is_factor(col):
            col = _factor_colours(pd.Categorical(col))
        rgba = np.array([convert(c) if np.isscalar(c) else _colour(c) for c in listed(col)])
    if not len(rgba) and not _is_rgba(col):
        raise ValueError("invalid color specification: no colours were given")
    return rgba if count is None else np.resize(rgba, (count, 4))


def _is_rgba(col: Any) -> bool:
    """Rows of four channels; or one, which is no list of numbers in the palette."""
    if not isinstance(col, np.ndarray) or col.dtype.kind != "f" or col.shape[-1:] != (4,):
        return False
    return bool(col.ndim == 2 or col.max() <= 1)


def _factor_colours(factor: pd.Categorical) -> Any:
    """Mapping a categorical column to colours leaves it categorical, so those are not codes."""
    try:
        named = all(
            isinstance(level, str | tuple) and _colour(level) for level in factor.categories
        )
    except ValueError:
        named = False
    return factor if named else factor.codes + 1


def _colour(col: Any) -> tuple[float, ...]:
    if isinstance(col, str):
        col = int(col) if col.isdecimal() else _names().get(col.lower().replace(" ", ""), col)
    if pd.isna(col) is True:
        col = 0
    if isinstance(col, numbers.Real | np.bool_) and 0 <= float(col) < np.inf:
        number, palette = int(float(col)), (rcParams["text.color"], *_PALETTE)
        col = palette[(number - 1) % len(palette)] if number else "none"
    try:
        return to_rgba(col)
    except (TypeError, ValueError):
        raise ValueError(
            f"invalid color name {col!r}: give a number in R's palette, '#RRGGBB', "
            "or a name that R or matplotlib knows"
        ) from None


@functools.cache
def _names() -> dict[str, str]:
    rows = resources.files(__package__).joinpath("colour_names.csv").read_text().split()
    return dict(row.split(",") for row in rows) | {"transparent": "none", "na": "none"}


def cluster_colours(count: int) -> np.ndarray:
    """Distinct colours, none of them the ink. Cluster j has the same one in every plot."""
    cycle = styled("axes.prop_cycle", None)
    first = _PALETTE[:-1] if cycle is None else cycle.by_key().get("color", _PALETTE[:-1])
    reserved = (tuple(ink()), tuple(paper()))
    chosen = [rgba for rgba in dict.fromkeys(map(to_rgba, first)) if rgba not in reserved]
    if count <= len(chosen):
        return np.array(chosen).reshape(-1, 4)[:count]
    spare = _mid_tones(max(count, _CANDIDATES))
    places = _oklab(spare)
    taken = _oklab(np.array([*chosen, *reserved]))
    gaps = np.linalg.norm(places[:_CANDIDATES, None] - taken, axis=-1).min(axis=1)
    picks = []
    for _ in range(min(count, _MOST_CHOSEN) - len(chosen)):
        picks.append(gaps.argmax())
        gaps = np.minimum(gaps, np.linalg.norm(places[:_CANDIDATES] - places[picks[-1]], axis=1))
    return np.vstack([*chosen, spare[picks], np.delete(spare, picks, axis=0)])[:count]


def _mid_tones(count: int) -> np.ndarray:
    """Colours that show on white and on black, spread evenly by an additive recurrence."""
    rgb = np.outer(np.arange(1, 2 * count), 1.2207440846 ** -np.arange(1.0, 4)) % 1
    lightness = _oklab(rgb)[:, 0]
    return np.c_[rgb, np.ones(len(rgb))][(lightness > 0.45) & (lightness < 0.83)][:count]


def _oklab(rgb: np.ndarray) -> np.ndarray:
    return np.cbrt(rgb[:, :3] ** 2.2 @ _RGB_TO_CONES.T) @ _CONES_TO_LAB.T


def colour_scale(col: Any) -> Colormap:
    """Take a colormap, its name, or the colours from low to high."""
    if isinstance(col, Colormap) or (isinstance(col, str) and col in colormaps):
        return colormaps.get_cmap(col)
    return ListedColormap(colours(col))


def ramp(anchors: Sequence[Any] | np.ndarray) -> Colormap:
    """A smooth scale through evenly spaced colours."""
    return LinearSegmentedColormap.from_list("ramp", colours(anchors))
