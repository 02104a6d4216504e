"""Exponential draws by algorithm SA (Ahrens and Dieter, Communications of the ACM 15, 1972)."""

import numpy as np

from .._runtime.kernel import inline
from .twister import uniform

# The partial sums of (ln 2)^i / i!, from i = 1.
# fmt: off
_SUMS = np.array([
    0.6931471805599453, 0.9333736875190459, 0.9888777961838675, 0.9984959252914960,
    0.9998292811061389, 0.9999833164100727, 0.9999985691438767, 0.9999998906925558,
    0.9999999924734159, 0.9999999995283275, 0.9999999999728814, 0.9999999999985598,
    0.9999999999999289, 0.9999999999999968, 0.9999999999999999, 1.0,
])
# fmt: on
_LOG_2 = float(_SUMS[0])


@inline
def standard_exponential(state: np.ndarray) -> float:
    whole, doubled = 0.0, 2 * uniform(state)
    while doubled <= 1:
        whole, doubled = whole + _LOG_2, 2 * doubled
    fraction = doubled - 1
    if fraction <= _LOG_2:
        return whole + fraction
    least, terms = uniform(state), 0
    while fraction > _SUMS[terms]:
        least, terms = min(least, uniform(state)), terms + 1
    return whole + least * _LOG_2
