"""Correlations over many samples of the rows at once, with bounded errors.

A sample is a weight for each row, so 32 samples share each product, one in each lane. These are
not R's bits, but most trees have no merge so close that the difference could matter.
"""

import sys
from typing import NamedTuple, Self

import numpy as np

from ..._rbase.condensed import row_origin
from ..._rbase.dist_object import pair_count
from ..._runtime.kernel import inline, kernel
from ..._runtime.lanes import Lanes, broadcast, lane, load, multiply_add, sqrt, store, where
from ..._runtime.memory import aligned_empty
from ..._runtime.threads import run_slices

SAMPLES_AT_ONCE = _WIDTH = 32
_EPSILON = sys.float_info.epsilon
_FAINT = 1e-200  # squares near this lose bits to underflow


class Estimator(NamedTuple):
    values: np.ndarray  # a column to a row, with 0 for NA
    present: np.ndarray  # 1, or 0 for NA
    floors: np.ndarray  # variances within reach of the rounding errors in R's means
    centred: bool
    by_pairs: bool  # whether rows with NA are dropped pair by pair, and not from all columns
    unsigned: bool

    @classmethod
    def of(
        cls, x: np.ndarray, *, centred: bool = True, by_pairs: bool = False, unsigned: bool = False
    ) -> Self:
        present = ~np.isnan(x)
        by_pairs = by_pairs and not present.all()
        if not by_pairs:
            present &= present.all(axis=1, keepdims=True)
        x = np.where(present, x, 0)
        with np.errstate(all="ignore"):
            floors = _EPSILON * abs(x).max(axis=0, initial=0) ** 2 + _FAINT
            if centred:
                x = np.where(present, x - x.sum(axis=0) / present.sum(axis=0), 0)
        values, present = (np.array(each.T, float, order="C") for each in (x, present))
        return cls(values, present, floors, centred, by_pairs, unsigned)


def estimate(data: Estimator, samples: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return condensed distances for each row of `samples`, and how far they may be off."""
    (count, size), (columns, rows) = samples.shape, data.values.shape
    panels, pairs = -(-count // _WIDTH), pair_count(columns)
    weights, own = aligned_empty((panels, rows, _WIDTH)), np.empty((panels, columns, 3, _WIDTH))
    distances, worst = np.empty((count, pairs)), np.empty((panels, columns, _WIDTH))
    _weigh(data, samples, weights, own)
    run_slices(
        lambda start, stop: _fill(data, weights, own, start, stop, distances, worst),
        panels * columns,
        panels * pairs * (100 + rows * (4 if data.by_pairs else 1.5)),
        None,
    )
    magnified = worst.max(axis=1).ravel()[:count]
    return distances, 8 * _EPSILON * (max(rows, size) + columns) * magnified


@inline
def _sums(data: Estimator, weights: np.ndarray, i: int, j: int) -> tuple[Lanes, ...]:
    """Sum over the rows that two columns share. The compiler drops the sums that go unused."""
    n = x = xx = y = yy = xy = broadcast(0.0, _WIDTH)
    for row in range(len(weights)):
        weight = load(weights, row * _WIDTH, _WIDTH)
        a, has_a = data.values[i, row], data.present[i, row]
        b, has_b = data.values[j, row], data.present[j, row]
        n, xy = multiply_add(weight, has_a * has_b, n), multiply_add(weight, a * b, xy)
        x, xx = multiply_add(weight, a * has_b, x), multiply_add(weight, a * has_b * a, xx)
        y, yy = multiply_add(weight, b * has_a, y), multiply_add(weight, b * has_a * b, yy)
    return n, x, xx, y, yy, xy


@kernel
def _weigh(data: Estimator, samples: np.ndarray, weights: np.ndarray, own: np.ndarray) -> None:
    """Count each row in each sample, and take each column's `own` count, sum and squares."""
    weights[:] = 0.0
    for sample in range(len(samples)):
        for row in samples[sample]:
            weights[sample // _WIDTH, row, sample % _WIDTH] += 1
    for panel in range(len(weights)):
        for i in range(len(data.values)):
            sums = _sums(data, weights[panel], i, i)
            for power in range(3):
                store(own[panel, i], power * _WIDTH, sums[power])


@inline
def _stored(own: np.ndarray) -> tuple[Lanes, Lanes, Lanes]:
    return load(own, 0, _WIDTH), load(own, _WIDTH, _WIDTH), load(own, 2 * _WIDTH, _WIDTH)


@kernel
def _fill(
    data: Estimator,
    weights: np.ndarray,
    own: np.ndarray,
    start: int,
    stop: int,
    distances: np.ndarray,
    worst: np.ndarray,
) -> None:
    """`worst` gets the largest factor by which cancellation magnifies each sample's errors."""
    columns = len(data.values)
    for task in range(start, stop):
        panel, i = task // columns, task % columns
        first, largest = panel * _WIDTH, broadcast(1.0, _WIDTH)
        for j in range(i + 1, columns):
            if data.by_pairs:
                n, x, xx, y, yy, xy = _sums(data, weights[panel], i, j)
            else:
                (n, x, xx), (_, y, yy) = _stored(own[panel, i]), _stored(own[panel, j])
                xy = _sums(data, weights[panel], i, j)[5]
            x_size, y_size = xx + n * data.floors[i], yy + n * data.floors[j]
            if data.centred:
                xx, yy, xy = xx - x / n * x, yy - y / n * y, xy - x / n * y
            factor, r = x_size / xx + y_size / yy, xy / (sqrt(xx) * sqrt(yy))
            largest = where(factor > largest, factor, largest)
            distance = where(factor < np.inf, 1 - (abs(r) if data.unsigned else r), np.nan)
            for sample in range(first, min(first + _WIDTH, len(distances))):
                distances[sample, row_origin(columns, i) + j] = lane(distance, sample - first)
        store(worst, task * _WIDTH, largest)
