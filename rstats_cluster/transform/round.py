"""`round`."""

import math
from typing import Any

import numpy as np
import pandas as pd

from .._inputs.aliases import Data, Number
from .._inputs.matrices import as_numeric_matrix, as_numeric_vector
from .._inputs.tables import as_table
from .._rbase.arguments import as_number
from .._rbase.arithmetic.rounding import r_round
from .._rbase.arrays import RArray
from .._rbase.tables import Table

_NOT_NUMERIC = "non-numeric argument to mathematical function"
_MOST_DIGITS = 400  # beyond any double, either way


def round(x: Data | Number, digits: int = 0) -> Any:
    """Round to decimal places as R does, and keep the names, the attributes and the class.

    Python and NumPy can settle a value such as 0.15 or 2.675 otherwise. Python's own `round` gives
    R's answer too for a dist, a table or another of our arrays.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.round(rs.dist([0, 0.15, 1 / 3]), 1)
        1   2
    2 0.1
    3 0.3 0.2
    """
    places = as_number(digits, _NOT_NUMERIC)
    if math.isnan(places):
        raise ValueError("invalid 'digits' argument: got NA")
    places = math.floor(min(max(places, -_MOST_DIGITS), _MOST_DIGITS) + 0.5)
    x = as_table(x)
    if isinstance(x, RArray | Table) and np.asarray(x).dtype.kind in "iuf":
        return x.__round__(places)
    if isinstance(x, pd.DataFrame):
        as_numeric_matrix(x, refuse_text="non-numeric-alike variable(s) in data frame")
        rounded = x.copy()
        for position, (_, column) in enumerate(x.items()):
            rounded.isetitem(position, _rounded(column, places))
        return rounded
    if isinstance(x, pd.Series):
        return pd.Series(_rounded(x, places), x.index, name=x.name).__finalize__(x)
    result = _rounded(x, places)
    return result if result.ndim else result.item()


def _rounded(x: Any, places: int) -> np.ndarray:
    numbers = as_numeric_vector(x, _NOT_NUMERIC).reshape(np.shape(x), order="F")
    return np.asarray(r_round(numbers, places))
