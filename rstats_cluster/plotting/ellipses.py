"""The ellipse or the hull around a cluster's points in a plane."""

from typing import NamedTuple, Self

import numpy as np

from ..transform.principal_axes import eigen_axes

_OUTLINE_POINTS = 400
# The smallest ellipse is found to within this much, in squared Mahalanobis distance.
_TOLERANCE = 0.01
# Points lie on a line if they spread across it by less than this share of their spread along it.
_FLAT = 1e-7
# ggplot2's ellipses, and the fewest points that each is drawn for.
STATISTICAL = {"norm": 4, "t": 4, "euclid": 4, "confidence": 2}
# The fit of a t distribution: its degrees of freedom, and when its rounds stop.
_FREEDOM, _SETTLED, _MOST_ROUNDS = 5, 0.01, 25


class Ellipse(NamedTuple):
    """The rows of `axes` are its two semi-axes, of which the second is 0 for points on a line."""

    centre: np.ndarray
    axes: np.ndarray

    @classmethod
    def of_covariance(cls, centre: np.ndarray, covariance: np.ndarray, radius: float = 1) -> Self:
        """The points at this Mahalanobis distance from the centre."""
        variances, directions = eigen_axes(covariance)
        return cls(centre, radius * (directions * np.sqrt(variances.clip(0))).T)

    def outline(self) -> np.ndarray:
        angles = np.linspace(0, 2 * np.pi, _OUTLINE_POINTS + 1)
        return self.centre + np.c_[np.cos(angles), np.sin(angles)] @ self.axes

    def area(self) -> float:
        return float(np.pi * abs(np.linalg.det(self.axes)))

    def reach(self, step: np.ndarray) -> float:
        """Return the multiple of `step` that leads from the centre to the outline."""
        shares = np.linalg.lstsq(self.axes.T, step)[0]
        inside = np.linalg.norm(shares @ self.axes - step) < _FLAT * np.linalg.norm(step)
        return 1 / float(np.linalg.norm(shares)) if inside else 0.0


def enclosing_ellipse(points: np.ndarray, smallest: bool) -> Ellipse:
    """The `smallest` ellipse that holds the points, or else one shaped like their covariance."""
    mean = points.mean(axis=0)
    # A row of zeros changes nothing, and gives even one point two directions.
    _, spreads, directions = np.linalg.svd(np.vstack([points - mean, [0, 0]]), full_matrices=False)
    if spreads[1] <= _FLAT * spreads[0]:
        along = (points - mean) @ directions[0]
        middle, half = (along.max() + along.min()) / 2, np.ptp(along) / 2
        return Ellipse(mean + middle * directions[0], directions * [[half], [0]])
    weights = np.full(len(points), 1 / len(points))
    while True:  # Titterington's algorithm moves the weight to the outermost points
        centre = weights @ points
        weighted = (points - centre) * np.sqrt(weights)[:, None]
        _, spreads, directions = np.linalg.svd(weighted, full_matrices=False)
        squares = np.sum(((points - centre) @ directions.T / spreads) ** 2, axis=1)
        if not smallest or squares.max() <= 2 + _TOLERANCE:
            return Ellipse(centre, directions * (spreads * np.sqrt(squares.max()))[:, None])
        weights *= squares / (weights @ squares)


def statistical_ellipse(points: np.ndarray, kind: str, level: float) -> Ellipse:
    """One of `STATISTICAL`. The `level` is a probability, but the radius of "euclid"."""
    centre, covariance, count = points.mean(axis=0), np.cov(points.T), len(points)
    if kind == "euclid":
        return Ellipse(centre, level * np.eye(2))
    # With two degrees of freedom, the quantiles of χ² and F have closed forms.
    chi_square = -2 * np.log1p(-level)
    if kind == "confidence":
        return Ellipse.of_covariance(centre, covariance / count, np.sqrt(chi_square))
    if kind == "t":
        centre, covariance = _robust_moments(points)
    twice_f = (count - 1) * np.expm1(chi_square / (count - 1))
    return Ellipse.of_covariance(centre, covariance, np.sqrt(twice_f))


def _robust_moments(points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Fit a t distribution by reweighting (Kent, Tyler and Vardi, 1994), stopping where R does."""
    weights, centre = np.full(len(points), 1 + 2 / _FREEDOM), points.mean(axis=0)
    for _ in range(_MOST_ROUNDS):
        offsets, before = points - centre, weights
        scatter = (offsets.T * weights) @ offsets / weights.sum()
        squares = np.sum(offsets @ np.linalg.pinv(scatter) * offsets, axis=1)
        weights = (_FREEDOM + 2) / (_FREEDOM + squares)
        centre = weights @ points / weights.sum()
        if np.abs(weights - before).max() < _SETTLED:
            break
    return centre, (offsets.T * weights) @ offsets / len(points)


def convex_hull(points: np.ndarray) -> np.ndarray:
    """Its corners, anticlockwise."""
    from scipy.spatial import ConvexHull, QhullError

    standard = (points - points[0]) / np.where(np.ptp(points, axis=0), np.ptp(points, axis=0), 1)
    try:
        return points[ConvexHull(standard).vertices]
    except QhullError:  # they lie on a line
        return points[np.lexsort(points.T)[[0, -1]]]
