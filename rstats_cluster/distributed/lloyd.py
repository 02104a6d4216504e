"""Lloyd's algorithm with one pass over the blocks an iteration, which serves every start.

Nothing is kept on the workers between passes. A digest of the labels shows whether any changed.
"""

import hashlib
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from .._runtime.kernel import read_only
from .._runtime.progress import Progress
from .._runtime.threads import THREADED_WORK
from ..centroids.partition import (
    CONVERGED,
    NOT_CONVERGED,
    KPartition,
    add_members,
    add_squares,
    new_partition,
)
from ..centroids.starts import Outcomes, new_outcomes
from ..distance.pairwise import PANEL
from ..neighbors.origins import frame_for
from ..neighbors.screen import copy_points
from ..neighbors.tracking import new_batch, new_labels, new_targets, reassign
from .blocks import Block, Blocks


class Runs(NamedTuple):
    """Where each start ended. Its rows are labelled by the centres from before the last move."""

    labelling: np.ndarray
    centers: np.ndarray
    sizes: np.ndarray
    outcomes: Outcomes


def run_starts(blocks: Blocks, initial: np.ndarray, iter_max: int, largest: float) -> Runs:
    """Iterate from the centres ``initial[start]``. No value is above `largest` in size."""
    count, k, _ = initial.shape
    runs = Runs(initial.copy(), initial.copy(), np.zeros((count, k), np.int64), new_outcomes(count))
    iterations, endings, empty = runs.outcomes
    iterations[:], endings[:] = iter_max + 1, NOT_CONVERGED
    moving, earlier = np.arange(count), np.zeros((count, 2), np.uint64)
    with Progress("kmeans", iter_max) as progress:
        for iteration in range(1, iter_max + 1):
            runs.labelling[moving] = runs.centers[moving]
            sums, sizes, digests = blocks.total(partial(_tally, runs.labelling[moving], largest))
            with np.errstate(invalid="ignore"):
                runs.centers[moving], runs.sizes[moving] = sums / sizes[..., None], sizes
            # R gives a single cluster one iteration.
            settled = (digests == earlier).all(axis=1) | (k == 1)
            iterations[moving[settled]], endings[moving[settled]] = iteration, CONVERGED
            moving, earlier = moving[~settled], digests[~settled]
            if not len(moving):
                break
            progress.reach(iteration)
    empty[:] = np.where(runs.sizes.all(axis=1), 0, runs.sizes.argmin(axis=1) + 1)
    return runs


def sums_of_squares(blocks: Blocks, runs: Runs, largest: float) -> tuple[np.ndarray, float]:
    """Return those within each cluster of each start, and that about the grand mean."""
    mean = np.nansum(runs.centers[0] * runs.sizes[0][:, None], axis=0) / len(blocks)
    within, total = blocks.total(partial(_squares, runs.labelling, largest, runs.centers, mean))
    return within, float(total)


def _tally(
    labelling: np.ndarray, largest: float, block: Block
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    sums, sizes = np.zeros(labelling.shape), np.zeros(labelling.shape[:2], np.int64)
    digests = [hashlib.sha256(str(block.start).encode()) for _ in labelling]
    compact = np.min_scalar_type(labelling.shape[1])
    for start, rows, partition in _assignments(block.values, labelling, largest):
        totals = partition._replace(centers=sums[start], sizes=sizes[start])
        add_members(rows, totals, 0, len(rows))
        digests[start].update(partition.own[: len(rows)].astype(compact).data)
    return sums, sizes, np.array([np.frombuffer(d.digest(), np.uint64, 2) for d in digests])


def _squares(
    labelling: np.ndarray, largest: float, centers: np.ndarray, mean: np.ndarray, block: Block
) -> tuple[np.ndarray, float]:
    within, total = np.zeros(labelling.shape[:2]), 0.0
    for start, rows, partition in _assignments(block.values, labelling, largest):
        partition.centers[:] = centers[start]
        add_squares(rows, partition._replace(withinss=within[start]), 0, len(rows))
        if start == 0:
            deviations = rows - mean
            total += np.square(deviations, out=deviations).sum()
    return within, total


def _assignments(
    values: np.ndarray, labelling: np.ndarray, largest: float
) -> Iterator[tuple[int, np.ndarray, KPartition]]:
    """Assign for each start in turn, in pieces that stay in the cache and on this thread."""
    if not len(values):
        return
    _, k, columns = labelling.shape
    step = max(1, (THREADED_WORK - 1) // (PANEL * max(columns, 1))) * PANEL
    partition = new_partition(step, columns, k)
    frame = frame_for(values, k, largest)
    targets = [new_targets(centers, frame) for centers in labelling]
    batch = new_batch(columns)
    for first in range(0, len(values), step):
        rows = read_only(values[first : first + step])
        copies = copy_points(rows, frame)
        for start, target in enumerate(targets):
            labels = new_labels(rows, frame, copies)._replace(own=partition.own)
            reassign(labels, target, batch, 0, len(copies.panels))
            yield start, rows, partition
