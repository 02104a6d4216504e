"""Counts how often the clusters of a tree recur in the trees of bootstrap samples."""

from collections.abc import Iterator

import numpy as np

from ..._rbase.conditions import muffled
from ..._runtime.kernel import kernel
from ..._runtime.memory import allocate
from ...hierarchy.agglomeration.batches import is_reducible, merge_each
from ...hierarchy.hclust import hclust
from ...hierarchy.tree import Hclust
from ...rng.equal_chances import draw_with_replacement
from ...rng.stream import global_stream
from .estimates import SAMPLES_AT_ONCE, estimate
from .measures import Measure

_BATCH_CELLS, _MOST_CELLS = 2**21, 2**24
# A gap must be this many times an estimate's error, which Ward's formula and squaring magnify.
_SAFETY = 64


class Bootstrap:
    """`one_by_one` is for a measure that may itself draw from the random stream, or be slow."""

    def __init__(self, measure: Measure, tree: Hclust, one_by_one: bool, store: bool) -> None:
        self.measure, self.one_by_one, self.store = measure, one_by_one, store
        self.method, self.leaves = str(tree.method), len(tree.order)
        self.places = np.argsort(tree.order)
        pairs, gaps = merge_each(np.asarray(measure.whole)[None], self.leaves, self.method)
        if np.isnan(gaps[0]):
            raise ValueError("the distances are too large to merge safely: rescale the data")
        spans = self._spans(pairs)[0]
        self.steps = np.argsort(spans)
        self.spans = spans[self.steps]

    def run(self, size: int, nboot: int) -> Iterator[tuple[int, np.ndarray, list[Hclust | None]]]:
        """Yield for each batch: its samples' number, each merge's count, and any trees to store."""
        widest = max(size, self.measure.rows, len(self.measure.whole))
        panels = 1 if self.one_by_one else max(1, _BATCH_CELLS // widest // SAMPLES_AT_ONCE)
        batch = max(1, min(panels * SAMPLES_AT_ONCE, _MOST_CELLS // widest))
        for done in range(0, nboot, batch):
            count = min(batch, nboot - done)
            with muffled():
                pairs, trees = self._trees(count, size)
            spans = self._spans(pairs).ravel()
            nearest = np.searchsorted(self.spans, spans).clip(max=len(self.spans) - 1)
            found = self.steps[nearest[self.spans[nearest] == spans]]
            yield count, np.bincount(found, minlength=len(self.steps)), trees

    def _draw(self, count: int, size: int) -> np.ndarray:
        samples = allocate((count * size,), "a bootstrap sample", "lower 'r'").view(np.int64)
        draw_with_replacement(global_stream, self.measure.rows, samples)
        return samples.reshape(count, size)

    def _trees(self, count: int, size: int) -> tuple[np.ndarray, list[Hclust | None]]:
        """Return the steps of those trees that exist."""
        measure, sure = self.measure, np.empty((0, self.leaves - 1, 2), np.int64)
        if self.one_by_one:
            exact = [np.array(measure.of_sample(self._draw(1, size)[0])) for _ in range(count)]
        else:
            samples = self._draw(count, size)
            if measure.estimator and is_reducible(self.method) and not self.store:
                estimates, errors = estimate(measure.estimator, samples)
                pairs, gaps = merge_each(estimates, self.leaves, self.method, with_gaps=True)
                clear = gaps > _SAFETY * errors
                # Two objects have no gap to tell whether their distance exists.
                clear &= errors < 1 / _SAFETY
                sure, samples = pairs[clear], samples[~clear]
            exact = list(map(measure.of_sample, samples))
        distances = np.reshape(exact, (len(exact), len(measure.whole)))
        pairs, gaps = merge_each(distances, self.leaves, self.method)
        valid = ~np.isnan(gaps)
        trees = [
            hclust(measure.whole._like(each), self.method) if exists else None
            for each, exists in (zip(distances, valid, strict=True) if self.store else ())
        ]
        return np.concatenate([sure, pairs[valid]]), trees

    def _spans(self, pairs: np.ndarray) -> np.ndarray:
        spans = np.empty(pairs.shape[:2], np.int64)
        _find_spans(pairs, self.places, np.empty((3, self.leaves), np.int64), spans)
        return spans


@kernel
def _find_spans(pairs: np.ndarray, places: np.ndarray, room: np.ndarray, out: np.ndarray) -> None:
    """Code each cluster by its first and last place in the original order, or −1 if it has holes.

    The original clusters have none, so a cluster is one of them just if it has the same code.
    """
    first, last, sizes = room[0], room[1], room[2]
    for tree in range(len(pairs)):
        for leaf, place in enumerate(places):
            first[leaf], last[leaf], sizes[leaf] = place, place, 1
        for step in range(pairs.shape[1]):
            a, b = pairs[tree, step, 0], pairs[tree, step, 1]
            first[a], last[a] = min(first[a], first[b]), max(last[a], last[b])
            sizes[a] += sizes[b]
            is_unbroken = last[a] - first[a] + 1 == sizes[a]
            out[tree, step] = first[a] * len(places) + last[a] if is_unbroken else -1
