"""Positions in a condensed distance vector, and its conversion to and from a square matrix."""

import numpy as np

from .._runtime.kernel import inline, kernel, read_only
from .._runtime.memory import allocate
from .._runtime.threads import run_slices
from .dist_object import pair_count

# Transposing a tile at a time uses every value of each cache line fetched.
_TILE = 32


@inline
def row_origin(size: int, row: int) -> int:
    """The pair (row, column), with row < column, is stored at ``row_origin + column``."""
    return row * (2 * size - row - 3) // 2 - 1


def row_origins(size: int) -> np.ndarray:
    """Return `row_origin` for every row, and one more."""
    return row_origin.py_func(size, np.arange(size + 1))  # type: ignore[attr-defined]


def pair_at(size: int, position: int) -> tuple[int, int]:
    """Return the 0-based pair that is stored at `position`."""
    row_ends = np.cumsum(np.arange(size - 1, 0, -1))
    row = int(np.searchsorted(row_ends, position, side="right"))
    return row, size - int(row_ends[row] - position)


def allocate_pairs(size: int) -> np.ndarray:
    way_out = "use a sample of the rows, or hclust_vector or kmeans, which need no distance matrix"
    return allocate((pair_count(size),), f"the distances between {size:,} objects", way_out)


def to_square(condensed: np.ndarray, size: int) -> np.ndarray:
    square = allocate((size, size), f"a {size:,} × {size:,} matrix", "use the condensed distances")
    source = read_only(condensed)
    run_slices(lambda a, b: _expand(source, square, a, b), size, size * size, "as_matrix")
    return square


def lower_triangle(square: np.ndarray) -> np.ndarray:
    size = len(square)
    condensed = allocate_pairs(size)
    if square.flags.f_contiguous:
        source, row_step, column_step = read_only(square.T).ravel(), 1, size
    else:
        source, row_step, column_step = read_only(square).ravel(), size, 1
    run_slices(
        lambda a, b: _condense(source, row_step, column_step, size, condensed, a, b),
        size,
        size * size,
        "as_dist",
    )
    return condensed


@kernel
def _expand(condensed: np.ndarray, square: np.ndarray, start: int, stop: int) -> None:
    size = len(square)
    for first in range(start, stop, _TILE):
        last = min(first + _TILE, stop)
        for column in range(last):
            origin = row_origin(size, column)
            for row in range(max(first, column + 1), last):
                square[row, column] = condensed[origin + row]
        for row in range(first, last):
            square[row, row] = 0.0
            origin = row_origin(size, row)
            for column in range(row + 1, size):
                square[row, column] = condensed[origin + column]


@kernel
def _condense(
    square: np.ndarray,
    row_step: int,
    column_step: int,
    size: int,
    condensed: np.ndarray,
    start: int,
    stop: int,
) -> None:
    for first_column in range(start, stop, _TILE):
        for first_row in range(first_column, size, _TILE):
            for column in range(first_column, min(first_column + _TILE, stop)):
                origin = row_origin(size, column)
                for row in range(max(first_row, column + 1), min(first_row + _TILE, size)):
                    condensed[origin + row] = square[row * row_step + column * column_step]
