"""The ClustOfVar package's `cutreevar`."""

import numpy as np
import pandas as pd

from ..._inputs.aliases import Number
from ..._inputs.matrices import Matrix
from ..._rbase.arguments import as_flag, as_number
from ..._rbase.arrays import NamedVector
from ..._rbase.frames import axis_names
from ..._rbase.names import numbered
from ..._rbase.printing.print_r import to_text
from ..._rbase.result import RList
from ..._rbase.shapes import Clusters, Fields, Numbers, Text
from ..cutting.cutree import cutree
from .components import first_component, homogeneity
from .hclustvar import Hclustvar


class Clustvar(RList):
    """A partition of variables. Its lists and tables name the clusters "cluster1" and so on.

    Attributes
    ----------
    var
        For each cluster, its variables' squared and plain correlations with its scores, best first.
    coef
        For each cluster, the constant and the weights that turn the raw variables into its scores.
    sim
        For each cluster, the squared correlations between its variables, if `matsim` was set.
    cluster, size, k
        Each variable's cluster, and the clusters' sizes and count.
    wss
        Each cluster's homogeneity: the largest eigenvalue of its correlation matrix.
    E
        The gain in total homogeneity, from 0 for one cluster to 100 for a cluster a variable.
    scores
        Each cluster's first principal component, with variance `wss` (divisor n), signed to agree
        with the cluster's first variable.
    """

    r_class = ("clustvar",)
    r_shapes = {"var": Fields(), "cluster": Clusters(None), "E": Numbers(), "call": Text()}

    var: RList
    coef: RList
    sim: RList | None
    cluster: NamedVector
    wss: NamedVector
    E: float
    size: NamedVector
    scores: pd.DataFrame
    rec: RList
    k: int
    call: str
    iter: None

    def to_text(self, digits: int = 7) -> str:
        gain = f"Gain in cohesion (in %): {self.E:.2f}"
        return f"\nCall:\n{self.call}\n\n{to_text(dict(self.var), digits)}\n{gain}"


def cutreevar(obj: Hclustvar, k: Number | None = None, matsim: bool = False) -> Clustvar:
    """Cut a tree of variables, and sum up each cluster in its first principal component.

    Parameters
    ----------
    obj
        A result of `hclustvar`.
    k
        How many clusters.
    matsim
        Whether to return the similarities between each cluster's variables.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> part = rs.cutreevar(rs.hclustvar(rs.data("USArrests")), 2)
    >>> rs.print_r(part.var["cluster1"], digits=3)
            squared loading correlation
    Assault           0.872       0.934
    Murder            0.801       0.895
    Rape              0.686       0.828
    """
    if not isinstance(obj, Hclustvar):
        raise TypeError(f"'obj' must be a result of hclustvar(), not {type(obj).__name__}")
    obj = obj.checked()
    cluster = cutree(obj, as_number(k, "'k' must be the number of clusters"))
    matsim = as_flag(matsim, "matsim")
    standardised = obj.rec["Z"]
    if not isinstance(standardised, pd.DataFrame):
        standardised = pd.DataFrame(standardised)
    rows, count = standardised.shape
    variables = np.ascontiguousarray(standardised.to_numpy().T) / np.sqrt(rows)
    means, spreads = np.asarray(obj.rec["g"]), np.asarray(obj.rec["s"])
    labels = numbered(cluster.names, count)
    names = np.array([f"cluster{number + 1}" for number in range(cluster.max())], object)

    var, coef, sim = RList(), RList(), RList()
    scores, wss = np.empty((rows, len(names))), np.empty(len(names))
    for i, name in enumerate(names):
        members = np.flatnonzero(cluster == i + 1)
        own, own_labels = variables[members], labels[members]
        component = first_component(own)
        correlations = np.clip(own @ component, -1, 1)
        wss[i] = correlations @ correlations
        scores[:, i] = component * np.sqrt(rows * wss[i])
        weights = correlations / np.sqrt(wss[i]) / spreads[members]
        coef[name] = NamedVector(
            np.append(-weights @ means[members], weights),
            names=np.fromiter(["const", *own_labels], object),
        )
        var[name] = _loadings(correlations, own_labels)
        if matsim:
            sim[name] = Matrix((own @ own.T) ** 2, own_labels, own_labels).to_frame()

    return Clustvar(
        var=var,
        coef=coef,
        sim=sim if matsim else None,
        cluster=cluster,
        wss=NamedVector(wss, names=names),
        E=_gain(wss, variables),
        size=NamedVector(np.bincount(cluster)[1:], names=names),
        scores=Matrix(scores, axis_names(standardised, 0), names).to_frame(),
        rec=obj.rec,
        k=len(names),
        call=f"cutreevar(obj = obj, k = {len(names)})",
        iter=None,
    )


def _loadings(correlations: np.ndarray, labels: np.ndarray) -> pd.DataFrame:
    # Rounding keeps equal loadings, such as those of any two variables, in the data's order.
    order = np.argsort(-abs(correlations).round(12), kind="stable")
    table = np.column_stack([correlations**2, correlations])[order]
    return Matrix(table, labels[order], np.array(["squared loading", "correlation"])).to_frame()


def _gain(wss: np.ndarray, variables: np.ndarray) -> float:
    if len(wss) in (1, len(variables)):
        return 0.0 if len(wss) == 1 else 100.0
    undivided = homogeneity(variables)
    possible = len(variables) - undivided
    # If all the variables are duplicates, one cluster already has all the homogeneity.
    return 100 * float(wss.sum() - undivided) / possible if possible > 1e-12 * undivided else 0.0
