"""What `heatmap` returns."""

from typing import TYPE_CHECKING

import numpy as np

from .._rbase.result import RList
from .dendrogram import Dendrogram

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Heatmap(RList):
    """The order of the rows and columns, from 1, their trees if kept, and the `figure`."""

    __slots__ = ("figure",)  # which keeps it out of R's components

    r_names = ("rowInd", "colInd", "Rowv", "Colv")

    rowInd: np.ndarray
    colInd: np.ndarray
    Rowv: Dendrogram | None
    Colv: Dendrogram | None
    figure: "Figure"
