"""CIE's colour spaces, as R's `hcl` and its gradients use them."""

from typing import Any, NamedTuple

import numpy as np
from matplotlib.colors import ListedColormap

# sRGB's primaries, and its white (D65).
_XYZ_TO_RGB = np.array(
    [
        [3.240479, -1.537150, -0.498535],
        [-0.969256, 1.875992, 0.041556],
        [0.055648, -0.204043, 1.057311],
    ]
)
_WHITE_U, _WHITE_V = 0.1978398, 0.4683363
_WHITE = np.linalg.solve(_XYZ_TO_RGB, np.ones(3))
_KNEE = 6 / 29  # below which Lab's cube root gives way to a line


class Srgb(NamedTuple):
    """R's packages round these constants differently, which changes one colour in fifty."""

    from_xyz: np.ndarray
    white: tuple[float, float]  # u and v
    knee: float  # below which a channel is linear


_BASE_R = Srgb(_XYZ_TO_RGB, (_WHITE_U, _WHITE_V), 0.00304)
# That of the farver package, which gives pheatmap its hues.
FARVER = Srgb(
    np.array(
        [
            [3.2404542, -1.5371385, -0.4985314],
            [-0.9692660, 1.8760108, 0.0415560],
            [0.0556434, -0.2040259, 1.0572252],
        ]
    ),
    tuple(np.array([4 * 0.31271, 9 * 0.32902]) / (3 - 2 * 0.31271 + 12 * 0.32902)),
    0.0031308,
)


def hcl(h: Any, c: Any, l: Any, srgb: Srgb = _BASE_R) -> np.ndarray:  # noqa: E741
    """Return RGBA rows for hues in degrees, chromas and luminances, rounded to 8 bits as in R."""
    angle, chroma, light = np.broadcast_arrays(*np.atleast_1d(np.radians(h), c, l))
    y = np.where(light > 8, ((light + 16) / 116) ** 3, light / 903.3)
    reach = chroma / (13 * np.where(light > 0, light, np.inf))
    u, v = reach * np.cos(angle) + srgb.white[0], reach * np.sin(angle) + srgb.white[1]
    return _from_xyz(np.c_[9 * y * u / (4 * v), y, y * (12 - 3 * u - 20 * v) / (4 * v)], srgb)


def hues(count: int) -> np.ndarray:
    """ggplot2's colours for so many groups."""
    return hcl(15 + 360 * np.arange(count) / count, 100, 65)


def lab_ramp(anchors: np.ndarray, shares: np.ndarray) -> ListedColormap:
    """Blend evenly spaced RGBA `anchors` in Lab, as ggplot2 does, at these shares of the way."""
    rgb = anchors[:, :3]
    linear = np.where(rgb > 0.04045, ((rgb + 0.055) / 1.055) ** 2.4, rgb / 12.92)
    xyz = np.linalg.solve(_XYZ_TO_RGB, linear.T) / _WHITE[:, None]
    # Lab is linear in these, so they blend alike.
    roots = np.where(xyz > _KNEE**3, np.cbrt(xyz), xyz / (3 * _KNEE**2) + 4 / 29)
    mixed = np.array([np.interp(shares, np.linspace(0, 1, len(rgb)), each) for each in roots]).T
    xyz = np.where(mixed > _KNEE, mixed**3, 3 * _KNEE**2 * (mixed - 4 / 29))
    return ListedColormap(_from_xyz(xyz * _WHITE))


def _from_xyz(xyz: np.ndarray, srgb: Srgb = _BASE_R) -> np.ndarray:
    linear = (xyz @ srgb.from_xyz.T).clip(0, 1)
    rgb = np.where(linear > srgb.knee, 1.055 * linear ** (1 / 2.4) - 0.055, 12.92 * linear)
    return np.c_[np.floor(255 * rgb + 0.5) / 255, np.ones(len(rgb))]
