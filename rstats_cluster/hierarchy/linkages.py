"""Each linkage formula, once, in R's order of operations.

Two clusters of sizes `a` and `b`, which are `d` apart, merge. They were `x` and `y` from a third
cluster of size `q`. A formula gives the distance from their union to the third. The flexible
formulas also take Lance and Williams's parameters `p`.

Where `hclust` and `agnes` arrange one formula differently, the last bits differ, so both are here.
"""

from .._runtime.kernel import inline
from .._runtime.lanes import sqrt, where

Parameters = tuple[float, ...]


@inline
def _ward(x: float, y: float, d: float, a: float, b: float, q: float, p: Parameters) -> float:
    return ((a + q) * x + (b + q) * y - q * d) / (a + b + q)


@inline
def _single(x: float, y: float, d: float, a: float, b: float, q: float, p: Parameters) -> float:
    return where(y < x, y, x)


@inline
def _complete(x: float, y: float, d: float, a: float, b: float, q: float, p: Parameters) -> float:
    return where(y > x, y, x)


@inline
def _average(x: float, y: float, d: float, a: float, b: float, q: float, p: Parameters) -> float:
    return (a * x + b * y) / (a + b)


@inline
def _mcquitty(x: float, y: float, d: float, a: float, b: float, q: float, p: Parameters) -> float:
    return (x + y) / 2


@inline
def _median(x: float, y: float, d: float, a: float, b: float, q: float, p: Parameters) -> float:
    return ((x + y) - d / 2) / 2


@inline
def _centroid(x: float, y: float, d: float, a: float, b: float, q: float, p: Parameters) -> float:
    return (a * x + b * y - a * b * d / (a + b)) / (a + b)


@inline
def _agnes_average(
    x: float, y: float, d: float, a: float, b: float, q: float, p: Parameters
) -> float:
    return a / (a + b) * x + b / (a + b) * y


@inline
def _agnes_ward(x: float, y: float, d: float, a: float, b: float, q: float, p: Parameters) -> float:
    total = a + b + q
    return sqrt((a + q) / total * x * x + (b + q) / total * y * y - q / total * d * d)


@inline
def _flexible(x: float, y: float, d: float, a: float, b: float, q: float, p: Parameters) -> float:
    return p[0] * x + p[1] * y + p[2] * d + p[3] * abs(x - y)


@inline
def _gaverage(x: float, y: float, d: float, a: float, b: float, q: float, p: Parameters) -> float:
    return p[0] * a / (a + b) * x + p[1] * b / (a + b) * y + p[2] * d + p[3] * abs(x - y)


LINKAGES = {
    "ward.D": _ward,
    "single": _single,
    "complete": _complete,
    "average": _average,
    "mcquitty": _mcquitty,
    "median": _median,
    "centroid": _centroid,
    "ward.D2": _ward,
}

AGNES_LINKAGES = {
    "average": _agnes_average,
    "single": _single,
    "complete": _complete,
    "ward": _agnes_ward,
    "weighted": _mcquitty,
    "flexible": _flexible,
    "gaverage": _gaverage,
}
