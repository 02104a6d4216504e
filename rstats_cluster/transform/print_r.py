"""`print_r`."""

from typing import Any

from .._inputs.tables import as_pandas
from .._rbase.printing.number_format import check_digits
from .._rbase.printing.print_r import to_text
from .._rbase.short_names import full_names


def print_r(x: Any, digits: int | None = None, **options: Any) -> None:
    """Print a result, vector, matrix, data frame or list as R's ``print`` does.

    Parameters
    ----------
    x
        A dict, or a list that holds more than scalars, prints as an R list; a Categorical as a
        factor; a Series as a vector, named unless its index is the default. A DataFrame prints as
        a matrix if its columns share one numeric or bool dtype, and otherwise as a data frame.
    digits
        The significant digits that each number keeps at least, up to 22. The default is 7, but
        for the few classes that have their own.
    options
        The other arguments of a result's `to_text`, such as a dist's `diag` and `upper`, or the
        `cutoff` of loadings.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.print_r({"size": [50, 62, 38], "ratio": 0.8842753}, digits=3)
    $size
    [1] 50 62 38
    <BLANKLINE>
    $ratio
    [1] 0.884
    <BLANKLINE>
    """
    x = as_pandas(x)
    if digits is not None:
        options["digits"] = check_digits(digits)
    write = type(x).to_text if hasattr(type(x), "to_text") else to_text
    print(write(x, **full_names(write, options)))
