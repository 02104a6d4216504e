"""R's `kmeans`."""

import numpy as np
import pandas as pd

from .._inputs.aliases import Data, Number
from .._inputs.dask_collections import is_dask
from .._inputs.magnitudes import largest_allowed
from .._inputs.matching import columns_by_name
from .._inputs.matrices import as_numeric_matrix
from .._inputs.tables import as_pandas
from .._rbase.arguments import as_count, match_arg
from .._rbase.arithmetic.sums import total_sum_of_squares
from .._rbase.arithmetic.wide_totals import is_wide
from .._rbase.arrays import NamedVector
from .._rbase.frames import labelled_frame
from .._rbase.missing import NAN
from .._runtime.memory import require_memory
from .._runtime.row_order import by_rows
from .._runtime.threads import meanwhile
from . import threaded_lloyd
from .initial_centers import BAD_K, given_start, is_count, random_starts
from .partition import CONVERGED
from .reporting import report_outcomes
from .result import Kmeans
from .starts import HARTIGAN_WONG, LLOYD, MACQUEEN, Best, Outcomes, Starts, best_of
from .trace import trace_lines

_ALGORITHMS = {"Hartigan-Wong": HARTIGAN_WONG, "Lloyd": LLOYD, "Forgy": LLOYD, "MacQueen": MACQUEEN}
_NAMES = tuple(_ALGORITHMS)


def kmeans(
    x: Data,
    centers: Number | Data,
    iter_max: int = 10,
    nstart: int = 1,
    algorithm: str = "Hartigan-Wong",
    trace: int = False,
) -> Kmeans:
    """Partition the rows of `x` around k means, with R's random starts and numbering.

    Parameters
    ----------
    x
        A matrix or data frame without NA; a vector is one column. A Dask array or DataFrame
        needs "Lloyd", and makes `cluster` lazy.
    centers
        k, to start from that many random rows, or a matrix of distinct starting centres.
    iter_max
        The most iterations for each start.
    nstart
        How many random starts to try. The first with the least sum of squares wins.
    algorithm
        "Hartigan-Wong", "Lloyd" (also called "Forgy") or "MacQueen", or a prefix.
    trace
        1 or 2 prints the stages of Hartigan-Wong.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.set_seed(1)
    >>> rs.kmeans(rs.data("iris").iloc[:, :4], 3, nstart=25).size
    array([62, 38, 50])
    """
    x = as_pandas(x)
    data = None if is_dask(x) else as_numeric_matrix(x)
    method = _ALGORITHMS[match_arg(algorithm, _NAMES)]
    iter_max = as_count(iter_max, "'iter.max' must be positive")
    trace = as_count(trace, "invalid 'trace' argument", minimum=0)
    if data is None:
        from ..distributed.kmeans import kmeans_by_blocks

        return kmeans_by_blocks(x, centers, iter_max, nstart, method)
    count, columns = data.values.shape
    if not 0 < count < 2**31:
        raise ValueError(f"'x' must have between 1 and 2147483647 rows, not {count}")
    require_memory(
        16 * count * (columns + 2), "kmeans to copy the data", "use a sample of the rows"
    )
    largest = largest_allowed(data, "x", data.values.size)
    rows = by_rows(data.values)

    centers = as_pandas(centers)
    if is_count(centers):
        starts = random_starts(rows, centers, nstart, method)
    else:
        given = as_numeric_matrix(columns_by_name(centers, data.column_names, "centers"))
        largest = max(largest, largest_allowed(given, "centers", rows.size))
        starts = given_start(rows.shape, given.values)
    k = starts.chosen.shape[1]
    if k == 1:
        method = MACQUEEN
    elif k == count and method is HARTIGAN_WONG:
        raise ValueError(f"{BAD_K}: Hartigan-Wong needs fewer centres than the {count} rows")

    summed = rows if is_wide(rows) else data.values
    total_sum = meanwhile(lambda: total_sum_of_squares(summed), work=3 * rows.size)
    if trace and method is HARTIGAN_WONG:
        best, outcomes = _traced(rows, starts, iter_max, trace)
    elif method is LLOYD and threaded_lloyd.suits(rows, starts, iter_max):
        best, outcomes = threaded_lloyd.best_of(rows, starts, iter_max, largest)
    else:
        best, outcomes, _ = best_of(rows, starts, method, iter_max)
    report_outcomes(outcomes, iter_max, count)

    means, sizes, withinss, own, *_ = best.partition
    means[np.isnan(means)] = NAN
    ending = int(outcomes.endings[best.start])
    total = total_sum()
    return Kmeans(
        cluster=NamedVector(np.add(own[:count], 1, dtype=np.int64), names=data.row_names),
        centers=labelled_frame(means, pd.RangeIndex.from_range(range(1, k + 1)), data.column_names),
        totss=total,
        withinss=withinss,
        tot_withinss=best.score,
        betweenss=total - best.score,
        size=sizes,
        iter=int(outcomes.iterations[best.start]),
        ifault=None if ending == CONVERGED and method is not HARTIGAN_WONG else ending,
    )


def _traced(rows: np.ndarray, starts: Starts, iter_max: int, level: int) -> tuple[Best, Outcomes]:
    """Run with a log. A run repeats exactly, so one whose log was too short is done again."""
    room, needed = 0, 1024
    while needed > room:
        room = needed
        best, outcomes, work = best_of(rows, starts, HARTIGAN_WONG, iter_max, room)
        needed = int(work.log[0, 0])
    for line in trace_lines(work.log, level):
        print(line)
    return best, outcomes
