"""The distances by which rows meet codes."""

from typing import Any

import numpy as np

from .._runtime.kernel import inline
from .._runtime.lanes import Lanes, sqrt, where
from ..distance.metrics import Metric, absolute_difference, add, squared_difference


@inline
def _sides_differ(a: float, b: Lanes, parameters: np.ndarray, column: int) -> Any:
    # In R, exactly a half is low in a row but high in a code.
    difference = abs(where(a > 0.5, 1.0, 0.0) - where(b >= 0.5, 1.0, 0.0))
    return difference if a == a else difference * a, 1.0


@inline
def _scaled_up(total: Lanes, used: Lanes, columns: float, parameters: np.ndarray) -> Lanes:
    # Not `dist`'s rule for NA: the two differ in the last bit.
    return total * (columns / used)


@inline
def _root(total: Lanes, used: Lanes, columns: float, parameters: np.ndarray) -> Lanes:
    return sqrt(_scaled_up(total, used, columns, parameters))


@inline
def _share(total: Lanes, used: Lanes, columns: float, parameters: np.ndarray) -> Lanes:
    return _scaled_up(total, used, columns, parameters) / columns


MEASURES = {
    "sumofsquares": Metric(squared_difference, add, _scaled_up),
    "euclidean": Metric(squared_difference, add, _root),
    "manhattan": Metric(absolute_difference, add, _scaled_up),
    "tanimoto": Metric(_sides_differ, add, _share, plain=False),
}
