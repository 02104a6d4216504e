"""`kmeans` for a Dask collection."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from .._inputs.dask_collections import refuse_dask
from .._inputs.distances import largest_magnitude
from .._inputs.magnitudes import largest_allowed, magnitude_limit
from .._inputs.matching import columns_by_name
from .._inputs.matrices import as_numeric_matrix
from .._rbase.arithmetic.sums import r_sum
from .._rbase.missing import NAN
from .._rbase.names import index_of
from ..centroids.initial_centers import given_start, is_count, random_starts
from ..centroids.partition import CONVERGED
from ..centroids.reporting import report_outcomes
from ..centroids.result import Kmeans
from ..centroids.starts import LLOYD, Algorithm
from ..neighbors.nearest_centers import nearest_centers
from .blocks import Blocks
from .distinct import DistinctRows
from .lloyd import run_starts, sums_of_squares
from .rowwise import lazy_labels


def kmeans_by_blocks(x: Any, centers: Any, iter_max: int, nstart: Any, method: Algorithm) -> Kmeans:
    if method is not LLOYD:
        raise ValueError(
            'a Dask collection needs algorithm="Lloyd": Hartigan-Wong and MacQueen move the '
            "centres after each row, so their blocks cannot be worked on in parallel. For those, "
            "call .compute() on the data if they fit in memory"
        )
    refuse_dask(centers)
    blocks = Blocks(x, as_numeric_matrix, lambda values: largest_magnitude(values.ravel("K")))
    if not len(blocks):
        raise ValueError("'x' must have at least 1 row: all its blocks are empty")
    cells, largest = len(blocks) * blocks.shape[1], max(blocks.findings)
    if largest >= magnitude_limit(cells):
        name_the_cell = partial(largest_allowed, name="x", cells=cells)
        blocks.task(name_the_cell, int(np.argmax(blocks.findings))).compute()

    if is_count(centers):
        starts = random_starts(blocks, centers, nstart, LLOYD, DistinctRows)
    else:
        given = as_numeric_matrix(columns_by_name(centers, blocks.column_names, "centers"))
        largest = max(largest, largest_allowed(given, "centers", cells))
        starts = given_start(blocks.shape, given.values)
    runs = run_starts(blocks, starts.candidates[starts.chosen], iter_max, largest)
    within, total = sums_of_squares(blocks, runs, largest)
    report_outcomes(runs.outcomes, iter_max, len(blocks))

    score, best = min((r_sum(squares), start) for start, squares in enumerate(within))
    means, ending = runs.centers[best], int(runs.outcomes.endings[best])
    return Kmeans(
        cluster=lazy_labels(partial(_label, runs.labelling[best]), blocks.collection),
        centers=pd.DataFrame(
            np.where(np.isnan(means), NAN, means),
            pd.RangeIndex(1, len(means) + 1),
            index_of(blocks.column_names),
        ),
        totss=total,
        withinss=within[best].copy(),
        tot_withinss=score,
        betweenss=total - score,
        size=runs.sizes[best].copy(),
        iter=int(runs.outcomes.iterations[best]),
        ifault=None if ending == CONVERGED else ending,
    )


def _label(centers: np.ndarray, part: Any) -> np.ndarray:
    return nearest_centers(as_numeric_matrix(part).values, centers)[0] + 1
