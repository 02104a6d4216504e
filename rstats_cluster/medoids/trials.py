"""Kaufman and Rousseeuw's CLARA: run PAM on samples, and score their medoids on all the rows."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .._runtime.progress import Progress
from ..distance.strips import data_strips
from .clara_metrics import CLARA_METRICS
from .clara_settings import ClaraSettings
from .sample_medoids import sample_medoids
from .table import DistanceTable, tabulate


class Trial(NamedTuple):
    """A sample of rows, its medoids among them, and the `total` distance of all rows to those."""

    sample: np.ndarray
    values: np.ndarray
    table: DistanceTable
    medoids: np.ndarray
    total: float


def best_trial(
    settings: ClaraSettings,
    values_of: Callable[[np.ndarray], np.ndarray],
    total_to: Callable[[np.ndarray], float],
    gaps: bool,
) -> Trial:
    """Return the first of the best. Each sample holds the best medoids so far."""
    k, samples, metric = settings.k, settings.samples, CLARA_METRICS[settings.metric]
    kept: list[int] = []
    best, least = None, np.inf
    with Progress("clara", samples) as progress:
        for done in range(samples):
            progress.reach(done)
            sample = settings.sampler.draw(kept)
            values = values_of(sample)
            table = tabulate(data_strips(values, metric.sampling), k, "lower 'sampsize'")
            if table.largest == np.inf:
                continue
            medoids = sample[sample_medoids(table, k, settings.pam_like)]
            total = least
            if medoids.tolist() != kept:
                total = total_to(medoids)
            if settings.tracing:
                print(f"sample {done + 1}: obj= {total / settings.size:g}")
            if total < least:
                best = Trial(sample, values, table, medoids, total)
                kept, least = medoids.tolist(), total
    if best is None:
        causes = "rows share no column" if gaps else "distances overflow"
        raise ValueError(
            "Each of the random samples contains objects between which no distance can be "
            f"computed. Some {causes}"
        )
    return best
