"""The proxy package's `simil`."""

from typing import Any, ClassVar

import numpy as np
import pandas as pd

from .._inputs.aliases import Data
from .._inputs.matrices import as_numeric_matrix
from .._inputs.tables import as_table
from .._rbase.arguments import as_flag, match_option
from .._rbase.dist_object import Dist
from .angles import correlations, cosines

_MEASURES = {"correlation": correlations, "cosine": cosines}


class Simil(Dist):
    """Similarities in a dist's layout. ``1 - s`` turns them into distances.

    So does any arithmetic that reverses their order. The clustering methods refuse all else.
    """

    r_class: ClassVar[tuple[str, ...]] = ("simil", "dist")
    _printed_diagonal: ClassVar[float] = np.nan

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        result = super().__array_wrap__(array, context, return_scalar)
        if isinstance(result, Simil) and context is not None and self._is_reversed_by(*context[:2]):
            return Dist(result, **vars(result))
        return result

    def _is_reversed_by(self, function: np.ufunc, operands: tuple[Any, ...]) -> bool:
        if function in (np.subtract, np.divide) and operands[1] is self:
            return True
        if function in (np.multiply, np.divide, np.power):
            return any(np.ndim(each) == 0 and each < 0 for each in operands)
        return function in (np.negative, np.reciprocal, np.arccos)


def simil(
    x: Data,
    y: str | None = None,
    method: str | None = None,
    *,
    diag: bool = False,
    upper: bool = False,
    pairwise: bool = False,
    by_rows: bool = True,
) -> Simil:
    """Compute the similarities between the rows, or between the columns, of `x`.

    Parameters
    ----------
    x
        A numeric matrix or data frame.
    y
        As in R, the method may stand here. A second matrix is not supported, nor is `pairwise`.
    method
        "correlation" or "cosine". The first is the default, except that a data frame must name
        one. NA makes a vector's correlations NA; a cosine skips the places where either has NA.
    diag, upper
        Whether printing shows the diagonal, which is not supported, and the upper triangle.
    by_rows
        False compares the variables.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.simil(rs.data("USArrests"), method="correlation", by_rows=False)
                 Murder    Assault   UrbanPop
    Assault  0.80187331
    UrbanPop 0.06957262 0.25887170
    Rape     0.56357883 0.66524123 0.41134124
    """
    if isinstance(y, str) and method is None:
        y, method = None, y
    if y is not None or as_flag(pairwise, "pairwise"):
        raise ValueError("'y' and 'pairwise' are not supported: simil() compares within 'x' only")
    if as_flag(diag, "diag"):
        raise ValueError("diag=True is not supported: the result holds no diagonal")
    x = as_table(x)
    if method is None and isinstance(x, pd.DataFrame):
        raise ValueError(
            'R\'s default for a data frame, "Gower", is not supported: choose the method '
            '"correlation" or "cosine", or use 1 - daisy(x, "gower")'
        )
    method = _measure("correlation" if method is None else method)
    upper = as_flag(upper, "upper")
    data, noun = as_numeric_matrix(x, refuse_text="'x' must be numeric"), "row"
    if not as_flag(by_rows, "by_rows"):
        data, noun = data.transposed(), "column"
    return Simil(
        _MEASURES[method](data, noun, as_distance=False),
        Size=len(data.values),
        Labels=data.row_names,
        method=method,
        call=f'simil(x = x, method = "{method}")',
        Diag=False,
        Upper=upper,
    )


def _measure(method: Any) -> str:
    """Match in full but in any case, as proxy does."""
    name = method.lower() if isinstance(method, str) else method
    return match_option(name, (), f'Entry "{method}" not in registry.', in_full=tuple(_MEASURES))
