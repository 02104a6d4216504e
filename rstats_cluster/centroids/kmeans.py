"""R's `kmeans`."""

import math
import sys
from typing import Any

import numpy as np
import pandas as pd

from .._rbase.arguments import as_count, match_arg
from .._rbase.arrays import NamedVector
from .._rbase.coercion import Matrix, as_numeric_matrix, index_of
from .._rbase.conditions import warn
from .._rbase.missing import NAN
from .._rbase.sums import total_sum_of_squares
from .._runtime.kernel import read_only
from .._runtime.memory import require_memory
from .._runtime.threads import meanwhile
from ..distance.validation import largest_magnitude
from ..rng.sampling import draw_rows
from . import threaded_lloyd
from .distinct import distinct_rows
from .partition import CONVERGED, EMPTY_CLUSTER, NOT_CONVERGED, TOO_MANY_TRANSFERS
from .quick_transfer import SWEEP_LIMIT
from .result import Kmeans
from .starts import HARTIGAN_WONG, LLOYD, MACQUEEN, Algorithm, Best, Outcomes, Starts, best_of
from .trace import trace_lines

_ALGORITHMS = {"Hartigan-Wong": HARTIGAN_WONG, "Lloyd": LLOYD, "Forgy": LLOYD, "MacQueen": MACQUEEN}
_NAMES = tuple(_ALGORITHMS)
_BAD_K = "number of cluster centres must lie between 1 and nrow(x)"


def kmeans(
    x: Any,
    centers: Any,
    iter_max: int = 10,
    nstart: int = 1,
    algorithm: str = "Hartigan-Wong",
    trace: int = False,
) -> Kmeans:
    """Partition the rows of `x` around k means, with R's random starts and numbering.

    Parameters
    ----------
    x
        A matrix or data frame without NA; a vector is one column.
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
    array([50, 62, 38])
    """
    data = as_numeric_matrix(x)
    method = _ALGORITHMS[match_arg(algorithm, _NAMES)]
    iter_max = as_count(iter_max, "'iter.max' must be positive")
    trace = as_count(trace, "invalid 'trace' argument", minimum=0)
    count, columns = data.values.shape
    if not 0 < count < 2**31:
        raise ValueError(f"'x' must have between 1 and 2147483647 rows, not {count}")
    require_memory(
        16 * count * (columns + 2), "kmeans to copy the data", "use a sample of the rows"
    )
    largest = _largest_allowed(data, "x", data.values.size)
    rows = read_only(data.values)

    if np.size(centers) == 1:
        starts = _random_starts(rows, centers, nstart, method)
    else:
        given = as_numeric_matrix(centers)
        largest = max(largest, _largest_allowed(given, "centers", rows.size))
        starts = _given_start(rows, given.values)
    k = starts.chosen.shape[1]
    if k == 1:
        method = MACQUEEN
    elif k == count and method is HARTIGAN_WONG:
        raise ValueError(f"{_BAD_K}: Hartigan-Wong needs fewer centres than the {count} rows")

    total_sum = meanwhile(lambda: total_sum_of_squares(data.values), work=2 * rows.size)
    if trace and method is HARTIGAN_WONG:
        best, outcomes = _traced(rows, starts, iter_max, trace)
    elif method is LLOYD and threaded_lloyd.suits(rows, starts, largest):
        best, outcomes = threaded_lloyd.best_of(rows, starts, iter_max, largest)
    else:
        best, outcomes, _ = best_of(rows, starts, method, iter_max)
    _report(outcomes, iter_max, count)

    means, sizes, withinss, own, *_ = best.partition
    means[np.isnan(means)] = NAN
    ending = int(outcomes.endings[best.start])
    total = total_sum()
    names = x.columns.view() if isinstance(x, pd.DataFrame) else index_of(data.column_names)
    return Kmeans(
        cluster=NamedVector(np.add(own[:count], 1, dtype=np.int64), names=data.row_names),
        centers=pd.DataFrame(means, pd.RangeIndex(1, k + 1), names, copy=False),
        totss=total,
        withinss=withinss,
        tot_withinss=best.score,
        betweenss=total - best.score,
        size=sizes,
        iter=int(outcomes.iterations[best.start]),
        ifault=None if ending == CONVERGED and method is not HARTIGAN_WONG else ending,
    )


def _largest_allowed(matrix: Matrix, name: str, cells: int) -> float:
    """Return the largest magnitude, if a sum of `cells` such squares is safely finite."""
    values = matrix.values
    limit = math.sqrt(sys.float_info.max / (8 * max(cells, 1)))
    largest = largest_magnitude(values.ravel(order="K"))
    if largest < limit:
        return largest
    finite = np.isfinite(values)
    row, column = np.argwhere(np.abs(values) >= limit if finite.all() else ~finite)[0]
    value = values[row, column]
    found = f"'{name}' is {'NA' if np.isnan(value) else value} in {matrix.place(row, column)}"
    if math.isfinite(value):
        raise ValueError(f"sums of squares would overflow: {found}; rescale the data")
    raise ValueError(f"NA/NaN/Inf in foreign function call: {found}")


def _given_start(rows: np.ndarray, centers: np.ndarray) -> Starts:
    k, columns = centers.shape
    distinct = distinct_rows(centers)
    if len(distinct) < k:
        repeat = np.setdiff1d(np.arange(k), distinct)[0] + 1
        raise ValueError(
            f"initial centers are not distinct: centre {repeat} repeats an earlier one"
        )
    if k > len(rows):
        raise ValueError(f"more cluster centers than data points: {k} for {len(rows)} rows")
    if columns != rows.shape[1]:
        raise ValueError(
            "must have same number of columns in 'x' and 'centers': "
            f"they have {rows.shape[1]} and {columns}"
        )
    if k == 0:
        raise ValueError(f"{_BAD_K}: 'centers' has no rows")
    return Starts(read_only(centers), distinct.reshape(1, k))


def _random_starts(rows: np.ndarray, centers: Any, nstart: Any, method: Algorithm) -> Starts:
    k = as_count(
        centers, _BAD_K if centers is not None else "'centers' must be a number or a matrix"
    )
    nstart = as_count(nstart, "'nstart' must be positive")
    if nstart == 1:
        if k > len(rows):
            raise ValueError(
                "cannot take a sample larger than the population when 'replace = FALSE': "
                f"{k} centres from {len(rows)} rows"
            )
        chosen = draw_rows(len(rows), k)
        if len(distinct_rows(rows[chosen[0]])) == k:
            return Starts(rows, chosen)
    distinct = distinct_rows(rows)
    if k > len(distinct):
        raise ValueError(
            f"more cluster centers than distinct data points. There are {len(distinct)} distinct "
            f"rows for {k} centres"
        )
    if 1 < k == len(rows) and method is HARTIGAN_WONG:
        nstart = 1  # R refuses the first start, and so draws no more
    require_memory(16 * nstart * (k + 2), f"{nstart:,} starts", "lower 'nstart'")
    return Starts(rows, distinct[draw_rows(len(distinct), k, nstart)])


def _traced(rows: np.ndarray, starts: Starts, iter_max: int, level: int) -> tuple[Best, Outcomes]:
    """Run with a log. A run repeats exactly, so one whose log was too short is done again."""
    room, needed = 0, 1024
    while needed > room:
        room = needed
        best, outcomes, workspaces = best_of(rows, starts, HARTIGAN_WONG, iter_max, room)
        needed = max(int(work.log[0, 0]) for work in workspaces)
    for work in workspaces:
        for line in trace_lines(work.log, level):
            print(line)
    return best, outcomes


def _report(outcomes: Outcomes, iter_max: int, count: int) -> None:
    """Raise each start's warnings and errors, as R does."""
    for start in (outcomes.endings | outcomes.empty).nonzero()[0]:
        ending, empty = outcomes.endings[start], outcomes.empty[start]
        emptied = f"empty cluster: try a better set of initial centers (cluster {empty} is empty)"
        if ending == EMPTY_CLUSTER:
            raise ValueError(emptied)
        if empty:
            warn(emptied)
        if ending == NOT_CONVERGED:
            warn(f"did not converge in {iter_max} iteration{'s' if iter_max > 1 else ''}")
            if empty:
                warn(emptied)  # R repeats it
        elif ending == TOO_MANY_TRANSFERS:
            warn(f"Quick-TRANSfer stage steps exceeded maximum (= {SWEEP_LIMIT * count})")
