"""FANNY's iteration (Kaufman and Rousseeuw 1990, chapter 4): update one object at a time.

An object's *weight* in a cluster is its membership to the power r. Each cluster has its *mass*
Σw, each object's *reach* Σⱼ wⱼdᵢⱼ to it, and its *spread* ΣᵢΣⱼ wᵢwⱼdᵢⱼ. R adjusts these after every
update, in one chain of sums, so the clusters go side by side in lanes.
"""

from typing import NamedTuple

import numpy as np

from ..._rbase.condensed import row_origins
from ..._runtime.kernel import inline, kernel, read_only, unsigned
from ..._runtime.lanes import Lanes, load, prefetch, store
from ..._runtime.memory import aligned_empty
from ..._runtime.progress import Progress
from ..._runtime.threads import SLICE_WORK
from ...distance.powers import c_power

_WIDTH = 4  # clusters to a band of lanes
_LINE = 8  # distances to a cache line


class _Totals(NamedTuple):
    weights: np.ndarray  # [band, object, lane]
    reaches: np.ndarray  # [band, object, lane]
    masses: np.ndarray  # these three have a value for each cluster, and zeros to fill a band
    spreads: np.ndarray
    changes: np.ndarray  # scratch


class Relaxed(NamedTuple):
    memberships: np.ndarray
    masses: np.ndarray
    objective: float
    iterations: int | None  # None if it did not converge

    def is_sound(self) -> bool:
        """R's update can turn NaN, which leaves an object in no cluster."""
        return 0 <= self.objective < np.inf and bool(self.memberships.any(axis=1).all())


def relax(
    distances: np.ndarray,
    start: np.ndarray,
    exponent: float,
    limit: int,
    tolerance: float,
    guarded: bool,
) -> Relaxed:
    """Improve the memberships `start` until the objective settles, at most `limit` times.

    The `guarded` form departs from R: it never forms a NaN, and lets no rounding build up.
    """
    size, k = start.shape
    bands = -(-k // _WIDTH)
    totals = _Totals(*aligned_empty((2, bands, size, _WIDTH)), *np.zeros((3, bands * _WIDTH)))
    distances, origins = read_only(distances), row_origins(size)
    step = max(1, SLICE_WORK // (size * bands))
    slices = [(first, min(first + step, size)) for first in range(0, size, step)]

    def recount() -> None:
        totals.masses[:] = totals.spreads[:] = 0
        for first, last in slices:
            _count(distances, origins, totals, first, last)

    totals.weights.fill(0)
    _weigh(read_only(start), exponent, totals.weights)
    recount()
    objective, converged_at = _objective(totals.masses, totals.spreads, k, guarded), None
    if guarded:  # fresh sums jitter, where adjusted ones come to rest
        tolerance = max(tolerance, size * np.finfo(float).eps)
    with Progress("fanny", limit) as progress:
        for iteration in range(1, limit + 1):
            for first, last in slices:
                _update(distances, origins, totals, k, exponent, guarded, first, last)
            if guarded:
                recount()
            previous, objective = objective, _objective(totals.masses, totals.spreads, k, guarded)
            if abs(objective - previous) <= tolerance * objective:
                converged_at = iteration
                break
            progress.reach(iteration)
    memberships = np.empty((size, k))
    _unweigh(totals.weights, 1 / exponent, memberships)
    return Relaxed(memberships, totals.masses[:k], objective, converged_at)


@kernel
def _weigh(memberships: np.ndarray, exponent: float, weights: np.ndarray) -> None:
    for row in range(len(memberships)):
        for v in range(memberships.shape[1]):
            weights[v // _WIDTH, row, v % _WIDTH] = c_power(memberships[row, v], exponent)


@kernel
def _unweigh(weights: np.ndarray, exponent: float, memberships: np.ndarray) -> None:
    for row in range(len(memberships)):
        for v in range(memberships.shape[1]):
            memberships[row, v] = c_power(weights[v // _WIDTH, row, v % _WIDTH], exponent)


@kernel
def _objective(masses: np.ndarray, spreads: np.ndarray, k: int, guarded: bool) -> float:
    total = 0.0
    for v in range(k):
        if masses[v] > 0 or not guarded:
            total += spreads[v] / (2 * masses[v])
    return total


@inline
def _distance(distances: np.ndarray, origins: np.ndarray, row: int, other: int) -> float:
    return distances[unsigned(origins[unsigned(min(row, other))] + max(row, other))]


@kernel
def _count(
    distances: np.ndarray, origins: np.ndarray, totals: _Totals, first: int, last: int
) -> None:
    """Set some objects' reaches, and add their terms to the masses and spreads."""
    bands, size, _ = totals.weights.shape
    for band in range(bands):
        weights, place = totals.weights[band], band * _WIDTH
        spread = load(totals.spreads, place, _WIDTH)
        for row in range(first, last):
            own = load(weights, row * _WIDTH, _WIDTH)
            reach = own * 0.0
            for other in range(size):
                if other != row:
                    theirs = load(weights, other * _WIDTH, _WIDTH)
                    distance = _distance(distances, origins, row, other)
                    reach += theirs * distance
                    spread += theirs * own * distance
            store(totals.reaches[band], row * _WIDTH, reach)
            store(totals.masses, place, load(totals.masses, place, _WIDTH) + own)
        store(totals.spreads, place, spread)


@kernel
def _update(
    distances: np.ndarray,
    origins: np.ndarray,
    totals: _Totals,
    k: int,
    exponent: float,
    guarded: bool,
    first: int,
    last: int,
) -> None:
    for row in range(first, last):
        if guarded:
            _attract_safely(totals, row, k, 1 / (exponent - 1))
        else:
            _attract(totals, row, k, 1 / (exponent - 1))
        _reweigh(totals, row, k, exponent)
        for band in range(len(totals.weights)):
            _adjust(distances, origins, totals, row, band)


@inline
def _remoteness(totals: _Totals, row: int, v: int) -> float:
    """Were the dissimilarities squares, this over the mass would be that to the cluster's mean."""
    return totals.reaches[v // _WIDTH, row, v % _WIDTH] - totals.spreads[v] / (2 * totals.masses[v])


@inline
def _attract(totals: _Totals, row: int, k: int, exponent: float) -> None:
    """Put each cluster's attraction for an object in `changes`."""
    for v in range(k):
        nearness = totals.masses[v] / _remoteness(totals, row, v)
        totals.changes[v] = c_power(nearness, exponent)


@inline
def _attract_safely(totals: _Totals, row: int, k: int, exponent: float) -> None:
    """The same relative to the strongest, which takes all of an object that lies at its centre."""
    gaps, least = totals.changes, np.inf
    for v in range(k):
        mass = totals.masses[v]
        gaps[v] = max(_remoteness(totals, row, v) / mass, 0.0) if mass > 0 else np.inf
        least = min(least, gaps[v])
    for v in range(k):
        totals.changes[v] = 1.0 if gaps[v] == least else c_power(least / gaps[v], exponent)


@inline
def _reweigh(totals: _Totals, row: int, k: int, exponent: float) -> None:
    """Turn the attractions in `changes` into an object's new weights, and leave their changes."""
    shares, total, negative = totals.changes, 0.0, 0.0
    for v in range(k):
        total += shares[v]
    for v in range(k):
        shares[v] /= total
        if shares[v] < 0:
            negative += shares[v]
    for v in range(k):
        weight = c_power(shares[v] / (1 - negative), exponent) if shares[v] > 0 else 0.0
        totals.changes[v] = weight - totals.weights[v // _WIDTH, row, v % _WIDTH]
        totals.weights[v // _WIDTH, row, v % _WIDTH] = weight
        totals.masses[v] += totals.changes[v]


@inline
def _adjust(
    distances: np.ndarray, origins: np.ndarray, totals: _Totals, row: int, band: int
) -> None:
    """Pass the change in an object's weights on to the other objects' reaches and the spreads."""
    weights, reaches = totals.weights[band], totals.reaches[band]
    change = load(totals.changes, band * _WIDTH, _WIDTH)
    spread = load(totals.spreads, band * _WIDTH, _WIDTH)
    # Eight objects in a row share each line of a column, so each fetches an eighth of the next.
    for other in range(row % _LINE, row, _LINE):
        prefetch(distances, origins[other] + row + _LINE)
    for other in range(row):
        distance = distances[unsigned(origins[unsigned(other)] + row)]
        spread += _extend(weights, reaches, other, change * distance)
    origin = origins[row]
    for other in range(row + 1, len(weights)):
        spread += _extend(weights, reaches, other, change * distances[unsigned(origin + other)])
    store(totals.spreads, band * _WIDTH, spread)


@inline
def _extend(weights: np.ndarray, reaches: np.ndarray, other: int, extra: Lanes) -> Lanes:
    """Add to an object's reaches, and return what that adds to the spreads."""
    store(reaches, other * _WIDTH, load(reaches, other * _WIDTH, _WIDTH) + extra)
    return 2.0 * load(weights, other * _WIDTH, _WIDTH) * extra
