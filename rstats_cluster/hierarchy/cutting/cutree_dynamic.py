"""The dynamicTreeCut package's `cutreeDynamic`."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from ..._inputs.aliases import Data, Number
from ..._inputs.distances import as_condensed, largest_finite
from ..._inputs.matching import positions_by_name
from ..._rbase.arguments import as_count, as_flag, as_number, match_option
from ..._rbase.arithmetic.rounding import signif
from ..._rbase.arrays import NamedVector
from ..._rbase.names import index_of, r_names, unnamed
from ..._rbase.printing.number_format import label_text
from ...distance.objects import given_dissimilarities
from ..conversion import as_hclust
from ..dendrogram import Dendrogram
from ..tree import checked_heights, checked_labels, checked_merge
from .branches import BranchLimits, find_branches
from .member_distances import MemberDistances
from .strays import StrayRules, assign_strays

_CORE_SCATTERS = 0.64, 0.73, 0.82, 0.91, 0.95  # for deepSplit 0…4
_GAPS = tuple((1 - scatter) * 3 / 4 for scatter in _CORE_SCATTERS)
_BAD_METHOD = "Invalid method argument. Accepted values are (unique abbreviations of) hybrid, tree"


def cutreeDynamic(
    dendro: Mapping[str, Any] | Dendrogram,
    cutHeight: Number | None = None,
    minClusterSize: Number = 20,
    method: str = "hybrid",
    distM: Data | None = None,
    deepSplit: Number = 1,
    maxCoreScatter: Number | None = None,
    minGap: Number | None = None,
    maxAbsCoreScatter: Number | None = None,
    minAbsGap: Number | None = None,
    minSplitHeight: Number | None = None,
    minAbsSplitHeight: Number | None = None,
    *,
    pamStage: bool = True,
    pamRespectsDendro: bool = True,
    useMedoids: bool = False,
    maxPamDist: Number | None = None,
    respectSmallClusters: bool = True,
    verbose: int = 2,
    indent: int = 0,
) -> NamedVector:
    """Cut a tree by the shapes of its branches. Clusters count from the largest; 0 is none.

    Parameters
    ----------
    dendro, distM
        A tree, and the distances that it was built from: a dist or a square matrix.
    cutHeight
        Merges above it are ignored. By default it is 99% of the way up from the lowest merges.
    minClusterSize
        The fewest points of a cluster.
    method
        Only "hybrid" is available.
    deepSplit
        From 0 to 4; higher gives more and smaller clusters. It sets the next two.
    maxCoreScatter, minGap, minSplitHeight
        The most scatter within a cluster's core, the least gap above it, and the height below
        which branches always merge, as shares of the range of heights.
    maxAbsCoreScatter, minAbsGap, minAbsSplitHeight
        The same, as heights.
    pamStage, pamRespectsDendro, useMedoids, maxPamDist, respectSmallClusters
        Whether stray points join the nearest cluster; only within their branch; by the distance
        to its medoid rather than the mean; below what distance, by default `cutHeight`; and
        whether tight small groups move as one.
    verbose, indent
        Above 0, the default cut and the end are reported, after `indent` pairs of spaces.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> d = rs.dist(rs.scale(rs.data("USArrests")))
    >>> rs.cutreeDynamic(rs.hclust(d, "average"), minClusterSize=5, distM=d, verbose=0)[:10]
     [1] 4 2 2 1 2 2 1 1 2 4
    """
    if match_option(method, ("hybrid", "tree"), _BAD_METHOD) == "tree":
        raise ValueError('method "tree" is not available; use "hybrid", with distM=')
    tree = as_hclust(dendro)
    merge = checked_merge(tree)
    count = len(merge) + 1
    heights, names = checked_heights(tree, count), checked_labels(tree, count)
    distances, names = _read_distances(distM, count, names)
    depth = _depth(deepSplit)
    margin = "  " * as_count(indent, "invalid 'indent'", minimum=0)

    def report(text: str) -> None:
        if as_number(verbose, "invalid 'verbose'") > 0:
            print(margin, text)

    lowest, top = float(heights[max(1, round((count - 1) * 0.05)) - 1]), float(heights.max())
    given_cut = _setting("cutHeight", cutHeight, 0.99 * (top - lowest) + lowest)
    cut = given_cut if cutHeight is None else min(given_cut, top)
    if cutHeight is None:
        report(
            f"..cutHeight not given, setting it to {label_text(signif(cut, 3))}  ===>  99% of "
            "the (truncated) height range in dendro."
        )
    span = cut - lowest
    scatter = _setting("maxCoreScatter", maxCoreScatter, _interpolated(_CORE_SCATTERS, depth))
    gap = _setting("minGap", minGap, _interpolated(_GAPS, depth))
    split = _setting("minSplitHeight", minSplitHeight, 0)
    limits = BranchLimits(
        size=max(0.0, _setting("minClusterSize", minClusterSize, 20)),
        cut=cut,
        scatter=_setting("maxAbsCoreScatter", maxAbsCoreScatter, lowest + scatter * span),
        gap=_setting("minAbsGap", minAbsGap, gap * span),
        split=_setting("minAbsSplitHeight", minAbsSplitHeight, lowest + split * span),
    )
    rules = StrayRules(
        farthest=_setting("maxPamDist", maxPamDist, given_cut),
        within_branch=as_flag(pamRespectsDendro, "pamRespectsDendro"),
        by_medoids=as_flag(useMedoids, "useMedoids"),
        keep_groups=as_flag(respectSmallClusters, "respectSmallClusters"),
    )

    labels = np.zeros(count, np.int64)
    if np.count_nonzero(heights <= cut) < limits.size:
        report("cutHeight set too low: no merges below the cut.")
        return NamedVector(labels, names=unnamed(names))
    _refuse_inversions(merge, heights, cut)
    branches = find_branches(merge, heights, distances, limits)
    for number, cluster in enumerate(branches.clusters, 1):
        labels[cluster.points] = number
    if as_flag(pamStage, "pamStage") and branches.clusters:
        assign_strays(labels, branches, distances, rules)
    report("..done.")
    by_size = np.argsort(-np.bincount(labels)[1:], kind="stable")
    return NamedVector(np.append(0, by_size.argsort() + 1)[labels], names=unnamed(names))


def _read_distances(
    given: Data | None, count: int, names: np.ndarray | None
) -> tuple[MemberDistances, np.ndarray | None]:
    if given is None:
        raise TypeError("'distM' is needed: pass the distances that the tree was built from")
    values, size, own = as_condensed(given_dissimilarities(given))
    if size != count:
        raise ValueError(f"distM has incorrect dimensions. It has {size} objects, the tree {count}")
    largest_finite(values, size, own)
    places = None
    if r_names(names) is not None and r_names(own) is not None:
        places = positions_by_name(index_of(own), names, "distM", "objects")
    return MemberDistances(values, size, places), own if names is None else names


def _setting(name: str, value: Number | None, default: float) -> float:
    number = default if value is None else as_number(value, f"invalid '{name}'")
    if math.isnan(number):
        raise ValueError(f"invalid '{name}': it is NA")
    return number


def _depth(deepSplit: Number) -> float:
    is_flag = isinstance(deepSplit, bool | np.bool_)
    depth = 3.0 * deepSplit if is_flag else as_number(deepSplit, "invalid 'deepSplit'")
    if not 0 <= depth <= 4:
        raise ValueError(f"Parameter deepSplit (value {depth:g}) out of range: it runs from 0 to 4")
    return float(depth)


def _interpolated(table: tuple[float, ...], depth: float) -> float:
    """R starts from the nearest entry, so the share can be negative."""
    nearest = round(depth + 1)
    share = depth + 1 - nearest
    if nearest == len(table):
        return table[-1]
    return table[nearest - 1] * (1 - share) + table[nearest] * share


def _refuse_inversions(merge: np.ndarray, heights: np.ndarray, cut: float) -> None:
    above = np.append(False, heights > cut)[np.maximum(merge, 0)].any(axis=1) & (heights <= cut)
    if above.any():
        raise ValueError(
            f"the tree has an inversion across the cut: step {above.argmax() + 1} lies below "
            f'{cut:g} and one of its branches above; use a linkage such as "average"'
        )
