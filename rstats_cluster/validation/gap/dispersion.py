"""The dispersion W of partitions: half of each cluster's distances over its size, summed.

Each cluster's terms are added in R's order as they are computed, so memory stays linear.
"""

import functools
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..._rbase.arithmetic.running_sum import ZERO, add_elements, extended_sum, rounded_sum
from ..._runtime.kernel import inline, kernel, read_only
from ..._runtime.lanes import Lanes, store
from ..._runtime.memory import aligned_empty
from ..._runtime.threads import SLICE_WORK, run_slices, run_watched
from ...distance.metrics import METRICS
from ...distance.pairwise import PANEL, panel_distances
from ...distance.powers import r_power

_EUCLIDEAN = METRICS["euclidean"]
_NANOSECONDS_A_TERM = 2


class Partitions(NamedTuple):
    x: np.ndarray
    labels: np.ndarray  # a row for each partition
    by_label: np.ndarray  # the rows of `x` in the order of those labels
    power: np.ndarray
    stop: np.ndarray  # set to abandon the work


class Scratch(NamedTuple):
    rows: np.ndarray  # one cluster's
    panels: np.ndarray
    terms: np.ndarray
    sums: np.ndarray  # one for each cluster


def dispersions(x: np.ndarray, labels: np.ndarray, power: float) -> np.ndarray:
    """Return W for each row of integer `labels`, with distances raised to `power`."""
    return (
        _measured(x, labels, power, _measurer(_share if power == 1 else _raised_share, False)) / 2
    )


def within_squares(x: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Return each partition's sum of squares as factoextra takes it, from the pairs' distances."""
    return _measured(x, labels, 2.0, _measurer(_square, True))


def _measured(
    x: np.ndarray, labels: np.ndarray, power: float, measure: Callable[..., None]
) -> np.ndarray:
    count, columns = x.shape
    by_label = labels.argsort(kind="stable")
    partitions = Partitions(read_only(x), labels, by_label, np.array([power]), np.zeros(1, bool))
    results = np.empty(len(labels))
    panel_count = -(-count // PANEL)

    def measure_some(start: int, stop: int) -> None:
        panels = aligned_empty((panel_count, columns, PANEL))
        scratch = Scratch(np.empty(x.shape), panels, np.empty(panel_count * PANEL), np.empty(count))
        measure(partitions, scratch, start, stop, results)

    work = count**2 * (_NANOSECONDS_A_TERM + columns * _EUCLIDEAN.cost)
    measure_all = functools.partial(run_slices, measure_some, len(labels), work, None)
    if work < SLICE_WORK:
        measure_all()
    else:
        run_watched(measure_all, watch=lambda: None, stop=lambda: partitions.stop.fill(True))
    return results


@inline
def _share(distances: Lanes, power: float, size: int) -> Lanes:
    return distances / size


@inline
def _raised_share(distances: Lanes, power: float, size: int) -> Lanes:
    return r_power(distances, power) / size


@inline
def _square(distances: Lanes, power: float, size: int) -> Lanes:
    return distances * distances


@functools.cache
def _measurer(term: Callable[..., Lanes], divides_sum: bool) -> Callable[..., None]:
    """A cluster's size divides each `term`, or else their sum."""
    distances_to_panel = panel_distances(_EUCLIDEAN, False)

    @inline
    def cluster_sum(partitions: Partitions, scratch: Scratch, size: int) -> float:
        total = ZERO
        for row in range(size - 1):
            if partitions.stop[0]:
                break
            for panel in range((row + 1) // PANEL, -(-size // PANEL)):
                lanes = distances_to_panel(
                    scratch.rows, row, scratch.panels, panel, partitions.power
                )
                store(scratch.terms, panel * PANEL, term(lanes, partitions.power[0], size))
            total = add_elements(total, scratch.terms[row + 1 :], size - row - 1)
        return rounded_sum(total) / (size if divides_sum else 1)

    @kernel
    def measure(
        partitions: Partitions, scratch: Scratch, start: int, stop: int, results: np.ndarray
    ) -> None:
        for partition in range(start, stop):
            labels, by_label = partitions.labels[partition], partitions.by_label[partition]
            first = clusters = 0
            while first < len(labels):
                size = _gather(partitions.x, labels, by_label[first:], scratch)
                scratch.sums[clusters] = cluster_sum(partitions, scratch, size)
                first += size
                clusters += 1
            results[partition] = extended_sum(scratch.sums[:clusters])

    return measure


@inline
def _gather(x: np.ndarray, labels: np.ndarray, waiting: np.ndarray, scratch: Scratch) -> int:
    """Copy out the cluster that is first among the `waiting` rows, and return its size."""
    size = 0
    while size < len(waiting) and labels[waiting[size]] == labels[waiting[0]]:
        for column in range(x.shape[1]):
            value = x[waiting[size], column]
            scratch.rows[size, column] = scratch.panels[size // PANEL, column, size % PANEL] = value
        size += 1
    for unused in range(size, -(-size // PANEL) * PANEL):  # stray bits can be slow to compute with
        for column in range(x.shape[1]):
            scratch.panels[unused // PANEL, column, unused % PANEL] = 0.0
    return size
