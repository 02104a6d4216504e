"""The SVD by Householder bidiagonalisation (Golub and Kahan 1965), rounded as in R's LAPACK.

On tied data the last bits of the axes decide the starting tree. R's LAPACK treats a reflector's
leading 1 apart from the rest of it, and the one in NumPy's wheels does not, so their bits differ.
"""

from typing import NamedTuple

import numpy as np

from ..transform.principal_axes import PrincipalAxes

# With more columns, builds of BLAS round too differently for this to give R's bits.
MOST_COLUMNS = 12


class _Reflector(NamedTuple):
    """I − weight·vvᵀ, where v is 1 followed by `tail`."""

    tail: np.ndarray
    weight: float

    @classmethod
    def clearing(cls, vector: np.ndarray) -> "_Reflector":
        """Move the whole length of `vector` into its first cell, and return what does that."""
        from scipy.linalg.lapack import dlarfg  # slow to import

        if len(vector) == 1:
            return cls(vector[1:], 0.0)
        vector[0], tail, weight = dlarfg(len(vector), vector[0], vector[1:])
        vector[1:] = 0
        return cls(tail, weight)

    def apply(self, block: np.ndarray, *, to_columns: bool) -> None:
        from scipy.linalg.blas import daxpy, dgemv, dger

        if not (self.weight and block.size):
            return
        first, rest = (block[0], block[1:]) if to_columns else (block[:, 0], block[:, 1:])
        stride = 1 if to_columns else 2  # BLAS adds in another order for the strided tail of a row
        products = dgemv(1, rest, self.tail.repeat(stride), incx=stride, trans=to_columns) + first
        first[:] = daxpy(products, first.copy(), a=-self.weight)
        factors = (self.tail, products) if to_columns else (products, self.tail)
        rest[:] = dger(-self.weight, *factors, a=rest)


def householder_axes(x: np.ndarray) -> PrincipalAxes:
    """Return the singular values and right vectors of data with no more columns than rows."""
    x, columns = np.array(x, order="F"), x.shape[1]
    if len(x) >= columns * 11 // 6:  # LAPACK first reduces tall data to a triangle
        for j in range(columns):
            _Reflector.clearing(x[j:, j]).apply(x[j:, j + 1 :], to_columns=True)
        x = x[:columns]
    turns = []
    for j in range(columns):
        _Reflector.clearing(x[j:, j]).apply(x[j:, j + 1 :], to_columns=True)
        if j + 1 < columns:
            turns.append(_Reflector.clearing(x[j, j + 1 :]))
            turns[j].apply(x[j + 1 :, j + 1 :], to_columns=False)
    _, values, rows = np.linalg.svd(x[:columns])
    for j in reversed(range(columns - 1)):
        turns[j].apply(rows[:, j + 1 :], to_columns=False)
    return PrincipalAxes(values, rows.T)
