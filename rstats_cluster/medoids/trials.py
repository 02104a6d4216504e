"""Kaufman and Rousseeuw's CLARA: run PAM on samples, and score their medoids on all the rows."""

from typing import NamedTuple

import numpy as np

from .._runtime.progress import Progress
from ..distance.strips import data_strips
from .assignment import sum_in_order
from .build import build
from .clara_metrics import ClaraMetric
from .nearest_medoids import Rows
from .samples import Sampler
from .swap import Search, clara_variant
from .table import Table, tabulate


class Trial(NamedTuple):
    """A sample of rows, its medoids among them, and the `total` distance of all rows to those."""

    sample: np.ndarray
    table: Table
    medoids: np.ndarray
    total: float


def best_trial(
    rows: Rows,
    metric: ClaraMetric,
    k: int,
    sampler: Sampler,
    samples: int,
    pam_like: bool,
    tracing: bool,
) -> Trial:
    """Return the first of the best. Each sample holds the best medoids so far."""
    kept: list[int] = []
    best, least, variant = None, np.inf, clara_variant(pam_like)
    with Progress("clara", samples) as progress:
        for done in range(samples):
            progress.reach(done)
            sample = sampler.draw(kept)
            table = tabulate(
                data_strips(rows.values[sample], metric.sampling), k, "lower 'sampsize'"
            )
            if table.largest == np.inf:
                continue
            search = Search(table, build(table, k), variant)
            if k > 1:
                search.run()
            medoids = sample[search.assignment.medoids]
            total = least
            if medoids.tolist() != kept:
                total = sum_in_order(
                    rows.nearest(medoids, metric.scoring, metric.scores_squares)[1]
                )
            if tracing:
                print(f"sample {done + 1}: obj= {total / len(rows.values):g}")
            if total < least:
                best, kept, least = Trial(sample, table, medoids, total), medoids.tolist(), total
    if best is None:
        causes = "rows share no column" if rows.gaps else "distances overflow"
        raise ValueError(
            "Each of the random samples contains objects between which no distance can be "
            f"computed. Some {causes}"
        )
    return best
