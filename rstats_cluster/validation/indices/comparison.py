"""How `cluster_stats` compares two partitions."""

import math

import numpy as np

from ..._rbase.arithmetic.sums import r_sum
from .formulas import corrected_rand


def entropy(sizes: np.ndarray) -> float:
    shares = sizes / sizes.sum()
    return -r_sum(shares * _logs(shares))


def compare(first: np.ndarray, second: np.ndarray) -> tuple[float, float]:
    """Return the corrected Rand index and Meilă's variation of information."""
    rows, columns, count = np.bincount(first), np.bincount(second), len(first)
    cells, sizes = np.unique(first * len(columns) + second, return_counts=True)
    row, column = np.divmod(cells, len(columns))
    shares, by_chance = sizes / count, (rows[row] / count) * (columns[column] / count)
    mutual = float((shares * _logs(shares / by_chance)).cumsum()[-1])  # in order, as R adds them
    return corrected_rand(sizes, rows, columns), entropy(rows) + entropy(columns) - 2 * mutual


def _logs(values: np.ndarray) -> np.ndarray:
    """NumPy's own logarithm can differ from the C library's in the last bit."""
    return np.array([math.log(value) for value in values.tolist()])
