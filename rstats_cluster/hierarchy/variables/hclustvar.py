"""The ClustOfVar package's `hclustvar`, for numeric variables."""

import numpy as np
import pandas as pd

from ..._inputs.aliases import Data
from ..._inputs.matrices import Matrix, as_numeric_matrix
from ..._rbase.arguments import match_arg
from ..._rbase.arrays import NamedVector
from ..._rbase.result import RList
from ..._rbase.shapes import Fields, Numbers
from ..cutting.cutree import cutree
from ..tree import Hclust, merge_and_order
from .components import standardise
from .merging import CRITERIA, merge_variables


class Hclustvar(Hclust):
    """A tree of variables, which cuts and plots like any other.

    Attributes
    ----------
    rec
        The variables standardised with divisor n (`Z`), their means (`g`) and their standard
        deviations (`s`).
    init
        Each variable's first cluster: 1…p.
    clusmat
        Column k is the cut into k clusters.
    X_quanti, X_quali
        The data, and None.
    """

    r_class = ("hclustvar", "hclust")
    r_names = (  # type: ignore[assignment]
        *("call", "rec", "init", "merge", "height", "order", "labels", "clusmat"),
        *("X.quanti", "X.quali"),
    )
    r_shapes = {"rec": Fields(Z=Numbers("rows", "n", full=True), g=Numbers("n"), s=Numbers("n"))}

    rec: RList
    init: np.ndarray
    clusmat: pd.DataFrame
    X_quanti: pd.DataFrame
    X_quali: None

    def to_text(self, digits: int = 7) -> str:
        return f"\nCall:\n{self.call}\n\nNumber of variables: {len(self.order)} \n"


def hclustvar(
    X_quanti: Data, X_quali: None = None, init: None = None, *, criterion: str = "homogeneity"
) -> Hclustvar:
    """Cluster the columns of numeric data hierarchically.

    Parameters
    ----------
    X_quanti
        At least three numeric columns, none constant. NA counts as its column's mean.
    X_quali, init
        Not supported.
    criterion
        What a merge costs. "homogeneity" is the variance that the clusters' first principal
        components lose. "correlation", an addition, is 1 − |r| between those components.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.cutree(rs.hclustvar(rs.data("USArrests")), 2)
      Murder  Assault UrbanPop     Rape
           1        1        2        1
    """
    if X_quali is not None or init is not None:
        raise ValueError("'X_quali' and 'init' are not supported: only numeric variables, singly")
    criterion = match_arg(criterion, tuple(CRITERIA))
    data = as_numeric_matrix(X_quanti, refuse_text="'X_quanti' must be numeric")
    rows, count = data.values.shape
    if count < 3:
        raise ValueError(f"the number of variables must be at least 3: there are {count}")
    variables, means, spreads = standardise(data)
    pairs, heights = merge_variables(variables, criterion)
    merge, order = merge_and_order(pairs)
    labels = data.column_names
    return Hclustvar(
        call=f'hclustvar(X.quanti = X.quanti, criterion = "{criterion}")',
        rec=RList(
            Z=data._replace(values=variables.T * np.sqrt(rows)).to_frame(),
            g=NamedVector(means, names=labels),
            s=NamedVector(spreads, names=labels),
        ),
        init=np.arange(1, count + 1),
        merge=merge,
        height=heights,
        order=order,
        labels=labels,
        clusmat=cutree({"merge": merge, "labels": labels}, np.arange(1, count + 1)),
        X_quanti=Matrix(np.array(data.values), data.row_names, labels).to_frame(),
        X_quali=None,
    )
