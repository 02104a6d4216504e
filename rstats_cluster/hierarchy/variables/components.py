"""Standardised variables, and the first principal component of a group of them."""

from typing import NamedTuple

import numpy as np

from ..._inputs.matrices import Matrix
from ..._rbase.arithmetic.sums import column_means
from ..._rbase.names import name_at


class Standardised(NamedTuple):
    variables: np.ndarray  # one a row, centred and of length 1
    means: np.ndarray
    spreads: np.ndarray  # standard deviations, with divisor n


def standardise(data: Matrix) -> Standardised:
    """NA counts as its column's mean."""
    if len(data.values) < 2:
        raise ValueError(f"correlations need at least 2 rows: there are {len(data.values)}")
    x = np.array(data.values.T, order="C")
    if cell := data.first(np.isinf(data.values)):
        raise ValueError(f"infinite value in {cell.place}")
    varies = np.fmax.reduce(x, axis=1, initial=-np.inf) > np.fmin.reduce(x, axis=1, initial=np.inf)
    if not varies.all():
        name = name_at(int(varies.argmin()), data.column_names)
        raise ValueError(f"column {name} is constant, so it has no correlation with the others")
    means = column_means(x.T, na_rm=True)
    x -= means[:, None]
    x[np.isnan(x)] = 0
    largest = abs(x).max(axis=1)  # dividing by it keeps the squares in range
    x /= largest[:, None]
    lengths = np.linalg.norm(x, axis=1)
    x /= lengths[:, None]
    return Standardised(x, means, largest * (lengths / np.sqrt(x.shape[1])))


def first_component(variables: np.ndarray) -> np.ndarray:
    """Return scores of length 1, signed to agree with the first variable."""
    if len(variables) <= variables.shape[1]:
        scores = np.linalg.eigh(variables @ variables.T)[1][:, -1] @ variables
    else:
        scores = np.linalg.eigh(variables.T @ variables)[1][:, -1]
    return scores / np.copysign(np.linalg.norm(scores), scores @ variables[0])


def homogeneity(variables: np.ndarray) -> float:
    """Return the largest eigenvalue of the variables' correlation matrix."""
    narrow = variables if len(variables) <= variables.shape[1] else variables.T
    return float(np.linalg.eigvalsh(narrow @ narrow.T)[-1])
