"""Goes through the merges of `agnes` again, with all the dissimilarities at each step."""

import functools
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from ..._rbase.condensed import to_square
from ..._runtime.kernel import kernel
from ..linkages import AGNES_LINKAGES, Parameters
from ..merges import Merges

_MARGIN = float(np.float32(1.1))  # the figures in R's errors show single precision


class Step(NamedTuple):
    """The moment before two clusters merge. A cluster is named by its first object."""

    sizes: np.ndarray  # 0 for names that are gone
    square: np.ndarray
    to_union: np.ndarray


def replay(
    method: str, parameters: Parameters, distances: np.ndarray, merges: Merges
) -> Iterator[Step]:
    """Yield each step that has a finite height. The next step overwrites its arrays."""
    count = len(merges.heights) + 1
    now = Step(np.ones(count, np.int64), to_square(distances, count), np.empty(count))
    for (a, b), height in zip(merges.pairs, merges.heights, strict=True):
        if not np.isfinite(height):
            return
        _measurer(method)(now, a, b, parameters)
        yield now
        now.square[a] = now.square[:, a] = now.to_union
        now.sizes[a], now.sizes[b] = now.sizes[a] + now.sizes[b], 0


@functools.cache
def _measurer(method: str) -> Callable[..., None]:
    linkage = AGNES_LINKAGES[method]

    @kernel
    def measure(now: Step, a: int, b: int, parameters: Parameters) -> None:
        sizes, to_a, to_b = now.sizes, now.square[a], now.square[b]
        for q in range(len(sizes)):
            now.to_union[q] = linkage(
                to_a[q], to_b[q], to_a[b], sizes[a], sizes[b], sizes[q], parameters
            )

    return measure


def first_invalid_merge(
    method: str, parameters: Parameters, distances: np.ndarray, merges: Merges
) -> tuple[int, float] | None:
    """Return the step, from 1, at which R finds no pair to merge, and the bound that it used.

    R takes only pairs within 1.1·d + 1, where d lies between the first two clusters. That is
    below d itself once d reaches −10.
    """
    if not (merges.heights > _MARGIN * merges.heights + 1).any():
        return None
    for step, now in enumerate(replay(method, parameters, distances, merges)):
        bound = _MARGIN * float(now.square[0, np.flatnonzero(now.sizes)[1]]) + 1
        if not merges.heights[step] <= bound:
            return step + 1, bound
    return None
