"""R's `hclust`."""

import math
from typing import Any

import numpy as np

from .._inputs.aliases import Distances, Vector
from .._inputs.distances import as_condensed, largest_finite, not_finite
from .._inputs.matching import warn_if_reordered
from .._inputs.matrices import as_numeric_vector
from .._rbase.arguments import as_flag, match_option
from .._rbase.conditions import warn
from .._rbase.names import name_at
from .._runtime.memory import allocate
from .._runtime.threads import run_slices
from .agglomeration.first_partners import fill
from .agglomeration.merging import agglomerate
from .agglomeration.partners import LiveClusters, singletons
from .linkages import LINKAGES
from .merges import Merges
from .pooled.medians import PairMedians
from .pooled.merging import PoolMaker, merge_pooled
from .pooled.within import WithinMeans
from .single.sorting import single_merges
from .single.spanning_tree import spanning_edges
from .tree import Hclust, merge_and_order

_METHODS = tuple(LINKAGES)
_POOLED: dict[str, PoolMaker] = {"within": WithinMeans, "pairmedian": PairMedians}


def hclust(
    d: Distances,
    method: str = "complete",
    members: Vector | None = None,
    *,
    overwrite: bool = False,
) -> Hclust:
    """Cluster hierarchically, breaking ties as R does.

    Parameters
    ----------
    d
        Distances from `dist`, `daisy` or `as_dist`, or SciPy's condensed vector.
    method
        "ward.D", "ward.D2", "single", "complete", "average", "mcquitty", "median" or "centroid",
        or a prefix. Only "ward.D2" squares the distances; the rest use them as given.
        Two additions to R's must be spelt in full, and take no `members`: "within", the mean of
        all distances inside the union, and "pairmedian", the median of those between the two.
    members
        The size of each object, when the objects are themselves clusters.
    overwrite
        Work in `d` itself, which halves the memory needed and leaves `d` filled with NaN.
        It saves nothing for "single", which only reads `d`, or for "within" and "pairmedian".

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> tree = rs.hclust(rs.dist([0, 1, 3, 7, 12]), "ward.D")
    >>> tree.height
    array([ 1.,  3.,  5., 15.])
    """
    if isinstance(method, str) and method == "ward":
        warn('The "ward" method has been renamed to "ward.D"; note new "ward.D2"')
        method = "ward.D"
    method = match_option(
        method, _METHODS, f"invalid clustering method {method}", in_full=tuple(_POOLED)
    )
    if method in _POOLED and members is not None:
        raise ValueError(f"\"{method}\" linkage takes no 'members': it needs every single distance")
    overwrite = as_flag(overwrite, "overwrite")
    distances, count, labels = as_condensed(d)
    if count < 2:
        raise ValueError(f"must have n >= 2 objects to cluster: there are {count}")
    if overwrite and not (distances.flags.carray and np.may_share_memory(distances, d)):
        raise ValueError("overwrite=True needs distances in a writable, contiguous float64 array")
    sizes = np.ones(count) if members is None else _sizes(members, count, labels)

    # The pooled linkages may yet be refused for memory, which must not cost the caller's data.
    in_place = overwrite and method != "single" and method not in _POOLED
    if method == "single":
        merges = _single(distances, count, labels)
    else:
        merges = (_in_place if in_place else _in_copy)(distances, sizes, method, labels)
    if overwrite and not in_place:
        _erase(distances)
    if not np.isfinite(merges.heights).all():
        step = np.isfinite(merges.heights).argmin() + 1
        raise ValueError(
            f'"{method}" linkage has no finite height at step {step}: '
            "'members' that add up to zero or are too large make the distances undefined"
        )
    merge, order = merge_and_order(merges.pairs)
    return Hclust(
        merge=merge,
        height=merges.heights,
        order=order,
        labels=None if labels is None else labels.copy(),
        method=method,
        call=f'hclust(d = d, method = "{method}")',
        dist_method=getattr(d, "method", None),
    )


def _sizes(members: Any, count: int, labels: Any) -> np.ndarray:
    warn_if_reordered(members, labels, "members")
    sizes = as_numeric_vector(members, "'members' must be numeric")
    if len(sizes) != count:
        raise ValueError(f"invalid length of members: {len(sizes)} for {count} objects")
    if not np.isfinite(sizes).all():
        bad = int(np.isfinite(sizes).argmin())
        raise ValueError(
            f"NA/NaN/Inf in foreign function call: 'members' is {sizes[bad]} for object "
            f"{name_at(bad, labels)}"
        )
    return sizes


def _single(distances: np.ndarray, count: int, labels: Any) -> Merges:
    edges = spanning_edges(distances, count)
    if edges is None:
        raise not_finite(distances, count, labels)
    return single_merges(distances, edges)


def _in_copy(distances: np.ndarray, sizes: np.ndarray, method: str, labels: Any) -> Merges:
    way_out = "pass overwrite=True to work in the distances themselves, or use hclust_vector"
    if method in _POOLED:
        way_out = "use a sample of the objects, or one of R's linkages"
    clusters = singletons(allocate(distances.shape, "a working copy", way_out), sizes)
    scale, squared = 1.0, method == "ward.D2"
    if not fill(clusters, distances, scale, squared):
        scale = _safe_scale(largest_finite(distances, len(sizes), labels), method)
        fill(clusters, distances, scale, squared)
    return _merge(clusters, method, scale)


def _in_place(distances: np.ndarray, sizes: np.ndarray, method: str, labels: Any) -> Merges:
    clusters = singletons(distances, sizes)
    scale = _safe_scale(largest_finite(distances, len(sizes), labels), method)
    try:
        fill(clusters, distances, scale, method == "ward.D2")
        return _merge(clusters, method, scale)
    finally:
        _erase(distances)


def _merge(clusters: LiveClusters, method: str, scale: float) -> Merges:
    if method in _POOLED:
        pairs, heights = merge_pooled(clusters, _POOLED[method])
    else:
        pairs, heights = agglomerate(clusters, LINKAGES[method])
    if method == "ward.D2" or scale != 1:
        with np.errstate(all="ignore"):
            heights = (np.sqrt(heights) if method == "ward.D2" else heights) / scale
    return Merges(pairs, heights)


def _erase(distances: np.ndarray) -> None:
    """Leave nothing that could be mistaken for distances."""
    run_slices(lambda a, b: distances[a:b].fill(np.nan), len(distances), len(distances), None)


def _safe_scale(largest: float, method: str) -> float:
    """Return a power of two, which changes no bits, that keeps the linkage from overflowing."""
    if method == "complete":
        return 1.0
    limit = 480 if method == "ward.D2" else 960
    return 2.0 ** min(0, limit - math.frexp(largest)[1])
