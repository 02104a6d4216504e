"""MASS's `mvrnorm`."""

from typing import Any

import numpy as np

from .._inputs.aliases import Data, PerColumn
from .._inputs.matching import columns_as_rows, values_by_name
from .._inputs.matrices import Matrix, as_numeric_matrix, as_numeric_vector, row_names
from .._rbase.arguments import as_count, as_flag, as_number
from .._rbase.arrays import NamedVector
from .._rbase.conditions import warn
from .._runtime.memory import require_memory
from ..transform.principal_axes import eigen_axes, singular_axes
from ..transform.scale import scale
from .distributions import rnorm

_ASYMMETRY = 1e-8  # relative to the largest cell, more than rounding explains


def mvrnorm(
    n: int = 1,
    mu: PerColumn | None = None,
    Sigma: Data | float | None = None,
    tol: float = 1e-6,
    empirical: bool = False,
    EISPACK: bool = False,
) -> Any:
    """Draw R's multivariate normal sample.

    Parameters
    ----------
    n
        How many rows to draw.
    mu, Sigma
        The means and the covariance matrix, which may be singular. Both are required.
    tol
        How far below 0 an eigenvalue of `Sigma` may lie, relative to the largest.
    empirical
        Whether the sample itself has these means and covariances.
    EISPACK
        Must be False, as in R.

    Returns
    -------
    A matrix, or a vector if `n` is 1. The variables take their names from `mu` or `Sigma`.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.set_seed(1)
    >>> rs.print_r(rs.mvrnorm(2, [0, 10], [[2, 1], [1, 2]]), 4)
            [,1]   [,2]
    [1,] -0.1764  8.642
    [2,] -0.9031 11.353
    """
    if mu is None or Sigma is None:
        raise TypeError(f'argument "{"mu" if mu is None else "Sigma"}" is missing, with no default')
    if as_flag(EISPACK, "EISPACK"):
        raise ValueError("'EISPACK' is no longer supported by R")
    count, empirical = as_count(n, "invalid arguments: 'n'", 0), as_flag(empirical, "empirical")
    covariance = as_numeric_matrix(columns_as_rows(Sigma, "Sigma"), refuse_text="invalid 'Sigma'")
    mu = values_by_name(mu, covariance.row_names, "mu", "values")
    means = as_numeric_vector(mu, "'mu' must be numeric")
    size = len(means)
    if not size or covariance.values.shape != (size, size):
        rows, columns = covariance.values.shape
        raise ValueError(f"incompatible arguments: {size} means, and 'Sigma' is {rows} × {columns}")
    if empirical and count <= size:
        raise ValueError(f"an empirical sample needs more rows than its {size} variables")
    root = _square_root(covariance, as_number(tol, "invalid 'tol'"))
    require_memory(16 * count * size, "the random numbers", "draw them in batches")

    normal = rnorm(count * size).reshape(size, count).T
    sample = (_whitened(normal) if empirical else normal) @ root.T
    sample += means
    names = covariance.row_names if row_names(mu) is None else row_names(mu)
    if count == 1:
        return NamedVector(sample[0], names=names)
    return Matrix(sample, None, names).to_result()


def _square_root(covariance: Matrix, tolerance: float) -> np.ndarray:
    cells = covariance.values
    if cell := covariance.first(~np.isfinite(cells)):
        raise ValueError(f"infinite or missing values in 'x': in 'Sigma', {cell}")
    if cell := covariance.first(np.abs(cells - cells.T) > _ASYMMETRY * np.abs(cells).max()):
        warn(f"'Sigma' is not symmetric at {cell.place}; as in R, only its lower triangle is used")
    values, vectors = eigen_axes(cells)
    if not values[-1] >= -tolerance * abs(values[0]):
        raise ValueError(f"'Sigma' is not positive definite: it has the eigenvalue {values[-1]:g}")
    return vectors * np.sqrt(np.maximum(values, 0))


def _whitened(x: np.ndarray) -> np.ndarray:
    """Give a sample means of 0 and the identity as its covariance."""
    centred = np.asarray(scale(x, True, False))
    return np.asarray(scale(centred @ singular_axes(centred).directions, False, True))
