"""Computes (x − c)ᵀW(x − c) for each row x, a panel of rows at a time and one row a lane."""

import numpy as np

from .._rbase.arithmetic.column_totals import flat_cells
from .._runtime.kernel import kernel, read_only, unsigned
from .._runtime.lanes import broadcast, load, store
from .._runtime.memory import aligned_empty
from .._runtime.threads import run_slices
from .pairwise import PANEL


def quadratic_forms(x: np.ndarray, centre: np.ndarray, weights: np.ndarray) -> np.ndarray:
    size, columns = x.shape
    layout, panels = flat_cells(x), -(-size // PANEL)
    centres, weights = np.full(columns, centre), read_only(weights)
    out = np.empty(panels * PANEL)

    def fill(start: int, stop: int) -> None:
        _fill(*layout, size, centres, weights, aligned_empty((columns, PANEL)), out, start, stop)

    run_slices(fill, panels, x.size * (0.5 + columns / 40), "mahalanobis")
    return out[:size]


@kernel
def _fill(
    cells: np.ndarray,
    row_step: int,
    column_step: int,
    size: int,
    centres: np.ndarray,
    weights: np.ndarray,
    panel: np.ndarray,  # scratch
    out: np.ndarray,
    start: int,
    stop: int,
) -> None:
    for top in range(start * PANEL, stop * PANEL, PANEL):
        for j in range(len(centres)):
            first, centre = top * row_step + j * column_step, centres[j]
            for i in range(min(PANEL, size - top)):
                panel[unsigned(j), unsigned(i)] = cells[unsigned(first + i * row_step)] - centre
        total = broadcast(0.0, PANEL)
        for j in range(len(centres)):
            own = load(panel, j * PANEL, PANEL)
            weighted = weights[j, j] * own
            # Each product of two columns occurs twice, so one triangle serves.
            for k in range(j):
                weighted += (weights[j, k] + weights[k, j]) * load(panel, k * PANEL, PANEL)
            total += weighted * own
        store(out, top, total)
