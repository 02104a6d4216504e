"""Finds the dense cells of a grid in every subspace (Agrawal et al., 1998).

A cell can be dense only if its projections are, so a subspace is searched by splitting the dense
cells of a smaller one. The search goes depth first and holds rows only along its current path.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from .._runtime.kernel import kernel, unsigned
from .._runtime.progress import Progress


class DenseCells(NamedTuple):
    """Those of one subspace."""

    columns: tuple[int, ...]
    intervals: np.ndarray  # [cell, column], in lexical order
    bounds: np.ndarray  # cell i holds rows[bounds[i]:bounds[i + 1]]
    rows: np.ndarray


def every_subspace(intervals: np.ndarray, xi: int, least: int, label: str) -> Iterator[DenseCells]:
    """Yield each subspace with cells of `least` rows or more, given ``intervals[column, row]``."""
    columns, size = intervals.shape
    tally = np.zeros(xi, np.int64)
    found, rows = np.empty((size // least + 1, 3), np.int64), np.empty(size, np.int32)

    def visit(parent: DenseCells, column: int, partners: list[int]) -> Iterator[DenseCells]:
        count = _split(parent.rows, parent.bounds, intervals[column], least, tally, found, rows)
        cells = DenseCells(
            (*parent.columns, column),
            np.column_stack([parent.intervals[found[:count, 0]], found[:count, 1]]),
            np.append(0, found[:count, 2]),
            rows[: found[count - 1, 2]].copy(),
        )
        yield cells
        useful = dividing(cells, partners)
        for i, partner in enumerate(useful):
            yield from visit(cells, partner, useful[i + 1 :])

    def dividing(cells: DenseCells, candidates: list[int]) -> list[int]:
        return [
            column
            for column in candidates
            if _stays_dense(cells.rows, cells.bounds, intervals[column], least, tally)
        ]

    whole = DenseCells((), np.empty((1, 0), int), np.array([0, size]), np.arange(size, dtype="i4"))
    singles = dividing(whole, list(range(columns)))
    with Progress(label, len(singles)) as progress:
        for i, column in enumerate(singles):
            for cells in visit(whole, column, singles[i + 1 :]):
                progress.reach(i)
                yield cells


@kernel
def _stays_dense(
    rows: np.ndarray, bounds: np.ndarray, intervals: np.ndarray, least: int, tally: np.ndarray
) -> bool:
    """Whether splitting the cells by one more column's `intervals` leaves any dense."""
    for cell in range(len(bounds) - 1):
        for interval in range(len(tally)):
            tally[interval] = 0
        for position in range(bounds[cell], bounds[cell + 1]):
            interval = intervals[unsigned(rows[unsigned(position)])]
            tally[interval] += 1
            if tally[interval] >= least:
                return True
    return False


@kernel
def _split(
    rows: np.ndarray,
    bounds: np.ndarray,
    intervals: np.ndarray,
    least: int,
    tally: np.ndarray,
    found: np.ndarray,
    kept: np.ndarray,
) -> int:
    """Record each dense part's cell, interval and end within `kept`, and return their count."""
    count = end = 0
    for cell in range(len(bounds) - 1):
        for interval in range(len(tally)):
            tally[interval] = 0
        for position in range(bounds[cell], bounds[cell + 1]):
            tally[intervals[unsigned(rows[unsigned(position)])]] += 1
        # From here the tally is where an interval's next row goes, or -1.
        for interval in range(len(tally)):
            size, tally[interval] = tally[interval], -1
            if size >= least:
                tally[interval], end = end, end + size
                found[count, 0], found[count, 1], found[count, 2] = cell, interval, end
                count += 1
        for position in range(bounds[cell], bounds[cell + 1]):
            row = rows[unsigned(position)]
            interval = intervals[unsigned(row)]
            if tally[interval] >= 0:
                kept[tally[interval]] = row
                tally[interval] += 1
    return count


def connected_groups(cells: np.ndarray) -> list[np.ndarray]:
    """Group the cells, given by their intervals, that are joined through shared faces."""
    if len(cells) == 1:
        return [np.zeros(1, int)]
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    faces = []
    for axis in range(cells.shape[1]):
        order = np.lexsort(np.roll(cells, -axis, axis=1).T)
        steps = np.diff(cells[order], axis=0)
        touching = (steps[:, axis] == 1) & (np.abs(steps).sum(axis=1) == 1)
        faces.append([order[:-1][touching], order[1:][touching]])
    ends = np.hstack(faces)
    graph = coo_array((np.ones(ends.shape[1]), tuple(ends)), shape=(len(cells), len(cells)))
    groups = connected_components(graph, directed=False)[1]
    return np.split(groups.argsort(kind="stable"), np.bincount(groups).cumsum()[:-1])
