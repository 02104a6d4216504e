"""The pvclust package's `pvpick`."""

import operator

import numpy as np

from ..._inputs.aliases import Number
from ..._rbase.arguments import as_flag, as_number, match_option
from ..._rbase.names import held
from ..._rbase.result import RList
from ...hierarchy.tree import checked_merge
from .result import Pvclust

_COMPARISONS = {"geq": operator.ge, "leq": operator.le, "gt": operator.gt, "lt": operator.lt}


class PickedClusters(RList):
    """The `clusters` that `pvpick` found, as their members' labels, and their merges: `edges`."""

    r_names = ("clusters", "edges")

    clusters: list[np.ndarray]
    edges: np.ndarray


def pvpick(
    x: Pvclust, alpha: Number = 0.95, pv: str = "au", type: str = "geq", max_only: bool = True
) -> PickedClusters:
    """Find the clusters with high, or low, support. That of all columns is never among them.

    Parameters
    ----------
    x
        The result of `pvclust`.
    alpha, pv, type
        A cluster qualifies if its value in the column `pv` of ``x.edges`` is at least ("geq"), at
        most ("leq"), above ("gt") or below ("lt") `alpha`.
    max_only
        Whether to leave out those that lie within another.

    Returns
    -------
    The clusters in the order of their merges. Columns without names are counted from 1.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> fit = rs.pvclust(rs.data("mtcars"), nboot=100, iseed=1, quiet=True)
    >>> rs.pvpick(fit).clusters[0].tolist()
    ['cyl', 'disp', 'hp', 'wt', 'carb']
    """
    x = checked_fit(x)
    steps = picked_steps(x, alpha, pv, type, max_only)
    first, last = leaf_spans(x)
    labels = held(x.hclust, "labels")
    members = [np.sort(x.hclust.order[first[step] : last[step] + 1]) for step in steps]
    clusters = members if labels is None else [np.asarray(labels)[each - 1] for each in members]
    return PickedClusters(clusters=clusters, edges=steps + 1)


def checked_fit(x: Pvclust) -> Pvclust:
    if not isinstance(x, Pvclust):
        raise TypeError(f"'x' must be the result of pvclust(), not {type(x).__name__}")
    return x.checked()


def match_comparison(name: str) -> str:
    return match_option(name, tuple(_COMPARISONS), "Invalid type argument")


def picked_steps(x: Pvclust, alpha: Number, pv: str, comparison: str, max_only: bool) -> np.ndarray:
    """Return the qualifying merges, counted from 0."""
    column = match_option(pv, (), "invalid 'pv'", in_full=list(x.edges))
    if np.isnan(level := as_number(alpha, "invalid 'alpha'")):
        raise ValueError("invalid 'alpha': it is NA")
    picked = _COMPARISONS[match_comparison(comparison)](x.edges[column].to_numpy(), level)
    picked[-1] = False
    if as_flag(max_only, "max.only"):
        inside, merge = np.zeros_like(picked), checked_merge(x.hclust)
        for step in reversed(range(len(merge))):
            inside[merge[step, merge[step] > 0] - 1] = inside[step] or picked[step]
        picked &= ~inside
    return np.flatnonzero(picked)


def leaf_spans(x: Pvclust) -> tuple[list[int], list[int]]:
    """Return where each merge's first and last leaves stand in `order`, counted from 0."""
    places = np.argsort(x.hclust.order).tolist()
    first: list[int] = []
    last: list[int] = []
    for branches in checked_merge(x.hclust).tolist():
        first.append(min(first[b - 1] if b > 0 else places[-b - 1] for b in branches))
        last.append(max(last[b - 1] if b > 0 else places[-b - 1] for b in branches))
    return first, last
