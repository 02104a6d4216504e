"""The distances by which rows meet codes."""

from typing import Any

import numpy as np

from .._runtime.kernel import inline
from .._runtime.lanes import Lanes, where
from ..distance.daisy.metrics import INTERVAL_METRICS, scaled_up
from ..distance.metrics import Metric, add, squared_difference


@inline
def _sides_differ(a: float, b: Lanes, parameters: np.ndarray, column: int) -> Any:
    # In R, exactly a half is low in a row but high in a code.
    difference = abs(where(a > 0.5, 1.0, 0.0) - where(b >= 0.5, 1.0, 0.0))
    return difference if a == a else difference * a, 1.0


@inline
def _share(total: Lanes, used: Lanes, columns: float, parameters: np.ndarray) -> Lanes:
    return scaled_up(total, used, columns, parameters) / columns


MEASURES = {
    "sumofsquares": Metric(squared_difference, add, scaled_up),
    "euclidean": INTERVAL_METRICS["euclidean"],
    "manhattan": INTERVAL_METRICS["manhattan"],
    "tanimoto": Metric(_sides_differ, add, _share, plain=False),
}
