"""`predict` for the results of `kmeans`."""

from functools import partial
from typing import Any

import numpy as np

from .._inputs.dask_collections import label_rows
from .._inputs.matrices import Matrix, as_numeric_matrix
from .._inputs.new_rows import read_new_rows, refuse_cells
from .._rbase.arrays import NamedVector
from .._rbase.generics import predict
from ..neighbors.nearest_centers import nearest_centers, require_placed
from .result import Kmeans


@predict.register
def predict_kmeans(object: Kmeans, newdata: Any = None) -> NamedVector:
    """Give each new row the number of its nearest centre, and the lowest of equally near ones.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.predict(rs.kmeans([0, 4, 7], [2, 7]), [1, 3, 9])
    [1] 1 2 2
    """
    if newdata is None:
        return object.cluster.copy()
    return label_rows(partial(_nearest_means, as_numeric_matrix(object.centers)), newdata)


def _nearest_means(centers: Matrix, newdata: Any) -> NamedVector:
    new = read_new_rows(newdata, centers)
    owners, distances = nearest_centers(new.values, centers.values)
    if distances.max(initial=0) == np.inf:
        refuse_cells(new, ~np.isfinite(new.values))
        require_placed(new, distances)
    owners += 1
    return NamedVector(owners, names=new.row_names)
