"""Reads the distances from which `cluster_stats` and `NbClust` compute indices."""

from typing import Any

import numpy as np

from ..._inputs.distances import largest_finite
from ..._inputs.magnitudes import magnitude_limit
from ...distance.conversion import condensed_from_any


def read_distances(d: Any) -> tuple[np.ndarray, int, np.ndarray | None, float]:
    """Return the values, object count, labels and largest size of distances in any form."""
    distances, count, names = condensed_from_any(d)
    largest = largest_finite(distances, count, names)
    if largest >= magnitude_limit(len(distances)):
        raise ValueError(f"sums of squares would overflow: a distance is {largest}; rescale them")
    return distances, count, names, largest
