"""Homes for what R holds, where no plain Python object has room for its attributes."""

from typing import Any

import numpy as np
import pandas as pd

from .._rbase.arrays import RArray
from .._rbase.printing.table_layout import contingency_text
from .._rbase.public import public


@public
class AttributedDict(dict[str, Any]):
    """A named list from R, with its class and other attributes in `attrs`."""

    attrs: dict[str, Any]


@public
class AttributedTuple(tuple[Any, ...]):
    """A list from R with attributes in `attrs`, its names among them if some repeat."""

    attrs: dict[str, Any]


class LabelledArray(RArray):
    """An array of three or more dimensions, with R's `dimnames`. Its slices are plain arrays.

    Attributes
    ----------
    dimnames
        For each axis, its labels or None. If the axes have names, this is a dict by those.
    """

    dimnames: Any = None

    def to_pandas(self) -> pd.Series:
        """Return the cells, with a level of the index for each axis."""
        index = pd.MultiIndex.from_product(self._axes(), names=self._titles())
        return pd.Series(np.asarray(self).ravel(), index)

    def to_text(self, digits: int = 7) -> str:
        if self.dimnames is None:
            return repr(np.asarray(self))
        return contingency_text(np.asarray(self), self._axes(), self._titles(), digits)

    def _titles(self) -> list[str] | None:
        return list(self.dimnames) if isinstance(self.dimnames, dict) else None

    def _axes(self) -> list[pd.Index]:
        given = self.dimnames.values() if self._titles() else self.dimnames or [None] * self.ndim
        return [
            pd.RangeIndex(1, length + 1) if labels is None else pd.Index(np.atleast_1d(labels))
            for labels, length in zip(given, self.shape, strict=True)
        ]
