"""The small dense decompositions that EM repeats thousands of times.

A scatter matrix W is held as a lower triangular factor L, with W = L·Lᵀ. Forming W would square
its condition number, and rounding would then decide which fits are singular.
"""

import math
import sys

import numpy as np

from .._runtime.kernel import inline, kernel, unsigned
from .._runtime.lanes import broadcast, lane_sum, load, multiply_add, store

WIDTH = 32
EPSILON = sys.float_info.epsilon

_TINY = sys.float_info.min
_NARROW = 8
_MOST_SWEEPS = 60


@inline
def dot(left: np.ndarray, right: np.ndarray, length: int) -> float:
    """Sum the first `length` products, rounded up to whole lanes."""
    total = broadcast(0.0, WIDTH)
    for i in range(0, length, WIDTH):
        total = multiply_add(load(left, i, WIDTH), load(right, i, WIDTH), total)
    return lane_sum(total)


@inline
def inner(left: np.ndarray, right: np.ndarray) -> float:
    total, whole = 0.0, len(left) // _NARROW * _NARROW
    if whole:
        totals = broadcast(0.0, _NARROW)
        for i in range(0, whole, _NARROW):
            totals = multiply_add(load(left, i, _NARROW), load(right, i, _NARROW), totals)
        total = lane_sum(totals)
    for i in range(unsigned(whole), unsigned(len(left))):
        total += left[i] * right[i]
    return total


@kernel
def absorb(factor: np.ndarray, block: np.ndarray, length: int) -> None:
    """Add B·Bᵀ to a factored scatter by Householder reflections, destroying B.

    B is the first `length` columns of `block`, padded with zeros to whole lanes.
    """
    for j in range(len(factor)):
        pivot_row = block[j]
        added = dot(pivot_row, pivot_row, length)
        if added < _TINY:
            continue
        norm = math.sqrt(factor[j, j] ** 2 + added)
        head = factor[j, j] + norm
        factor[j, j] = norm
        for other in range(j + 1, len(factor)):
            row = block[other]
            share = (factor[other, j] + dot(pivot_row, row, length) / head) / norm
            factor[other, j] = share * head - factor[other, j]
            for i in range(0, length, WIDTH):
                rest = multiply_add(load(pivot_row, i, WIDTH), -share, load(row, i, WIDTH))
                store(row, i, rest)


@kernel
def absorb_factor(factor: np.ndarray, other: np.ndarray, weight: float, block: np.ndarray) -> None:
    """Add `weight` times another factored scatter. `block` is scratch."""
    size, root = len(factor), math.sqrt(weight)
    for i in range(size):
        for j in range(0, size, WIDTH):
            store(block[i], j, broadcast(0.0, WIDTH))
        for j in range(i + 1):
            block[i, j] = other[i, j] * root
    absorb(factor, block, size)


@kernel
def set_identity(matrix: np.ndarray) -> None:
    for i in range(len(matrix)):
        for j in range(len(matrix)):
            matrix[i, j] = i == j


@kernel
def multiply(left: np.ndarray, right: np.ndarray, product: np.ndarray) -> None:
    size = len(left)
    for i in range(size):
        for j in range(size):
            product[i, j] = 0.0
        for middle in range(size):
            weight = left[i, middle]
            for j in range(size):
                product[i, j] += weight * right[middle, j]


@inline
def _rotate(first: np.ndarray, second: np.ndarray, cosine: float, sine: float) -> None:
    for i in range(len(first)):
        a, b = first[i], second[i]
        first[i], second[i] = cosine * a - sine * b, sine * a + cosine * b


@kernel
def _orthogonalise(matrix: np.ndarray, basis: np.ndarray, rows: np.ndarray) -> None:
    """Turn an orthogonal `basis` until the `rows` of basis·matrix are orthogonal (Hestenes 1958).

    From the last basis of a matrix that has changed little, this takes a sweep or two.
    """
    multiply(basis, matrix, rows)
    size = len(rows)
    for _ in range(_MOST_SWEEPS):
        worst = 0.0
        for i in range(size - 1):
            for j in range(i + 1, size):
                first, second = inner(rows[i], rows[i]), inner(rows[j], rows[j])
                cross = inner(rows[i], rows[j])
                skew = abs(cross) / (math.sqrt(first) * math.sqrt(second))
                if not EPSILON < skew < math.inf:
                    continue
                ratio = (second - first) / (2 * cross)
                tangent = math.copysign(1 / (abs(ratio) + math.sqrt(1 + ratio * ratio)), ratio)
                cosine = 1 / math.sqrt(1 + tangent * tangent)
                _rotate(rows[i], rows[j], cosine, cosine * tangent)
                _rotate(basis[i], basis[j], cosine, cosine * tangent)
                worst = max(worst, skew)
        if worst < 1e-11:  # convergence is quadratic, so another sweep would change nothing
            return


@kernel
def principal_axes(
    factor: np.ndarray, axes: np.ndarray, values: np.ndarray, scratch: np.ndarray
) -> None:
    """Turn the rows of `axes` into a factored scatter's eigenvectors, by falling eigenvalue."""
    _orthogonalise(factor, axes, scratch)
    for i in range(len(values)):
        values[i] = inner(scratch[i], scratch[i])
        while i and values[i] > values[i - 1]:
            values[i], values[i - 1] = values[i - 1], values[i]
            _rotate(axes[i], axes[i - 1], 0.0, 1.0)
            i -= 1


@inline
def _normalise(row: np.ndarray, least: float) -> None:
    """Scale a row to length 1, or to 0 if its squared length is at most `least`."""
    square = inner(row, row)
    scale = 1 / math.sqrt(square) if square > least else 0.0
    for i in range(len(row)):
        row[i] *= scale


@kernel
def _complete(rows: np.ndarray, empty: int, candidates: np.ndarray) -> None:
    """Fill an empty row with the first candidate that stands well clear of the other rows."""
    size = len(rows)
    for turn in range(size):
        candidate = candidates[(empty + turn) % size]
        for j in range(size):
            rows[empty, j] = candidate[j]
        for other in range(size):
            shared = inner(rows[other], rows[empty]) if other != empty else 0.0
            for j in range(size):
                rows[empty, j] -= shared * rows[other, j]
        _normalise(rows[empty], 0.5 / size)
        if inner(rows[empty], rows[empty]):
            return


@kernel
def polar_factor(
    matrix: np.ndarray, nearest: np.ndarray, basis: np.ndarray, scratch: np.ndarray
) -> None:
    """Write the orthogonal matrix `nearest` to `matrix`, which is destroyed.

    `basis` is any orthogonal matrix, and becomes the left singular vectors.
    """
    size = len(matrix)
    largest = _TINY
    for value in matrix.flat:
        largest = max(largest, abs(value))
    for i in range(size):
        for j in range(size):
            matrix[i, j] /= largest
    _orthogonalise(matrix, basis, scratch)
    for i in range(size):
        _normalise(scratch[i], EPSILON**2)
    for i in range(size):
        if not inner(scratch[i], scratch[i]):
            _complete(scratch, i, basis)
        for j in range(size):
            matrix[j, i] = basis[i, j]
    multiply(matrix, scratch, nearest)
