"""R's `colorRampPalette`, and RColorBrewer's `brewer.pal`."""

import functools
from collections.abc import Callable
from importlib import resources

import numpy as np

from .._inputs.aliases import Number, Vector
from .._rbase.arguments import as_count, as_flag, as_number, match_arg
from .._rbase.conditions import warn
from . import draw

_FEWEST = 3


def colorRampPalette(
    colors: Vector | str,
    bias: Number = 1,
    space: str = "rgb",
    interpolate: str = "linear",
    alpha: bool = False,
) -> Callable[[Number], np.ndarray]:
    """Return a function of n that gives n colours, running evenly through `colors`.

    Parameters
    ----------
    bias
        Above 1, the colours given stand further apart at the high end.
    space, interpolate
        Only "rgb" and "linear".
    alpha
        Whether opacity is kept.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.print_r(rs.colorRampPalette(["navy", "white", "firebrick3"])(5))
    [1] "#000080" "#7F7FBF" "#FFFFFF" "#E69292" "#CD2626"
    """
    match_arg(space, ("rgb",))
    match_arg(interpolate, ("linear",))
    if not 0 < (power := as_number(bias, "'bias' must be positive")) < np.inf:
        raise ValueError(f"'bias' must be positive: got {bias!r}")
    anchors = np.round(255 * draw.colours(colors)) / 255
    is_code = np.array([str(colour).startswith("#") for colour in draw.listed(colors)])
    anchors[(anchors[:, 3] == 0) & ~is_code, :3] = 1  # R's "transparent" and NA are a clear white
    anchors = np.resize(anchors, (max(len(anchors), 2), 4))[:, : 3 + as_flag(alpha, "alpha")]
    return functools.partial(_ramp, anchors, np.linspace(0, 1, len(anchors)) ** power)


def _ramp(anchors: np.ndarray, stops: np.ndarray, n: Number) -> np.ndarray:
    phrase = "'length.out' must be a non-negative number"
    places = np.linspace(0, 1, as_count(np.ceil(as_number(n, phrase)), phrase, minimum=0))
    below = np.searchsorted(stops[1:-1], places, side="right")
    share = ((places - stops[below]) / (stops[below + 1] - stops[below]))[:, None]
    # R truncates, so the last bit matters, and `np.interp` has another.
    between = anchors[below] + (anchors[below + 1] - anchors[below]) * share
    return np.array(_codes(255 * np.where(share == 1, anchors[below + 1], between)), object)


def hex_codes(rgba: np.ndarray) -> list[str]:
    """Return the nearest "#RRGGBB" to each row."""
    return _codes(np.rint(255 * rgba[:, :3]))


def _codes(channels: np.ndarray) -> list[str]:
    return [f"#{colour.tobytes().hex().upper()}" for colour in channels.astype(np.uint8)]


def brewer_pal(n: Number, name: str) -> np.ndarray:
    """Return the `n` colours of one of Cynthia Brewer's ColorBrewer palettes.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.print_r(rs.brewer_pal(3, "RdBu")[::-1])
    [1] "#67A9CF" "#F7F7F7" "#EF8A62"
    """
    if not isinstance(name, str) or name not in _brewer():
        raise ValueError(
            f"{name} is not a valid palette name for brewer.pal: choose from {', '.join(_brewer())}"
        )
    sizes, count = _brewer()[name], as_count(n, "invalid 'n'", minimum=0)
    if count < _FEWEST:
        warn("minimal value for n is 3, returning requested palette with 3 different levels")
    if count > (most := len(sizes[-1])):
        warn(f"n too large, allowed maximum for palette {name} is {most}")
    return np.array(sizes[min(max(count, _FEWEST), most) - _FEWEST], object)


@functools.cache
def _brewer() -> dict[str, list[list[str]]]:
    palettes: dict[str, list[list[str]]] = {}
    for line in resources.files(__package__).joinpath("brewer_palettes.csv").read_text().split():
        name, *colours = line.split(",")
        palettes.setdefault(name, []).append(colours)
    return palettes
