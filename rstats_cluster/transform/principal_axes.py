"""Principal axes, from the LAPACK routines that R calls, whose signs they therefore have."""

from typing import NamedTuple

import numpy as np

# With fewer cells, reducing the data saves too little to pay for importing SciPy's LAPACK.
_WORTH_REDUCING = 10_000
_WORTH_CUTTING_SHORT = 300  # rows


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
    rows, columns = x.shape
    if x.size < _WORTH_REDUCING or (rows < 2 * columns and columns < 2 * rows):
        _, values, transposed = np.linalg.svd(x, full_matrices=False)
        return PrincipalAxes(values, transposed.T)
    from scipy.linalg import qr, svd  # slow to import

    # LAPACK also reduces oblong data to a triangle first, so the signs stay. But it goes on to
    # form the left vectors of tall data, and it reads wide data against the grain.
    if rows > columns:
        _, values, transposed = svd(qr(x, mode="raw", check_finite=False)[1], check_finite=False)
        return PrincipalAxes(values, transposed.T)
    basis, triangle = qr(x.T, mode="economic", check_finite=False)
    _, values, transposed = svd(triangle.T, check_finite=False)
    return PrincipalAxes(values, basis @ transposed.T)


def eigen_axes(symmetric: np.ndarray) -> PrincipalAxes:
    """Return the eigenpairs of a finite lower triangle, as R's `eigen` does."""
    from scipy.linalg import eigh  # slow to import

    values, vectors = eigh(symmetric, driver="evr", check_finite=False)
    return PrincipalAxes(values[::-1], vectors[:, ::-1])


def leading_axes(symmetric: np.ndarray, count: int) -> PrincipalAxes:
    """The same with all the values, but perhaps only the first `count` directions.

    LAPACK finds a few vectors by another method, with other signs. So take the steps that it takes
    for all of them, and cut short only the last, which is half the work.
    """
    from scipy.linalg import lapack  # slow to import

    if len(symmetric) < _WORTH_CUTTING_SHORT:
        return eigen_axes(symmetric)
    room = int(lapack.dsytrd_lwork(len(symmetric), lower=True)[0])
    reflectors, diagonal, beside, scales, _ = lapack.dsytrd(symmetric, lower=True, lwork=room)
    _, values, vectors, failed = lapack.dstemr(diagonal, np.append(beside, 0), 0, 0, 0, 0, 0)
    if failed:
        return eigen_axes(symmetric)
    vectors = vectors[:, : -count - 1 : -1].copy()
    vectors[1:] = lapack.dormqr("L", "N", reflectors[1:, :-1], scales, vectors[1:], count)[0]
    return PrincipalAxes(values[::-1], vectors)
