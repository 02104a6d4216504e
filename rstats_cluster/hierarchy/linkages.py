"""Each linkage formula, once, in R's order of operations.

Two clusters of sizes `a` and `b`, which are `d` apart, merge. They were `x` and `y` from a third
cluster of size `q`. A formula gives the distance from their union to the third.
"""

from .._runtime.kernel import inline


@inline
def _ward(x: float, y: float, d: float, a: float, b: float, q: float) -> float:
    return ((a + q) * x + (b + q) * y - q * d) / (a + b + q)


@inline
def _single(x: float, y: float, d: float, a: float, b: float, q: float) -> float:
    return y if y < x else x


@inline
def _complete(x: float, y: float, d: float, a: float, b: float, q: float) -> float:
    return y if y > x else x


@inline
def _average(x: float, y: float, d: float, a: float, b: float, q: float) -> float:
    return (a * x + b * y) / (a + b)


@inline
def _mcquitty(x: float, y: float, d: float, a: float, b: float, q: float) -> float:
    return (x + y) / 2


@inline
def _median(x: float, y: float, d: float, a: float, b: float, q: float) -> float:
    return ((x + y) - d / 2) / 2


@inline
def _centroid(x: float, y: float, d: float, a: float, b: float, q: float) -> float:
    return (a * x + b * y - a * b * d / (a + b)) / (a + b)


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
