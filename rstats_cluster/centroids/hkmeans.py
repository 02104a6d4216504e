"""factoextra's `hkmeans` (Milligan, 1980)."""

from typing import ClassVar

import numpy as np
import pandas as pd

from .._inputs.aliases import Data
from .._inputs.matrices import as_numeric_matrix
from .._inputs.tables import as_table
from .._rbase.arithmetic.sums import r_mean
from .._rbase.shapes import Nested, Part
from ..distance.conversion import own_copy
from ..distance.dist import dist
from ..hierarchy.cutting.cutree import checked_group_counts, cutree, two_or_more_groups
from ..hierarchy.hclust import hclust
from ..hierarchy.tree import Hclust
from .kmeans import kmeans
from .result import Kmeans


class Hkmeans(Kmeans):
    """The components of `kmeans`, then the `data` and the tree, `hclust`, that gave the start."""

    r_class: ClassVar[tuple[str, ...]] = ("hkmeans",)
    r_storage = {"data": "data.frame"}
    r_shapes = {"data": Part("n", "p"), "hclust": Nested("Hclust", n="n")}

    data: pd.DataFrame | np.ndarray
    hclust: Hclust

    def to_text(self, digits: int = 7) -> str:
        return f"Hierarchical {super().to_text(digits)}"


def hkmeans(
    x: Data,
    k: int,
    hc_metric: str = "euclidean",
    hc_method: str = "ward.D2",
    iter_max: int = 10,
    km_algorithm: str = "Hartigan-Wong",
) -> Hkmeans:
    """Run k-means from the means of a tree's `k` groups, so that nothing is random.

    Parameters
    ----------
    x
        A matrix or data frame without NA. It is not scaled.
    k
        The number of clusters, at least 2.
    hc_metric, hc_method
        The methods of `dist` and `hclust` that build the tree.
    iter_max, km_algorithm
        As for `kmeans`.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.hkmeans(rs.scale(rs.data("USArrests")), 4).size
    array([ 8, 13, 16, 13])
    """
    x = as_table(x)
    table = as_numeric_matrix(x, refuse_text="'x' must be numeric")
    if np.ndim(x) != 2:
        raise TypeError(
            f"x must be a matrix or data.frame: got a {np.ndim(x)}-D {type(x).__name__}"
        )
    if len(table.values) < 2 or not table.values.size:
        raise ValueError(
            f"x must have at least 2 rows and 1 column: its shape is {table.values.shape}"
        )
    count = two_or_more_groups(k)
    checked_group_counts(count, len(table.values))
    if cell := table.first(~np.isfinite(table.values)):
        raise ValueError(f"NA/NaN/Inf in foreign function call: 'x' is not finite in {cell.place}")

    tree = hclust(dist(x, hc_metric), hc_method, overwrite=True)
    groups = np.asarray(cutree(tree, count))
    members = (table.values[groups == group] for group in range(1, count + 1))
    starts = [[r_mean(column) for column in rows.T] for rows in members]
    fit = kmeans(x, starts, iter_max, algorithm=km_algorithm)
    return Hkmeans(**vars(fit), data=own_copy(x), hclust=tree)
