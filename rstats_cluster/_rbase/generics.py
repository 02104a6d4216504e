"""R's generic functions. Each result type registers its own methods."""

import functools
from typing import Any

from .numeric_summary import summarise_numbers


@functools.singledispatch
def summary(object: Any, digits: int | None = None) -> Any:
    """Summarise a result, a dist or a numeric vector.

    Parameters
    ----------
    object
        Numbers give their extremes, quartiles and mean, and a count of any NAs. A result gives
        the summary of its class.
    digits
        The significant digits to round numbers to. By default only the printout is rounded.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.summary(rs.dist([1, 2, 3, 4, 5]))
       Min. 1st Qu.  Median    Mean 3rd Qu.    Max.
       1.00    1.00    2.00    2.00    2.75    4.00
    """
    return summarise_numbers(object, digits)


@functools.singledispatch
def predict(object: Any, newdata: Any = None, *args: Any, **kwargs: Any) -> Any:
    """Assign new rows to the clusters of a fit. Each kind of fit describes its own result."""
    raise TypeError(f"no applicable method for 'predict': got {type(object).__name__}")
