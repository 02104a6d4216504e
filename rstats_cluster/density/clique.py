"""`CLIQUE`, with the interface of R's package subspace."""

import bisect
from collections.abc import Iterable
from typing import Any, Self

import numpy as np

from .. import plotting
from .._inputs.aliases import Data
from .._inputs.points import as_points, require_rows
from .._rbase.arguments import as_count, as_number
from .._rbase.lazy_method import lazy_method
from .._rbase.printing.number_format import label_text
from .._rbase.result import RList
from .._rbase.result_base import Result
from .._rbase.shapes import Flags, Labels, Misfit, Nested, Numbers, Sizes
from .._runtime.memory import require_memory
from .dense_cells import DenseCells, connected_groups, every_subspace

_MOST_INTERVALS = 10_000
_DEEPEST = 16
_MOST_SUBSPACES = 2**_DEEPEST - 1
_CLUSTER_BYTES = 800  # for the objects that describe one
_LISTED = 20
_CLUSTER = Nested("SubspaceCluster", p="p")
_WAY_OUT = "raise 'tau' or 'xi', or drop columns that are constant or repeat others"


class SubspaceCluster(RList):
    """Dense cells that touch, in one set of columns.

    Attributes
    ----------
    subspace
        For each column of the data, whether it is one of the cluster's.
    objects
        The rows, from 1, ascending.
    cells
        One row a cell: its interval, from 1, in each of the cluster's columns.
    """

    r_class = ("subspace_cluster",)
    r_names = ("subspace", "objects", "cells")
    r_shapes = {"subspace": Flags("p"), "objects": Numbers(None), "cells": Numbers(None, None)}

    subspace: np.ndarray
    objects: np.ndarray
    cells: np.ndarray


class SubspaceClustering(Result, list[SubspaceCluster]):
    """A list of clusters, which may overlap: by count of columns, then columns, then first cell.

    Attributes
    ----------
    breaks
        One row for each column of the data: the ``xi + 1`` ends of its intervals.
    variables
        The names of the columns, or their numbers from 1.
    """

    r_class = ("subspace_clustering", "list")
    r_shapes = {"breaks": Numbers("p", None), "variables": Labels("p")}

    def __init__(self, clusters: Iterable[SubspaceCluster], breaks: np.ndarray, variables: Any):
        super().__init__(clusters)
        self.breaks, self.variables = breaks, variables

    def to_text(self, digits: int = 7) -> str:
        subspaces = len({cluster.subspace.tobytes() for cluster in self})
        lines = [f"Subspace clustering with {len(self)} cluster(s) in {subspaces} subspace(s)."]
        if self:
            lines.append(f"{'rows':>9} {'cells':>6}  subspace")
        for cluster in self[:_LISTED]:
            names = ", ".join(map(label_text, self.variables[cluster.subspace]))
            lines.append(f"{len(cluster.objects):9} {len(cluster.cells):6}  {names}")
        if len(self) > _LISTED:
            lines.append(f"... and {len(self) - _LISTED} more")
        return "\n".join(lines)

    def _fitted(self, sizes: Sizes) -> Self:
        fitted = super()._fitted(sizes)
        clusters = []
        for position, cluster in enumerate(self):
            try:
                clusters.append(_CLUSTER.read(cluster, "subspace", sizes))
            except Misfit as problem:
                raise self._invalid(str(position), problem) from None
        return fitted if clusters == self else type(self)(clusters, **vars(fitted))

    plot = lazy_method(lambda: plotting.plot_clique)


def CLIQUE(data: Data, xi: int = 10, tau: float = 0.2) -> SubspaceClustering:
    """Find clusters as connected dense cells of a grid, in every subset of the columns.

    Parameters
    ----------
    data
        A finite matrix or data frame. At most 65,535 subsets may hold dense cells.
    xi
        Each column's range is cut into this many equal intervals, up to 10,000. They are closed
        on the left, and the last on both sides.
    tau
        A cell is dense if it holds at least this share of the rows.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.CLIQUE(rs.data("faithful"), xi=5, tau=0.15)
    Subspace clustering with 5 cluster(s) in 3 subspace(s).
         rows  cells  subspace
           81      1  eruptions
          159      2  eruptions
           94      2  waiting
          117      1  waiting
          110      2  eruptions, waiting
    """
    xi, share = as_count(xi, "invalid 'xi'"), as_number(tau, "invalid 'tau'")
    if xi > _MOST_INTERVALS:
        raise ValueError(f"invalid 'xi': the limit is {_MOST_INTERVALS:,} intervals, not {xi:,}")
    if not 0 < share <= 1:
        raise ValueError(f"invalid 'tau': expected a share above 0 and at most 1, got {tau!r}")
    x, _, names = as_points(data, "data", "CLIQUE")
    size, columns = x.shape
    require_rows(size)
    breaks, intervals = _cut(x, xi)
    # Comparing shares lets 7 rows of 100 reach 0.07, although 0.07 * 100 exceeds 7.
    least = bisect.bisect_left(range(size + 1), share, key=lambda count: count / size)
    _refuse_explosion(every_subspace(intervals, xi, least, "CLIQUE: counting"), columns)
    clusters = [
        _cluster(cells, group, columns)
        for cells in every_subspace(intervals, xi, least, "CLIQUE: joining")
        for group in connected_groups(cells.intervals)
    ]
    clusters.sort(key=lambda cluster: cluster.cells.shape[1])
    return SubspaceClustering(clusters, breaks, np.arange(columns) + 1 if names is None else names)


def _cut(x: np.ndarray, xi: int) -> tuple[np.ndarray, np.ndarray]:
    """Return the ends of each column's intervals, and ``intervals[column, row]``."""
    breaks, intervals = np.empty((x.shape[1], xi + 1)), np.empty(x.shape[::-1], np.uint16)
    for column in range(x.shape[1]):
        values = np.ascontiguousarray(x[:, column])
        low, high = float(values.min()), float(values.max())
        if (high - low) * xi == np.inf:
            raise ValueError(f"the range of column {column + 1} overflows; rescale the data")
        breaks[column] = [*(low + (high - low) * np.arange(xi) / xi), high]
        intervals[column] = np.searchsorted(breaks[column, 1:-1], values, side="right")
    return breaks, intervals


def _refuse_explosion(subspaces: Iterable[DenseCells], columns: int) -> None:
    """Size up the result before any of it is built."""
    needed = checked = 0
    for count, cells in enumerate(subspaces, 1):
        if len(cells.columns) > _DEEPEST or count > _MOST_SUBSPACES:
            numbers = ", ".join(str(column + 1) for column in cells.columns)
            raise ValueError(
                f"too many subspaces: more than {_MOST_SUBSPACES:,} hold dense cells, such as "
                f"every subset of columns {numbers}; {_WAY_OUT}"
            )
        needed += 8 * len(cells.rows) + (_CLUSTER_BYTES + columns) * len(cells.intervals)
        if needed > 1.1 * checked:
            require_memory(checked := needed, "the rows of every subspace's clusters", _WAY_OUT)


def _cluster(cells: DenseCells, group: np.ndarray, columns: int) -> SubspaceCluster:
    subspace = np.zeros(columns, bool)
    subspace[list(cells.columns)] = True
    rows = np.concatenate([cells.rows[cells.bounds[i] : cells.bounds[i + 1]] for i in group])
    rows.sort()
    objects = np.add(rows, 1, dtype=np.int64)
    return SubspaceCluster(subspace=subspace, objects=objects, cells=cells.intervals[group] + 1)
