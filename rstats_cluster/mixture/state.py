"""The arrays that EM works on, for G components in p variables."""

from typing import NamedTuple

import numpy as np

from .._runtime.memory import aligned_empty
from .linear_algebra import WIDTH

# Rows are taken in blocks that stay in the first-level cache.
BLOCK = 256

# How a fit ended, in mclust's codes. A negative one has no likelihood.
CONVERGED, OUT_OF_ITERATIONS, OUT_OF_ROUNDS, SINGULAR, EMPTY = 0, 1, 2, -1, -3


class Limits(NamedTuple):
    """`emControl`, for kernels. A round is one pass of an M-step that has no closed form."""

    eps: float
    tolerance: float
    round_tolerance: float
    iterations: int
    rounds: int
    equal_proportions: bool


class Mixture(NamedTuple):
    """Component k's covariance is ``volumes[k] * axes[k].T @ diag(shapes[k]) @ axes[k]``."""

    proportions: np.ndarray  # G
    means: np.ndarray  # G × p
    volumes: np.ndarray  # G
    shapes: np.ndarray  # G × p, with product 1
    axes: np.ndarray  # G × p × p, or G × 0 × 0 for the variables' own axes


class Scatter(NamedTuple):
    """What an M-step needs of the data, and its scratch."""

    weights: np.ndarray  # G: each component's total membership
    factors: np.ndarray  # G × p × p: its weighted scatter, factored
    spreads: np.ndarray  # G × p: that scatter along each of its axes
    largest: np.ndarray  # G: its largest eigenvalue
    products: np.ndarray  # G × p × p
    squares: np.ndarray  # 4 × p × p
    block: np.ndarray  # (p + 1) × at least BLOCK
    stop: np.ndarray  # 1: set by another thread to abandon the work


def whole_lanes(count: int) -> int:
    return -(-count // WIDTH) * WIDTH


def by_lanes(matrix: np.ndarray) -> np.ndarray:
    """Transpose a matrix, and pad its new rows with zeros to whole lanes."""
    count, columns = matrix.shape
    padded = aligned_empty((columns, whole_lanes(count)))
    padded[:, :count] = matrix.T
    padded[:, count:] = 0
    return padded


def new_block(columns: int) -> np.ndarray:
    return aligned_empty((columns + 1, max(BLOCK, whole_lanes(columns))))


def new_state(
    groups: int, columns: int, rotated: bool, stop: np.ndarray
) -> tuple[Mixture, Scatter]:
    side = columns if rotated else 0
    numbers, vectors = np.zeros((4, groups)), np.ones((3, groups, columns))
    matrices = np.zeros((3, groups, side, side))
    matrices[0] = np.eye(side)
    mixture = Mixture(numbers[0], vectors[0], numbers[1], vectors[1], matrices[0])
    scratch = matrices[2], np.zeros((4, side, side)), new_block(columns)
    return mixture, Scatter(numbers[2], matrices[1], vectors[2], numbers[3], *scratch, stop)
