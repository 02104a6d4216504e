"""Undoing a covariance, for Mahalanobis distances. A singular one is refused by column."""

import sys
from typing import Any

import numpy as np

from .._inputs.matrices import Matrix
from .._rbase.names import name_at
from .._runtime.threads import run_slices

_SINGULAR = "system is computationally singular"
# R's solve() refuses a reciprocal condition number below this.
_EPSILON = sys.float_info.epsilon


def whitened(data: Matrix) -> np.ndarray:
    """Return rows whose Euclidean distances are the Mahalanobis distances between the data's."""
    x = np.ascontiguousarray(data.values)
    size, columns = x.shape
    if cell := data.first(~np.isfinite(x)):
        raise ValueError(f"the covariance is undefined: NA/NaN/Inf in {cell.place}")
    if size <= columns:
        raise ValueError(
            f"{_SINGULAR}: the covariance of {columns} columns needs at least {columns + 1} rows, "
            f"not {size}"
        )
    centred = x - x[0]
    spreads = abs(centred).max(axis=0)
    if not spreads.all():
        name = name_at(int(spreads.argmin()), data.column_names)
        raise ValueError(f"{_SINGULAR}: column {name} is constant")
    centred /= spreads
    centred -= centred.mean(axis=0)

    # Factoring the data loses half as many digits as factoring their covariance.
    factor = _triangular_factor(centred)
    unexplained = factor.diagonal() ** 2 / (factor * factor).sum(axis=0)
    if (dependent := unexplained < _EPSILON).any():
        raise _dependence(int(dependent.argmax()), data.column_names)
    weights = np.linalg.inv(factor) * np.sqrt(size - 1)
    rows = np.empty(x.shape)

    def fill(start: int, stop: int) -> None:
        # Unlike BLAS, einsum treats all rows alike, so duplicates stay at distance 0.
        np.einsum("ij,jk->ik", centred[start:stop], weights, out=rows[start:stop])

    run_slices(fill, size, x.size * columns / 2, "dist")
    return rows


def inverse_of(covariance: np.ndarray, names: Any) -> np.ndarray:
    """Invert a finite covariance matrix, whatever the units of its variables."""
    spreads = np.sqrt(abs(covariance.diagonal()))
    if not spreads.all():
        raise ValueError(f"{_SINGULAR}: column {name_at(int(spreads.argmin()), names)} is constant")
    units = spreads[:, None] * spreads
    correlation = covariance / units
    try:
        inverse = np.linalg.inv(correlation)
        if abs(correlation).sum(axis=0).max() * abs(inverse).sum(axis=0).max() <= 1 / _EPSILON:
            return inverse / units
    except np.linalg.LinAlgError:
        pass
    # The column to blame is the first that the earlier ones explain about as well as any.
    residuals = abs(_triangular_factor(correlation).diagonal())
    limit = max(residuals.min(), 8 * len(residuals) * _EPSILON)
    raise _dependence(int(np.argmax(residuals <= limit)), names)


def _triangular_factor(x: np.ndarray) -> np.ndarray:
    return np.asarray(np.linalg.qr(x, "r"))


def _dependence(column: int, names: Any) -> ValueError:
    return ValueError(
        f"{_SINGULAR}: column {name_at(column, names)} is a linear combination of those before it"
    )
