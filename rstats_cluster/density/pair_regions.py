"""DBSCAN on condensed distances: weigh, join the core objects, then attach the border."""

import numpy as np

from .._rbase.condensed import row_origin, row_origins
from .._rbase.disjoint_sets import root_of
from .._runtime.kernel import kernel, read_only, unsigned
from .._runtime.progress import Progress
from ..rng.stream import spans


def label_objects(
    distances: np.ndarray,
    size: int,
    eps: float,
    least: int,
    weights: np.ndarray | None,
    with_border: bool,
) -> np.ndarray:
    """Return each object's cluster, or 0."""
    distances = read_only(distances)
    weights = read_only(np.ones(size) if weights is None else weights)
    totals, roots = weights.copy(), np.arange(size)
    with Progress("dbscan", 2 * size) as progress:
        for start, stop in spans(size, size):
            _weigh(distances, eps, weights, totals, start, stop)
            progress.reach(stop)
        _settle_close_calls(distances, eps, least, weights, totals)
        core = totals >= least
        for start, stop in spans(size, size):
            _join(distances, eps, core, roots, start, stop)
            progress.reach(size + stop)
    while not np.array_equal(roots, roots[roots]):
        roots = roots[roots]
    labels = np.where(core, np.cumsum(core & (roots == np.arange(size)))[roots], 0)
    if with_border:
        core_labels = labels.copy()
        for start, stop in spans(size, 10 * size):
            _attach(distances, eps, core_labels, labels, start, stop)
    return labels


def _settle_close_calls(
    distances: np.ndarray, eps: float, least: int, weights: np.ndarray, totals: np.ndarray
) -> None:
    """Where rounding could decide, add the weights as R does: the object's own, then outwards."""
    if (weights == np.round(weights)).all():
        return
    origins = row_origins(len(totals))
    doubt = len(totals) * np.finfo(float).eps * np.abs(weights).sum()
    for row in np.flatnonzero(np.abs(totals - least) <= doubt):
        later = distances[origins[row] + row + 1 : origins[row] + len(totals)]
        around = np.concatenate([distances[origins[:row] + row], [-np.inf], later])
        near = np.flatnonzero(around <= eps)
        totals[row] = weights[near[around[near].argsort(kind="stable")]].cumsum()[-1]


@kernel
def _weigh(
    distances: np.ndarray,
    eps: float,
    weights: np.ndarray,
    totals: np.ndarray,
    start: int,
    stop: int,
) -> None:
    for row in range(start, stop):
        origin = row_origin(len(totals), row)
        for other in range(row + 1, len(totals)):
            if distances[unsigned(origin + other)] <= eps:
                totals[row] += weights[other]
                totals[other] += weights[row]


@kernel
def _join(
    distances: np.ndarray, eps: float, core: np.ndarray, roots: np.ndarray, start: int, stop: int
) -> None:
    """Unite neighbouring core objects, each set under its lowest row."""
    for row in range(start, stop):
        if core[row]:
            origin, own = row_origin(len(core), row), root_of(roots, row)
            for other in range(row + 1, len(core)):
                apart = core[unsigned(other)] & (roots[unsigned(other)] != own)
                if apart & (distances[unsigned(origin + other)] <= eps):
                    theirs = root_of(roots, other)
                    roots[max(own, theirs)] = min(own, theirs)
                    own = roots[other] = min(own, theirs)


@kernel
def _attach(
    distances: np.ndarray,
    eps: float,
    core_labels: np.ndarray,
    labels: np.ndarray,
    start: int,
    stop: int,
) -> None:
    """Give each object that is not core the lowest cluster among its core neighbours."""
    size = len(labels)
    for row in range(start, stop):
        if not core_labels[row]:
            for other in range(size):
                label = core_labels[other]
                if label and not 0 < labels[row] <= label:
                    pair = row_origin(size, min(row, other)) + max(row, other)
                    if distances[pair] <= eps:
                        labels[row] = label
