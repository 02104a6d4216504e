"""What `heatmap` returns."""

import copy
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from .._rbase.result import RList
from .dendrogram import Dendrogram

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Heatmap(RList):
    """The order of the rows and columns, from 1, their trees if kept, and the `figure`.

    A pickle leaves the figure out, for only the same version of matplotlib could open it.
    """

    __slots__ = ("figure",)  # which keeps it out of R's components

    r_names = ("rowInd", "colInd", "Rowv", "Colv")

    rowInd: np.ndarray
    colInd: np.ndarray
    Rowv: Dendrogram | None
    Colv: Dendrogram | None
    figure: "Figure"

    def __getstate__(self) -> dict[str, Any]:
        return vars(self)

    def __copy__(self) -> Self:
        twin = type(self)(**vars(self))
        if hasattr(self, "figure"):
            twin.figure = self.figure
        return twin

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        twin = copy.copy(self)
        vars(twin).update(copy.deepcopy(vars(self), memo))
        return twin
