"""Principal axes, from the LAPACK routines that R calls, whose signs they therefore have."""

from typing import NamedTuple

import numpy as np

# With fewer cells, a second call to LAPACK costs more than it saves.
_WORTH_REDUCING = 2_000


class PrincipalAxes(NamedTuple):
    """A column of `directions` for each of the `values`, the largest first."""

    values: np.ndarray
    directions: np.ndarray

    def with_first_row_positive(self) -> "PrincipalAxes":
        """Take the signs that `princomp` does."""
        signs = np.where(self.directions[0] < 0, -1.0, 1.0)
        return self._replace(directions=self.directions * signs)


def singular_axes(x: np.ndarray) -> PrincipalAxes:
    """Return the singular values and right vectors of finite data, as R's `svd` does."""
    if len(x) >= 2 * x.shape[1] and x.size >= _WORTH_REDUCING:
        # LAPACK starts with this step too, but goes on to form the tall left vectors.
        x = np.linalg.qr(x, mode="r")
    _, values, rows = np.linalg.svd(x, full_matrices=False)
    return PrincipalAxes(values, rows.T)


def eigen_axes(symmetric: np.ndarray, count: int | None = None) -> PrincipalAxes:
    """Return the `count` leading eigenpairs of a finite lower triangle, as R's `eigen` does."""
    from scipy.linalg import eigh  # slow to import

    size = len(symmetric)
    wanted = None if count is None or count >= size else (size - count, size - 1)
    values, vectors = eigh(symmetric, subset_by_index=wanted, driver="evr", check_finite=False)
    return PrincipalAxes(values[::-1], vectors[:, ::-1])
