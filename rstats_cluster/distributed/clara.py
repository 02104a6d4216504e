"""`clara` for a Dask collection. Only its samples leave the workers."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from ..medoids import clara_notices as notices
from ..medoids.clara_components import Found, components
from ..medoids.clara_metrics import CLARA_METRICS
from ..medoids.clara_settings import ClaraSettings
from ..medoids.trials import best_trial
from .blocks import Block, combined
from .clara_result import DaskClara
from .medoid_passes import BlockRows, Comparison
from .observations import BlockObservations, read_table
from .rowwise import lazy_labels, relabelled, with_changes


def clara_by_blocks(x: Any, stand: bool, settings_for: Callable[..., ClaraSettings]) -> Any:
    observations = BlockObservations(x, stand)
    blocks, scaling = observations.blocks, observations.scaling
    settings = settings_for(size=len(blocks))
    comparison = Comparison(scaling, settings.metric, observations.gaps, settings.correct_d)
    if observations.gaps:
        count, listed = combined(blocks.tasks(partial(_only_missing, comparison)), _join_listings)
        notices.check_missing(count, listed, settings.announce_gaps)
    rows = BlockRows(blocks, comparison)
    best = best_trial(settings, rows.take, rows.total, observations.gaps)
    medoids, largest, means = rows.scored(best.medoids)

    label = partial(_label, comparison, blocks[medoids])
    own = {int(row): number for number, row in enumerate(medoids, 1)}
    sizes, blank_rows, moved = blocks.total(partial(_census, comparison, blocks[medoids], own))
    if settings.metric == "jaccard":
        notices.warn_of_jaccard(blank_rows, lambda: moved)
    else:
        notices.warn_of_unrelated(moved)
    # Medoids keep themselves, even where an earlier one is as near.
    nearest = dict(zip(own, label(blocks[medoids]), strict=True))
    strays = {row: number for row, number in own.items() if nearest[row] != number}
    clustering = relabelled(lazy_labels(label, blocks.collection), strays, blocks.starts)
    if settings.cluster_only:
        return clustering

    sample = blocks.take(best.sample)
    sample_labels = label(sample.values)
    sample_labels[best.sample.searchsorted(medoids)] = list(own.values())
    found = Found(medoids, clustering, sizes, largest, means, sample.row_names, sample_labels)
    fit = DaskClara(**components(settings, best, found, observations))
    if settings.keep_data:
        fit.data = observations.data()
    fit.scaling = dict(zip(("scaled:center", "scaled:scale"), scaling or (), strict=False))
    return fit


def _label(comparison: Comparison, medoids: np.ndarray, part: Any) -> np.ndarray:
    metric = CLARA_METRICS[comparison.metric].labelling
    return comparison.nearest(read_table(part).values, medoids, metric)[0] + 1


def _census(
    comparison: Comparison, medoids: np.ndarray, own: dict[int, int], block: Block
) -> tuple[np.ndarray, int, int]:
    """Count each cluster's rows, those with nothing present, and those that R would mislabel."""
    labels = with_changes(_label(comparison, medoids, block.values), own, block.start)
    blank = moved = 0
    if comparison.metric == "jaccard":
        blank = notices.count_blank(comparison.compared(block.values))
        theirs = _label(comparison._replace(metric="manhattan"), medoids, block.values)
        moved = int(np.count_nonzero(with_changes(theirs, own, block.start) != labels))
    elif comparison.gaps:
        moved = notices.count_unrelated(*map(comparison.measured, (block.values, medoids[0])))
    return np.bincount(labels, minlength=len(medoids) + 1)[1:], blank, moved


def _only_missing(comparison: Comparison, block: Block) -> tuple[int, np.ndarray]:
    count, listed = notices.only_missing(comparison.measured(block.values))
    return count, listed + block.start


def _join_listings(a: tuple[int, np.ndarray], b: tuple[int, np.ndarray]) -> tuple[int, np.ndarray]:
    return a[0] + b[0], np.append(a[1], b[1])[: notices.ROWS_LISTED]
