"""The loops that apply any metric to all pairs of rows.

One row meets a panel of 32 others at a time, one pair a lane, so each pair's sum keeps R's order.
"""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np

from .._rbase.condensed import allocate_pairs, row_origin
from .._runtime.kernel import inline, kernel, unsigned
from .._runtime.lanes import (
    Lanes,
    bits,
    broadcast,
    first_lanes,
    load,
    store,
    store_where,
    where,
    with_lane,
)
from .._runtime.memory import aligned_empty
from .._runtime.row_order import by_rows
from .._runtime.threads import run_slices
from .metrics import Metric

PANEL = 32

# A tile of rows is compared with as many panels as stay in the first-level cache.
_TILE_ROWS = 32
_CACHED_VALUES = 4096
# A larger result goes to main memory, whose pages are slow to touch for the first time.
_CACHED_PAIRS = 2**20


def pairwise(
    x: np.ndarray, metric: Metric, parameters: Any = (), label: str = "dist"
) -> np.ndarray:
    """Return the condensed distances between the rows of `x`."""
    size, columns = x.shape
    distances = allocate_pairs(size)
    if not columns:
        distances.fill(np.nan)
        return distances
    rows, panels, gaps = pack_for(x, metric)
    fill = _filler(panel_distances(metric, gaps))
    parameters = np.array(parameters, float, ndmin=1)
    run_slices(
        lambda start, stop: fill(rows, panels, parameters, distances, start, stop),
        size,
        _work(len(distances), columns, metric, gaps),
        label,
    )
    return distances


def _work(pairs: int, columns: int, metric: Metric, gaps: bool) -> float:
    writing = 0.1 if pairs < _CACHED_PAIRS else 1
    return pairs * (writing + metric.finish_cost + 0.3 * gaps + columns * metric.cost)


def pack(x: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return `x` by rows, and as ``panels[panel, column, lane]`` padded with zeros."""
    return _pack(x)[:2]


def pack_for(x: np.ndarray, metric: Metric) -> tuple[np.ndarray, np.ndarray, bool]:
    """Also return `has_gaps`, at no further cost."""
    rows, panels, finite = _pack(x)
    return rows, panels, not (metric.start or (metric.plain and finite))


def _pack(x: np.ndarray) -> tuple[np.ndarray, np.ndarray, bool]:
    """Also return whether every value is finite."""
    rows = by_rows(x)
    panels = aligned_empty((-(-len(rows) // PANEL), rows.shape[1], PANEL))
    finite: list[bool] = []
    run_slices(
        lambda start, stop: finite.append(_fill_panels(rows, panels, start, stop)),
        len(panels),
        rows.size / 3,
        None,
    )
    return rows, panels, all(finite)


@kernel
def _fill_panels(rows: np.ndarray, panels: np.ndarray, start: int, stop: int) -> bool:
    size, columns = rows.shape
    zeros = spoilt = broadcast(0.0, PANEL)
    for panel in range(start, stop):
        first = panel * PANEL
        for column in range(columns):
            values, position = zeros, (panel * columns + column) * PANEL
            for place in range(PANEL):
                row = unsigned(min(first + place, size - 1))
                values = with_lane(values, place, rows[row, column])
            store(panels, position, values)
            if first + PANEL > size:
                store_where(panels, position, ~first_lanes(size - first, PANEL), 0.0)
            spoilt += values * 0.0  # NaN from the first value that is not finite
    return not bits(spoilt != 0)


def has_gaps(x: np.ndarray, metric: Metric) -> bool:
    """Whether some pair may be unable to use some column."""
    return not (metric.start or (metric.plain and np.isfinite(x).all()))


@functools.cache
def panel_distances(metric: Metric, gaps: bool) -> Callable[..., Lanes]:
    """Build ``distances(rows, row, panels, panel, parameters)``, for kernels to call."""
    term, combine, finish = metric.term, metric.combine, metric.finish
    start = metric.start or _one_sum

    def complete(
        rows: np.ndarray, row: int, panels: np.ndarray, panel: int, parameters: np.ndarray
    ) -> Lanes:
        columns = rows.shape[1]
        total = start(broadcast(0.0, PANEL))
        for column in range(columns):
            others = load(panels, (panel * columns + column) * PANEL, PANEL)
            total = combine(total, term(rows[row, column], others, parameters, column)[0])
        return finish(total, 1.0, 1.0, parameters)

    def with_gaps(
        rows: np.ndarray, row: int, panels: np.ndarray, panel: int, parameters: np.ndarray
    ) -> Lanes:
        columns = rows.shape[1]
        total = used = broadcast(0.0, PANEL)
        compared = total > 0
        for column in range(columns):
            others = load(panels, (panel * columns + column) * PANEL, PANEL)
            value, weight = term(rows[row, column], others, parameters, column)
            usable = value == value
            total = where(usable, combine(total, value), total)
            used = where(usable, used + weight, used)
            compared |= usable
        return where(compared, finish(total, used, float(columns), parameters), np.nan)

    return inline(with_gaps if gaps else complete)


@inline
def _one_sum(zeros: Lanes) -> Lanes:
    return zeros


@functools.cache
def _filler(distances_to_panel: Callable[..., Lanes]) -> Callable[..., None]:
    @kernel
    def fill(
        rows: np.ndarray,
        panels: np.ndarray,
        parameters: np.ndarray,
        out: np.ndarray,
        start: int,
        stop: int,
    ) -> None:
        size, columns = rows.shape
        span = 1 + _CACHED_VALUES // (PANEL * columns)
        for top in range(start, stop, _TILE_ROWS):
            for left in range(top // PANEL, len(panels), span):
                for row in range(top, min(top + _TILE_ROWS, stop)):
                    origin = row_origin(size, row)
                    for panel in range(
                        max(left, (row + 1) // PANEL), min(left + span, len(panels))
                    ):
                        distances = distances_to_panel(rows, row, panels, panel, parameters)
                        first = panel * PANEL
                        if row < first and first + PANEL <= size:
                            store(out, origin + first, distances)
                        else:
                            after_row = ~first_lanes(row + 1 - first, PANEL)
                            wanted = after_row & first_lanes(size - first, PANEL)
                            store_where(out, origin + first, wanted, distances)

    return fill
