"""What `heatmap` returns."""

import numpy as np

from .._rbase.drawn import Drawn
from .dendrogram import Dendrogram


class Heatmap(Drawn):
    """The order of the rows and columns, from 1, their trees if kept, and the `figure`."""

    r_names = ("rowInd", "colInd", "Rowv", "Colv")

    rowInd: np.ndarray
    colInd: np.ndarray
    Rowv: Dendrogram | None
    Colv: Dendrogram | None
