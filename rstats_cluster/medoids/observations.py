"""Reads the data that `pam` and `clara` are given."""

from typing import Any

import numpy as np

from .._inputs.observations import NOT_DATA, read_coded, refuse_infinite
from .._rbase.arguments import as_number
from .._rbase.conditions import with_cause
from ..distance.objects import standardised


class Observations:
    """A copy of the caller's table as `given`, and the `values` to measure, standardised or not."""

    def __init__(self, x: Any, stand: bool) -> None:
        self.given, _, self._dtype = read_coded(x)
        refuse_infinite(self.given)
        self.values, self.names = self.given.values, self.given.row_names
        if not self.values.shape[1]:
            raise ValueError(f"{NOT_DATA} It has no columns")
        self.standardised = standardised(self.given) if stand else None
        if stand:
            # A constant column is 0/0, or else its mean's rounding error over 0.
            scaled = np.asarray(self.standardised)
            self.values = np.where(np.isinf(scaled), np.nan, scaled)

    def rows(self, chosen: np.ndarray | None) -> Any:
        """Return some rows, or all, as they were given, with their names."""
        taken = self.given if chosen is None else self.given.take_rows(chosen)
        return taken._replace(values=taken.values.astype(self._dtype)).to_result()


def checked_k(k: Any, size: int, phrase: str, below: int | None = None) -> int:
    """Require a `k` from 1 that is `below` a limit, by default the `size` of the data."""
    number = as_number(k, phrase)
    if not 1 <= number < (size if below is None else below):
        raise ValueError(with_cause(phrase, f"got k = {number:g} for n = {size}"))
    return int(number)
