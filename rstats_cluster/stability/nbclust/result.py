"""The result of `NbClust`."""

import numpy as np
import pandas as pd

from ... import plotting
from ..._rbase.arrays import NamedVector
from ..._rbase.lazy_method import lazy_method
from ..._rbase.result import RList
from ..._rbase.shapes import Clusters


class NbClustResult(RList):
    """The indices at each number of clusters, rounded to four decimals, and their choices.

    A single index has vectors in place of the tables, and only the components that apply to it.

    Attributes
    ----------
    All_index
        A row for each number of clusters, and a column for each index.
    All_CriticalValues
        What Duda, Pseudot2 and Gap are tested against, and the p-value of Beale.
    Best_nc
        Each index's number of clusters, and its score there. Hubert and Dindex have 0, since they
        are read from `plot`.
    Best_partition
        Each row's cluster, at the number that most indices chose.
    """

    # `_curves` holds the indices that are drawn, unrounded: Hubert's often rounds to 0.
    __slots__ = ("_curves",)

    r_names = ("All.index", "All.CriticalValues", "Best.nc", "Best.partition")
    r_shapes = {"Best.partition": Clusters("n", optional=True)}

    _curves: dict[str, tuple[np.ndarray, np.ndarray]]

    All_index: pd.DataFrame | NamedVector | float
    All_CriticalValues: pd.DataFrame | NamedVector | float
    Best_nc: pd.DataFrame | NamedVector
    Best_partition: NamedVector

    plot = lazy_method(lambda: plotting.plot_nbclust)
